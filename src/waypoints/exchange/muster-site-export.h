/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* Writes a site as binary glTF: its scene, markers and paths, and a node for each agent, which one
 * animation moves as in @simulation. @costumes (nullable) is from muster_sidecar_list_costumes().
 * Any thread may call this. Returns: (transfer full) */
GBytes *muster_site_to_glb (const MusterSimulation *simulation, const MusterWorld *world,
                            GHashTable *costumes, GError **error);

G_END_DECLS
