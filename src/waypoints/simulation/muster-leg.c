/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-leg.h"

#include <math.h>

/* The speed is linear in the distance left, so that distance is exponential in time. */

static double
get_slope (const MusterLeg *self)
{
  return self->span > 0 ? (self->first_speed - self->last_speed) / self->span : 0;
}

static double
get_time_until (const MusterLeg *self, double left)
{
  const double slope = get_slope (self);
  const double blend_start = CLAMP (self->span, left, self->length);
  const double end_speed = self->last_speed + slope * MIN (left, self->span);
  const double steady =
    (self->length - blend_start) / (self->span > 0 ? self->first_speed : self->last_speed);

  if (slope == 0 || blend_start <= left)
    return steady + (blend_start - left) / self->last_speed;
  /* Rounding must not take the speed at the start below MUSTER_MIN_SPEED. */
  return steady +
         log1p (fmax (slope * (blend_start - left), MUSTER_MIN_SPEED - end_speed) / end_speed) /
           slope;
}

static MusterPoint
get_point (const MusterLeg *self, double left)
{
  return left >= self->length ? self->from
                              : muster_point_blend (self->to, self->from, left / self->length);
}

MusterLeg
muster_leg_make (MusterPoint from, const MusterGeometryWaypoint *previous,
                 const MusterGeometryWaypoint *target, MusterPoint tolerance)
{
  const MusterPoint to = target->position;
  const double offsets[] = { fabs (to.x - from.x), fabs (to.y - from.y), fabs (to.z - from.z) };
  const double limits[] = { tolerance.x, tolerance.y, tolerance.z };
  MusterLeg self = {
    .from = from, .to = to, .length = muster_point_distance (from, to), .last_speed = target->speed
  };

  if (previous != NULL) {
    self.span = muster_point_distance (previous->position, to);
    self.first_speed = previous->speed;
  }
  if (tolerance.x > 0 || tolerance.y > 0 || tolerance.z > 0)
    self.remainder = self.length;
  for (gsize axis = 0; axis < G_N_ELEMENTS (limits); axis++) {
    if (limits[axis] > 0 && offsets[axis] > limits[axis])
      self.remainder = MIN (self.remainder, self.length * limits[axis] / offsets[axis]);
  }
  return self;
}

double
muster_leg_get_duration (const MusterLeg *self)
{
  return fmax (get_time_until (self, self->remainder), 0);
}

MusterPoint
muster_leg_get_end (const MusterLeg *self)
{
  return get_point (self, self->remainder);
}

MusterPoint
muster_leg_get_position (const MusterLeg *self, double elapsed)
{
  const double slope = get_slope (self);
  const double blend_start = MIN (self->span, self->length);
  const double steady = get_time_until (self, blend_start);
  double left;

  if (slope == 0)
    left = self->length - elapsed * self->last_speed;
  else if (elapsed <= steady)
    left = self->length - elapsed * self->first_speed;
  else
    left = blend_start +
           (self->last_speed + slope * blend_start) * expm1 (-slope * (elapsed - steady)) / slope;
  return get_point (self, fmax (left, self->remainder));
}

double
muster_leg_get_speed (const MusterLeg *self, MusterPoint position)
{
  return self->last_speed +
         get_slope (self) * fmin (muster_point_distance (position, self->to), self->span);
}

void
muster_path_measure (const MusterPathGeometry *geometry, guint path, double *length,
                     double *duration)
{
  *length = *duration = 0;
  for (guint i = 0; i < geometry->paths[path].count; i++) {
    const MusterGeometryWaypoint *waypoint = &geometry->waypoints[geometry->paths[path].first + i];

    if (i > 0) {
      const MusterLeg leg =
        muster_leg_make (waypoint[-1].position, waypoint - 1, waypoint, (MusterPoint){ 0 });

      *length += leg.length;
      *duration += muster_leg_get_duration (&leg);
    }
    *duration += waypoint->wait;
  }
}
