/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The canvas's gestures, without a window. The view has ten pixels to the metre. */

#include <string.h>

#include "muster-painter.h"
#include "muster-tool.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-format.h"

typedef struct {
  MusterWaypointFile *file;
  MusterTool *tool;
} Fixture;

static const MusterPathGeometry *
scene_of (const Fixture *self)
{
  return muster_waypoint_file_get_geometry (self->file);
}

static const char *
text_of (const Fixture *self)
{
  return scene_of (self)->index->text;
}

static void
drag (Fixture *self, MusterPixel from, MusterPixel to, MusterKeys keys)
{
  muster_tool_press (self->tool, from, keys, 1);
  muster_tool_move (self->tool, to, keys);
  g_assert_true (muster_tool_release (self->tool, to, keys, NULL));
}

static void
click (Fixture *self, double x, double y)
{
  drag (self, (MusterPixel){ x, y }, (MusterPixel){ x, y }, 0);
}

static void
assert_route (const Fixture *self, const char *expected)
{
  g_autoptr (GString) route = g_string_new (NULL);

  for (guint i = 0; i < scene_of (self)->n_waypoints; i++)
    g_string_append_printf (route, "%s%g,%g", i > 0 ? " " : "",
                            scene_of (self)->waypoints[i].position.x,
                            scene_of (self)->waypoints[i].position.z);
  g_assert_cmpstr (route->str, ==, expected);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autoptr (MusterDocument) document = muster_document_new (MUSTER_EMPTY_WAYPOINT_FILE);

  self->file = muster_waypoint_file_open (document);
  self->tool = muster_tool_new (self->file);
  self->tool->view = (MusterCanvasTransform){ 0, 0, 10, 400, 400 };
  self->tool->kind = MUSTER_TOOL_DRAW;
  click (self, 100, 100);
  click (self, 200, 100);
  click (self, 300, 300);
  muster_sketch_take_back_click (self->tool->sketch);
  muster_sketch_finish (self->tool->sketch);
  self->tool->kind = MUSTER_TOOL_SELECT;
  click (self, 5, 5);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  muster_tool_free (self->tool);
  g_object_unref (self->file);
}

static void
test_extend_and_insert (Fixture *self, gconstpointer data)
{
  muster_tool_press (self->tool, (MusterPixel){ 150, 103 }, 0, 2);
  self->tool->kind = MUSTER_TOOL_DRAW;
  click (self, 101, 101);
  click (self, 50, 100);
  click (self, 20, 100);
  muster_sketch_finish (self->tool->sketch);
  assert_route (self, "2,10 5,10 10,10 15,10 20,10");
  g_assert_cmpuint (muster_model_get_problems (MUSTER_MODEL (self->file))->len, ==, 0);
}

static void
test_drag (Fixture *self, gconstpointer data)
{
  drag (self, (MusterPixel){ 102, 101 }, (MusterPixel){ 135, 110 }, MUSTER_KEY_SHIFT);
  assert_route (self, "13.3,10 20,10");
  drag (self, (MusterPixel){ 133, 100 }, (MusterPixel){ 143, 190 }, MUSTER_KEY_CONTROL);
  assert_route (self, "15,20 20,10");
  muster_tool_press (self->tool, (MusterPixel){ 200, 100 }, 0, 1);
  muster_tool_move (self->tool, (MusterPixel){ 300, 300 }, 0);
  muster_tool_cancel_gesture (self->tool);
  muster_tool_release (self->tool, (MusterPixel){ 300, 300 }, 0, NULL);
  assert_route (self, "15,20 20,10");
}

static void
test_band_rotate_and_scale (Fixture *self, gconstpointer data)
{
  drag (self, (MusterPixel){ 50, 50 }, (MusterPixel){ 250, 150 }, 0);
  self->tool->kind = MUSTER_TOOL_ROTATE;
  drag (self, (MusterPixel){ 250, 100 }, (MusterPixel){ 153, 200 }, MUSTER_KEY_SHIFT);
  assert_route (self, "15,5 15,15");
  self->tool->kind = MUSTER_TOOL_SCALE;
  drag (self, (MusterPixel){ 200, 100 }, (MusterPixel){ 250, 100 }, 0);
  assert_route (self, "15,0 15,20");
}

static void
test_point_under_another (Fixture *self, gconstpointer data)
{
  MusterDocument *document = muster_waypoint_file_get_document (self->file);
  const MusterNode *first;

  self->tool->snap_to_points = TRUE;
  drag (self, (MusterPixel){ 200, 100 }, (MusterPixel){ 104, 103 }, 0);
  assert_route (self, "10,10 10,10");
  first = muster_document_get_selected (document);
  click (self, 100, 100);
  g_assert_true (muster_node_is (muster_document_get_selected (document), "node") &&
                 muster_document_get_selected (document) != first);
}

static void
test_links (Fixture *self, gconstpointer data)
{
  g_assert_true (muster_waypoints_add_agent (self->file, NULL));
  self->tool->kind = MUSTER_TOOL_LINK;
  click (self, 200, 100);
  g_assert_nonnull (strstr (text_of (self), "curwaypoint=\"path1_2\""));
  drag (self, (MusterPixel){ 200, 100 }, (MusterPixel){ 100, 100 }, 0);
  g_assert_nonnull (strstr (text_of (self), "<waitstate agent=\"agent1\""));
}

static void
test_names_stay_text_in_svg (Fixture *self, gconstpointer data)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (GBytes) svg = NULL;

  g_assert_true (muster_model_rename (MUSTER_MODEL (self->file), scene_of (self)->waypoints[0].node,
                                      "<b>&", NULL));
  svg = muster_painting_export (
    (MusterPainting){ scene_of (self), self->tool->view,
                      .simulation = muster_waypoint_file_get_simulation (self->file),
                      .text = context },
    &(MusterPictureRequest){ .format = MUSTER_PICTURE_SVG, .width = 800, .height = 600 });
  g_assert_nonnull (g_strstr_len (g_bytes_get_data (svg, NULL), (gssize) g_bytes_get_size (svg),
                                  ">&lt;b&gt;&amp;</text>"));
  g_object_unref (context);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/tool/extend-and-insert", Fixture, NULL, set_up, test_extend_and_insert, tear_down);
  g_test_add ("/tool/drag", Fixture, NULL, set_up, test_drag, tear_down);
  g_test_add ("/tool/band-rotate-and-scale", Fixture, NULL, set_up, test_band_rotate_and_scale,
              tear_down);
  g_test_add ("/tool/point-under-another", Fixture, NULL, set_up, test_point_under_another,
              tear_down);
  g_test_add ("/tool/links", Fixture, NULL, set_up, test_links, tear_down);
  g_test_add ("/tool/names-stay-text-in-svg", Fixture, NULL, set_up, test_names_stay_text_in_svg,
              tear_down);
  return g_test_run ();
}
