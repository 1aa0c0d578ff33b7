/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-playback.h"
#include "muster-stage-model.h"

G_BEGIN_DECLS

/* MusterStage draws a stage model and plays its sounds, with handles to drag what is on
 * it.
 * Properties: "model", and "playback", which is set once, before "model". */
#define MUSTER_TYPE_STAGE (muster_stage_get_type ())
G_DECLARE_FINAL_TYPE (MusterStage, muster_stage, MUSTER, STAGE, AdwBin)

void muster_stage_reset_view (MusterStage *self);
/* Has the camera glide to the actor at this position and follow it, or with -1 to show them all. */
void muster_stage_follow (MusterStage *self, int actor);
/* Shows or hides the box of the unit's size and height. */
void muster_stage_show_height (MusterStage *self, gboolean is_shown);
/* Paints @unit alone, as it stands on the stage now. Returns: (transfer full) (nullable) */
GdkPixbuf *muster_stage_paint_portrait (MusterStage *self, MusterUnit *unit, GError **error);

G_END_DECLS
