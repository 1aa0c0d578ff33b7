/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-playback.h"
#include "muster-timeline-model.h"

G_BEGIN_DECLS

/* MusterInspector is the pane below the stage, with the playback controls and tabs for the
 * timeline, problems, source and changes. It gives its page the actions "inspector.*".
 * Signal "summoned": a tab was requested, so the inspector should be shown.
 * Properties: "timeline-model", and "page", which is set once, to the page that contains it. */
#define MUSTER_TYPE_INSPECTOR (muster_inspector_get_type ())
G_DECLARE_FINAL_TYPE (MusterInspector, muster_inspector, MUSTER, INSPECTOR, AdwBin)

/* Returns: (transfer none): the playback, which advances only while the page is on screen. */
MusterPlayback *muster_inspector_get_playback (MusterInspector *self);
/* Adds a tab of the page's own after the others, which "inspector.show" knows as @name. */
void muster_inspector_add_tab (MusterInspector *self, GtkWidget *pane, const char *name,
                               const char *title);
/* Shows or hides the timeline tab and the playback controls. */
void muster_inspector_offer_timeline (MusterInspector *self, gboolean offered);
/* Rewinds the playback and resets the timeline's zoom. Call it when the timeline's model starts to
 * show something else. */
void muster_inspector_start_over (MusterInspector *self);

G_END_DECLS
