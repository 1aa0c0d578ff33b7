/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-reach.h"

G_BEGIN_DECLS

/* A MusterStageSetup holds what the user has chosen for the stage, whatever plays on it.
 *
 * Properties: "target", a MusterUnit, or NULL to have a suitable one picked; "distance", in
 * cells, or 0 for the skill's own range; "health", the unit's share of its hit points; "night";
 * "fights", whether the target fights back. */
#define MUSTER_TYPE_STAGE_SETUP (muster_stage_setup_get_type ())
G_DECLARE_FINAL_TYPE (MusterStageSetup, muster_stage_setup, MUSTER, STAGE_SETUP, GObject)

#define MUSTER_MAX_DISTANCE 99

/* Read these fields freely, but change them only through the properties. */
struct _MusterStageSetup {
  GObject parent_instance;

  MusterUnit *target;
  int distance;
  double health;
  gboolean is_night, fights;
};

MusterStageSetup *muster_stage_setup_new (void);
/* Returns: (transfer none): the chosen target if it is in @unit's tree, or else one that suits
 * @skill, which may be @unit itself. */
MusterUnit *muster_stage_setup_find_target (MusterStageSetup *self, MusterUnit *unit,
                                            const MusterSkillValues *skill);

G_END_DECLS
