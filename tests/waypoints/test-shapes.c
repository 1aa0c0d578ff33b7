/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each shape, as a route in and the waypoints out. */

#include <math.h>

#include "muster-error.h"
#include "muster-route-import.h"
#include "muster-route-source.h"
#include "muster-shape.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-format.h"

#define CORNER "0,0\n10,0\n10,10"

/* The path is selected. */
static MusterWaypointFile *
open_route (const char *csv)
{
  g_autoptr (MusterDocument) document = muster_document_new (MUSTER_EMPTY_WAYPOINT_FILE);
  g_autoptr (MusterRouteSource) source = muster_route_source_new (csv, NULL);
  g_autoptr (MusterRoute) route =
    muster_route_source_read (source, &(MusterRouteOptions){ 0 }, NULL);
  MusterWaypointFile *file = muster_waypoint_file_open (document);

  g_assert_true (muster_waypoints_import (file, route, "p", &(guint){ 0 }, NULL));
  return file;
}

static const MusterPathGeometry *
apply (MusterWaypointFile *file, MusterShape shape)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) stretches = muster_shape_compute (file, shape, &error);

  g_assert_no_error (error);
  muster_shape_apply (file, stretches);
  return muster_waypoint_file_get_geometry (file);
}

/* @expected has "x,y,z " for each waypoint. */
static void
assert_shape (const char *csv, MusterShape shape, const char *expected)
{
  g_autoptr (MusterWaypointFile) file = open_route (csv);
  MusterDocument *document = muster_waypoint_file_get_document (file);
  g_autofree char *before = g_strdup (muster_document_get_index (document)->text);
  const MusterPathGeometry *geometry = apply (file, shape);
  g_autoptr (GString) points = g_string_new (NULL);

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const MusterPoint at = geometry->waypoints[i].position;

    g_string_append_printf (points, "%g,%g,%g ", at.x, at.y, at.z);
  }
  g_assert_cmpstr (g_strchomp (points->str), ==, expected);
  muster_history_undo (muster_document_get_history (document), NULL);
  g_assert_cmpstr (muster_document_get_index (document)->text, ==, before);
}

static void
test_straight_shapes (void)
{
  assert_shape (CORNER, (MusterShape){ .kind = MUSTER_SHAPE_SUBDIVIDE, .amount = 6 },
                "0,0,0 5,0,0 10,0,0 10,0,5 10,0,10");
  assert_shape (CORNER, (MusterShape){ .kind = MUSTER_SHAPE_MIRROR, .amount = 90 },
                "10,0,0 0,0,0 0,0,10");
  assert_shape (CORNER, (MusterShape){ .kind = MUSTER_SHAPE_OFFSET, .amount = 1 },
                "0,0,1 9,0,1 9,0,10");
  assert_shape (CORNER, (MusterShape){ .kind = MUSTER_SHAPE_OFFSET, .amount = -1, .as_copy = TRUE },
                "0,0,0 10,0,0 10,0,10 0,0,-1 11,0,-1 11,0,10");
  assert_shape (CORNER, (MusterShape){ .kind = MUSTER_SHAPE_ALIGN, .amount = 100 },
                "0,0,0 5,0,5 10,0,10");
  assert_shape ("0,0\n1,0\n2,0\n9,0", (MusterShape){ .kind = MUSTER_SHAPE_SPACE, .amount = 100 },
                "0,0,0 3,0,0 6,0,0 9,0,0");
  assert_shape ("0,0\n1,0\n4,0",
                (MusterShape){ .kind = MUSTER_SHAPE_GRADE, .amount = 2, .last_height = 10 },
                "0,2,0 1,4,0 4,10,0");
}

static void
test_simplifying_keeps_a_wait (void)
{
  assert_shape ("x,z,wait\n0,0\n1,0.1\n2,0,5\n3,0.1\n4,0\n4,4",
                (MusterShape){ .kind = MUSTER_SHAPE_SIMPLIFY, .amount = 0.5 },
                "0,0,0 2,0,0 4,0,0 4,0,4");
}

static void
test_a_rounded_corner_has_its_radius (void)
{
  g_autoptr (MusterWaypointFile) file = open_route (CORNER);
  const MusterPathGeometry *geometry =
    apply (file, (MusterShape){ .kind = MUSTER_SHAPE_ROUND, .amount = 4 });

  g_assert_cmpuint (geometry->n_waypoints, >, 5);
  g_assert_cmpuint (muster_path_geometry_find_waypoint (geometry, 0, "p_2"), ==,
                    geometry->n_waypoints / 2);
  for (guint i = 1; i + 1 < geometry->n_waypoints; i++)
    g_assert_cmpfloat_with_epsilon (
      muster_point_distance (geometry->waypoints[i].position, (MusterPoint){ 6, 0, 4 }), 4, 0.002);
}

static void
test_smoothing_goes_through_the_points_and_renumbering_follows (void)
{
  g_autoptr (MusterWaypointFile) file = open_route (CORNER);
  MusterDocument *document = muster_waypoint_file_get_document (file);
  const MusterPathGeometry *geometry;

  muster_document_select (document, muster_waypoint_file_get_geometry (file)->waypoints[1].node);
  g_assert_true (muster_waypoints_add_agent (file, NULL));
  geometry = apply (file, (MusterShape){ .kind = MUSTER_SHAPE_SMOOTH, .amount = 3 });
  g_assert_cmpuint (geometry->n_waypoints, ==, 9);
  g_assert_cmpfloat (
    muster_point_distance (geometry->waypoints[4].position, (MusterPoint){ 10, 0, 0 }), ==, 0);
  g_assert_cmpfloat (geometry->waypoints[3].position.z, <, 0);

  geometry = apply (file, (MusterShape){ .kind = MUSTER_SHAPE_RENUMBER, .amount = 11 });
  for (guint i = 0; i < geometry->n_waypoints; i++) {
    g_autofree char *name = g_strdup_printf ("p_%u", 11 + i);

    g_assert_cmpuint (muster_path_geometry_find_waypoint (geometry, 0, name), ==, i);
  }
  g_assert_cmpuint (geometry->agents[0].target, ==, 4);
}

static void
test_speed_and_spread (void)
{
  g_autoptr (MusterWaypointFile) file = open_route (CORNER);
  const MusterPathGeometry *geometry =
    apply (file, (MusterShape){ .kind = MUSTER_SHAPE_SPEED, .amount = 7 });

  for (guint i = 0; i < geometry->n_waypoints; i++)
    g_assert_cmpfloat (geometry->waypoints[i].speed, ==, 7);
  geometry = apply (file, (MusterShape){ .kind = MUSTER_SHAPE_SPREAD, .amount = 4 });
  g_assert_cmpuint (geometry->n_agents, ==, 4);
  for (guint i = 0; i < geometry->n_agents; i++) {
    g_assert_cmpfloat (geometry->agents[i].start.x + geometry->agents[i].start.z, ==, 5 * i);
    g_assert_cmpuint (geometry->agents[i].target, ==, (i + 1) / 2);
  }
}

static void
test_too_many_points_are_refused (void)
{
  g_autoptr (MusterWaypointFile) file = open_route ("0,0\n1000000,0");
  g_autoptr (GError) error = NULL;

  g_assert_null (muster_shape_compute (
    file, (MusterShape){ .kind = MUSTER_SHAPE_SUBDIVIDE, .amount = 0.01 }, &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_LIMIT);
}

static void
test_a_path_keeps_its_color (void)
{
  g_autoptr (MusterWaypointFile) file = open_route (CORNER);
  const MusterPathGeometry *geometry;
  guint color;

  muster_waypoints_add_path (file);
  geometry = muster_waypoint_file_get_geometry (file);
  color = geometry->paths[1].color;
  muster_document_select (muster_waypoint_file_get_document (file), geometry->paths[0].node);
  muster_waypoints_duplicate (file);
  geometry = muster_waypoint_file_get_geometry (file);
  g_assert_cmpuint (geometry->paths[2].color, ==, color);
  g_assert_cmpuint (geometry->paths[1].color, !=, color);
}

static void
test_an_offset_takes_the_agents_along (void)
{
  g_autoptr (MusterWaypointFile) file = open_route (CORNER);
  const MusterPathGeometry *geometry;

  apply (file, (MusterShape){ .kind = MUSTER_SHAPE_SPREAD, .amount = 4 });
  geometry = apply (file, (MusterShape){ .kind = MUSTER_SHAPE_OFFSET, .amount = 1 });
  g_assert_cmpuint (geometry->n_agents, ==, 4);
  g_assert_cmpfloat (muster_point_distance (geometry->agents[1].start, (MusterPoint){ 4.5, 0, 1 }),
                     <, 1e-3);
  g_assert_cmpfloat (muster_point_distance (geometry->agents[3].start, (MusterPoint){ 9, 0, 5.5 }),
                     <, 1e-3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shapes/straight", test_straight_shapes);
  g_test_add_func ("/shapes/simplifying-keeps-a-wait", test_simplifying_keeps_a_wait);
  g_test_add_func ("/shapes/a-rounded-corner-has-its-radius", test_a_rounded_corner_has_its_radius);
  g_test_add_func ("/shapes/smoothing-and-renumbering",
                   test_smoothing_goes_through_the_points_and_renumbering_follows);
  g_test_add_func ("/shapes/speed-and-spread", test_speed_and_spread);
  g_test_add_func ("/shapes/too-many-points-are-refused", test_too_many_points_are_refused);
  g_test_add_func ("/shapes/a-path-keeps-its-color", test_a_path_keeps_its_color);
  g_test_add_func ("/shapes/an-offset-takes-the-agents-along",
                   test_an_offset_takes_the_agents_along);
  return g_test_run ();
}
