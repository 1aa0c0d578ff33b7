/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterPreviewOptions is the part of a path's or an agent's form that affects only the preview:
 * looping, the radius and the costume (the unit or mesh that an agent is drawn
 * as).
 *
 * Property: "file", which is set once. */
#define MUSTER_TYPE_PREVIEW_OPTIONS (muster_preview_options_get_type ())
G_DECLARE_FINAL_TYPE (MusterPreviewOptions, muster_preview_options, MUSTER, PREVIEW_OPTIONS, AdwBin)

/* Reads the sidecar of @file in order to change it.
 * Returns: (transfer full): the sidecar, or NULL after telling the user why it cannot be
 * changed. */
MusterSidecar *muster_read_sidecar_for (GtkWidget *near, MusterWaypointFile *file);

G_END_DECLS
