/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-agenda.h"
#include "muster-gait.h"
#include "muster-play.h"
#include "muster-stage-model.h"

G_BEGIN_DECLS

/* A MusterPlayer is the stage model for a skill, a command, a fight or an opening. It has the
 * director make a play, and again after every edit, and shows its script.
 *
 * Signal "skill-chosen" (MusterElement *): the user has clicked the bar of a skill, which may be of
 * another unit. While that skill is selected, the command plays on. */
#define MUSTER_TYPE_PLAYER (muster_player_get_type ())
G_DECLARE_FINAL_TYPE (MusterPlayer, muster_player, MUSTER, PLAYER, MusterStageModel)

MusterPlayer *muster_player_new (MusterStageSetup *setup);
/* @subject (nullable) is a MusterSkill or a MusterCommand. */
void muster_player_set_subject (MusterPlayer *self, MusterElement *subject);
/* Plays @agenda in place of the subject, until this is called with NULL. */
void muster_player_set_agenda (MusterPlayer *self, MusterAgenda *agenda);
/* Has the command play on once @skill is selected, as after a click on its bar. */
void muster_player_allow_skill (MusterPlayer *self, MusterElement *skill);
/* Plays what is selected in @unit, or else its stop skill. For a new subject it forgets the choices
 * that suited the old one, and returns TRUE. A battle goes on while @unit is in it. */
gboolean muster_player_follow_selection (MusterPlayer *self, MusterUnit *unit);

/* Returns: (transfer none) (nullable) */
MusterElement *muster_player_get_subject (MusterPlayer *self);
/* Returns: (transfer none) (nullable) */
MusterAgenda *muster_player_get_agenda (MusterPlayer *self);
/* The play is as last read from a well-formed text, so its nodes must not be used, and it lasts
 * until the next "changed". @model is nullable.
 * Returns: (transfer none) (nullable): NULL unless @model is a player with something to play. */
const MusterPlay *muster_stage_model_get_play (MusterStageModel *model);
/* Returns: (transfer full) (nullable): the skill that is shown, or that does the command's work;
 * NULL while its text is not well-formed. */
MusterElement *muster_player_ref_skill (MusterPlayer *self);
/* Returns: (nullable): as muster_play_describe(), valid until the next "changed". */
const char *const *muster_player_describe (MusterPlayer *self);
/* Checks whether the unit's hit points change what is shown. */
gboolean muster_player_uses_health (MusterPlayer *self);
/* Returns FALSE unless it plays a move whose first model has loaded. */
gboolean muster_player_get_gait (MusterPlayer *self, MusterGait *gait);

G_END_DECLS
