/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Markers and their rotations, as text in and exact text out. */

#include <string.h>

#include "muster-changes.h"
#include "muster-color-value.h"
#include "muster-rotation.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-format.h"

#include "muster-form-layout.h"

static char *
dup_file_text (const char *content)
{
  return g_strdup_printf (
    "<waypoints><path><node name='a'><position x='1'/>%s<waypoint speed='1'/></node></path></waypoints>",
    content);
}

static const MusterNode *
waypoint_of (MusterWaypointFile *file)
{
  return muster_waypoint_file_get_geometry (file)->waypoints[0].node;
}

static MusterWaypointFile *
open_marked (const char *content)
{
  g_autofree char *text = dup_file_text (content);
  g_autoptr (MusterDocument) document = muster_document_new (text);
  MusterWaypointFile *file = muster_waypoint_file_open (document);

  muster_document_select (document, waypoint_of (file));
  return file;
}

static const char *
text_of (MusterWaypointFile *file)
{
  return muster_document_get_index (muster_waypoint_file_get_document (file))->text;
}

static void
assert_content (MusterWaypointFile *file, const char *content)
{
  g_autofree char *expected = dup_file_text (content);

  g_assert_cmpstr (text_of (file), ==, expected);
}

static void
set (MusterWaypointFile *file, const char *key, const char *value)
{
  g_assert_true (muster_model_set (MUSTER_MODEL (file), waypoint_of (file), key, value, NULL));
}

static double
get (MusterWaypointFile *file, const char *key)
{
  return muster_key_read_float (muster_model_get_schema (MUSTER_MODEL (file)), waypoint_of (file),
                                key);
}

/* Each is a quarter turn anticlockwise, and then turned to 120° clockwise. */
static const struct {
  const char *before, *after;
} spellings[] = {
  { "<rotation qw='0.7071' qx='0.0' qy='0.7071' qz='0.0'/>",
    "<rotation qw='-0.5' qx='0.0' qy='0.866025' qz='0.0'/>" },
  { "<quaternion x='0' y='1' z='0' w='1'/>", "<quaternion x='0' y='0.866025' z='0' w='-0.5'/>" },
  { "<rotation axisx='0' axisy='2' axisz='0' angle='1.570796'/>",
    "<rotation axisx='0' axisy='2' axisz='0' angle='-2.094395'/>" },
  { "<rotation anglex='0' angley='-1' anglez='0' angle='-1.570796'/>",
    "<rotation anglex='0' angley='-1' anglez='0' angle='2.094395'/>" },
  { "<rotation axisX='0' axisY='1' axisZ='0' angle='1.570796'/>",
    "<rotation axisX='0' axisY='1' axisZ='0' angle='-2.094395'/>" },
  { "<rotation axisx='0' axisy='1.570796' axisz='0'/>",
    "<rotation axisx='0' axisy='-2.094395' axisz='0'/>" },
  { "<rotation angleY='1.570796'/>", "<rotation angleY='-2.094395'/>" },
};

static void
test_spellings_are_kept (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++) {
    g_autoptr (MusterWaypointFile) file = open_marked (spellings[i].before);

    g_assert_cmpfloat (get (file, "rotation/@heading"), ==, -90);
    g_assert_cmpuint (muster_model_get_problems (MUSTER_MODEL (file))->len, ==, 0);
    set (file, "rotation/@heading", "-90.0");
    assert_content (file, spellings[i].before);
    set (file, "rotation/@heading", "120");
    assert_content (file, spellings[i].after);
  }
}

static void
test_angles_come_back (void)
{
  static const char *const keys[] = { "rotation/@heading", "rotation/@pitch", "rotation/@roll" };
  g_autoptr (GRand) chance = g_rand_new_with_seed (19);

  for (gsize i = 0; i < 20 * G_N_ELEMENTS (spellings); i++) {
    g_autoptr (MusterWaypointFile) file =
      open_marked (spellings[i % G_N_ELEMENTS (spellings)].before);
    const int angles[] = { g_rand_int_range (chance, -179, 180), g_rand_int_range (chance, -85, 86),
                           g_rand_int_range (chance, -179, 180) };

    for (guint k = 0; k < 3; k++) {
      g_autofree char *text = g_strdup_printf ("%d", angles[k]);

      set (file, keys[k], text);
    }
    for (guint k = 0; k < 3; k++)
      g_assert_cmpfloat (get (file, keys[k]), ==, angles[k]);
  }
}

static void
test_euler_order (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_marked ("<rotation anglex='1.5707963' angley='0' anglez='1.5707963'/>");
  const MusterPoint x = muster_orientation_apply (muster_node_read_orientation (waypoint_of (file)),
                                                  (MusterPoint){ .x = 1 });

  /* About Z takes X to Y, and about X takes that to Z. */
  g_assert_cmpfloat (muster_point_distance (x, (MusterPoint){ .z = 1 }), <, 1e-6);
}

static void
test_new_rotation_takes_the_files_spelling (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_marked ("<node><quaternion w='1' x='0' y='0' z='0'/></node>");

  set (file, "rotation/@pitch", "90");
  assert_content (
    file,
    "<quaternion w='0.707107' x='0.707107' y='0' z='0'/><node><quaternion w='1' x='0' y='0' z='0'/></node>");
  g_assert_false (
    muster_model_set (MUSTER_MODEL (file), waypoint_of (file), "rotation/@pitch", "91", NULL));
}

static void
test_rotating_turns_markers (void)
{
  const MusterTransform quarter = { .angle = G_PI / 2, .factor = 1 };
  g_autoptr (MusterWaypointFile) bare = open_marked ("<userData/>");
  g_autoptr (MusterWaypointFile) file =
    open_marked ("<node><position x='2'/><entity meshFile='m'/></node>");
  const GArray *markers;

  muster_waypoints_transform_selection (bare, quarter);
  assert_content (bare, "<userData/>");
  muster_waypoints_transform_selection (file, quarter);
  assert_content (
    file,
    "<rotation qw='0.707107' qx='0' qy='-0.707107' qz='0'/><node><position x='2'/><entity meshFile='m'/></node>");
  markers = muster_path_geometry_get_markers (muster_waypoint_file_get_geometry (file));
  g_assert_cmpfloat (
    muster_point_distance (g_array_index (markers, MusterProp, 0).placement.position,
                           (MusterPoint){ 1, 0, 2 }),
    <, 1e-5);
  muster_waypoints_transform_selection (file, quarter);
  g_assert_cmpfloat (get (file, "rotation/@heading"), ==, 180);
}

static void
test_a_turn_is_one_change (void)
{
  g_autoptr (MusterWaypointFile) file = open_marked (spellings[0].before);
  g_autoptr (GPtrArray) changes = NULL;

  set (file, "rotation/@heading", "45");
  changes =
    muster_changes_list (muster_waypoint_file_get_document (file), MUSTER_MODEL (file), NULL);
  g_assert_cmpuint (changes->len, ==, 1);
  g_assert_cmpstr (muster_change_get_text (g_ptr_array_index (changes, 0)), ==,
                   "a · Rotation › Heading -90 → 45");
  g_assert_true (muster_change_revert (g_ptr_array_index (changes, 0), NULL));
  assert_content (file, spellings[0].before);
}

#define UNKNOWN                                                                                    \
  "<camera  fov='1'/><light id='7'><lightRange inner='1' /><colourDiffuse r='1' g='1' b='1' a='.5'/></light>"

static void
test_unknown_content_stays (void)
{
  g_autoptr (MusterWaypointFile) file = open_marked (UNKNOWN);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_assert_cmpuint (muster_model_get_problems (MUSTER_MODEL (file))->len, ==, 0);
  set (file, "node/node/entity", "a&b.mesh");
  g_assert_nonnull (strstr (text_of (file), UNKNOWN));
  g_assert_nonnull (strstr (text_of (file), "meshFile='a&amp;b.mesh'"));
  g_assert_true (muster_model_find_item (MUSTER_MODEL (file),
                                         strstr (text_of (file), "<entity") - text_of (file)) ==
                 waypoint_of (file));

  g_ptr_array_add (nodes, (gpointer) waypoint_of (file));
  muster_model_unset (MUSTER_MODEL (file), nodes, "node");
  assert_content (file, UNKNOWN);
  g_ptr_array_index (nodes, 0) = (gpointer) waypoint_of (file);
  muster_model_set_color (MUSTER_MODEL (file), nodes, "light/colourDiffuse",
                          (MusterColorValue){ { 1, 0.25, 1 }, 1 });
  g_assert_nonnull (strstr (text_of (file), "<colourDiffuse r='1' g='0.25' b='1' a='.5'/>"));
}

static void
test_faults_only_warn (void)
{
  g_autoptr (MusterWaypointFile) file = open_marked ("<rotation qw='0,7'/><scale x='big'/>");
  const GPtrArray *problems = muster_model_get_problems (MUSTER_MODEL (file));

  g_assert_cmpuint (problems->len, ==, 2);
  g_assert_cmpuint (muster_problems_count (problems, MUSTER_SEVERITY_WARNING), ==, 2);
}

static gboolean
offers_light_name (gboolean is_among_several)
{
  g_autoptr (MusterWaypointFile) file = open_marked ("<light name='lamp'/>");
  g_autoptr (GArray) layout = muster_form_lay_out (muster_model_get_schema (MUSTER_MODEL (file)),
                                                   waypoint_of (file), is_among_several);

  for (guint i = 0; i < layout->len; i++) {
    if (g_str_equal (g_array_index (layout, MusterFormRow, i).key, "light/@name"))
      return TRUE;
  }
  return FALSE;
}

static void
test_no_name_for_several (void)
{
  g_assert_true (offers_light_name (FALSE));
  g_assert_false (offers_light_name (TRUE));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/markers/spellings-are-kept", test_spellings_are_kept);
  g_test_add_func ("/markers/angles-come-back", test_angles_come_back);
  g_test_add_func ("/markers/euler-order", test_euler_order);
  g_test_add_func ("/markers/new-rotation", test_new_rotation_takes_the_files_spelling);
  g_test_add_func ("/markers/rotating", test_rotating_turns_markers);
  g_test_add_func ("/markers/a-turn-is-one-change", test_a_turn_is_one_change);
  g_test_add_func ("/markers/unknown-content", test_unknown_content_stays);
  g_test_add_func ("/markers/faults-only-warn", test_faults_only_warn);
  g_test_add_func ("/markers/no-name-for-several", test_no_name_for_several);
  return g_test_run ();
}
