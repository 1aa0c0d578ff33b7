/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-reach.h"

G_BEGIN_DECLS

/* What the user has chosen for the stage, whatever plays on it.
 *
 * Properties: "target", a MusterUnit, or NULL for one that suits; "distance", in cells, or 0 for
 * the skill's own range; "health", the unit's share of its hit points; "night"; "fights", whether
 * the target fights back. */
#define MUSTER_TYPE_STAGE_SETUP (muster_stage_setup_get_type ())
G_DECLARE_FINAL_TYPE (MusterStageSetup, muster_stage_setup, MUSTER, STAGE_SETUP, GObject)

#define MUSTER_MAX_DISTANCE 99

/* Only its setters write these fields. */
struct _MusterStageSetup {
  GObject parent_instance;

  MusterUnit *target;
  int distance;
  double health;
  gboolean is_night, fights;
};

MusterStageSetup *muster_stage_setup_new (void);
/* Returns: (transfer none): the chosen target, or else one that @skill of @unit suits. */
MusterUnit *muster_stage_setup_find_target (MusterStageSetup *self, MusterUnit *unit,
                                            const MusterSkillValues *skill);

G_END_DECLS
