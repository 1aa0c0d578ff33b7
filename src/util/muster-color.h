/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Each channel is from 0 to 1. */
typedef struct {
  double red, green, blue;
} MusterColor;

G_END_DECLS
