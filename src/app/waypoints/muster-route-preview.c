/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-route-preview.h"

#include "muster-compat.h"
#include "muster-text.h"
#include "muster-ui.h"
#include "muster-value.h"

#define PREVIEW_ROWS 4
/* In pixels. */
#define MARGIN 10

struct _MusterRoutePreview {
  GtkBox parent_instance;

  GtkDrawingArea *plan;
  GtkGrid *table;

  const MusterRoute *route; /* unowned; nullable */
};

G_DEFINE_FINAL_TYPE (MusterRoutePreview, muster_route_preview, GTK_TYPE_BOX)

static void
add_cell (MusterRoutePreview *self, int column, int line, const char *text)
{
  GtkLabel *label = g_object_new (
    GTK_TYPE_LABEL, "label", text, "xalign", column == 0 ? 0.0 : 1.0, "ellipsize",
    column == 0 ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE, "max-width-chars", 12, NULL);

  muster_ui_set_class (label, "caption-heading", line == 0);
  gtk_grid_attach (self->table, GTK_WIDGET (label), column, line, 1, 1);
}

static void
add_row (MusterRoutePreview *self, int line, const MusterNewWaypoint *waypoint)
{
  const double numbers[] = { waypoint->position.x, waypoint->position.y, waypoint->position.z,
                             waypoint->speed, waypoint->wait };
  g_autofree char *name = muster_text_printable (waypoint->name != NULL ? waypoint->name : "");

  add_cell (self, 0, line, name);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++) {
    g_autofree char *text =
      isfinite (numbers[i]) ? muster_format_decimal (numbers[i], 2) : g_strdup ("");

    add_cell (self, (int) i + 1, line, text);
  }
}

/* A dot marks where each line starts. */
static void
draw_plan (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const MusterRoute *route = MUSTER_ROUTE_PREVIEW (data)->route;
  const GdkRGBA ink = muster_compat_get_color (GTK_WIDGET (area));
  MusterBox box = MUSTER_EMPTY_BOX;
  double scale;

  if (route == NULL)
    return;
  for (guint i = 0; i < route->waypoints->len; i++)
    box = muster_box_include (box, muster_route_get (route, i)->position);
  scale = fmin ((width - 2 * MARGIN) / fmax (box.max.x - box.min.x, 1e-9),
                (height - 2 * MARGIN) / fmax (box.max.z - box.min.z, 1e-9));
  gdk_cairo_set_source_rgba (cr, &ink);
  cairo_set_line_width (cr, 1.5);
  for (guint line = 0; line < route->starts->len; line++) {
    MusterPoint last = { .x = INFINITY };

    for (guint i = g_array_index (route->starts, guint, line);
         i < muster_route_get_end (route, line); i++) {
      const MusterPoint offset = muster_point_subtract (muster_route_get (route, i)->position,
                                                        muster_box_get_middle (box)),
                        at = { width / 2.0 + offset.x * scale, 0, height / 2.0 + offset.z * scale };

      if (muster_point_distance (at, last) < 1)
        continue;
      if (isinf (last.x)) {
        cairo_arc (cr, at.x, at.z, 3, 0, 2 * G_PI);
        cairo_fill (cr);
      }
      cairo_line_to (cr, at.x, at.z);
      last = at;
    }
    cairo_stroke (cr);
  }
}

static void
muster_route_preview_class_init (MusterRoutePreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/route-preview"));
  gtk_widget_class_bind_template_child (widget_class, MusterRoutePreview, plan);
  gtk_widget_class_bind_template_child (widget_class, MusterRoutePreview, table);
}

static void
muster_route_preview_init (MusterRoutePreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->plan, draw_plan, self, NULL);
}

void
muster_route_preview_show (MusterRoutePreview *self, const MusterRoute *route)
{
  static const char *const headings[] = { N_ ("Name"), "X", "Y", "Z", N_ ("Speed"), N_ ("Wait") };

  self->route = route;
  while (gtk_widget_get_first_child (GTK_WIDGET (self->table)) != NULL)
    gtk_grid_remove (self->table, gtk_widget_get_first_child (GTK_WIDGET (self->table)));
  for (gsize i = 0; i < G_N_ELEMENTS (headings); i++)
    add_cell (self, (int) i, 0, _ (headings[i]));
  for (guint i = 0; route != NULL && i < MIN (route->waypoints->len, PREVIEW_ROWS); i++)
    add_row (self, (int) i + 1, muster_route_get (route, i));
  gtk_widget_queue_draw (GTK_WIDGET (self->plan));
}
