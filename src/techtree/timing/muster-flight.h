/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-particle-source.h"
#include "muster-timing.h"

G_BEGIN_DECLS

/* A MusterFlight says where a projectile is in each frame, and when it arrives. */

typedef enum {
  MUSTER_CURVE_LINEAR,
  MUSTER_CURVE_PARABOLIC,
  MUSTER_CURVE_SPIRAL,
  MUSTER_CURVE_RANDOM,
} MusterCurve;

typedef enum {
  MUSTER_START_SELF,
  MUSTER_START_TARGET,
  MUSTER_START_SKY,
} MusterFlightStart;

typedef struct {
  MusterCurve curve;
  MusterFlightStart start;
  double speed; /* in cells a second */
  double scale, frequency;
  MusterPoint offset;
} MusterTrajectory;

MusterTrajectory muster_trajectory_read (const MusterParticleSource *source);

/* An origin, and the directions in which the three parts of an offset count from it. */
typedef struct {
  MusterPoint origin;
  MusterPoint x, y, z;
} MusterAxes;

MusterPoint muster_axes_to_place (const MusterAxes *self, MusterPoint offset);
MusterPoint muster_axes_to_offset (const MusterAxes *self, MusterPoint place);

typedef struct {
  MusterEngine engine;
  MusterTrajectory trajectory;
  MusterAxes axes; /* of the trajectory's offset */
  MusterPoint start, end;
  gint64 frames; /* from the launch to the impact; MUSTER_NEVER if it flies past */
} MusterFlight;

/* @from is the unit's anchor, and @to the target's. */
MusterFlight muster_flight_compute (MusterEngine engine, MusterTrajectory trajectory,
                                    MusterPoint from, MusterPoint to);
/* Returns how much of the way is flown, from 0 to 1. @age is 1 in the frame of the launch. */
double muster_flight_get_progress (const MusterFlight *self, gint64 age);
/* Returns the projectile's position. On a random curve, the real one is up to one step away. */
MusterPoint muster_flight_get_place (const MusterFlight *self, gint64 age);

G_END_DECLS
