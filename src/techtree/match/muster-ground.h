/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-damage-table.h"
#include "muster-match-unit.h"
#include "muster-path-search.h"

G_BEGIN_DECLS

/* A MusterGround is the open, level ground of a match with all that is on it. It answers which
 * cells are free, and keeps the record of damage. */

/* A projectile in the air. */
typedef struct {
  gint64 frame;
  MusterMatchUnit *source;
  const MusterSkillSpec *skill;
  guint event;
  MusterCell cell;
  gboolean is_at_flyers;
} MusterLanding;

/* The rules in this folder read and write the members. Others only read them. */
typedef struct {
  GPtrArray *units; /* of MusterMatchUnit, in the order of their turns */
  GArray *landings; /* of MusterLanding: by frame, and the oldest first */
  MusterCellOwners *cells;
  MusterPathSearch *search;
  GArray *news; /* of MusterNews; NULL unless whoever runs the match has set it */
  /* Units gain levels, give boosts and react when they are idle. A duel and a lone command leave
   * that out, so that they agree with the figures in the forms. */
  gboolean is_battle;
  gboolean has_boosts; /* any unit has a skill with one */
  gint64 frame;
  int turn; /* the unit whose turn it is, or beyond all units after the turns */
  MusterMultipliers *multipliers;
  GRand *dice;          /* NULL for the mean roll */
  MusterScript *script; /* nullable */
  guint64 effort;       /* the frames played and the cells searched */

  /* These frames are MUSTER_NEVER at first. The last is when any unit's hit points hit a new low.
   */
  gint64 first_death, last_death, last_damage, last_progress;
  gint64 hp_after_damage[2]; /* of the first two units, as of the last damage to any */
} MusterGround;

/* Returns: (transfer none) */
MusterMatchUnit *muster_ground_add (MusterGround *self, const MusterEntrant *entrant);
/* Returns: (transfer none) (nullable): NULL for MUSTER_NOBODY. */
MusterMatchUnit *muster_ground_get (const MusterGround *self, int id);

/* Checks whether a unit with @values could stand at @cell. @ignored (nullable) is not in the way.
 */
gboolean muster_ground_is_free (const MusterGround *self, const MusterUnitValues *values,
                                MusterCell cell, const MusterMatchUnit *ignored);
/* Finds the first free position for @values round the middle of @around, as for a new unit. */
gboolean muster_ground_find_room (const MusterGround *self, const MusterUnitValues *values,
                                  const MusterMatchUnit *around, MusterCell *cell);

/* Takes hit points from @unit. In GAE it dies at once with the last one, unless @gets_last_turn. */
void muster_ground_hurt (MusterGround *self, MusterMatchUnit *unit, gint64 amount,
                         gboolean gets_last_turn);
/* Lets @unit die, and its passengers with it. */
void muster_ground_bury (MusterGround *self, MusterMatchUnit *unit);

G_END_DECLS
