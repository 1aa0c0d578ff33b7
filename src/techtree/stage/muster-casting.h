/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-play.h"

G_BEGIN_DECLS

/* Casting finds the unit types that a play needs besides the selected unit. Where the tree lacks
 * one, it makes a plain stand-in and notes why. The play owns all the results. */

/* Chooses among the targets of the play's command, which are units, and lists them for the user. */
const MusterUnitType *muster_cast_unit (MusterPlay *play, const MusterStageSetup *setup);
/* Chooses among those targets if they are resources. Returns a deposit. */
const MusterUnitType *muster_cast_deposit (MusterPlay *play, const MusterStageSetup *setup);
/* Chooses among those targets if they are upgrades. Returns: (nullable) */
MusterTreeFile *muster_cast_upgrade (MusterPlay *play, const MusterStageSetup *setup);
const MusterUnitType *muster_cast_store (MusterPlay *play, const MusterStageSetup *setup,
                                         const char *resource);
/* Chooses whom to attack with @skill, or for any other skill a bystander. */
const MusterUnitType *muster_cast_target (MusterPlay *play, MusterStageSetup *setup,
                                          const MusterSkillSpec *skill);
/* Chooses who builds the selected unit, and sets *@command to its build command. */
const MusterUnitType *muster_cast_builder (MusterPlay *play, const MusterStageSetup *setup,
                                           MusterCommandSpec *command);

G_END_DECLS
