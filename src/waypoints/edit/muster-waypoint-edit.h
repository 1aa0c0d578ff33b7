/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-layout.h"
#include "muster-name-pool.h"
#include "muster-props.h"
#include "muster-resolved-selection.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* These are the edits of a waypoint file. Each is one undo step, updates the references to what it
 * changes, selects what it adds, and invalidates every MusterNode and the geometry. None does
 * anything while the text is not well-formed. */

/* Adds waypoints (@points is of MusterPoint) after or before the waypoint @neighbour, whose speed
 * they take, and its height where theirs is NAN. @neighbour may also be a path, or NULL for a new
 * path. */
void muster_waypoints_insert (MusterWaypointFile *self, const MusterNode *neighbour,
                              gboolean before, const GArray *points);
/* The next three functions take no position: they choose one from the selection or the file. */
void muster_waypoints_add_path (MusterWaypointFile *self);
/* Returns the position of the new waypoint. */
MusterPoint muster_waypoints_add_waypoint (MusterWaypointFile *self);
/* Adds an agent that starts at the selected waypoint, or else at the path's first. */
gboolean muster_waypoints_add_agent (MusterWaypointFile *self, GError **error);
gboolean muster_waypoints_add_condition (MusterWaypointFile *self, guint waypoint, guint agent,
                                         GError **error);
gboolean muster_waypoints_set_target (MusterWaypointFile *self, guint agent, guint waypoint,
                                      GError **error);

/* Transforms the points in @resolved, and rewrites only the axes that move. Markers are turned
 * too. */
void muster_waypoints_transform (MusterWaypointFile *self, const MusterResolvedSelection *resolved,
                                 const MusterTransform *transform);

/* Transforms the selection about its middle. */
void muster_waypoints_transform_selection (MusterWaypointFile *self, MusterTransform transform);

/* The functions from here to muster_waypoints_paste() work on the selection. */
/* Both deletions leave out what is in a locked path, and return FALSE if they had to. */
gboolean muster_waypoints_delete (MusterWaypointFile *self);
/* Deletes the selection with its comments, which muster_waypoints_copy() copies too. */
gboolean muster_waypoints_delete_copied (MusterWaypointFile *self);
/* Moves the selection next to @neighbour, which is a waypoint, an agent or a path. */
void muster_waypoints_reorder (MusterWaypointFile *self, const MusterNode *neighbour,
                               gboolean before);
/* Moves the selection up or down by one place among the elements of its kind. */
void muster_waypoints_shift (MusterWaypointFile *self, gboolean down);
/* Reverses each path that the selection touches. An agent keeps its target's place in the order:
 * one that headed for the first waypoint heads for the new first. */
gboolean muster_waypoints_reverse (MusterWaypointFile *self, GError **error);
/* Splits the path so that the selected waypoint starts a new one. Agents that head for a waypoint
 * of the new path move to it. */
gboolean muster_waypoints_split (MusterWaypointFile *self, GError **error);
gboolean muster_waypoints_join (MusterWaypointFile *self, GError **error);
void muster_waypoints_duplicate (MusterWaypointFile *self);
/* Returns: XML, or NULL if nothing is selected. */
char *muster_waypoints_copy (MusterWaypointFile *self);
gboolean muster_waypoints_paste (MusterWaypointFile *self, const char *text, GError **error);

/* Returns: (transfer full): the names of all elements of @kind. */
MusterNamePool *muster_waypoints_list_names (const MusterIndex *index, const char *kind);
/* Returns: (transfer container): the selected paths, and what is selected in other paths. */
GPtrArray *muster_waypoints_list_selected (MusterWaypointFile *self);
/* Returns the last path that the selection touches, or else the file's last path, or NULL. */
const MusterNode *muster_waypoints_get_current_path (MusterWaypointFile *self);

/* Updates the cues that waypoints of @geometry trigger. @new_names maps the MusterNode of each
 * affected waypoint to its new name, or to NULL if it is deleted. */
void muster_waypoints_update_cues (MusterSidecar *sidecar, const MusterPathGeometry *geometry,
                                   GHashTable *new_names);

/* Returns: (transfer container): the paths that are selected or contain something selected. */
GPtrArray *muster_waypoints_list_touched_paths (MusterWaypointFile *self);
/* Selects every waypoint that is neither hidden nor locked. */
void muster_waypoints_select_all (MusterWaypointFile *self);
/* Selects the waypoint after or before the selected one, or else the first.
 * Returns: (transfer none) (nullable): that waypoint. */
const MusterGeometryWaypoint *muster_waypoints_select_neighbour (MusterWaypointFile *self,
                                                                 gboolean next);

G_END_DECLS
