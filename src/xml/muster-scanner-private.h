/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* Fills in everything of @index but its text. */
void muster_scan (MusterIndex *index);

G_END_DECLS
