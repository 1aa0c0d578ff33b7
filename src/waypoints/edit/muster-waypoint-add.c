/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Edits that add to a waypoint file, or move its points. */

#include "muster-waypoint-edit.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-rotation.h"
#include "muster-value.h"
#include "muster-waypoint-markup.h"

/* A waypoint that is added without a position goes this many metres from its neighbour. */
#define DEFAULT_STEP 5.0

static const MusterNode *
get_root (MusterWaypointFile *self)
{
  return muster_document_get_root (muster_waypoint_file_get_document (self));
}

static void
append_waypoints (MusterMarkup *markup, const MusterIndex *index, const char *wanted,
                  const MusterGeometryWaypoint *like, const GArray *points)
{
  g_autoptr (MusterNamePool) taken = muster_waypoints_list_names (index, "node");

  for (guint i = 0; i < points->len; i++) {
    MusterNewWaypoint waypoint = { .name = (char *) muster_name_pool_take (taken, wanted),
                                   .position = g_array_index (points, MusterPoint, i),
                                   .speed = like != NULL ? like->speed : MUSTER_DEFAULT_SPEED };

    if (isnan (waypoint.position.y))
      waypoint.position.y = like != NULL ? like->position.y : 0;
    muster_markup_add_waypoint (markup, &waypoint);
  }
}

/* Returns the neighbour's name if that ends in a digit, or else a name made from the path's. */
static char *
suggest_name (const MusterNode *neighbour, const char *path_name)
{
  char *name = muster_node_is (neighbour, "node") ? muster_node_dup (neighbour, "name") : NULL;

  if (name != NULL && name[0] != '\0' && g_ascii_isdigit (name[strlen (name) - 1]))
    return name;
  g_free (name);
  return g_strconcat (path_name != NULL ? path_name : "point", "_1", NULL);
}

static void
insert_path (MusterEdit *edit, const MusterNode *root, const GArray *points)
{
  g_autoptr (MusterNamePool) taken = muster_waypoints_list_names (root->index, "path");
  const char *name = muster_name_pool_take (taken, "path1");
  g_autofree char *wanted = suggest_name (NULL, name);
  g_auto (MusterMarkup) markup = muster_markup_new (edit);

  muster_markup_begin_path (&markup, name);
  append_waypoints (&markup, root->index, wanted, NULL, points);
  muster_markup_end_path (&markup);
  muster_edit_insert (edit, muster_place_last (root), markup.text->str);
}

void
muster_waypoints_insert (MusterWaypointFile *self, const MusterNode *neighbour, gboolean before,
                         const GArray *points)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const MusterNode *path = muster_node_enclosing (neighbour, "path");
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  if (get_root (self) == NULL)
    return;
  if (path == neighbour && muster_node_child (path, "node") != NULL)
    neighbour = before ? muster_node_child (path, "node") : muster_node_last_child (path, "node");
  if (path == NULL) {
    insert_path (edit, get_root (self), points);
  } else {
    const guint like = muster_path_geometry_waypoint_of (geometry, neighbour);
    g_autofree char *path_name = muster_node_dup (path, "name");
    g_autofree char *wanted = suggest_name (neighbour, path_name);
    g_auto (MusterMarkup) markup = muster_markup_new (edit);
    MusterPlace place = muster_place_last (path);

    if (neighbour != path)
      place = before ? muster_place_before (neighbour) : muster_place_after (neighbour);
    append_waypoints (&markup, geometry->index, wanted,
                      like != MUSTER_NONE ? &geometry->waypoints[like] : NULL, points);
    muster_edit_insert (edit, place, markup.text->str);
  }
  muster_edit_select_inserted (edit);
  muster_document_apply (document, edit);
}

void
muster_waypoints_add_path (MusterWaypointFile *self)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MusterPoint));

  muster_waypoints_insert (self, NULL, FALSE, points);
}

MusterPoint
muster_waypoints_add_waypoint (MusterWaypointFile *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const MusterNode *path = muster_waypoints_get_current_path (self);
  g_autoptr (GPtrArray) selected =
    muster_document_list_selected (muster_waypoint_file_get_document (self), "node");
  const MusterNode *neighbour = selected->len > 0 ? g_ptr_array_index (selected, selected->len - 1)
                                                  : muster_node_last_child (path, "node");
  const guint position = muster_path_geometry_waypoint_of (geometry, neighbour);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  MusterPoint point = { 0 };

  if (position != MUSTER_NONE) {
    point = geometry->waypoints[position].position;
    if (muster_node_next (neighbour, "node") != NULL)
      point = muster_point_blend (point, geometry->waypoints[position + 1].position, 0.5);
    else
      point.x += DEFAULT_STEP;
    point.y = geometry->waypoints[position].position.y;
  }
  g_array_append_val (points, point);
  muster_waypoints_insert (self, position != MUSTER_NONE ? neighbour : path, FALSE, points);
  return point;
}

/* Returns: (transfer none) (nullable): the first waypoint of @path that no agent starts for and
 * that leads somewhere, or else its first. */
static const MusterNode *
find_free_start (const MusterPathGeometry *geometry, const MusterNode *path)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < geometry->n_agents; i++)
    g_hash_table_add (taken, GUINT_TO_POINTER (geometry->agents[i].target));
  MUSTER_FOREACH_NAMED (node, path, "node") {
    const guint waypoint = muster_path_geometry_waypoint_of (geometry, node);

    if (waypoint != MUSTER_NONE && !g_hash_table_contains (taken, GUINT_TO_POINTER (waypoint)) &&
        muster_path_geometry_find_next (geometry, waypoint) != MUSTER_NONE &&
        (muster_node_attribute (node, "name") != NULL ||
         muster_node_previous (node, "node") == NULL))
      return node;
  }
  return muster_node_child (path, "node");
}

/* An agent starts at the selected waypoint of @path, or else at a free one. The end of a path is
 * selected after drawing it, and is no place for its first agent, which would never move.
 * Returns: (transfer none) (nullable) */
static const MusterNode *
choose_start (MusterWaypointFile *self, const MusterNode *path)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  g_autoptr (GPtrArray) selected =
    muster_document_list_selected (muster_waypoint_file_get_document (self), "node");
  const MusterNode *last =
    selected->len > 0 ? g_ptr_array_index (selected, selected->len - 1) : NULL;
  const guint waypoint = muster_path_geometry_waypoint_of (geometry, last);

  if (waypoint != MUSTER_NONE && muster_node_parent (last) == path &&
      (muster_path_geometry_find_next (geometry, waypoint) != MUSTER_NONE ||
       muster_node_child (path, "agent") != NULL))
    return last;
  return find_free_start (geometry, path);
}

gboolean
muster_waypoints_add_agent (MusterWaypointFile *self, GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const MusterNode *path = muster_waypoints_get_current_path (self);
  const MusterNode *node = choose_start (self, path);
  const guint start = muster_path_geometry_waypoint_of (geometry, node);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autoptr (MusterNamePool) taken = muster_waypoints_list_names (geometry->index, "agent");
  g_autofree char *target = muster_node_dup (node, "name");
  g_auto (MusterMarkup) markup = muster_markup_new (edit);

  if (path == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("An agent needs a path: draw one first"));
  if (target == NULL && muster_node_previous (node, "node") != NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The waypoint needs a name first"));
  muster_markup_add_agent (&markup, muster_name_pool_take (taken, "agent1"), target,
                           start != MUSTER_NONE ? geometry->waypoints[start].position
                                                : (MusterPoint){ 0 });
  muster_edit_insert (edit, (MusterPlace){ path, muster_node_last_child (path, "agent") },
                      markup.text->str);
  muster_edit_select_inserted (edit);
  muster_document_apply (document, edit);
  return TRUE;
}

gboolean
muster_waypoints_add_condition (MusterWaypointFile *self, guint waypoint, guint agent,
                                GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const MusterNode *node = geometry->waypoints[waypoint].node;
  const char *name = geometry->agents[agent].name;
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_auto (MusterMarkup) markup = muster_markup_new (edit);

  if (get_root (self) == NULL || name[0] == '\0')
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The agent needs a name first"));
  muster_markup_add_condition (&markup, name, "ready", 1);
  muster_edit_add_conditions (edit, node, &markup);
  muster_document_select (document, node);
  muster_document_apply (document, edit);
  return TRUE;
}

gboolean
muster_waypoints_set_target (MusterWaypointFile *self, guint agent, guint waypoint, GError **error)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  g_autofree char *name = muster_path_geometry_dup_name (geometry, waypoint);

  if (geometry->waypoints[waypoint].path != geometry->agents[agent].path)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("An agent can head only for a waypoint of its own path"));
  if (get_root (self) == NULL || name[0] == '\0')
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The waypoint needs a name first"));
  return muster_model_set (MUSTER_MODEL (self), geometry->agents[agent].node, "@curwaypoint", name,
                           error);
}

void
muster_waypoints_transform (MusterWaypointFile *self, const MusterResolvedSelection *resolved,
                            const MusterTransform *transform)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  if (get_root (self) == NULL)
    return;
  for (guint i = 0; i < resolved->waypoints->len; i++) {
    const MusterGeometryWaypoint *waypoint =
      &geometry->waypoints[g_array_index (resolved->waypoints, guint, i)];

    muster_edit_move_point (edit, waypoint->node, "position", waypoint->position,
                            muster_transform_apply (transform, waypoint->position));
    if (transform->angle != 0 && muster_node_has_marker (waypoint->node))
      muster_edit_turn_node (edit, waypoint->node, transform->angle);
  }
  for (guint i = 0; i < resolved->agents->len; i++) {
    const MusterGeometryAgent *agent =
      &geometry->agents[g_array_index (resolved->agents, guint, i)];

    /* An agent without a <startpos> already moves with its target, if that is selected. */
    if (muster_node_child (agent->node, "startpos") != NULL ||
        !muster_resolved_selection_holds (resolved->waypoints, agent->target))
      muster_edit_move_point (edit, agent->node, "startpos", agent->start,
                              muster_transform_apply (transform, agent->start));
  }
  muster_document_apply (document, edit);
}

void
muster_waypoints_transform_selection (MusterWaypointFile *self, MusterTransform transform)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  g_auto (MusterResolvedSelection) resolved =
    muster_resolved_selection_new (geometry, muster_waypoint_file_get_document (self), TRUE);
  MusterPoint min, max;

  if (!muster_resolved_selection_get_bounds (&resolved, geometry, &min, &max))
    return;
  transform.center = muster_point_blend (min, max, 0.5);
  muster_waypoints_transform (self, &resolved, &transform);
}
