/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-placement.h"

G_BEGIN_DECLS

/* A MusterCostume is what an agent is drawn as: a unit, a mesh, or neither. */
typedef struct {
  char *unit;         /* its file, relative to the waypoint file */
  char *mesh;         /* a name, which is looked up like an entity's mesh */
  double scale, turn; /* of the mesh; @turn is in degrees clockwise */
} MusterCostume;

#define MUSTER_NO_COSTUME ((MusterCostume){ .scale = 1 })

/* Returns where the mesh, whose box is @bounds, is for an agent at @position with @heading. It
 * stands on its lowest point, since a mesh may have its origin anywhere. */
MusterPlacement muster_costume_place (const MusterCostume *self, MusterBox bounds,
                                      MusterPoint position, double heading);

G_END_DECLS
