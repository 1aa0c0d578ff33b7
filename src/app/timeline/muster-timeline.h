/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-playback.h"
#include "muster-timeline-model.h"

G_BEGIN_DECLS

/* MusterTimeline shows a timeline model's lanes with a ruler and the playhead, and handles the
 * pointer and the keyboard.
 * Properties: "model"; "playback", which is set once; "controls", a widget at the bottom. */
#define MUSTER_TYPE_TIMELINE (muster_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterTimeline, muster_timeline, MUSTER, TIMELINE, AdwBin)

/* Zooms by @factor, keeping the playhead at the same place on screen. */
void muster_timeline_zoom (MusterTimeline *self, double factor);
/* Discards the user's zoom, and shows the model's initial time span from the start. */
void muster_timeline_reset_view (MusterTimeline *self);

G_END_DECLS
