/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit-type.h"

G_BEGIN_DECLS

/* These plain values set a match up: the units that enter it, and their orders. A unit is known by
 * its position among the match's units. */

#define MUSTER_NOBODY (-1)

typedef struct {
  const MusterUnitType *type; /* must outlast the match */
  int team;
  MusterCell cell;
  double heading;
  int hp, ep;
  gboolean is_site;               /* it is still being built */
  gboolean acts_at_once;          /* it skips the stop cycle with which a unit starts in the game */
  gboolean keeps_hp;              /* its own regeneration is left out */
  gboolean is_carried;            /* by the first unit */
  const MusterUnitType *upgraded; /* nullable: what it becomes when its team has an upgrade */
  const MusterSkillSpec *shown; /* nullable: a die or be_built skill to use in place of the first */
} MusterEntrant;

typedef struct {
  MusterCommandSpec command; /* a shallow copy, which has every skill that its type needs */
  int target;                /* a unit, or MUSTER_NOBODY */
  MusterCell cell;
  const MusterUnitType *product; /* nullable: what is built, produced or morphed into */
  int time;                      /* of an upgrade, or of what is generated */
  guint tag;                     /* the caller's own, which comes back in the news */
  /* The game has no such flags. They serve duels, and skills that play close up. */
  gboolean holds_ground;  /* it attacks from where it stands, or not at all */
  gboolean ignores_range; /* it attacks from any distance */
  gboolean is_endless;    /* it attacks even a dead target */
} MusterOrder;

G_END_DECLS
