/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-occupancy.h"

#include <math.h>

/* The cells under a rectangle, with both ends included. */
typedef struct {
  int left, right, top, bottom;
} Cells;

static Cells
find_cells (const MusterOccupancy *self, double x, double y, double width, double height)
{
  return (Cells){ .left = (int) CLAMP (x / self->size, 0, self->columns),
                  .right = (int) floor (CLAMP ((x + width) / self->size, -1, self->columns - 1)),
                  .top = (int) CLAMP (y / self->size, 0, self->rows),
                  .bottom = (int) floor (CLAMP ((y + height) / self->size, -1, self->rows - 1)) };
}

static gboolean
has_taken_cell (const MusterOccupancy *self, double x, double y, double width, double height)
{
  const Cells cells = find_cells (self, x, y, width, height);

  for (int row = cells.top; row <= cells.bottom; row++) {
    for (int column = cells.left; column <= cells.right; column++) {
      if (self->cells[row * self->columns + column])
        return TRUE;
    }
  }
  return FALSE;
}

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
muster_occupancy_contains (const MusterOccupancy *self, double x, double y, double width,
                           double height)
{
  return x >= 0 && y >= 0 && x + width <= (self->columns - 1) * self->size &&
         y + height <= (self->rows - 1) * self->size;
}

gboolean
muster_occupancy_take (MusterOccupancy *self, double x, double y, double width, double height,
                       gboolean force)
{
  const Cells cells = find_cells (self, x, y, width, height);

  if (!force && has_taken_cell (self, x, y, width, height))
    return FALSE;
  if (!force && self->below != NULL &&
      has_taken_cell (self->below, x - self->below_corner.x, y - self->below_corner.y, width,
                      height))
    return FALSE;
  for (int row = cells.top; row <= cells.bottom; row++) {
    for (int column = cells.left; column <= cells.right; column++)
      self->cells[row * self->columns + column] = TRUE;
  }
  return TRUE;
}
