/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "muster-battle.h"

G_BEGIN_DECLS

/* MusterMatchups holds the fights of every unit of one side against every unit of another, and
 * rates each unit's strength for its price. */

typedef struct {
  char *name;
  char *path;      /* of its file */
  char *icon_path; /* nullable */
  MusterUnitType *type;
  double price;

  /* Set by muster_matchups_load_icons() and muster_matchups_fight(). */
  GdkPixbuf *icon; /* nullable */
  double strength;
  double value; /* its strength for its price, with 1 for the median; NAN if it is free */
} MusterContender;

typedef enum {
  MUSTER_MATCHUPS_ARMIES, /* of equal price */
  MUSTER_MATCHUPS_DUELS,
} MusterMatchupKind;

typedef struct {
  MusterWinner winner;
  MusterDuelOutcome duel; /* only one of these two is set */
  MusterBattleOutcome battle;
  guint counts[2]; /* of the battle's armies */
  /* The winner's remaining share of its hit points: negative if the second side wins. */
  double margin;
} MusterMatchup;

typedef struct {
  MusterMatchupKind kind;
  MusterEngine engine;
  GArray *sides[2]; /* of MusterContender */
  MusterMultipliers *multipliers;
  MusterMatchup *results; /* a row for each unit of the first side; NULL before the fights */
  double median_ratio;    /* of strength to price */
} MusterMatchups;

/* A unit is an outlier if its value is at least this, or at most 1 divided by this. */
#define MUSTER_OUTLIER_VALUE 1.5

/* @first and @second are arrays of MusterUnit. Copies the values, with bonuses, of the units
 * that have an attack. */
MusterMatchups *muster_matchups_new (MusterTree *tree, MusterMatchupKind kind,
                                     const GPtrArray *first, const GPtrArray *second);
void muster_matchups_free (MusterMatchups *self);

/* Any thread may call these two. @cancellable is nullable. */
void muster_matchups_fight (MusterMatchups *self, GCancellable *cancellable);
void muster_matchups_load_icons (MusterMatchups *self, int size);

/* Returns 1 if a faction fights itself, and otherwise 2. */
guint muster_matchups_count_sides (const MusterMatchups *self);

/* These return (transfer none). */
const MusterContender *muster_matchups_get_contender (const MusterMatchups *self, guint side,
                                                      guint position);
const MusterMatchup *muster_matchups_get (const MusterMatchups *self, guint row, guint column);
gboolean muster_contender_is_outlier (const MusterContender *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMatchups, muster_matchups_free)

G_END_DECLS
