/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-playback.h"
#include "muster-stage-model.h"
#include "muster-viewport.h"

G_BEGIN_DECLS

/* MusterStageHandles shows small handles over the stage, with which the user drags the target, the
 * units and goals of a command, and the emitters. */
#define MUSTER_TYPE_STAGE_HANDLES (muster_stage_handles_get_type ())
G_DECLARE_FINAL_TYPE (MusterStageHandles, muster_stage_handles, MUSTER, STAGE_HANDLES, GObject)

/* Adds the handles to @overlay, whose child is a MusterViewport. @overlay must outlast them. */
MusterStageHandles *muster_stage_handles_new (GtkOverlay *overlay, MusterPlayback *playback);
/* @model is nullable. */
void muster_stage_handles_set_model (MusterStageHandles *self, MusterStageModel *model);
/* Moves the handles to their places once the current frame has been drawn. */
void muster_stage_handles_queue_update (MusterStageHandles *self);
gboolean muster_stage_handles_are_dragged (MusterStageHandles *self);

G_END_DECLS
