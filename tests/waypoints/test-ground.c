/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Paths on a scene's ground: dropping, snapping, the map and buried legs. */

#include "muster-buried-legs.h"
#include "muster-ground-edit.h"
#include "muster-map-image.h"
#include "muster-tool.h"
#include "site.h"

static void
test_drop (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR,
               WAYPOINT ("a", "10", "0", "7", "") WAYPOINT ("b", "0", "1", "0", "")
                 WAYPOINT ("c", "0", "9", "0", "") WAYPOINT ("d", "99", "9", "0", ""));
  MusterDocument *document = muster_waypoint_file_get_document (file);
  g_autoptr (GError) error = NULL;

  muster_document_select (document, muster_waypoint_file_get_geometry (file)->paths[0].node);
  g_assert_false (muster_waypoints_drop_to_ground (file, &error));
  g_assert_true (g_str_has_prefix (error->message, "1 point"));
  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat (position_of (file, i).y, ==, ((const double[]){ 2.5, 0, 3.8, 9 })[i]);
  muster_history_undo (muster_document_get_history (document), NULL);
  g_assert_false (muster_document_is_modified (document));
}

static void
test_a_leg_beside_the_scene_is_dropped (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR,
               WAYPOINT ("a", "90", "300", "0", "") WAYPOINT ("b", "99", "301", "0", ""));

  for (guint i = 0; i < 2; i++)
    g_assert_true (muster_problem_apply_fix (
      g_ptr_array_index (muster_model_get_problems (MUSTER_MODEL (file)), 0),
      muster_waypoint_file_get_document (file)));
  g_assert_cmpuint (muster_model_get_problems (MUSTER_MODEL (file))->len, ==, 0);
  assert_at (file, 0, (MusterPoint){ 90, 0, 0 }, 0);
  assert_at (file, 1, (MusterPoint){ 99, 0, 0 }, 0);
}

static void
test_canvas_snaps_to_nodes (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR, WAYPOINT ("a", "3", "1", "2.2", ""));
  g_autoptr (MusterTool) tool = muster_tool_new (file);

  tool->snap_to_scene = TRUE;
  muster_tool_press (tool, (MusterPixel){ 60, 44 }, 0, 1);
  muster_tool_release (tool, (MusterPixel){ 204, 44 }, 0, NULL);
  assert_at (file, 0, (MusterPoint){ 10, 1, 2 }, 0);
}

static guint
read_ink (cairo_surface_t *map, int x, int z)
{
  const guint8 *row =
    cairo_image_surface_get_data (map) + (z + 300) * cairo_image_surface_get_stride (map);

  return ((const guint32 *) (gconstpointer) row)[x + 300] >> 24;
}

/* The places are in decimetres. */
static void
test_plan_view (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (scratch, SITE, SIDECAR, "");
  cairo_surface_t *map = muster_map_image_render (
    muster_waypoint_file_get_world (file), &(MusterMapOptions){ 0 },
    &(MusterCanvasTransform){ .x = -30, .z = -30, .scale = 10, .width = 600, .height = 600 }, 1,
    (MusterColor){ 0 });

  g_assert_cmpuint (read_ink (map, -280, 50), ==, 0);
  g_assert_cmpuint (read_ink (map, -100, 50), >, 0);
  g_assert_cmpuint (read_ink (map, 100, 50), >, read_ink (map, -100, 50));
  g_assert_cmpuint (read_ink (map, 100, 110), >, read_ink (map, 100, 50));
  g_assert_cmpuint (read_ink (map, 80, 110), >, read_ink (map, 100, 110));
  cairo_surface_destroy (map);
}

static void
test_a_body_stands_on_the_ground (void)
{
  const MusterPlacement placement = { .position = { 5, 3, 7 },
                                      .orientation = muster_orientation_about (MUSTER_UP, 1),
                                      .scale = { 2, 2, 2 } };
  const MusterBox centred = { { -1, -1, -1 }, { 1, 1, 1 } },
                  footed = { { -1, 0, -1 }, { 1, 2, 1 } };

  g_assert_cmpfloat (muster_point_distance (muster_placement_stand (&placement, centred).position,
                                            (MusterPoint){ 5, 5, 7 }),
                     <, 1e-9);
  g_assert_cmpfloat_with_epsilon (muster_placement_stand (&placement, footed).position.y, 3, 1e-9);
  g_assert_cmpfloat (muster_placement_stand (&placement, MUSTER_EMPTY_BOX).position.y, ==, 3);
}

static void
test_buried_legs (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  /* The path goes through a post, back through the gateway, and just under the ramp's surface. */
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR,
               WAYPOINT ("a", "2", "0", "-5", "") WAYPOINT ("b", "2", "0", "5", "")
                 WAYPOINT ("c", "0", "0", "5", "") WAYPOINT ("d", "0", "-0.05", "-5", "")
                   WAYPOINT ("e", "10", "-0.05", "2", "") WAYPOINT ("f", "10", "4.95", "12", ""));
  g_autoptr (GArray) buried = muster_world_list_buried_stretches (
    muster_waypoint_file_get_world (file), muster_waypoint_file_get_geometry (file));

  g_assert_cmpuint (buried->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (g_array_index (buried, MusterBuriedStretch, 0).from.z, -0.7,
                                  0.01);
  g_assert_cmpfloat_with_epsilon (g_array_index (buried, MusterBuriedStretch, 0).to.z, 0.7, 0.01);
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

/* Returns: (transfer full) (nullable) */
static GArray *
search_in_a_thread (MusterWaypointFile *file, gboolean cancels)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;

  muster_world_list_buried_stretches_async (muster_waypoint_file_get_world (file),
                                            muster_waypoint_file_get_geometry (file), cancellable,
                                            keep_result, &result);
  if (cancels)
    g_cancellable_cancel (cancellable);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return muster_world_list_buried_stretches_finish (result);
}

static void
test_buried_legs_in_a_thread (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch, SITE, SIDECAR, WAYPOINT ("a", "2", "0", "-5", "") WAYPOINT ("b", "2", "0", "5", ""));
  g_autoptr (GArray) buried = search_in_a_thread (file, FALSE);

  g_assert_cmpuint (buried->len, ==, 1);
  g_assert_null (search_in_a_thread (file, TRUE));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ground/drop", test_drop);
  g_test_add_func ("/ground/beside-the-scene", test_a_leg_beside_the_scene_is_dropped);
  g_test_add_func ("/ground/canvas-snaps", test_canvas_snaps_to_nodes);
  g_test_add_func ("/ground/plan-view", test_plan_view);
  g_test_add_func ("/ground/a-body-stands-on-the-ground", test_a_body_stands_on_the_ground);
  g_test_add_func ("/ground/buried-legs", test_buried_legs);
  g_test_add_func ("/ground/buried-legs-in-a-thread", test_buried_legs_in_a_thread);
  return g_test_run ();
}
