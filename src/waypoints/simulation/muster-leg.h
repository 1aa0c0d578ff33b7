/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* The motion towards one waypoint, in closed form. */
typedef struct {
  MusterPoint from, to;
  double length;    /* from where the agent sets off */
  double remainder; /* of that, at the arrival */
  double span;      /* over which the speed blends; 0 if it does not */
  double first_speed, last_speed;
} MusterLeg;

/* @previous (nullable) is the waypoint before @target. */
MusterLeg muster_leg_make (MusterPoint from, const MusterGeometryWaypoint *previous,
                           const MusterGeometryWaypoint *target, MusterPoint tolerance);
double muster_leg_get_duration (const MusterLeg *self);
MusterPoint muster_leg_get_end (const MusterLeg *self);
MusterPoint muster_leg_get_position (const MusterLeg *self, double elapsed);
/* The speed at @position, a point of the leg. It only ever rises or only ever falls along it. */
double muster_leg_get_speed (const MusterLeg *self, MusterPoint position);

/* The length of a path, and how long it takes from its first waypoint, waits included. */
void muster_path_measure (const MusterPathGeometry *geometry, guint path, double *length,
                          double *duration);

G_END_DECLS
