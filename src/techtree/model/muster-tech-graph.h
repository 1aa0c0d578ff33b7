/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-faction.h"

G_BEGIN_DECLS

/* The units and upgrades that a player of a faction can ever get, from its starting units on. */
typedef struct _MusterTechGraph MusterTechGraph;

/* Those of @files, an array of MusterTreeFile, that are in @faction count. */
MusterTechGraph *muster_tech_graph_new (const GPtrArray *files, const MusterFaction *faction);
void muster_tech_graph_free (MusterTechGraph *self);

/* It is never so in a faction that starts with nothing, and so lives on a scenario's units. */
gboolean muster_tech_graph_rule_out (const MusterTechGraph *self, MusterRole role,
                                     const char *name);

G_END_DECLS
