/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* The part of a path's or an agent's form that is only for the preview: hiding, locking, looping, a
 * radius and a costume.
 *
 * Property: "file", which is set once. */
#define MUSTER_TYPE_PREVIEW_OPTIONS (muster_preview_options_get_type ())
G_DECLARE_FINAL_TYPE (MusterPreviewOptions, muster_preview_options, MUSTER, PREVIEW_OPTIONS, AdwBin)

/* Returns: (transfer full): the settings to change; NULL, and the user is told why, if they cannot
 * be. */
MusterSidecar *muster_read_sidecar_for (GtkWidget *near, MusterWaypointFile *file);

G_END_DECLS
