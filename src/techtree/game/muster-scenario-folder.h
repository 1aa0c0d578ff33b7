/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-scenario.h"

G_BEGIN_DECLS

/* Writes @scenario for players into the new @folder, whose name it gets. It names its tree, which
 * they must have installed. For MegaGlest that folder goes into "scenarios", and for GAE, which
 * keeps maps and scenarios apart, into "addons". */
gboolean muster_scenario_write_folder (const MusterScenario *scenario, const char *folder,
                                       GError **error);

G_END_DECLS
