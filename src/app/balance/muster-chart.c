/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-chart.h"

#include "muster-compat.h"

#include <gdk/gdk.h>

void
muster_chart_use_side (cairo_t *cr, guint side, double alpha)
{
  if (side == 0)
    cairo_set_source_rgba (cr, 0.21, 0.52, 0.89, alpha);
  else
    cairo_set_source_rgba (cr, 0.90, 0.45, 0, alpha);
}

void
muster_chart_use_ink (const MusterChart *self, cairo_t *cr, double alpha)
{
  const double level = self->is_dark ? 1 : 0;

  cairo_set_source_rgba (cr, level, level, level, alpha);
}

void
muster_chart_clear (const MusterChart *self, cairo_t *cr)
{
  const double level = self->is_dark ? 0.12 : 1;

  cairo_set_source_rgb (cr, level, level, level);
  cairo_paint (cr);
}

void
muster_chart_write (cairo_t *cr, const char *text, double alignment, int max_width)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font =
    pango_font_description_from_string ("Cantarell, Sans 12px");
  int width, height;

  pango_layout_set_font_description (layout, font);
  pango_layout_set_text (layout, text, -1);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, max_width * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_rel_move_to (cr, round (-width * alignment), round (-height / 2.0));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

void
muster_chart_draw_icon (cairo_t *cr, const MusterContender *contender, double x, double y,
                        double size)
{
  cairo_save (cr);
  cairo_translate (cr, round (x - size / 2), round (y - size / 2));
  cairo_scale (cr, size / MUSTER_CHART_ICON_SIZE, size / MUSTER_CHART_ICON_SIZE);
  if (contender->icon != NULL)
    muster_compat_set_source_image (cr, contender->icon);
  else
    cairo_set_source_rgb (cr, 0.6, 0.6, 0.6);
  cairo_rectangle (cr, 0, 0, MUSTER_CHART_ICON_SIZE, MUSTER_CHART_ICON_SIZE);
  cairo_fill (cr);
  cairo_restore (cr);
}
