/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-forecast.h"

G_BEGIN_DECLS

/* A MusterAgenda is the opening that the user watches and changes. It follows the best one found
 * for its goal until the user changes a step. It names its steps, so it outlasts edits of the
 * files.
 *
 * Signal "changed": its steps, or the files that they are played with, have changed. */
#define MUSTER_TYPE_AGENDA (muster_agenda_get_type ())
G_DECLARE_FINAL_TYPE (MusterAgenda, muster_agenda, MUSTER, AGENDA, GObject)

MusterAgenda *muster_agenda_new (MusterForecast *forecast, MusterFaction *faction, MusterRole role,
                                 const char *goal);

/* These return (transfer none). */
MusterFaction *muster_agenda_get_faction (MusterAgenda *self);
const char *muster_agenda_get_goal (MusterAgenda *self);
/* Returns: (transfer none) (nullable): the best that was found for the goal. */
const MusterProspect *muster_agenda_get_best (MusterAgenda *self);
gboolean muster_agenda_is_edited (MusterAgenda *self);
gboolean muster_agenda_has_goal (MusterAgenda *self, const MusterCatalog *catalog);
/* Leaves out any step whose item or maker @catalog lacks. The functions below count the steps as
 * this lists them. Returns: (transfer full): of MusterOpeningStep. */
GArray *muster_agenda_list_steps (MusterAgenda *self, const MusterCatalog *catalog);
/* Returns: (transfer full): the names of the items that some command makes. */
GStrv muster_agenda_list_choices (MusterAgenda *self);

/* Adds the item @name before the step at @position, after any steps that it needs, which move up if
 * they came later. Returns the new step's position, or MUSTER_NO_ITEM if it sets @error. */
guint muster_agenda_add (MusterAgenda *self, guint position, const char *name, GError **error);
void muster_agenda_move (MusterAgenda *self, guint position, guint new_position);
void muster_agenda_remove (MusterAgenda *self, guint position);
/* Goes back to the best opening found. */
void muster_agenda_reset (MusterAgenda *self);

G_END_DECLS
