/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-faction.h"

G_BEGIN_DECLS

/* A MusterTechGraph knows which units and upgrades a faction's player can ever get, beginning with
 * the faction's starting units. */
typedef struct _MusterTechGraph MusterTechGraph;

/* Builds the graph from those of @files, an array of MusterTreeFile, that belong to @faction. */
MusterTechGraph *muster_tech_graph_new (const GPtrArray *files, const MusterFaction *faction);
void muster_tech_graph_free (MusterTechGraph *self);

/* Returns TRUE if the player can never get the unit or upgrade @name. Always returns FALSE for a
 * faction without starting units, since a scenario must supply its units. */
gboolean muster_tech_graph_rule_out (const MusterTechGraph *self, MusterRole role,
                                     const char *name);

G_END_DECLS
