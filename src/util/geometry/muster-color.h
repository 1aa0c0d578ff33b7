/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterColor is an RGB colour. Each channel is from 0 to 1. */
typedef struct {
  double red, green, blue;
} MusterColor;

/* Returns the colour blended with white: a @share of 0 leaves it as it is, and 1 gives white. */
static inline MusterColor
muster_color_lighten (MusterColor self, double share)
{
  return (MusterColor){ self.red + (1 - self.red) * share, self.green + (1 - self.green) * share,
                        self.blue + (1 - self.blue) * share };
}

/* Orders colours by their red, then their green, and then their blue. */
static inline int
muster_color_compare (MusterColor a, MusterColor b)
{
  if (a.red != b.red)
    return a.red < b.red ? -1 : 1;
  if (a.green != b.green)
    return a.green < b.green ? -1 : 1;
  return (a.blue > b.blue) - (a.blue < b.blue);
}

G_END_DECLS
