/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints how many milliseconds it takes to check the legs of a waypoint file against its scene, and
 * how many to load the two. */

#include "muster-misfits.h"
#include "muster-waypoint-format.h"

int
main (int argc, char **argv)
{
  const gint64 start = g_get_monotonic_time ();
  g_autoptr (MusterDocument) document = muster_document_load (argc > 1 ? argv[1] : "", NULL);
  g_autoptr (MusterWaypointFile) file = muster_waypoint_file_open (document);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  const MusterWorld *world = muster_waypoint_file_get_world (file);
  const gint64 loaded = g_get_monotonic_time ();
  g_autoptr (GArray) misfits = muster_misfits_find (world->surfaces, geometry);

  g_print ("%f %f\n", (g_get_monotonic_time () - loaded) / 1000.0, (loaded - start) / 1000.0);
  g_assert_cmpuint (misfits->len, >, 0);
  return 0;
}
