/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-playback.h"
#include "muster-timeline-model.h"

G_BEGIN_DECLS

/* A timeline model's lanes along a ruler, with the playhead, by pointer and by keyboard.
 *
 * Properties: "model"; "playback", which is set once; "controls", a widget at its foot. */
#define MUSTER_TYPE_TIMELINE (muster_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterTimeline, muster_timeline, MUSTER, TIMELINE, AdwBin)

/* About the playhead. */
void muster_timeline_zoom (MusterTimeline *self, double factor);
/* Shows the model's opening span again, whatever the user has zoomed to. */
void muster_timeline_reset_view (MusterTimeline *self);

G_END_DECLS
