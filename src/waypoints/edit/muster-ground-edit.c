/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-ground-edit.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-waypoint-markup.h"

/* Moves the point to the height of the ground. Returns FALSE if there is no ground at @from. */
static gboolean
drop (MusterEdit *edit, const MusterSurfaces *surfaces, const MusterNode *owner,
      const char *element, MusterPoint from)
{
  MusterPoint to = from;

  if (!muster_surfaces_find_ground (surfaces, from, &to.y))
    return FALSE;
  muster_edit_move_point (edit, owner, element, from, to);
  return TRUE;
}

gboolean
muster_waypoints_drop_to_ground (MusterWaypointFile *self, GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const MusterWorld *world = muster_waypoint_file_get_world (self);
  g_auto (MusterResolvedSelection) selected =
    muster_resolved_selection_new (geometry, document, TRUE);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  guint n_left = 0;

  if (muster_world_get_ground (world) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("There is no ground yet: choose a scene with meshes in the View menu"));
  if (muster_document_get_root (document) == NULL)
    return TRUE;
  for (guint i = 0; i < selected.waypoints->len; i++) {
    const MusterGeometryWaypoint *waypoint =
      &geometry->waypoints[g_array_index (selected.waypoints, guint, i)];

    n_left += !drop (edit, world->surfaces, waypoint->node, "position", waypoint->position);
  }
  for (guint i = 0; i < selected.agents->len; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[g_array_index (selected.agents, guint, i)];

    /* An agent without a <startpos> starts at its target, so it has no point of its own to move. */
    if (muster_node_child (agent->node, "startpos") != NULL)
      n_left += !drop (edit, world->surfaces, agent->node, "startpos", agent->start);
  }
  muster_document_apply (document, edit);
  return n_left == 0 ||
         muster_fail (error, MUSTER_ERROR_REFUSED,
                      ngettext ("%u point is off the scene’s ground, and keeps its height",
                                "%u points are off the scene’s ground, and keep their heights",
                                n_left),
                      n_left);
}
