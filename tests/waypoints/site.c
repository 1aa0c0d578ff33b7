/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "site.h"

void
copy_mesh (Scratch *scratch, const char *example, const char *name)
{
  g_autofree char *folder = support_find_example ("patrol");
  g_autofree char *path = g_build_filename (folder, example, NULL);
  g_autoptr (GBytes) bytes = support_read (path);

  scratch_write_bytes (scratch, name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

MusterWaypointFile *
open_site (Scratch *scratch, const char *scene, const char *sidecar, const char *waypoints)
{
  g_autofree char *text = g_strdup_printf ("<waypoints><path>%s</path></waypoints>", waypoints);
  g_autoptr (MusterDocument) document =
    muster_document_load (scratch_write (scratch, "site.xml", text), NULL);

  scratch_write (scratch, "site.muster", sidecar);
  scratch_write (scratch, "world/site.scene", scene);
  copy_mesh (scratch, "ground.mesh", "world/ground.mesh");
  copy_mesh (scratch, "gate.mesh", "world/gate.mesh");
  copy_mesh (scratch, "ramp.mesh", "world/ramp.mesh");
  return muster_waypoint_file_open (document);
}

MusterPoint
position_of (MusterWaypointFile *file, guint waypoint)
{
  return muster_waypoint_file_get_geometry (file)->waypoints[waypoint].position;
}

void
assert_at (MusterWaypointFile *file, guint waypoint, MusterPoint place, double slack)
{
  g_assert_cmpfloat (muster_point_distance (position_of (file, waypoint), place), <=, slack);
}
