/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-key.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* The balance table: a row is a MusterSkill of any unit in a tree. */

typedef enum {
  MUSTER_BALANCE_FACTION,
  MUSTER_BALANCE_UNIT,
  MUSTER_BALANCE_SKILL,
  MUSTER_BALANCE_TYPE,
  MUSTER_BALANCE_SPEED,
  MUSTER_BALANCE_ANIM_SPEED,
  MUSTER_BALANCE_EP_COST,
  MUSTER_BALANCE_STRENGTH,
  MUSTER_BALANCE_VARIANCE,
  MUSTER_BALANCE_RANGE,
  MUSTER_BALANCE_CYCLE,
  MUSTER_BALANCE_ANIMATION,
  MUSTER_BALANCE_PACE,
  MUSTER_BALANCE_DIAGONAL_PACE,
  MUSTER_BALANCE_HIT,
  MUSTER_BALANCE_SOUND,
  MUSTER_BALANCE_DAMAGE,
  MUSTER_BALANCE_ENERGY,
  MUSTER_BALANCE_JOB,
  MUSTER_BALANCE_N_COLUMNS
} MusterBalanceColumn;

const char *muster_balance_get_label (MusterBalanceColumn column);
/* What an edit in the column assigns to, or NULL if it cannot be edited. */
const char *muster_balance_get_key (MusterBalanceColumn column);
/* Returns: NULL where the column does not apply to the skill. */
char *muster_balance_dup_text (MusterElement *skill, MusterBalanceColumn column);
/* What the columns after the type are sorted by. */
double muster_balance_get_rank (MusterElement *skill, MusterBalanceColumn column);

/* Whether the column applies to none of @skills. */
gboolean muster_balance_is_empty (GListModel *skills, MusterBalanceColumn column);
/* Assigns in those of @skills that have the key, as one undo step across their files. On failure
 * nothing changes. */
gboolean muster_balance_assign (const GPtrArray *skills, const MusterAssignment *assignment,
                                GError **error);
/* Returns: (transfer full) */
char *muster_balance_to_csv (GListModel *skills);

G_END_DECLS
