/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* These functions rename paths, agents and waypoints, with all references to them in the file and
 * in its sidecar. Each is one undo step, and changes nothing if it fails. */

/* Call muster_model_rename() instead. */
gboolean muster_waypoints_rename (MusterWaypointFile *self, const MusterNode *node,
                                  const char *name, GError **error);

/* Returns: (transfer container): the selected agents, waypoints and paths, in the file's order. */
GPtrArray *muster_waypoints_list_to_rename (MusterWaypointFile *self);
/* In @pattern, a * stands for the old name, and a row of # for a number with at least that many
 * digits. Each kind of element is counted from @first.
 * Returns: (transfer full): a name for each of @nodes, all of which are free for them. */
GStrv muster_pattern_make_names (const char *pattern, guint first, const GPtrArray *nodes,
                                 GError **error);
/* Renames the selection, as muster_pattern_make_names() would. */
gboolean muster_waypoints_rename_selected (MusterWaypointFile *self, const char *pattern,
                                           guint first, GError **error);

G_END_DECLS
