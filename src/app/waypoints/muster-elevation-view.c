/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-elevation-view.h"

#include <math.h>

#include "muster-compat.h"
#include "muster-leg.h"
#include "muster-painter.h"
#include "muster-property.h"
#include "muster-surface.h"
#include "muster-timetable.h"
#include "muster-ui.h"
#include "muster-waypoint-edit.h"

#define MARGIN 20
#define REACH 10
/* A flat path still has this many metres of room above and below. */
#define HEADROOM 1.0
#define GROUND_SAMPLES 300

struct _MusterElevationView {
  AdwBin parent_instance;

  MusterSurface *surface;
  GtkLabel *caption, *difference;

  MusterWaypointFile *file;
  guint dragged; /* a waypoint, or MUSTER_NONE */
  double lift;   /* how far @dragged has been raised, in metres */
  guint update_source;
};

/* The path that is shown, and how its metres become pixels. */
typedef struct {
  const MusterPathGeometry *geometry;
  const MusterGeometryPath *path; /* NULL if there is none to show */
  double length, duration, top_speed;
  double lowest, highest;        /* of the waypoints */
  double low, high;              /* of the chart */
  double ground[GROUND_SAMPLES]; /* evenly along the path; NAN where the scene has none */
  double width, height;
} Chart;

G_DEFINE_FINAL_TYPE (MusterElevationView, muster_elevation_view, ADW_TYPE_BIN)

static Chart
make_chart (MusterElevationView *self)
{
  Chart chart = { .geometry = muster_waypoint_file_get_geometry (self->file),
                  .lowest = INFINITY,
                  .highest = -INFINITY,
                  .width = gtk_widget_get_width (GTK_WIDGET (self->surface)) - 2 * MARGIN,
                  .height = gtk_widget_get_height (GTK_WIDGET (self->surface)) - 2 * MARGIN };
  const guint path =
    muster_path_geometry_path_of (chart.geometry, muster_waypoints_get_current_path (self->file));

  if (path == MUSTER_NONE || chart.geometry->paths[path].count == 0)
    return chart;
  chart.path = &chart.geometry->paths[path];
  muster_path_measure (chart.geometry, path, &chart.length, &chart.duration);
  for (guint i = chart.path->first; i < chart.path->first + chart.path->count; i++) {
    chart.lowest = MIN (chart.lowest, chart.geometry->waypoints[i].position.y);
    chart.highest = MAX (chart.highest, chart.geometry->waypoints[i].position.y);
    chart.top_speed = MAX (chart.top_speed, chart.geometry->waypoints[i].speed);
  }
  chart.low = chart.lowest - HEADROOM;
  chart.high = chart.highest + HEADROOM;
  muster_world_sample_ground (muster_waypoint_file_get_world (self->file), chart.geometry, path,
                              chart.ground, GROUND_SAMPLES);
  for (guint i = 0; i < GROUND_SAMPLES; i++) {
    chart.low = fmin (chart.low, chart.ground[i]);
    chart.high = fmax (chart.high, chart.ground[i]);
  }
  return chart;
}

/* Returns: (transfer full): a MusterPixel for each waypoint. */
static MusterPixel *
place_points (const Chart *chart, guint dragged, double lift)
{
  MusterPixel *points = g_new (MusterPixel, chart->path->count);
  double distance = 0;

  for (guint i = 0; i < chart->path->count; i++) {
    const MusterGeometryWaypoint *waypoint = &chart->geometry->waypoints[chart->path->first + i];
    const double y = waypoint->position.y + (chart->path->first + i == dragged ? lift : 0);

    distance += i > 0 ? muster_point_distance (waypoint[-1].position, waypoint->position) : 0;
    points[i] =
      (MusterPixel){ MARGIN + (chart->length > 0 ? distance / chart->length : 0.5) * chart->width,
                     MARGIN + (chart->high - y) / (chart->high - chart->low) * chart->height };
  }
  return points;
}

static void
stroke_curve (const Chart *chart, cairo_t *cr, const MusterPixel *points, gboolean of_speed)
{
  double last_x = -INFINITY;

  for (guint i = 0; i < chart->path->count; i++) {
    if (points[i].x - last_x < 1 && i + 1 < chart->path->count)
      continue;
    last_x = points[i].x;
    cairo_line_to (cr, points[i].x,
                   of_speed
                     ? MARGIN + (1 - chart->geometry->waypoints[chart->path->first + i].speed /
                                       chart->top_speed) *
                                  chart->height
                     : points[i].y);
  }
  cairo_set_line_width (cr, of_speed ? 1 : 2);
  cairo_set_dash (cr, (const double[]){ 4, 3 }, of_speed ? 2 : 0, 0);
  cairo_stroke (cr);
}

/* The ground is shaded down to the bottom of the view. */
static void
paint_ground (const Chart *chart, cairo_t *cr, GdkRGBA ink)
{
  const double step = chart->width / (GROUND_SAMPLES - 1), bottom = chart->height + 2 * MARGIN;

  for (guint i = 0; i < GROUND_SAMPLES; i++) {
    const double x = MARGIN + i * step;

    if (isnan (chart->ground[i]))
      continue;
    if (i == 0 || isnan (chart->ground[i - 1]))
      cairo_move_to (cr, x, bottom);
    cairo_line_to (cr, x,
                   MARGIN +
                     (chart->high - chart->ground[i]) / (chart->high - chart->low) * chart->height);
    if (i + 1 == GROUND_SAMPLES || isnan (chart->ground[i + 1]))
      cairo_line_to (cr, x, bottom);
  }
  cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, 0.14);
  cairo_fill_preserve (cr);
  cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, 0.4);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static void
on_draw (MusterElevationView *self, GtkSnapshot *snapshot)
{
  const Chart chart = make_chart (self);
  g_autofree MusterPixel *points =
    chart.path != NULL ? place_points (&chart, self->dragged, self->lift) : NULL;
  GdkRGBA ink;
  cairo_t *cr;

  if (points == NULL)
    return;
  ink = muster_compat_get_color (GTK_WIDGET (self));
  cr = gtk_snapshot_append_cairo (snapshot,
                                  &GRAPHENE_RECT_INIT (0, 0, (float) chart.width + 2 * MARGIN,
                                                       (float) chart.height + 2 * MARGIN));
  paint_ground (&chart, cr, ink);
  gdk_cairo_set_source_rgba (cr, &ink);
  stroke_curve (&chart, cr, points, TRUE);
  muster_set_color (
    cr,
    muster_path_geometry_get_color (chart.geometry, (guint) (chart.path - chart.geometry->paths)),
    1);
  stroke_curve (&chart, cr, points, FALSE);
  for (guint i = 0; i < chart.path->count && chart.path->count < chart.width / 3; i++) {
    cairo_arc (
      cr, points[i].x, points[i].y,
      muster_document_is_selected (muster_waypoint_file_get_document (self->file),
                                   chart.geometry->waypoints[chart.path->first + i].node->start)
        ? 7
        : 4,
      0, 2 * G_PI);
    cairo_fill (cr);
  }
  cairo_destroy (cr);
}

/* Explains why an agent's lane in the timeline is longer or shorter than the duration shown here.
 * Uses the selected agent, or else the first one on the path whose lane differs.
 * Returns: (transfer full) (nullable) */
static char *
explain_difference (MusterElevationView *self, const Chart *chart)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self->file);
  const guint selected = muster_path_geometry_agent_of (
    chart->geometry, muster_document_get_selected (muster_waypoint_file_get_document (self->file)));
  char *reason = NULL;

  if (selected != MUSTER_NONE)
    return muster_timetable_explain_duration (simulation, selected);
  for (guint i = 0; reason == NULL && i < chart->geometry->n_agents; i++) {
    if (&chart->geometry->paths[chart->geometry->agents[i].path] == chart->path)
      reason = muster_timetable_explain_duration (simulation, i);
  }
  return reason;
}

static void
update (gpointer data)
{
  MusterElevationView *self = data;
  const Chart chart = make_chart (self);
  g_autofree char *difference = chart.path != NULL ? explain_difference (self, &chart) : NULL;
  g_autofree char *text = NULL;

  if (chart.path != NULL && self->dragged != MUSTER_NONE)
    text = g_strdup_printf (_ ("Height %.2f m"),
                            chart.geometry->waypoints[self->dragged].position.y + self->lift);
  else if (chart.path != NULL)
    text = g_strdup_printf (
      _ ("%s: %.1f m in %.1f s · height %g to %g m · speed (dashed) up to %g m/s"),
      chart.path->name, chart.length, chart.duration, chart.lowest, chart.highest, chart.top_speed);
  muster_ui_show_text (
    self->caption, text != NULL ? text : _ ("The selected path’s heights and speeds show here"));
  muster_ui_show_text (self->difference, difference);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->difference), difference);
  gtk_widget_queue_draw (GTK_WIDGET (self->surface));
}

static void
queue_update (MusterElevationView *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    muster_ui_queue (&self->update_source, update, self);
}

static void
end_drag (MusterElevationView *self)
{
  self->dragged = MUSTER_NONE;
  self->lift = 0;
  queue_update (self);
}

static void
choose_point (MusterElevationView *self, double x, double y)
{
  const Chart chart = make_chart (self);
  g_autofree MusterPixel *points =
    chart.path != NULL && !chart.path->locked ? place_points (&chart, MUSTER_NONE, 0) : NULL;
  double nearest = REACH;

  for (guint i = 0; points != NULL && i < chart.path->count; i++) {
    if (hypot (points[i].x - x, points[i].y - y) > nearest)
      continue;
    nearest = hypot (points[i].x - x, points[i].y - y);
    self->dragged = chart.path->first + i;
  }
  if (self->dragged != MUSTER_NONE)
    muster_document_select (muster_waypoint_file_get_document (self->file),
                            chart.geometry->waypoints[self->dragged].node);
}

static void
on_drag_begin (MusterElevationView *self, double x, double y)
{
  /* Take the focus first: a field that loses it writes what was typed, which replaces the
   * geometry. */
  gtk_widget_grab_focus (GTK_WIDGET (self->surface));
  choose_point (self, x, y);
}

static void
on_drag_update (MusterElevationView *self, double dx, double dy)
{
  const Chart chart = make_chart (self);

  if (self->dragged == MUSTER_NONE || chart.path == NULL)
    return;
  self->lift = round (-dy / MAX (chart.height, 1) * (chart.high - chart.low) * 100) / 100;
  queue_update (self);
}

static void
on_drag_end (MusterElevationView *self)
{
  if (self->dragged != MUSTER_NONE)
    muster_waypoints_transform_selection (
      self->file, (MusterTransform){ .shift = { .y = self->lift }, .factor = 1 });
  end_drag (self);
}

static gboolean
on_key_pressed (MusterElevationView *self, guint key)
{
  if (key == GDK_KEY_Escape)
    end_drag (self);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    muster_waypoints_transform_selection (
      self->file,
      (MusterTransform){ .shift = { .y = key == GDK_KEY_Up ? 0.1 : -0.1 }, .factor = 1 });
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
muster_elevation_view_dispose (GObject *object)
{
  G_OBJECT_CLASS (muster_elevation_view_parent_class)->dispose (object);
  g_clear_handle_id (&MUSTER_ELEVATION_VIEW (object)->update_source, g_source_remove);
  g_clear_object (&MUSTER_ELEVATION_VIEW (object)->file);
}

static void
set_file (MusterElevationView *self, MusterWaypointFile *file)
{
  g_return_if_fail (self->file == NULL);

  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (end_drag), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "world-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
}

static void
muster_elevation_view_class_init (MusterElevationViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_elevation_view_dispose;
  muster_property_install (object_class, "file", MUSTER_TYPE_WAYPOINT_FILE, MusterElevationView,
                           file, set_file);

  g_type_ensure (MUSTER_TYPE_SURFACE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/elevation-view"));
  gtk_widget_class_bind_template_child (widget_class, MusterElevationView, surface);
  gtk_widget_class_bind_template_child (widget_class, MusterElevationView, caption);
  gtk_widget_class_bind_template_child (widget_class, MusterElevationView, difference);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
muster_elevation_view_init (MusterElevationView *self)
{
  self->dragged = MUSTER_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (queue_update), NULL);
}
