/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"
#include "muster-viewport.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* What each agent of a file looks like in 3D: a unit of an open tree, a mesh, or a box. It holds
 * for the file's geometry as it is now. */
typedef struct _MusterWardrobe MusterWardrobe;

/* @viewport is redrawn as models load. */
MusterWardrobe *muster_wardrobe_new (MusterWaypointFile *file, MusterViewport *viewport);
void muster_wardrobe_free (MusterWardrobe *self);
void muster_wardrobe_draw_agent (const MusterWardrobe *self, MusterRenderer *renderer, guint agent,
                                 MusterAgentPose pose, double time);
/* The diagonal of the mesh that @agent is dressed as, in metres; 0 without one. */
double muster_wardrobe_measure_mesh (const MusterWardrobe *self, guint agent);

G_END_DECLS
