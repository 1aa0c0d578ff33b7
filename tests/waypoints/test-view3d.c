/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The pointer and the camera of the 3D view. */

#include "muster-ground-edit.h"
#include "muster-orbit.h"
#include "muster-view3d-tool.h"
#include "site.h"

static MusterPixel
project (const MusterView3dTool *tool, MusterPoint place)
{
  MusterPixel at;

  g_assert_true (muster_camera_project (&tool->camera, place, &at.x, &at.y));
  return at;
}

static void
drag (MusterView3dTool *tool, MusterPixel from, MusterPixel to)
{
  g_assert_true (muster_view3d_tool_press (tool, from, 0));
  muster_view3d_tool_release (tool, to, 0);
}

static MusterView3dTool
make_tool (MusterWaypointFile *file, double pitch)
{
  MusterView3dTool tool = {
    .file = file,
    .camera = { .yaw = 3, .pitch = pitch, .field_of_view = 0.6, .width = 900, .height = 600 }
  };

  muster_camera_fit (&tool.camera,
                     muster_waypoint_preview_measure (muster_waypoint_file_get_preview (file)), 20);
  return tool;
}

static void
test_dragging_in_3d (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR, WAYPOINT ("a", "-8", "1", "-8", ""));
  MusterView3dTool tool = make_tool (file, 0.7);
  MusterPixel at;

  g_assert_false (muster_view3d_tool_press (&tool, (MusterPixel){ 5, 5 }, 0));
  drag (&tool, project (&tool, position_of (file, 0)),
        project (&tool, (MusterPoint){ 10, 3.5, 7 }));
  assert_at (file, 0, (MusterPoint){ 10, 3.5, 7 }, 0.02);

  at = project (&tool, position_of (file, 0));
  drag (&tool, (MusterPixel){ at.x, at.y - 30 },
        (MusterPixel){ at.x + 50, project (&tool, (MusterPoint){ 10, 5.5, 7 }).y - 30 });
  assert_at (file, 0, (MusterPoint){ 10, 5.5, 7 }, 0.3);
  g_assert_cmpfloat_with_epsilon (position_of (file, 0).x, 10, 0.02);

  tool.snap_to_scene = TRUE;
  g_assert_true (muster_waypoints_drop_to_ground (file, NULL));
  drag (&tool, project (&tool, position_of (file, 0)),
        project (&tool, (MusterPoint){ 10.2, 0, 0.1 }));
  assert_at (file, 0, (MusterPoint){ 10, 0, 0 }, 0);
}

static void
test_dragging_under_a_roof (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR, WAYPOINT ("a", "-1", "0", "0", ""));
  MusterView3dTool tool = make_tool (file, 1.5);

  drag (&tool, project (&tool, position_of (file, 0)), project (&tool, (MusterPoint){ 1, 0, 0 }));
  assert_at (file, 0, (MusterPoint){ 1, 0, 0 }, 0.02);
}

static void
test_fit_crops_nothing (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (19);

  for (guint i = 0; i < 500; i++) {
    const MusterBox box = { { -7, 2, 100 },
                            { exp (g_rand_double_range (chance, 0, 9)),
                              2 + exp (g_rand_double_range (chance, -5, 6)),
                              100 + exp (g_rand_double_range (chance, 0, 9)) } };
    MusterCamera camera = { .yaw = g_rand_double_range (chance, -4, 4),
                            .pitch = g_rand_double_range (chance, -0.3, 1.55),
                            .field_of_view = 0.6,
                            .width = g_rand_int_range (chance, 100, 2000),
                            .height = g_rand_int_range (chance, 100, 1000) };

    muster_camera_fit (&camera, box, 20);
    for (guint corner = 0; corner < MUSTER_N_CORNERS; corner++) {
      double x, y;

      g_assert_true (muster_camera_project (&camera, muster_box_get_corner (box, corner), &x, &y));
      g_assert_cmpfloat (fmin (fmin (x, camera.width - x), fmin (y, camera.height - y)), >, 19.99);
    }
  }
}

static void
test_orbit (void)
{
  const MusterBox box = { { -9, 0, -20 }, { 9, 3, 20 } };
  MusterOrbit orbit = { .covered = 100, .angles = { .yaw = 0.1, .pitch = 0.7 } };
  MusterCamera camera, other, between;
  double x, y, lowest = 0;

  muster_orbit_aim_at_box (&orbit, box);
  muster_orbit_fit (&orbit);
  camera = muster_orbit_get_camera (&orbit, 800, 400);
  for (int i = 0; i < 8; i++) {
    g_assert_true (muster_camera_project (
      &camera, (MusterPoint){ i & 1 ? -9 : 9, i & 2 ? 0 : 3, i & 4 ? -20 : 20 }, &x, &y));
    g_assert_true (x > 0 && x < 800 && y > 0);
    lowest = MAX (lowest, y);
  }
  g_assert_cmpfloat (lowest, >, 250);
  g_assert_cmpfloat (lowest, <, 300);

  other = camera;
  other.distance *= 4;
  other.yaw = 2 * G_PI - 0.3;
  between = muster_camera_blend (camera, &other, 0.5);
  g_assert_cmpfloat_with_epsilon (between.distance, 2 * camera.distance, 1e-9);
  g_assert_cmpfloat_with_epsilon (between.yaw, -0.1, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view3d/dragging-in-3d", test_dragging_in_3d);
  g_test_add_func ("/view3d/dragging-under-a-roof", test_dragging_under_a_roof);
  g_test_add_func ("/view3d/fit-crops-nothing", test_fit_crops_nothing);
  g_test_add_func ("/view3d/orbit", test_orbit);
  return g_test_run ();
}
