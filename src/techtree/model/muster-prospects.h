/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-faction.h"

G_BEGIN_DECLS

/* The units and upgrades that a player of a faction can ever get, from its starting units on. */
typedef struct _MusterProspects MusterProspects;

/* Those of @files, an array of MusterTreeFile, that are in @faction count. */
MusterProspects *muster_prospects_new (const GPtrArray *files, const MusterFaction *faction);
void muster_prospects_free (MusterProspects *self);

/* It is never so in a faction that starts with nothing, and so lives on a scenario's units. */
gboolean muster_prospects_rule_out (const MusterProspects *self, MusterRole role, const char *name);

G_END_DECLS
