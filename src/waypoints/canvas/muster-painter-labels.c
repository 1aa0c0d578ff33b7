/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Text on the canvas. */

#include "muster-painter.h"

#include <math.h>

#include "muster-text.h"

#define LABEL_PIXELS 12
#define MAX_LABEL_WIDTH 160
/* A label that finds no room at its usual gap tries again so many pixels farther out. */
#define FARTHER 9

PangoLayout *
muster_painting_new_layout (const MusterPainting *self)
{
  g_autoptr (PangoFontDescription) font =
    pango_font_description_copy (pango_context_get_font_description (self->text));
  PangoLayout *layout = pango_layout_new (self->text);

  pango_font_description_set_absolute_size (font, LABEL_PIXELS * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  /* An SVG file gets the whole text, so its labels must be measured whole. */
  if (self->svg_labels == NULL)
    pango_layout_set_width (layout, MAX_LABEL_WIDTH * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  return layout;
}

void
muster_paint_label (const MusterPainting *self, cairo_t *cr, PangoLayout *layout,
                    MusterPixel corner)
{
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  muster_set_color (cr, muster_painting_get_paper (self), self->has_backdrop ? 0.92 : 0.7);
  cairo_rectangle (cr, round (corner.x) - 1, round (corner.y) + 1, width + 2, height - 2);
  cairo_fill (cr);
  if (self->svg_labels != NULL) {
    g_autofree char *text = g_markup_escape_text (pango_layout_get_text (layout), -1);

    g_string_append_printf (self->svg_labels, "<text x=\"%d\" y=\"%d\">%s</text>\n", (int) corner.x,
                            (int) corner.y + pango_layout_get_baseline (layout) / PANGO_SCALE,
                            text);
    return;
  }
  muster_set_color (cr, muster_painting_get_ink (self), 1);
  cairo_move_to (cr, round (corner.x), round (corner.y));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

void
muster_paint_text (const MusterPainting *self, cairo_t *cr, const char *text, double x, double y)
{
  g_autoptr (PangoLayout) layout = muster_painting_new_layout (self);

  pango_layout_set_text (layout, text, -1);
  muster_paint_label (self, cr, layout, (MusterPixel){ x, y });
}

gboolean
muster_place_label (MusterOccupancy *taken, PangoLayout *layout, const char *text, MusterPixel at,
                    double gap, MusterPixel *corner)
{
  g_autofree char *printable = muster_text_printable (text);
  int width, height;

  pango_layout_set_text (layout, printable, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  /* Labels go diagonally from @at, so that a horizontal leg does not run through them. */
  for (guint i = 0; i < 8 && text[0] != '\0'; i++) {
    const double reach = i & 4 ? gap + FARTHER : gap;

    *corner = (MusterPixel){ i & 2 ? at.x - reach * 0.7 - width : at.x + reach * 0.7,
                             i & 1 ? at.y + reach * 0.3 : at.y - reach * 0.3 - height };
    if (muster_occupancy_contains (taken, corner->x, corner->y, width, height) &&
        muster_occupancy_take (taken, corner->x - 1, corner->y + 1, width + 2, height - 2, FALSE))
      return TRUE;
  }
  return FALSE;
}

void
muster_paint_label_near (const MusterPainting *painting, cairo_t *cr, MusterOccupancy *taken,
                         PangoLayout *layout, const char *text, MusterPixel at, double gap)
{
  MusterPixel corner;

  if (muster_place_label (taken, layout, text, at, gap, &corner))
    muster_paint_label (painting, cr, layout, corner);
}
