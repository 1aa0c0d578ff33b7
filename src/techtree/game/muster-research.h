/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-scenario.h"

G_BEGIN_DECLS

/* No call of a MegaGlest script grants an upgrade. So in a scenario's copy of the tree, the chosen
 * upgrades are free and instant, and an unseen unit, the scholar, researches them. */

/* Returns: (transfer full): the name of the player's scholar, which no unit of its faction has. */
char *muster_research_name_scholar (const MusterScenarioPlayer *player);
/* Returns: (transfer full): a path in the tree → the GBytes that the copy has there. It is empty if
 * nothing needs research. Neither the tree's documents nor its files change. */
GHashTable *muster_research_list_changes (const MusterScenario *scenario, GError **error);

G_END_DECLS
