/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-element-list.h"
#include "muster-waypoint-preview.h"

G_BEGIN_DECLS

/* A MusterWaypointFile is the model of a waypoint file together with its sidecar, the .muster file
 * that holds the preview settings.
 *
 * Signal "geometry-changed": the geometry or the sidecar may be different.
 * Signal "world-changed": the preview has loaded another world in the background. */
#define MUSTER_TYPE_WAYPOINT_FILE (muster_waypoint_file_get_type ())
G_DECLARE_FINAL_TYPE (MusterWaypointFile, muster_waypoint_file, MUSTER, WAYPOINT_FILE, MusterModel)

/* Properties: name. */
#define MUSTER_TYPE_PATH (muster_path_get_type ())
G_DECLARE_FINAL_TYPE (MusterPath, muster_path, MUSTER, PATH, MusterElement)

/* Properties: name, x, y, z, speed, wait. */
#define MUSTER_TYPE_WAYPOINT (muster_waypoint_get_type ())
G_DECLARE_FINAL_TYPE (MusterWaypoint, muster_waypoint, MUSTER, WAYPOINT, MusterElement)

/* Properties: name, current-waypoint, template, start-spawn, in-scene, active. */
#define MUSTER_TYPE_AGENT (muster_agent_get_type ())
G_DECLARE_FINAL_TYPE (MusterAgent, muster_agent, MUSTER, AGENT, MusterElement)

#define MUSTER_EMPTY_WAYPOINT_FILE "<waypoints>\n</waypoints>\n"

/* Reads the sidecar too, if there is one. Most callers want muster_waypoint_file_open(). */
MusterWaypointFile *muster_waypoint_file_new (MusterDocument *document, const MusterFormat *format);
MusterDocument *muster_waypoint_file_get_document (MusterWaypointFile *self);

/* Returns: (transfer none): valid until the next "geometry-changed". While the text is broken, it
 * is that of the last good text. */
const MusterPathGeometry *muster_waypoint_file_get_geometry (MusterWaypointFile *self);
/* Returns: (transfer none): the preview, brought up to date with the text and the sidecar. */
MusterWaypointPreview *muster_waypoint_file_get_preview (MusterWaypointFile *self);
/* These two are short for the preview's getters. */
const MusterSimulation *muster_waypoint_file_get_simulation (MusterWaypointFile *self);
const MusterWorld *muster_waypoint_file_get_world (MusterWaypointFile *self);

MusterDocument *muster_waypoint_file_get_sidecar_document (MusterWaypointFile *self);
/* Parses the preview settings in the sidecar, the .muster file.
 * Returns: (transfer full): NULL if the sidecar is unusable, in which case it must not be
 * written. */
MusterSidecar *muster_waypoint_file_read_sidecar (MusterWaypointFile *self, GError **error);
void muster_waypoint_file_commit_sidecar (MusterWaypointFile *self, MusterSidecar *sidecar);
/* Applies @edit and commits @sidecar (nullable) as one undo step. */
void muster_waypoint_file_apply (MusterWaypointFile *self, MusterEdit *edit,
                                 MusterSidecar *sidecar);
/* Call this after an edit that adds, removes or moves paths, so that paths keep the colors that
 * they had in @before. */
void muster_waypoint_file_keep_colors (MusterWaypointFile *self, const MusterPathGeometry *before);
/* The sidecar names other files relative to the waypoint file. relativize() turns a path into such
 * a name, and resolve() turns a name into an absolute path. */
char *muster_waypoint_file_relativize (MusterWaypointFile *self, const char *path);
char *muster_waypoint_file_resolve (MusterWaypointFile *self, const char *name);
/* Returns the backdrop with an absolute path in its @file member, which the caller frees. */
MusterBackdrop muster_waypoint_file_read_backdrop (MusterWaypointFile *self);
/* Returns: (transfer full): where meshes are looked for, in order: beside the file, beside its
 * scene, and in the folders that the user has added. */
GStrv muster_waypoint_file_list_mesh_folders (MusterWaypointFile *self);
/* Returns: (transfer full): the names of the meshes and other models in the mesh folders. */
GStrv muster_waypoint_file_list_meshes (MusterWaypointFile *self);
/* Saves the file under another name, and its settings beside it. Unless @replace_sidecar, it fails
 * with G_IO_ERROR_EXISTS, and writes nothing, where that would overwrite another file's settings.
 */
gboolean muster_waypoint_file_save_as (MusterWaypointFile *self, const char *path,
                                       gboolean replace_sidecar, GError **error);

/* Returns: (transfer full): each path, followed by its agents and waypoints unless it is folded.
 * With a search query, the list has the items whose names match, folded or not, and their paths. */
MusterElementList *muster_waypoint_file_list_outline (MusterWaypointFile *self);
/* Folding affects only the outline, and only once that is refreshed. */
void muster_path_set_folded (MusterPath *self, gboolean folded);
gboolean muster_path_is_folded (MusterPath *self);

G_END_DECLS
