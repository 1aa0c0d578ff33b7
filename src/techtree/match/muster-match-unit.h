/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-cell-owners.h"
#include "muster-order.h"
#include "muster-script.h"

G_BEGIN_DECLS

/* A MusterMatchUnit is one unit during a match: its skill, hit points, energy and orders. It knows
 * no other unit's rules, and writes what happens to it into its actor. */

typedef struct _MusterMatchUnit MusterMatchUnit;

/* An effect on a unit. */
typedef struct {
  const MusterEffectType *type;
  const MusterMatchUnit *source;
  MusterEnhancement enhancement;
  gint64 seconds_left;
} MusterLiveEffect;

/* A deed, for whoever runs the match and must act on it. */
typedef struct {
  MusterMatchUnit *unit;
  MusterDeedKind kind;
  int amount;
  guint tag; /* of the order that was under way, or 0 */
} MusterNews;

/* What all units of one match share. */
typedef struct {
  const gint64 *frame;
  MusterCellOwners *cells;
  MusterScript *script; /* nullable */
  GArray *news;         /* nullable: of MusterNews */
} MusterSurroundings;

/* The rules in this folder read and write the members. Others only read them. */
struct _MusterMatchUnit {
  /* A search for enemies reads the members down to @placed of every unit, so they lie close
   * together in memory. */
  int id, team;
  MusterCell mid;
  gint64 hp, ep;
  const MusterUnitType *type;
  MusterPlacedUnit placed; /* with its current totals */
  MusterEntrant entrant;
  double heading;
  const gint64 *frame; /* the match's clock */
  MusterCellOwners *cells;
  GArray *news;             /* nullable */
  MusterScriptActor *actor; /* NULL if no script is written */

  gint64 lowest_hp;
  gboolean is_site, is_gone;
  gboolean evades; /* it has left the cell that the projectiles in the air fly to */
  MusterMatchUnit *carrier;

  const MusterSkillSpec *skill; /* NULL while it is carried or gone */
  MusterPause pause;
  gint64 next_choice; /* MUSTER_FAR_FUTURE without an order */
  gint64 animation_start, period;
  GArray *strike_frames; /* of gint64: for each event, its frame in the animation or MUSTER_NEVER */
  gint64 next_strike;    /* the frame of its next blow, or an earlier one if that is not known */
  gint64 retime_at;      /* when the animation takes on a changed speed */
  MusterMatchUnit *victim; /* nullable: whom its blows and spells are for */

  GArray *orders;  /* of MusterOrder; the first is under way */
  GArray *path;    /* of MusterCell; the next step is the last */
  guint n_blocks;  /* in a row */
  gint64 progress; /* of the order, in cycles or whatever else that counts */
  int load;
  MusterMatchUnit *deposit; /* nullable: the tile of this trip */

  GArray *effects;           /* of MusterLiveEffect */
  GPtrArray *boosts;         /* nullable: the MusterBoostType that reach it */
  MusterEnhancements gained; /* during the match; its arrays are NULL until it gains any */
  int kills;
  gint64 last_reaction; /* when it last took an order by itself */
  /* These are NULL until it gains anything. Then there is one for each skill, made when needed. */
  MusterSkillTiming *timings;
  double luck; /* what chances have added up to, when there are no dice */
};

/* Returns a building of @type as it is founded, without its team and its cell. */
MusterEntrant muster_entrant_make_site (const MusterUnitType *type);

MusterMatchUnit *muster_match_unit_new (const MusterEntrant *entrant, int id,
                                        MusterSurroundings surroundings);
void muster_match_unit_free (MusterMatchUnit *self);

/* Checks whether the unit has hit points and stands on the ground, not in a carrier. @self is
 * nullable. */
gboolean muster_match_unit_is_alive (const MusterMatchUnit *self);
gboolean muster_match_unit_is_megaglest (const MusterMatchUnit *self);
/* Returns: (transfer none): the timing of @skill now, valid until the unit's totals change. */
const MusterSkillTiming *muster_match_unit_time (MusterMatchUnit *self,
                                                 const MusterSkillSpec *skill);

/* Pays for a cycle of @skill and starts it. Without the energy, drops the order and returns FALSE.
 */
gboolean muster_match_unit_use (MusterMatchUnit *self, const MusterSkillSpec *skill);
/* Does likewise with a move skill, and takes the next @cell at once. */
gboolean muster_match_unit_step (MusterMatchUnit *self, const MusterSkillSpec *skill,
                                 MusterCell cell);
/* Starts a cycle of the first stop skill. */
void muster_match_unit_stop (MusterMatchUnit *self, MusterPause pause);
void muster_match_unit_face (MusterMatchUnit *self, const MusterMatchUnit *other);
/* Lets the running animation take on the unit's current speed. */
void muster_match_unit_retime (MusterMatchUnit *self);
/* Returns the first frame from @from on in which @event strikes, or MUSTER_FAR_FUTURE. */
gint64 muster_match_unit_find_strike (const MusterMatchUnit *self, guint event, gint64 from);

/* Returns: (transfer none) (nullable): the order that is under way. */
MusterOrder *muster_match_unit_get_order (const MusterMatchUnit *self);
void muster_match_unit_add_order (MusterMatchUnit *self, const MusterOrder *order);
/* Drops all orders. The unit finishes its skill cycle. */
void muster_match_unit_drop_orders (MusterMatchUnit *self);
/* Ends the order that is under way, and stops. */
void muster_match_unit_end_order (MusterMatchUnit *self);
/* Notes the deed, and ends the order. */
void muster_match_unit_end_with (MusterMatchUnit *self, MusterDeedKind deed);
void muster_match_unit_note (MusterMatchUnit *self, MusterDeedKind deed, int amount);
/* @share is from 0 to 1, or −1 for no job. */
void muster_match_unit_note_work (MusterMatchUnit *self, double share);

void muster_match_unit_set_hp (MusterMatchUnit *self, gint64 hp);
void muster_match_unit_set_ep (MusterMatchUnit *self, gint64 ep);
/* Returns: (transfer none): what the unit has gained, to be changed before the next function. */
MusterEnhancements *muster_match_unit_edit_gains (MusterMatchUnit *self);
/* Works the totals out again after the gains have changed. A new attack speed counts from the first
 * animation that starts in @from or later. */
void muster_match_unit_total_gains (MusterMatchUnit *self, gint64 from);
/* Counts a kill, which may bring a level. */
void muster_match_unit_count_kill (MusterMatchUnit *self);
/* Turns the unit into @type, with @hp. It keeps its place and its orders. */
void muster_match_unit_become (MusterMatchUnit *self, const MusterUnitType *type, gint64 hp);
/* Ends a site's construction. */
void muster_match_unit_complete (MusterMatchUnit *self);
void muster_match_unit_board (MusterMatchUnit *self, MusterMatchUnit *carrier);
void muster_match_unit_alight (MusterMatchUnit *self, MusterCell cell);
void muster_match_unit_die (MusterMatchUnit *self);

G_END_DECLS
