/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-scenario.h"

G_BEGIN_DECLS

/* Writes a scenario's XML file with its Lua script, in which the user's names are only text.
 * Returns: (transfer full) */
char *muster_scenario_to_xml (const MusterScenario *scenario, const char *tree_name,
                              const char *map_name);

G_END_DECLS
