/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-occupancy.h"

MusterOccupancy
muster_occupancy_new (const MusterCanvasTransform *view, int size)
{
  const int columns = view->width / size + 1, rows = view->height / size + 1;

  return (MusterOccupancy){ .cells = g_malloc0 ((gsize) columns * (gsize) rows),
                            .columns = columns,
                            .rows = rows,
                            .size = size };
}

void
muster_occupancy_clear (MusterOccupancy *self)
{
  g_clear_pointer (&self->cells, g_free);
}

gboolean
muster_occupancy_take (MusterOccupancy *self, double x, double y, double width, double height,
                       gboolean force)
{
  const int left = (int) MAX (x / self->size, 0),
            right = (int) MIN ((x + width) / self->size, self->columns - 1);
  const int top = (int) MAX (y / self->size, 0),
            bottom = (int) MIN ((y + height) / self->size, self->rows - 1);

  for (int row = top; row <= bottom && !force; row++) {
    for (int column = left; column <= right; column++) {
      if (self->cells[row * self->columns + column])
        return FALSE;
    }
  }
  for (int row = top; row <= bottom; row++) {
    for (int column = left; column <= right; column++)
      self->cells[row * self->columns + column] = TRUE;
  }
  return TRUE;
}
