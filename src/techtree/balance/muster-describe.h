/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-battle.h"
#include "muster-key.h"
#include "muster-work-times.h"

G_BEGIN_DECLS

/* The muster_describe and muster_format functions put timing and balance figures into words.
 * Numbers follow the user's locale. */

/* Returns: (transfer full) */
char *muster_format_seconds (gint64 frames);
/* Such as "3:48", in minutes and seconds. Returns: (transfer full) */
char *muster_format_clock (gint64 frames);
/* Such as "2.0 s (80 frames)".
 * Returns: (transfer full) */
char *muster_format_frames (gint64 frames);

/* Takes ownership of both strings, which are nullable.
 * Returns: (transfer full) (nullable): @upgraded, followed by "[base …]" if @base differs. */
char *muster_join_with_base (char *upgraded, char *base);

/* Adds @label and @value to @lines, and frees @value. */
void muster_add_labeled (GStrvBuilder *lines, const char *label, char *value);

/* The figures below include the bonuses of the unit's faction, with the base figure beside them. */

/* Says what the number at @target means in play, such as "2.0 s a cycle", or returns NULL.
 * Returns: (transfer full) */
char *muster_describe_value (MusterTreeFile *file, const MusterTarget *target);
/* The one figure that says most about a skill, such as "2.1 cells/s".
 * Returns: (transfer full) */
char *muster_describe_skill (MusterUnit *unit, const MusterNode *skill);

typedef struct {
  MusterUnit *target; /* of an attack; nullable */
  int distance;       /* to the target, in cells; 0 for the attack's range */
  guint count;        /* of passengers */
} MusterScenario;

/* Summarizes the timing of @node, a skill or a command.
 * Returns: (transfer full): labels and their values, alternating. */
GStrv muster_summarize (MusterUnit *unit, const MusterNode *node, MusterScenario scenario);

/* Such as "archer wins after 12.5 s, with 120 hit points left". @names are those of the sides.
 * Returns: (transfer full) */
char *muster_describe_outcome (MusterDuelOutcome outcome, const char *const names[2]);
/* Returns: (transfer full) (nullable): @odds in words, or NULL if neither side's damage varies. */
char *muster_describe_odds (MusterOdds odds, const char *const names[2]);
/* Returns: (transfer none): what a duel leaves out, and how far it can be trusted. */
const char *muster_describe_duel_limits (MusterEngine engine);

/* Such as "10 × archer + 2 × guard". Returns: (transfer full) */
char *muster_describe_army (const MusterBattle *battle, guint side);
/* @names are those of the sides. Returns: (transfer full) */
char *muster_describe_battle (MusterBattleOutcome outcome, const char *const names[2]);
/* Returns: (transfer full): a line for each way in which the fights end, the likeliest first. */
char *muster_describe_battle_odds (const MusterBattleOdds *odds, const char *const names[2]);

/* What @upgrade changes in @unit, on top of the faction's other bonuses.
 * Returns: (transfer full): a line such as "Armor 15 → 25" for each figure. */
GStrv muster_describe_upgrade (MusterTreeFile *upgrade, MusterUnit *unit);

G_END_DECLS
