/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-battle.h"

G_BEGIN_DECLS

/* MusterArmies holds the two armies that the user has put together. It names units, and makes a
 * battle from their files as they are at the time.
 *
 * Properties: "gap", in cells; "budget", what each side may spend, or 0 to go by the counts.
 * Signal "changed": a property or a levy has changed. */
#define MUSTER_TYPE_ARMIES (muster_armies_get_type ())
G_DECLARE_FINAL_TYPE (MusterArmies, muster_armies, MUSTER, ARMIES, GObject)

/* One kind of unit in an army. With a budget, the counts of a side are only its proportions. */
typedef struct {
  guint side;
  MusterUnit *unit;
  guint count;
} MusterLevy;

#define MUSTER_MAX_LEVIES 6 /* on a side */

MusterArmies *muster_armies_new (MusterLevy first, MusterLevy second);
/* Makes armies of about the same price, as the matchup grid has them. */
MusterArmies *muster_armies_new_equal (MusterUnit *first, MusterUnit *second);

/* Returns: (transfer none): of MusterLevy. */
const GArray *muster_armies_get_levies (MusterArmies *self);
guint muster_armies_count_levies (MusterArmies *self, guint side);
gboolean muster_armies_have (MusterArmies *self, MusterUnit *unit);
/* Follows the units that were renamed, and drops those that were deleted, without a signal. Returns
 * FALSE if a side has then no unit. */
gboolean muster_armies_follow_files (MusterArmies *self);
/* Replaces the levy at @position, or with their number appends one. */
void muster_armies_set_levy (MusterArmies *self, guint position, MusterLevy levy);
/* A side keeps its last levy. */
void muster_armies_remove_levy (MusterArmies *self, guint position);

/* The armies must have followed their files. If they cannot fight, this sets @error and gives a
 * battle with one unit of each kind, to be shown in its place. Returns: (transfer full) */
MusterBattle *muster_armies_make_battle (MusterArmies *self, GError **error);

G_END_DECLS
