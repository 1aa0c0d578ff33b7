/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"
#include "muster-sidecar.h"

G_BEGIN_DECLS

/* Path settings are what the sidecar stores about each path and agent of a geometry. */

/* Fills in the flags, colors and radii of a geometry that is not shared yet. */
void muster_path_geometry_apply_settings (MusterPathGeometry *self, MusterSidecar *sidecar);

/* Paths get their colors by their order. If the edit from @before to @after would change a path's
 * color, this stores the order of @before in @sidecar, so that the colors stay. */
void muster_sidecar_keep_colors (MusterSidecar *sidecar, const MusterPathGeometry *before,
                                 const MusterPathGeometry *after);

/* Sets whether @path loops. Turning it off while the file's setting loops all paths replaces that
 * setting with a flag on each of the other paths. */
void muster_sidecar_set_path_loops (MusterSidecar *sidecar, const MusterPathGeometry *geometry,
                                    const char *path, gboolean loops);

G_END_DECLS
