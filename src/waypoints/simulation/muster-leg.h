/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* A MusterLeg is an agent's motion towards one waypoint, in closed form. */
typedef struct {
  MusterPoint from, to;
  double length;    /* from where the agent sets off */
  double remainder; /* the part of @length that the tolerance leaves at the arrival */
  double span;      /* the distance before @to over which the speed blends, or 0 */
  double first_speed, last_speed;
} MusterLeg;

/* @previous (nullable) is the waypoint before @target. */
MusterLeg muster_leg_make (MusterPoint from, const MusterGeometryWaypoint *previous,
                           const MusterGeometryWaypoint *target, MusterPoint tolerance);
double muster_leg_get_duration (const MusterLeg *self);
MusterPoint muster_leg_get_end (const MusterLeg *self);
MusterPoint muster_leg_get_position (const MusterLeg *self, double elapsed);
/* Returns the speed at @position, a point of the leg. The speed is monotonic along a leg. */
double muster_leg_get_speed (const MusterLeg *self, MusterPoint position);

/* Measures the length of a path, and how long it takes from its first waypoint, waits included. */
void muster_path_measure (const MusterPathGeometry *geometry, guint path, double *length,
                          double *duration);

G_END_DECLS
