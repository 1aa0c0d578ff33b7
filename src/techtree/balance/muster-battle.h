/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-duel.h"

G_BEGIN_DECLS

/* A MusterBattle is a match of two armies that walk across a gap and fight. It is plain
 * values, so any thread may fight it. docs/balance.md has the rules. */

#define MUSTER_MAX_ARMY 200
#define MUSTER_USUAL_GAP 15
#define MUSTER_MAX_GAP 99
/* A battle is undecided once no unit has had fewer hit points than ever for this many frames. */
#define MUSTER_BATTLE_PATIENCE 4000

/* The units of one kind in an army. They stand in ranks, behind the army's earlier troops. */
typedef struct {
  const MusterUnitType *type;
  guint side; /* 0 for the first player, whose units act first in a frame */
  guint count;
  guint width;                   /* of a rank, or 0 for about twice the depth */
  double price;                  /* of one unit */
  const MusterSkillSpec *attack; /* nullable: picks the attack command in place of the first */
} MusterTroop;

/* Returns: (transfer none) (nullable): the attack command that the troop is sent in with. */
const MusterCommandSpec *muster_troop_find_order (const MusterTroop *self);

typedef struct {
  GArray *troops;
  GPtrArray *types; /* of the troops that were enlisted; any others must outlast it */
  MusterMultipliers *multipliers;
  int gap; /* the free columns between the armies */
} MusterBattle;

MusterBattle *muster_battle_new (MusterMultipliers *multipliers, int gap);
MusterBattle *muster_battle_ref (MusterBattle *self);
void muster_battle_unref (MusterBattle *self);
/* Adds @count of @unit, with the bonuses that its faction has now. Returns: (transfer none) */
MusterTroop *muster_battle_enlist (MusterBattle *self, guint side, MusterUnit *unit, guint count);
/* Gives each side as many units as @budget buys, in the proportions of their counts. */
gboolean muster_battle_spend (MusterBattle *self, double budget, GError **error);
/* Fails if an army is empty or too large. Only a battle that passes may be fought. */
gboolean muster_battle_check (const MusterBattle *self, GError **error);

/* Finds the sizes of two armies of about a dozen that cost most nearly the same, for units of these
 * @prices. */
void muster_count_for_equal_price (const double prices[2], guint counts[2]);

guint muster_battle_count (const MusterBattle *self, guint side);
double muster_battle_get_price (const MusterBattle *self, guint side);

typedef struct {
  const MusterTroop *troop;
  MusterCell cell;
} MusterSoldier;

/* Returns: (transfer full): of MusterSoldier: where each unit starts, the first side first. */
GArray *muster_battle_line_up (const MusterBattle *self);
/* Returns the cell that the units of @side are ordered to attack. */
MusterCell muster_battle_get_goal (const MusterBattle *self, guint side);

typedef struct {
  MusterWinner winner;
  gint64 frames; /* until one side's last unit has no hit points, or MUSTER_NEVER */
  /* These two are the winner's at that time, and else 0. */
  guint survivors;
  int hp_left; /* in percent of the start, which levels can take above 100 */
} MusterBattleOutcome;

/* Returns: (transfer full): the match at its start. @dice and @script are nullable. */
MusterMatch *muster_battle_begin (const MusterBattle *self, GRand *dice, MusterScript *script);
/* @dice is NULL for the mean roll. @script (nullable) is filled for a few seconds more. */
MusterBattleOutcome muster_battle_fight (const MusterBattle *self, GRand *dice,
                                         MusterScript *script);

typedef struct {
  MusterOdds odds;
  /* For each way to end, the medians of the fights that ended so. */
  MusterBattleOutcome medians[MUSTER_N_WINNERS];
  MusterWinner likeliest;
  MusterBattleOutcome swapped; /* of one fight with the mean roll, each army in the other's place */
} MusterBattleOdds;

/* Fights 20 times with random damage, on all processors. The seeds are fixed, so the result is
 * repeatable. It means nothing once @cancellable (nullable) is cancelled. */
MusterBattleOdds muster_battle_get_odds (const MusterBattle *self, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterBattle, muster_battle_unref)

G_END_DECLS
