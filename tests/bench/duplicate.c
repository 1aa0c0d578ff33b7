/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Duplicates a path of as many waypoints as its argument says, and then pastes a copy of it. */

#include <stdlib.h>

#include "muster-waypoint-edit.h"
#include "muster-waypoint-format.h"

int
main (int argc, char **argv)
{
  const guint count = argc > 1 ? (guint) strtoul (argv[1], NULL, 10) : 0;
  g_autoptr (GString) text = g_string_new ("<waypoints>\n<path name=\"p\">\n");
  g_autoptr (MusterDocument) document = NULL;
  g_autoptr (MusterWaypointFile) file = NULL;
  g_autofree char *copied = NULL;

  for (guint i = 1; i <= count; i++)
    g_string_append_printf (text, "<node name=\"p_%u\"><waypoint speed=\"1\"/></node>\n", i);
  g_string_append (text, "</path>\n</waypoints>\n");
  document = muster_document_new (text->str);
  file = muster_waypoint_file_open (document);

  muster_document_select (document,
                          muster_node_child (muster_document_get_root (document), "path"));
  muster_waypoints_duplicate (file);
  copied = muster_waypoints_copy (file);
  g_assert_true (muster_waypoints_paste (file, copied, NULL));
  g_assert_cmpuint (muster_waypoint_file_get_geometry (file)->n_waypoints, ==, 3 * count);
  return 0;
}
