/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* libFuzzer's entry point. replay.c calls it in builds without libFuzzer. */
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

G_END_DECLS
