/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterPathOutline lists a file's paths with their agents and waypoints. The user can reorder them
 * by dragging.
 *
 * Property: "file", which is set once. */
#define MUSTER_TYPE_PATH_OUTLINE (muster_path_outline_get_type ())
G_DECLARE_FINAL_TYPE (MusterPathOutline, muster_path_outline, MUSTER, PATH_OUTLINE, AdwBin)
void muster_path_outline_search (MusterPathOutline *self);
/* Selects the focused row unless it is selected already. The two can differ, since Ctrl with an
 * arrow key moves only the focus. */
void muster_path_outline_select_focused (MusterPathOutline *self);

G_END_DECLS
