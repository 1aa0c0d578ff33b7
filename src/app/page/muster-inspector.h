/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-playback.h"
#include "muster-timeline-model.h"

G_BEGIN_DECLS

/* The pane below the stage: the playback controls, and the timeline, problems, source and changes.
 * It gives its page the actions "inspector.*".
 *
 * Signal "summoned": one of its tabs was asked for, so it should be shown.
 *
 * Properties: "timeline-model", and "page", which is set once. The page must be the one that it is
 * in. */
#define MUSTER_TYPE_INSPECTOR (muster_inspector_get_type ())
G_DECLARE_FINAL_TYPE (MusterInspector, muster_inspector, MUSTER, INSPECTOR, AdwBin)

/* Returns: (transfer none). Time passes only while the page is on screen. */
MusterPlayback *muster_inspector_get_playback (MusterInspector *self);
/* Without, it hides the timeline and the playback controls. */
void muster_inspector_offer_timeline (MusterInspector *self, gboolean offered);
/* For when the timeline's model has turned to something else: goes back to the start. */
void muster_inspector_start_over (MusterInspector *self);

G_END_DECLS
