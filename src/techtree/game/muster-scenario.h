/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-battle.h"

G_BEGIN_DECLS

/* A MusterScenario is a battle or a duel in the game's terms: players, and units on a plain map. It
 * borrows from its tree, so use it before that is next edited. */

/* A player has one faction, so a side has a player for each of its factions. */
typedef struct {
  guint side;
  MusterUnit *unit;    /* unowned: the first of its units */
  GPtrArray *upgrades; /* of MusterTreeFile, in the order of research */
} MusterScenarioPlayer;

typedef enum {
  MUSTER_SENT_NOWHERE,
  MUSTER_SENT_TO_GOAL,  /* it attacks the cell @goal */
  MUSTER_SENT_TO_ENEMY, /* it attacks the other unit of a duel */
} MusterSending;

typedef struct {
  MusterUnit *unit; /* unowned */
  guint player;
  MusterCell cell, goal; /* on the map */
  int size;
  int kills; /* that bring it to its level */
  MusterSending sending;
} MusterScenarioUnit;

typedef struct {
  MusterTree *tree; /* unowned */
  MusterEngine engine;
  GArray *players;   /* of MusterScenarioPlayer; the first is the user */
  GArray *units;     /* of MusterScenarioUnit, in the order in which they are made */
  int map_side;      /* in cells */
  MusterCell middle; /* of the fight */
  gboolean has_end;  /* a side wins once the other has no unit left */
  GPtrArray *notes;  /* of sentences on what the game cannot be given */
} MusterScenario;

/* No unit stands within so many cells of the map's edge. */
#define MUSTER_SCENARIO_MARGIN 24

/* The units of both have the bonuses of their factions. @battle must pass muster_battle_check(),
 * and @distance is passed to muster_duel_arrange(). */
MusterScenario *muster_scenario_new_battle (const MusterBattle *battle, GError **error);
MusterScenario *muster_scenario_new_duel (MusterUnit *unit, MusterUnit *opponent, int distance,
                                          GError **error);
/* Makes it fit for players, who have the tree as it is: it ends with a winner, and does without
 * what needs a changed tree. */
void muster_scenario_adapt_to_players (MusterScenario *self);
void muster_scenario_free (MusterScenario *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterScenario, muster_scenario_free)

G_END_DECLS
