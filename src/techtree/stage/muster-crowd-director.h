/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-agenda.h"
#include "muster-armies.h"
#include "muster-play.h"

G_BEGIN_DECLS

/* These functions make the plays of many units. Both return (transfer full). */

/* @armies must be whole. The battle is fought once, with average hits. */
MusterPlay *muster_direct_battle (MusterArmies *armies);
/* Returns NULL if the faction has no starting units, or has left its tree. */
MusterPlay *muster_direct_opening (MusterAgenda *agenda);

/* Puts the odds of the play's battle into its notes. */
void muster_play_note_odds (MusterPlay *play, const MusterBattleOdds *odds);

G_END_DECLS
