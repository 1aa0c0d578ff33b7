/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Text on the canvas. */

#include "muster-painter.h"

#include <math.h>

#include "muster-text.h"

#define LABEL_PIXELS 12
#define MAX_LABEL_WIDTH 160
/* A label that finds no room at its usual gap tries again so many pixels farther out. */
#define FARTHER 9
/* Up to this gap, a label that has moved is still right next to its subject. */
#define NEXT_TO 15
/* A leader starts at this share of the gap, which is about where its subject's mark ends. */
#define LEADER_START 0.45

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

/* Leads from the mark at @at to the middle of the label's nearer side. */
static void
add_leader (MusterLabelPlace *place, MusterPixel at, double gap, int width, int height)
{
  const MusterPixel end = { place->corner.x + (place->corner.x < at.x ? width : 0),
                            place->corner.y + height / 2.0 };
  const double share = LEADER_START * gap / hypot (end.x - at.x, end.y - at.y);

  place->has_leader = TRUE;
  place->leader[0] = (MusterPixel){ at.x + share * (end.x - at.x), at.y + share * (end.y - at.y) };
  place->leader[1] = end;
}

gboolean
muster_place_label (MusterOccupancy *taken, PangoLayout *layout, const char *text, MusterPixel at,
                    double gap, MusterLabelPlace *place)
{
  g_autofree char *printable = muster_text_printable (text);
  int width, height;

  pango_layout_set_text (layout, printable, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  /* Labels go diagonally from @at, so that a horizontal leg does not run through them. */
  for (guint i = 0; i < 8 && text[0] != '\0'; i++) {
    const double reach = i & 4 ? gap + FARTHER : gap;
    const MusterPixel corner = { i & 2 ? at.x - reach * 0.7 - width : at.x + reach * 0.7,
                                 i & 1 ? at.y + reach * 0.3 : at.y - reach * 0.3 - height };

    if (!muster_occupancy_contains (taken, corner.x, corner.y, width, height) ||
        !muster_occupancy_take (taken, corner.x - 1, corner.y + 1, width + 2, height - 2, FALSE))
      continue;
    *place = (MusterLabelPlace){ .corner = corner };
    if (i > 0 && reach > NEXT_TO)
      add_leader (place, at, gap, width, height);
    return TRUE;
  }
  return FALSE;
}

void
muster_paint_placed_label (const MusterPainting *self, cairo_t *cr, PangoLayout *layout,
                           const MusterLabelPlace *place)
{
  muster_paint_label (self, cr, layout, place->corner);
  if (!place->has_leader)
    return;
  cairo_save (cr);
  muster_set_color (cr, muster_painting_get_ink (self), 0.7);
  cairo_set_line_width (cr, 1);
  cairo_move_to (cr, place->leader[0].x, place->leader[0].y);
  cairo_line_to (cr, place->leader[1].x, place->leader[1].y);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
muster_paint_label_near (const MusterPainting *painting, cairo_t *cr, MusterOccupancy *taken,
                         PangoLayout *layout, const char *text, MusterPixel at, double gap)
{
  MusterLabelPlace place;

  if (muster_place_label (taken, layout, text, at, gap, &place))
    muster_paint_placed_label (painting, cr, layout, &place);
}
