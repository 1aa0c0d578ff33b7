/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-stage-controls.h"
#include "muster-stage-painter.h"
#include "muster-stage.h"
#include "muster-viewport.h"

G_BEGIN_DECLS

/* This header has the state that muster-stage.c and muster-stage-handles.c share. */

struct _MusterStage {
  AdwBin parent_instance;

  GtkOverlay *overlay;
  MusterViewport *viewport;
  MusterStageControls *controls;
  GtkLabel *event_label, *hp_label, *remarks_label;
  GtkWidget *sound_label;
  GtkProgressBar *progress;

  MusterStageModel *model;
  GSignalGroup *model_signals;
  MusterPlayback *playback;
  MusterStageLook look;
  guint update_source, handles_source;

  GPtrArray *handles; /* of unowned widgets: the target's, and then one for each emitter */
  struct {
    int handle; /* -1 while none is dragged */
    MusterPoint place;
    int distance;
  } drag;
};

MusterStageState muster_stage_get_state (MusterStage *self);

/* muster-stage-handles.c */

void muster_stage_install_handles (MusterStage *self);
/* Creates any missing handles, and moves each to its target or emitter. @data is the
 * MusterStage. */
void muster_stage_update_handles (gpointer data);

G_END_DECLS
