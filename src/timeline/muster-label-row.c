/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-label-row.h"

#include <math.h>

static int
to_pixel (const MusterLabelRow *self, double x)
{
  return (int) CLAMP (round (x), 0, self->width);
}

MusterLabelRow
muster_label_row_new (int width)
{
  return (MusterLabelRow){ .taken = g_new0 (guint8, MAX (width, 1)), .width = MAX (width, 0) };
}

void
muster_label_row_clear (MusterLabelRow *self)
{
  g_clear_pointer (&self->taken, g_free);
}

void
muster_label_row_take (MusterLabelRow *self, double left, double right)
{
  for (int x = to_pixel (self, left); x < to_pixel (self, right); x++)
    self->taken[x] = TRUE;
}

int
muster_label_row_measure (const MusterLabelRow *self, double x, double limit)
{
  const int start = to_pixel (self, x), end = to_pixel (self, limit);
  int at = start;

  if (start != round (x))
    return 0;
  while (at < end && !self->taken[at])
    at++;
  while (at > end && !self->taken[at - 1])
    at--;
  return ABS (at - start);
}
