/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-occupancy.h"

#include <math.h>

typedef enum {
  CELL_TAKEN = 1 << 0,
  CELL_ON_TRACK = 1 << 1,
} CellFlag;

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
has_flag (const MusterOccupancy *self, Cells cells, CellFlag flag)
{
  for (int row = cells.top; row <= cells.bottom; row++) {
    for (int column = cells.left; column <= cells.right; column++) {
      if (self->cells[row * self->columns + column] & flag)
        return TRUE;
    }
  }
  return FALSE;
}

static void
set_flag (MusterOccupancy *self, Cells cells, CellFlag flag)
{
  for (int row = cells.top; row <= cells.bottom; row++) {
    for (int column = cells.left; column <= cells.right; column++)
      self->cells[row * self->columns + column] |= flag;
  }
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

  if (!force && has_flag (self, cells, CELL_TAKEN))
    return FALSE;
  if (!force && self->below != NULL &&
      has_flag (
        self->below,
        find_cells (self->below, x - self->below_corner.x, y - self->below_corner.y, width, height),
        CELL_TAKEN))
    return FALSE;
  set_flag (self, cells, CELL_TAKEN);
  return TRUE;
}

void
muster_occupancy_add_track (MusterOccupancy *self, MusterPixel from, MusterPixel to)
{
  const int n_steps = (int) (hypot (to.x - from.x, to.y - from.y) / self->size) + 1;

  for (int i = 0; i <= n_steps; i++)
    set_flag (self,
              find_cells (self, from.x + (to.x - from.x) * i / n_steps,
                          from.y + (to.y - from.y) * i / n_steps, 0, 0),
              CELL_ON_TRACK);
}

gboolean
muster_occupancy_meets_track (const MusterOccupancy *self, double x, double y, double width,
                              double height)
{
  return has_flag (self, find_cells (self, x, y, width, height), CELL_ON_TRACK);
}
