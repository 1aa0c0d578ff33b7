/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"
#include "muster-sidecar.h"

G_BEGIN_DECLS

/* What the sidecar says of each path and agent of a geometry. */

/* Fills in the flags, colors and radii of a geometry that is not shared yet. */
void muster_path_geometry_apply_settings (MusterPathGeometry *self, MusterSidecar *sidecar);

/* Paths take their colors in turn. If an edit has changed the turn of one, this has @sidecar keep
 * the order of @before. */
void muster_sidecar_keep_colors (MusterSidecar *sidecar, const MusterPathGeometry *before,
                                 const MusterPathGeometry *after);

/* For one path, even where all loop by the file's setting. */
void muster_sidecar_set_path_loops (MusterSidecar *sidecar, const MusterPathGeometry *geometry,
                                    const char *path, gboolean loops);

G_END_DECLS
