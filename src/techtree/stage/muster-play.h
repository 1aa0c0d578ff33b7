/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-battle.h"
#include "muster-opening.h"
#include "muster-stage-setup.h"

G_BEGIN_DECLS

/* A MusterPlay is the match for a skill, a command, a battle or an opening: its set-up, what the
 * user can change about that, and the script that came of it. The director makes it. */

typedef enum {
  MUSTER_PLAYS_COMMAND,  /* from the order to its end */
  MUSTER_PLAYS_CLOSE_UP, /* of one skill, with its counterpart beside it */
  MUSTER_PLAYS_DUEL,
  MUSTER_PLAYS_BATTLE,
  MUSTER_PLAYS_OPENING,
} MusterPlayKind;

/* What the setup's count means. */
typedef enum {
  MUSTER_COUNTS_NOTHING,
  MUSTER_COUNTS_WORKERS,
  MUSTER_COUNTS_PASSENGERS,
  MUSTER_COUNTS_ORDERS,
} MusterCounted;

/* A square that the user can drag over the cells: a unit, a site or a goal. */
typedef struct {
  guint slot;
  const char *name; /* NULL for a goal, which blocks nothing */
  MusterCell cell;
  int side;
  int grid; /* its coordinates are multiples of this */
  gboolean flies;
} MusterSpot;

MusterPoint muster_spot_get_middle (const MusterSpot *self);

typedef struct {
  int unit;
  MusterOrder order;
} MusterGivenOrder;

/* A number that changes during a play, such as the stock of a resource. */
typedef struct {
  char *label;
  guint side;
  GArray *samples; /* of MusterSample */
} MusterTally;

typedef struct {
  MusterPlayKind kind;
  GPtrArray *types; /* of MusterUnitType; the first is that of the selected unit */
  MusterMultipliers *multipliers;
  MusterCommandSpec command;
  const MusterSkillSpec *skill; /* nullable: the one that is shown, or that does the work */

  GArray *entrants; /* of MusterEntrant; the first is the selected unit */
  GArray *orders;   /* of MusterGivenOrder */
  GArray *spots;
  int counterpart;     /* the actor that is attacked or worked on, or MUSTER_NOBODY */
  int distance;        /* to it, if the setup's distance applies; else 0 */
  gboolean is_crowded; /* a chosen place was taken, so the unit stands nearby */

  /* The user chooses the counterpart and the store among these names, which may be NULL. */
  const char *counterpart_name, *store_name;
  GStrv counterpart_names, store_names;
  gboolean picks_target; /* the counterpart is the setup's target, which may be any unit */
  MusterCounted counted;
  guint count;

  GArray *tallies;
  GPtrArray *files;       /* of MusterUnit: kept for as long as the play's types point to them */
  MusterBattle *battle;   /* NULL unless it is one */
  MusterCatalog *catalog; /* NULL unless it is an opening, like its steps */
  GArray *steps;

  GString *notes; /* lines on what was assumed */
  char *problem;  /* nullable: why it cannot be played, or does not end */
  char *verdict;  /* nullable: of a duel, a battle or an opening */
  MusterScript *script;
  gint64 end; /* the frame in which the job is over, or MUSTER_NEVER */
} MusterPlay;

/* A job that takes longer counts as endless. */
#define MUSTER_LONGEST_PLAY (3600 * MUSTER_FRAMES_PER_SECOND)

MusterPlay *muster_play_new (MusterPlayKind kind, MusterUnit *unit);
void muster_play_free (MusterPlay *self);

/* Checks whether it is a battle or an opening, in which no one skill or unit matters most. */
gboolean muster_play_is_crowd (const MusterPlay *self);
const MusterUnitType *muster_play_get_unit_type (const MusterPlay *self);
/* Returns: (transfer none) (nullable): NULL if there is no such actor. */
const MusterScriptActor *muster_play_get_actor (const MusterPlay *self, int position);
/* Returns: (transfer full): the name of its type, with a number if there are several of it. */
char *muster_play_name_actor (const MusterPlay *self, const MusterScriptActor *actor);

/* The remaining functions are for the director. */

/* Takes ownership of @type, and returns it. */
MusterUnitType *muster_play_keep_type (MusterPlay *self, MusterUnitType *type);
/* Returns: (transfer none): the type of @unit, with its faction's bonuses. */
const MusterUnitType *muster_play_ensure_type (MusterPlay *self, MusterUnit *unit);
/* Adds @spot at the place that @setup has for it, if any. Where another spot is in the way, it
 * moves on to the next free place. Returns its cell. */
MusterCell muster_play_add_spot (MusterPlay *self, const MusterStageSetup *setup, MusterSpot spot);
/* Adds an entrant, and returns its number. */
int muster_play_enter (MusterPlay *self, MusterEntrant entrant);
void muster_play_order (MusterPlay *self, int unit, MusterOrder order);
/* Takes ownership of @samples. */
void muster_play_add_tally (MusterPlay *self, const char *label, guint side, GArray *samples);
void muster_play_note (MusterPlay *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Returns: (transfer full): a match with the entrants and their orders. @script is nullable. */
MusterMatch *muster_play_begin (const MusterPlay *self, MusterScript *script);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterPlay, muster_play_free)

G_END_DECLS
