/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-layout.h"
#include "muster-name-pool.h"
#include "muster-props.h"
#include "muster-resolved-selection.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* Each edit is one undo step, follows the references to what it changes, selects what it adds, and
 * leaves every MusterNode and the geometry invalid. None does anything while the text is broken. */

/* Adds waypoints (@points is of MusterPoint) after or before the waypoint @neighbour, whose height
 * and speed they take. @neighbour may also be a path, or NULL for a new path. */
void muster_waypoints_insert (MusterWaypointFile *self, const MusterNode *neighbour,
                              gboolean before, const GArray *points);
/* These add beside the selection, without being told where. */
void muster_waypoints_add_path (MusterWaypointFile *self);
/* Returns where. */
MusterPoint muster_waypoints_add_waypoint (MusterWaypointFile *self);
/* It starts at the selected waypoint, or else at the first. */
gboolean muster_waypoints_add_agent (MusterWaypointFile *self, GError **error);
gboolean muster_waypoints_add_condition (MusterWaypointFile *self, guint waypoint, guint agent,
                                         GError **error);
gboolean muster_waypoints_set_target (MusterWaypointFile *self, guint agent, guint waypoint,
                                      GError **error);

/* Rewrites only the axes that move. Markers turn along. */
void muster_waypoints_transform (MusterWaypointFile *self, const MusterResolvedSelection *resolved,
                                 const MusterTransform *transform);

/* Transforms the selection about its middle. */
void muster_waypoints_transform_selection (MusterWaypointFile *self, MusterTransform transform);

/* Call muster_model_rename() instead. */
gboolean muster_waypoints_rename (MusterWaypointFile *self, const MusterNode *node,
                                  const char *name, GError **error);

/* These work on the selection. */
void muster_waypoints_delete (MusterWaypointFile *self);
/* Deletes what muster_waypoints_copy() took, which includes the comments. */
void muster_waypoints_delete_copied (MusterWaypointFile *self);
/* Moves it next to @neighbour: a waypoint, an agent or a path. */
void muster_waypoints_reorder (MusterWaypointFile *self, const MusterNode *neighbour,
                               gboolean before);
/* Moves it by one place among those of its kind. */
void muster_waypoints_shift (MusterWaypointFile *self, gboolean down);
/* Its agents keep their places in the order: one that headed for the first heads for the new first.
 */
gboolean muster_waypoints_reverse (MusterWaypointFile *self, GError **error);
/* The selected waypoint starts a new path, with the agents that head for that part. */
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
/* The path of what is selected last, or else the file's last path, or NULL. */
const MusterNode *muster_waypoints_get_current_path (MusterWaypointFile *self);

G_END_DECLS
