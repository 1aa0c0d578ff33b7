/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* These functions read and edit the preview settings of all selected paths and agents at once. */

/* The settings that the selected paths and agents have in common. */
typedef struct {
  guint n_paths, n_agents;
  gboolean loops, flies;    /* whether all the paths do */
  MusterWalker walker;      /* of the paths; its figures are NAN where they differ */
  double radius;            /* NAN if they differ */
  MusterCostume costume;    /* its numbers are NAN where they differ */
  gboolean costumes_differ; /* if so, @costume has the first agent's unit or mesh */
} MusterSharedSettings;

MusterSharedSettings muster_shared_settings_read (MusterWaypointFile *file);
void muster_shared_settings_clear (MusterSharedSettings *self);

/* Each of these edits is one undo step, and fails if the sidecar is damaged. */
gboolean muster_selected_paths_set_flag (MusterWaypointFile *file, MusterPathFlag flag,
                                         gboolean value, GError **error);
/* Sets the flag of the path at position @path of the geometry. If that is selected, the other
 * selected paths get it too. */
gboolean muster_waypoints_set_path_flag (MusterWaypointFile *file, guint path, MusterPathFlag flag,
                                         gboolean value, GError **error);
/* A @value of NAN gives the figure its default again. */
gboolean muster_selected_paths_set_figure (MusterWaypointFile *file, MusterWalkerFigure figure,
                                           double value, GError **error);
gboolean muster_selected_agents_set_radius (MusterWaypointFile *file, double radius,
                                            GError **error);
gboolean muster_selected_agents_dress (MusterWaypointFile *file, MusterCostume costume,
                                       GError **error);
/* Dresses the selected agents as @mesh, scaled to a person's height. A mesh that is flat or cannot
 * be read keeps its size. */
gboolean muster_selected_agents_dress_as_mesh (MusterWaypointFile *file, const char *mesh,
                                               GError **error);
/* Does the same with the file at @path, whose folder becomes a mesh folder if need be. */
gboolean muster_selected_agents_dress_as_file (MusterWaypointFile *file, const char *path,
                                               GError **error);
/* Turns each selected agent's mesh clockwise by @degrees, from the turn that it has. */
gboolean muster_selected_agents_turn_mesh (MusterWaypointFile *file, double degrees,
                                           GError **error);
/* Sets the scale and turn of each selected agent's mesh. Pass NAN to leave a number unchanged. */
gboolean muster_selected_agents_fit_mesh (MusterWaypointFile *file, double scale, double turn,
                                          GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterSharedSettings, muster_shared_settings_clear)

G_END_DECLS
