/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-effects.h"
#include "muster-stage-setup.h"
#include "muster-stage-state.h"
#include "muster-timeline-model.h"

G_BEGIN_DECLS

/* A MusterStageModel is something that plays on the stage. Besides its timeline, it says what is
 * seen and heard at any instant. It reads its files again when one of them, or the setup,
 * changes.
 *
 * Property: "setup", construct-only. */
#define MUSTER_TYPE_STAGE_MODEL (muster_stage_model_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterStageModel, muster_stage_model, MUSTER, STAGE_MODEL,
                          MusterTimelineModel)

struct _MusterStageModelClass {
  MusterTimelineModelClass parent_class;

  /* Optional. Returning FALSE, as while a text is broken, keeps the stage in its last good
   * state. */
  gboolean (*can_read) (MusterStageModel *self);
  /* Reads the model's files, and fills @effects, which is new and empty. */
  void (*read) (MusterStageModel *self, MusterEffects *effects);
  void (*fill_state) (MusterStageModel *self, double time, MusterStageState *state);
  /* Optional. Adds the MusterSound of each sound that starts in (@from, @to]. */
  void (*list_sounds) (MusterStageModel *self, double from, double to, GPtrArray *sounds);
  /* Optional. Returns: (transfer full) (nullable) */
  char *(*dup_warning) (MusterStageModel *self);
  /* Optional. Returns: (transfer full) (nullable) */
  char *(*dup_caption) (MusterStageModel *self);
};

/* These two return (transfer none). The effects last until the next "changed". */
MusterStageSetup *muster_stage_model_get_setup (MusterStageModel *self);
MusterEffects *muster_stage_model_get_effects (MusterStageModel *self);
MusterStageState muster_stage_model_get_state (MusterStageModel *self, double time);
/* Returns: (transfer container): of MusterSound. */
GPtrArray *muster_stage_model_list_sounds (MusterStageModel *self, double from, double to);
/* Returns: (transfer full) (nullable): why something is missing from the stage, or goes wrong. */
char *muster_stage_model_dup_warning (MusterStageModel *self);
/* Returns: (transfer full) (nullable): the main result of what plays, in a line. */
char *muster_stage_model_dup_caption (MusterStageModel *self);

/* Returns the frame that shows at @time, with its fraction. */
double muster_time_to_frame (double time);
double muster_frames_to_seconds (gint64 frames);

/* The functions below are for subclasses. */

/* Calls read() and emits "changed", unless can_read() returns FALSE. */
void muster_stage_model_refresh (MusterStageModel *self);
/* @tree is nullable. */
void muster_stage_model_watch_tree (MusterStageModel *self, MusterTree *tree);
/* Call these two from read(). The file is watched, and the asset kept, until the next read(). */
void muster_stage_model_watch_file (MusterStageModel *self, MusterTreeFile *file);
/* Takes ownership of @asset (nullable). Returns: (transfer none) (nullable): @asset. */
MusterAsset *muster_stage_model_keep_asset (MusterStageModel *self, MusterAsset *asset);

G_END_DECLS
