/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-occupancy.h"

#include "muster-text.h"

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

void
muster_paint_label_near (const MusterPainting *painting, cairo_t *cr, MusterOccupancy *taken,
                         PangoLayout *layout, const char *text, MusterPixel at, double gap)
{
  g_autofree char *printable = muster_text_printable (text);
  int width, height;

  pango_layout_set_text (layout, printable, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  /* At a corner, where a level leg does not run through it. */
  for (guint i = 0; i < 4 && text[0] != '\0'; i++) {
    const double right = at.x + gap * 0.7, left = at.x - gap * 0.7 - width,
                 above = at.y - gap * 0.3 - height, below = at.y + gap * 0.3;
    const MusterPixel corners[] = {
      { right, above }, { right, below }, { left, above }, { left, below }
    };

    if (muster_occupancy_take (taken, corners[i].x, corners[i].y + 2, width, height - 4, FALSE)) {
      muster_paint_label (painting, cr, layout, corners[i]);
      return;
    }
  }
}
