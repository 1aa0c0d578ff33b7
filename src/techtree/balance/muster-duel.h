/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-match.h"

G_BEGIN_DECLS

/* A MusterDuel is a match of two units that stand still and fight.
 * docs/balance.md has the rules. */

typedef struct {
  const MusterUnitType *type;
  MusterPlacedUnit placed;
  const MusterSkillSpec *attack; /* NULL if it only stands there */
} MusterSide;

/* The two units of a fight. sides[0] belongs to the first player, and acts first in a frame. */
typedef struct {
  MusterSide sides[2];
  MusterMultipliers *multipliers;
} MusterDuel;

/* Places the units in a line at @distance, or with 0 as far apart as both can reach. Each uses its
 * skill in @attacks (nullable, like its items), or else the first that can hit the other. The
 * types and @multipliers must outlive the duel. */
MusterDuel muster_duel_arrange (const MusterUnitType *a, const MusterUnitType *b,
                                const MusterSkillSpec *const *attacks,
                                MusterMultipliers *multipliers, int distance);
/* Returns the distance between the sides, as muster_placed_unit_facing() counts it. */
int muster_duel_get_distance (const MusterDuel *self);
/* Checks whether @side has an attack, but would have to walk to use it. */
gboolean muster_duel_is_out_of_range (const MusterDuel *self, guint side);

typedef enum {
  MUSTER_WINNER_A,
  MUSTER_WINNER_B,
  MUSTER_WINNER_DRAW,
  MUSTER_WINNER_NONE, /* nobody ever dies */
  MUSTER_N_WINNERS
} MusterWinner;

typedef struct {
  MusterWinner winner;
  gint64 death_frame; /* of the first death, or MUSTER_NEVER */
  gint64 end_frame;   /* of the last damage; MUSTER_NEVER if nobody dies */
  int winner_hp;      /* just after the last damage */
  guint64 effort;
} MusterDuelOutcome;

typedef struct {
  GRand *dice; /* NULL for the mean roll */
  gboolean ignores_range;
  MusterScript *script; /* nullable: filled until @n_frames, even after the duel is decided */
  gint64 n_frames;
} MusterDuelOptions;

MusterDuelOutcome muster_duel_fight (const MusterDuel *self, MusterDuelOptions options);

typedef struct {
  guint n_fights; /* 0 if nothing depends on chance */
  guint outcomes[MUSTER_N_WINNERS];
} MusterOdds;

/* Counts the outcomes of 200 fights with random damage, or of fewer if they are very long. The
 * seed is fixed, so the result is repeatable. */
MusterOdds muster_duel_get_odds (const MusterDuel *self);

G_END_DECLS
