/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-misfits.h"
#include "muster-problem.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* The leg check reports the legs that do not fit their scene, and offers ways round. */

typedef enum {
  MUSTER_RULE_THROUGH_WALL,
  MUSTER_RULE_OFF_GROUND,
  MUSTER_N_LEG_RULES
} MusterLegRule;

extern const MusterRule muster_leg_rules[MUSTER_N_LEG_RULES];

/* Any thread may call it. */
void muster_legs_check (MusterReport *report, const MusterWorld *world,
                        const MusterPathGeometry *geometry);

/* Checks whether @problem is one of this check's, and so has a place. */
gboolean muster_problem_is_on_leg (const MusterProblem *problem);
/* Returns: (transfer full): of MusterMisfit, without amounts: those of @problems that are on the
 * shown paths of @geometry. */
GArray *muster_problems_list_misfits (const GPtrArray *problems,
                                      const MusterPathGeometry *geometry);

G_END_DECLS
