/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* The paths of a file with their agents and waypoints, which can be reordered by dragging.
 *
 * Property: "file", which is set once. */
#define MUSTER_TYPE_PATH_OUTLINE (muster_path_outline_get_type ())
G_DECLARE_FINAL_TYPE (MusterPathOutline, muster_path_outline, MUSTER, PATH_OUTLINE, AdwBin)
void muster_path_outline_search (MusterPathOutline *self);
/* The focus may have moved on without the selection, with Ctrl and an arrow key. */
void muster_path_outline_select_focused (MusterPathOutline *self);

G_END_DECLS
