/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Each channel is from 0 to 1. */
typedef struct {
  double red, green, blue;
} MusterColor;

/* @share of the way to white. */
static inline MusterColor
muster_color_lighten (MusterColor self, double share)
{
  return (MusterColor){ self.red + (1 - self.red) * share, self.green + (1 - self.green) * share,
                        self.blue + (1 - self.blue) * share };
}

G_END_DECLS
