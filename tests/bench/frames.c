/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times frames and edits in the real widgets. It prints the median in milliseconds.
 * Usage: frames pan|plain|drag WAYPOINT_FILE, frames model|back|empty|edit|replay UNIT_FILE
 * $SKILL, a skill or a command, plays from $FIRST_FRAME on, or with "back" is scrubbed backwards
 * from there. */

#include <epoxy/gl.h>
#include <math.h>

#include "muster-application.h"
#include "muster-canvas.h"
#include "muster-player.h"
#include "muster-stage.h"
#include "muster-tree-loader.h"
#include "muster-tree.h"
#include "muster-ui.h"
#include "muster-value.h"
#include "muster-view-aids.h"
#include "muster-waypoint-format.h"
#include "muster-window.h"

#define WIDTH 1280
#define HEIGHT 800
#define PREVIEW_SIDE 480
#define WARM_UP 6
#define SAMPLES 31

typedef struct {
  const char *mode;
  GtkWidget *widget;
  MusterWaypointFile *file;
  MusterPlayback *playback;
  MusterCanvasTransform view;
  MusterPixel grabbed;
  GArray *samples;
  gint64 start;
  int frame, first_frame;
} Run;

static int
compare_samples (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static void
add_sample (Run *self)
{
  const gint64 elapsed = g_get_monotonic_time () - self->start;

  if (self->frame++ >= WARM_UP)
    g_array_append_val (self->samples, elapsed);
}

static void
run_for (int milliseconds)
{
  for (const gint64 end = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;
       g_get_monotonic_time () < end; g_usleep (500))
    g_main_context_iteration (NULL, FALSE);
}

static void
add_dot (cairo_t *cr, MusterPixel at, double radius)
{
  cairo_arc (cr, at.x, at.y, radius, 0, 2 * G_PI);
  cairo_fill (cr);
}

/* The peer: the same scene with one antialiased call for each leg, waypoint and agent. */
static void
draw_plainly (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Run *self = data;
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self->file);
  const MusterPathGeometry *geometry = simulation->geometry;

  cairo_set_line_width (cr, 1);
  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const MusterPixel at =
      muster_canvas_transform_project (&self->view, geometry->waypoints[i].position);

    muster_set_color (cr, muster_path_geometry_get_color (geometry, geometry->waypoints[i].path),
                      1);
    if (i > geometry->paths[geometry->waypoints[i].path].first) {
      const MusterPixel before =
        muster_canvas_transform_project (&self->view, geometry->waypoints[i - 1].position);

      cairo_move_to (cr, before.x, before.y);
      cairo_line_to (cr, at.x, at.y);
      cairo_stroke (cr);
    }
    add_dot (cr, at, 2.5);
  }
  for (guint i = 0; i < geometry->n_agents; i++)
    add_dot (cr,
             muster_canvas_transform_project (
               &self->view,
               muster_simulation_get_pose (simulation, i, muster_playback_get_time (self->playback))
                 .position),
             4);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Run *self = data;
  const double step = self->frame % 16 < 8 ? 3 : -3;

  self->start = g_get_monotonic_time ();
  if (g_str_equal (self->mode, "drag")) {
    muster_tool_move (muster_canvas_get_tool (MUSTER_CANVAS (widget)),
                      (MusterPixel){ self->grabbed.x + 10 + self->frame, self->grabbed.y + 10 }, 0);
    muster_canvas_redraw (MUSTER_CANVAS (widget));
    return G_SOURCE_CONTINUE;
  }
  muster_playback_seek (
    self->playback,
    (self->first_frame + (g_str_equal (self->mode, "back") ? -self->frame : self->frame)) / 40.0);
  if (MUSTER_IS_CANVAS (widget))
    muster_canvas_pan (MUSTER_CANVAS (widget), step, 0);
  self->view.x += step / MAX (self->view.scale, 1e-9);
  gtk_widget_queue_draw (widget);
  return G_SOURCE_CONTINUE;
}

static gboolean
clear_area (void)
{
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  return TRUE;
}

static void
make_canvas (Run *self, const char *path)
{
  g_autoptr (MusterDocument) document = muster_document_load (path, NULL);

  self->file = muster_waypoint_file_open (document);
  self->view = (MusterCanvasTransform){ .width = WIDTH, .height = HEIGHT };
  muster_canvas_transform_fit (&self->view, muster_waypoint_file_get_geometry (self->file)->min,
                               muster_waypoint_file_get_geometry (self->file)->max);
  self->widget = g_str_equal (self->mode, "plain") ? gtk_drawing_area_new ()
                                                   : g_object_new (MUSTER_TYPE_CANVAS, NULL);
  if (MUSTER_IS_CANVAS (self->widget)) {
    g_autoptr (MusterViewAids) aids = muster_view_aids_new (self->file);

    g_object_set (self->widget, "file", self->file, "aids", aids, "playback", self->playback, NULL);
  } else {
    gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->widget), draw_plainly, self, NULL);
  }
}

static MusterUnit *
open_unit (const char *path)
{
  return muster_tree_ensure_unit (muster_tree_open (path, NULL, &(MusterTreeOptions){ 0 }, NULL),
                                  path, NULL);
}

static MusterElement *
ref_subject (MusterUnit *unit)
{
  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command") {
    if (muster_node_has_value (muster_node_child (command, "name"), "value", g_getenv ("SKILL")))
      return muster_model_get_element (MUSTER_MODEL (unit), command);
  }
  return muster_model_get_element (
    MUSTER_MODEL (unit),
    muster_skill_find (muster_unit_get_section (unit, "skills"), g_getenv ("SKILL")));
}

static void
make_preview (Run *self, const char *path)
{
  MusterUnit *unit = open_unit (path);
  MusterPlayer *player = muster_player_new (muster_stage_setup_new ());

  if (g_str_equal (self->mode, "empty")) {
    self->widget = g_object_new (GTK_TYPE_GL_AREA, "has-depth-buffer", TRUE, NULL);
    g_signal_connect (self->widget, "render", G_CALLBACK (clear_area), NULL);
    return;
  }
  self->widget =
    g_object_new (MUSTER_TYPE_STAGE, "playback", self->playback, "model", player, NULL);
  muster_player_set_subject (player, ref_subject (unit));
}

static void
time_frames (Run *self, const char *path)
{
  const gboolean is_preview = g_str_equal (self->mode, "model") ||
                              g_str_equal (self->mode, "back") || g_str_equal (self->mode, "empty");
  GtkWidget *window = g_object_new (GTK_TYPE_WINDOW, "decorated", FALSE, "default-width",
                                    is_preview ? PREVIEW_SIDE : WIDTH, "default-height",
                                    is_preview ? PREVIEW_SIDE : HEIGHT, NULL);

  self->playback = muster_playback_new ();
  muster_playback_set_duration (self->playback, 600);
  (is_preview ? make_preview : make_canvas) (self, path);
  gtk_window_set_child (GTK_WINDOW (window), self->widget);
  gtk_window_present (GTK_WINDOW (window));
  run_for (1500);
  if (g_str_equal (self->mode, "drag")) {
    MusterTool *tool = muster_canvas_get_tool (MUSTER_CANVAS (self->widget));

    self->grabbed = muster_canvas_transform_project (
      &tool->view, muster_waypoint_file_get_geometry (self->file)->waypoints[555].position);
    tool->snap_to_points = TRUE;
    muster_tool_press (tool, self->grabbed, 0, 1);
    g_assert_cmpint (tool->gesture, ==, MUSTER_GESTURE_PRESS);
  }
  gtk_widget_add_tick_callback (self->widget, on_tick, self, NULL);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (window), "after-paint",
                            G_CALLBACK (add_sample), self);
  while (self->samples->len < SAMPLES)
    g_main_context_iteration (NULL, TRUE);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* From the edit until the form, the lists, the problems and the timing have all followed it. */
static void
time_edits (Run *self, const char *path)
{
  MusterWindow *window = muster_window_new (GTK_APPLICATION (g_application_get_default ()));

  muster_window_open (window, path);
  gtk_window_present (GTK_WINDOW (window));
  while (muster_window_get_page (window) == NULL)
    run_for (50);
  run_for (2000);
  while (self->samples->len < SAMPLES) {
    MusterModel *model = muster_page_get_model (muster_window_get_page (window));
    gboolean done = FALSE;
    guint source = 0;

    self->start = g_get_monotonic_time ();
    g_assert_true (
      muster_model_set (model, muster_document_get_selected (muster_model_get_document (model)),
                        "speed", self->frame % 2 ? "111" : "222", NULL));
    muster_ui_queue (&source, set_flag, &done);
    while (!done)
      g_main_context_iteration (NULL, TRUE);
    add_sample (self);
    run_for (80);
  }
}

/* From the edit of a command's work skill until the player has played the whole job again. */
static void
time_replays (Run *self, const char *path)
{
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterPlayer) player = muster_player_new (setup);
  g_autoptr (MusterElement) command = ref_subject (open_unit (path)), skill = NULL;

  muster_player_set_subject (player, command);
  skill = muster_player_ref_skill (player);
  while (self->samples->len < SAMPLES) {
    const int speed = self->frame % 2 ? 111 : 222;

    self->start = g_get_monotonic_time ();
    g_object_set (skill, "speed", speed, NULL);
    while (muster_stage_model_get_play (MUSTER_STAGE_MODEL (player))->skill->base.speed != speed)
      g_main_context_iteration (NULL, TRUE);
    add_sample (self);
  }
}

int
main (int argc, char **argv)
{
  g_autoptr (MusterApplication) application = muster_application_new ();
  Run run = { .mode = argv[1], .samples = g_array_new (FALSE, FALSE, sizeof (gint64)) };

  gint64 median;

  g_assert_cmpint (argc, ==, 3);
  muster_parse_int (g_getenv ("FIRST_FRAME"), &run.first_frame);
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  (g_str_equal (run.mode, "edit")     ? time_edits
   : g_str_equal (run.mode, "replay") ? time_replays
                                      : time_frames) (&run, argv[2]);
  g_array_sort (run.samples, compare_samples);
  median = g_array_index (run.samples, gint64, SAMPLES / 2);
  g_print ("%f\n", (double) median / 1000);
  return 0;
}
