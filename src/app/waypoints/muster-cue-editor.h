/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterCueEditor is the form for one cue. It is visible from when a cue is opened until something
 * else is selected. */
#define MUSTER_TYPE_CUE_EDITOR (muster_cue_editor_get_type ())
G_DECLARE_FINAL_TYPE (MusterCueEditor, muster_cue_editor, MUSTER, CUE_EDITOR, GtkBox)

/* Connects the editor to @file. Call it only once. */
void muster_cue_editor_follow (MusterCueEditor *self, MusterWaypointFile *file);
void muster_cue_editor_open (MusterCueEditor *self, guint position);
/* Focuses the first field of the open cue. */
void muster_cue_editor_take_focus (MusterCueEditor *self);

G_END_DECLS
