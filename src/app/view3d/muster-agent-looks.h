/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"
#include "muster-viewport.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* What each agent of a file looks like in 3D: a unit of an open tree, a mesh, or a box. It holds
 * for the file's geometry as it is now. */
typedef struct _MusterAgentLooks MusterAgentLooks;

/* @viewport is redrawn as models load. */
MusterAgentLooks *muster_agent_looks_new (MusterWaypointFile *file, MusterViewport *viewport);
void muster_agent_looks_free (MusterAgentLooks *self);
void muster_agent_looks_draw_agent (const MusterAgentLooks *self, MusterRenderer *renderer,
                                    guint agent, MusterAgentPose pose, double time);
/* The diagonal of the mesh that @agent is dressed as, in metres; 0 without one. */
double muster_agent_looks_measure_mesh (const MusterAgentLooks *self, guint agent);

G_END_DECLS
