/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"
#include "muster-viewport.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterAgentLooks draws each agent of a waypoint file in 3D, as a unit of an open tree, a mesh or
 * a plain person. It is valid only until the file's geometry changes. */
typedef struct _MusterAgentLooks MusterAgentLooks;

/* @viewport is redrawn as models load. */
MusterAgentLooks *muster_agent_looks_new (MusterWaypointFile *file, MusterViewport *viewport);
void muster_agent_looks_free (MusterAgentLooks *self);
void muster_agent_looks_draw_agent (const MusterAgentLooks *self, MusterRenderer *renderer,
                                    const MusterLens *lens, guint agent, MusterAgentPose pose,
                                    double time);
/* Returns the diagonal in metres of the box around the mesh that @agent is drawn as, or 0 if it has
 * no mesh. */
double muster_agent_looks_measure_mesh (const MusterAgentLooks *self, guint agent);

G_END_DECLS
