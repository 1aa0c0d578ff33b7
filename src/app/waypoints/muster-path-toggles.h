/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterPathToggles is the pair of buttons in a path's row that hide and lock the path. */
#define MUSTER_TYPE_PATH_TOGGLES (muster_path_toggles_get_type ())
G_DECLARE_FINAL_TYPE (MusterPathToggles, muster_path_toggles, MUSTER, PATH_TOGGLES, GtkBox)

/* Shows the flags of @path, which the buttons then change. Call it again when they have changed. */
void muster_path_toggles_show (MusterPathToggles *self, MusterPath *path);

G_END_DECLS
