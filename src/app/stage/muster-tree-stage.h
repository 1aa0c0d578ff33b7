/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-inspector.h"
#include "muster-player.h"

G_BEGIN_DECLS

/* MusterTreeStage is the stage of a tree's page, with its bar. It owns the stage models, and
 * chooses the one that suits the file that the page shows. It has the actions "tree-stage.follow"
 * and "tree-stage.export". */
#define MUSTER_TYPE_TREE_STAGE (muster_tree_stage_get_type ())
G_DECLARE_FINAL_TYPE (MusterTreeStage, muster_tree_stage, MUSTER, TREE_STAGE, GtkBox)

/* Call it once, before all else. @inspector shows the timeline, and must outlast the stage. */
void muster_tree_stage_set_up (MusterTreeStage *self, MusterTree *tree, MusterInspector *inspector);

/* These three return (transfer none). */
MusterPlayer *muster_tree_stage_get_player (MusterTreeStage *self);
MusterStageModel *muster_tree_stage_get_playing (MusterTreeStage *self);
/* Returns the model that shows a resource. It emits "changed" when it may have gained or lost its
 * deposit. */
MusterStageModel *muster_tree_stage_get_resource_model (MusterTreeStage *self);

/* Takes note of the page's @file (nullable). muster_tree_stage_update() then plays it. */
void muster_tree_stage_set_file (MusterTreeStage *self, MusterTreeFile *file);
/* Plays the opening for @goal, a unit or an upgrade of a faction, until a file is set. The steps
 * that the user has changed are kept until another goal is played. */
void muster_tree_stage_play_opening (MusterTreeStage *self, MusterForecast *forecast,
                                     MusterTreeFile *goal);
gboolean muster_tree_stage_plays_opening (MusterTreeStage *self);
/* Selects the attack of @first on @second, so that a duel, or a battle of equal price, plays once
 * @first is the file. Fails if it has no such attack. */
gboolean muster_tree_stage_set_up_fight (MusterTreeStage *self, MusterUnit *first,
                                         MusterUnit *second, gboolean is_battle);
/* Chooses what plays, from the file and its selection. */
void muster_tree_stage_update (MusterTreeStage *self);
/* Checks whether the file is a readable particle file. */
gboolean muster_tree_stage_shows_particles (MusterTreeStage *self);
gboolean muster_tree_stage_shows_deposit (MusterTreeStage *self);
/* Checks whether @file is a unit that plays, or one of the particle files in play. */
gboolean muster_tree_stage_has (MusterTreeStage *self, MusterTreeFile *file);
/* Returns: (transfer full) (nullable): the skill or command that is selected in the file. */
MusterElement *muster_tree_stage_ref_selected (MusterTreeStage *self);

/* While the stage is covered, it stands still. Uncovering it plays on, if animations are on. */
void muster_tree_stage_set_covered (MusterTreeStage *self, gboolean is_covered);
void muster_tree_stage_reset_view (MusterTreeStage *self);

G_END_DECLS
