/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-fighter.h"

G_BEGIN_DECLS

/* Two units that stand still and fight, frame by frame. docs/balance.md has the rules. */

/* A fight that needs more blows, choices and regenerations than this counts as endless. */
#define MUSTER_MAX_DUEL_STEPS 1000000

typedef struct {
  const MusterFighter *fighter;
  MusterPlacedUnit placed;
  const MusterAttack *attack; /* NULL if it only stands there */
  double multiplier, own_multiplier;
} MusterSide;

/* The first side is the first player's. */
typedef struct {
  MusterSide sides[2];
} MusterDuel;

/* They stand in a line at @distance, or with 0 as far apart as both can reach. The fighters must
 * outlive it. */
MusterDuel muster_duel_arrange (const MusterFighter *a, const MusterFighter *b,
                                MusterMultipliers *multipliers, int distance);
/* The distance that muster_placed_unit_facing() would be given. */
int muster_duel_get_distance (const MusterDuel *self);
/* Whether that side has an attack, but would have to walk to use it. */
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
  gint64 death_frame; /* of the first death; MUSTER_NEVER without one, like the next */
  gint64 end_frame;   /* of the last damage */
  int winner_hp;      /* just after that */
  guint steps;
} MusterDuelOutcome;

typedef struct {
  gint64 frame;
  guint event; /* its position among the attack's events */
} MusterStrike;

/* What one side did. */
typedef struct {
  GArray *runs;    /* of MusterRun: when it attacks. The last may end with the log */
  GArray *strikes; /* of MusterStrike: its blows and launches */
  GArray *hp;      /* of int, for each frame */
  gint64 death;    /* the frame of its last turn, or MUSTER_NEVER */
} MusterSideLog;

typedef struct {
  GRand *dice; /* NULL for the mean roll */
  gboolean ignores_range;
  gint64 n_frames;     /* to stop after so many; 0 for no limit */
  MusterSideLog *logs; /* nullable: two that it fills. They need a limit */
} MusterDuelOptions;

MusterDuelOutcome muster_duel_fight (const MusterDuel *self, MusterDuelOptions options);
void muster_side_log_clear (MusterSideLog *self);

typedef struct {
  guint n_fights; /* 0 if neither side rolls */
  guint outcomes[MUSTER_N_WINNERS];
} MusterOdds;

/* Over the same seeded rolls each time: 200 fights, or fewer of a very long one. */
MusterOdds muster_duel_get_odds (const MusterDuel *self);

G_END_DECLS
