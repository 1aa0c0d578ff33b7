/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-fighter.h"

G_BEGIN_DECLS

/* A MusterDuel is a fight of two units that stand still, simulated frame by frame.
 * docs/balance.md has the rules. */

/* A fight that needs more blows, choices and regenerations than this counts as endless. */
#define MUSTER_MAX_DUEL_STEPS 1000000

typedef struct {
  const MusterFighter *fighter;
  MusterPlacedUnit placed;
  const MusterAttack *attack; /* NULL if it only stands there */
  double multiplier, own_multiplier;
} MusterSide;

/* The two units of a fight. sides[0] belongs to the first player, and acts first in a frame. */
typedef struct {
  MusterSide sides[2];
} MusterDuel;

/* Places the fighters in a line at @distance, or with 0 as far apart as both can reach. The
 * fighters must outlive the duel. */
MusterDuel muster_duel_arrange (const MusterFighter *a, const MusterFighter *b,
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
  guint steps;
} MusterDuelOutcome;

typedef struct {
  gint64 frame;
  guint event; /* its position among the attack's events */
} MusterStrike;

/* This struct records what one side did in a duel. */
typedef struct {
  GArray *runs;    /* of MusterRun: when it attacks. The last may be cut off by the frame limit */
  GArray *strikes; /* of MusterStrike: its blows and launches */
  GArray *hp;      /* of int, for each frame */
  gint64 death;    /* the frame of its last turn, or MUSTER_NEVER */
} MusterSideLog;

typedef struct {
  GRand *dice; /* NULL for the mean roll */
  gboolean ignores_range;
  gint64 n_frames;     /* to stop after so many; 0 for no limit */
  MusterSideLog *logs; /* nullable: two logs to fill, which requires @n_frames */
} MusterDuelOptions;

MusterDuelOutcome muster_duel_fight (const MusterDuel *self, MusterDuelOptions options);
void muster_side_log_clear (MusterSideLog *self);

typedef struct {
  guint n_fights; /* 0 if neither side's damage varies */
  guint outcomes[MUSTER_N_WINNERS];
} MusterOdds;

/* Counts the outcomes of 200 fights with random damage, or of fewer if they are very long. The
 * seed is fixed, so the result is repeatable. */
MusterOdds muster_duel_get_odds (const MusterDuel *self);

G_END_DECLS
