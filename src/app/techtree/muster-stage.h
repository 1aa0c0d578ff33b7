/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-playback.h"
#include "muster-skill-timeline.h"

G_BEGIN_DECLS

/* A skill as the engine plays it: the model, its hits and sounds, and the progress of its job.
 *
 * Properties: "timeline" and "playback", which are set once. */
#define MUSTER_TYPE_STAGE (muster_stage_get_type ())
G_DECLARE_FINAL_TYPE (MusterStage, muster_stage, MUSTER, STAGE, AdwBin)
void muster_stage_reset_view (MusterStage *self);

G_END_DECLS
