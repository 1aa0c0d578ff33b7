/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads and changes what is selected in a waypoint file. */

#include "muster-waypoint-edit.h"

GPtrArray *
muster_waypoints_list_selected (MusterWaypointFile *self)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterNode *root = muster_document_get_root (document);
  g_autoptr (GPtrArray) selected = muster_document_list_selected (document, NULL);
  GPtrArray *nodes = g_ptr_array_new ();

  for (guint i = 0; i < selected->len && root != NULL; i++) {
    const MusterNode *node = g_ptr_array_index (selected, i);
    const MusterNode *parent = muster_node_parent (node);

    if (muster_node_is (node, "path") ? parent == root
                                      : muster_node_is (parent, "path") &&
                                          !muster_document_is_selected (document, parent->start))
      g_ptr_array_add (nodes, (gpointer) node);
  }
  return nodes;
}

GPtrArray *
muster_waypoints_list_touched_paths (MusterWaypointFile *self)
{
  g_autoptr (GPtrArray) selected = muster_waypoints_list_selected (self);
  GPtrArray *paths = g_ptr_array_new ();

  for (guint i = 0; i < selected->len; i++) {
    const MusterNode *path = muster_node_enclosing (g_ptr_array_index (selected, i), "path");

    if (paths->len == 0 || g_ptr_array_index (paths, paths->len - 1) != path)
      g_ptr_array_add (paths, (gpointer) path);
  }
  return paths;
}

const MusterNode *
muster_waypoints_get_current_path (MusterWaypointFile *self)
{
  g_autoptr (GPtrArray) paths = muster_waypoints_list_touched_paths (self);

  return paths->len > 0
           ? g_ptr_array_index (paths, paths->len - 1)
           : muster_node_last_child (
               muster_document_get_root (muster_waypoint_file_get_document (self)), "path");
}

void
muster_waypoints_select_all (MusterWaypointFile *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  MusterDocument *document = muster_waypoint_file_get_document (self);
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (muster_document_get_root (document) == NULL)
    return;
  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const MusterGeometryPath *path = &geometry->paths[geometry->waypoints[i].path];

    if (!path->hidden && !path->locked)
      g_array_append_val (offsets, geometry->waypoints[i].node->start);
  }
  muster_document_select_offsets (document, offsets);
}

const MusterGeometryWaypoint *
muster_waypoints_select_neighbour (MusterWaypointFile *self, gboolean next)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const guint count = geometry->n_waypoints, current = muster_path_geometry_waypoint_of (
                                               geometry, muster_document_get_selected (document));
  const MusterGeometryWaypoint *waypoint;

  if (count == 0 || muster_document_get_root (document) == NULL)
    return NULL;
  waypoint =
    &geometry->waypoints[current != MUSTER_NONE ? (current + (next ? 1 : count - 1)) % count : 0];
  muster_document_select (document, waypoint->node);
  return waypoint;
}
