/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-armies.h"

G_BEGIN_DECLS

/* A MusterStageSetup holds what the user has chosen for the stage, whatever plays on it.
 *
 * Properties: "target", the MusterUnit to attack, or NULL to have a suitable one picked;
 * "distance", in cells, or 0 for the skill's own range; "health", the unit's share of its hit
 * points; "night"; "fights", whether the target fights back; "armies", the MusterArmies of a
 * battle, or NULL; "counterpart" and "store", the names of what a command works on and delivers to,
 * or NULL; "count", of its workers, passengers or products, or 0 for the usual; "places",
 * read-only. */
#define MUSTER_TYPE_STAGE_SETUP (muster_stage_setup_get_type ())
G_DECLARE_FINAL_TYPE (MusterStageSetup, muster_stage_setup, MUSTER, STAGE_SETUP, GObject)

#define MUSTER_MAX_DISTANCE 99
#define MUSTER_MAX_COUNT 16

/* What the user can place. Further units take the numbers after MUSTER_SLOT_UNIT. */
typedef enum {
  MUSTER_SLOT_TARGET,
  MUSTER_SLOT_STORE,
  MUSTER_SLOT_UNIT,
} MusterSlot;

typedef struct {
  guint slot;
  MusterCell cell;
} MusterChosenPlace;

/* Read these fields freely, but change them only through the properties. */
struct _MusterStageSetup {
  GObject parent_instance;

  MusterUnit *target;
  int distance;
  double health;
  gboolean is_night, fights;
  MusterArmies *armies;
  char *counterpart, *store;
  guint count;
  int target_hp;  /* 0 for the usual; only the command line sets it */
  GArray *places; /* of MusterChosenPlace */
};

MusterStageSetup *muster_stage_setup_new (void);
void muster_stage_setup_place (MusterStageSetup *self, guint slot, MusterCell cell);
/* Returns: (transfer none) (nullable) */
const MusterCell *muster_stage_setup_find_place (const MusterStageSetup *self, guint slot);
/* Forgets the choices that were made for one skill, command or battle. It notifies nobody. */
void muster_stage_setup_start_over (MusterStageSetup *self);
/* Returns: (transfer none): the chosen target if it is in @unit's tree, or else one that suits
 * @skill, which may be @unit itself. */
MusterUnit *muster_stage_setup_find_target (MusterStageSetup *self, MusterUnit *unit,
                                            const MusterSkillValues *skill);

G_END_DECLS
