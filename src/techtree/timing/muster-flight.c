/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-flight.h"

/* The height of a start from the sky. GAE also moves that start up to 3.75 cells aside, at
 * random. */
#define SKY_HEIGHT 30

static MusterAxes
aim (MusterPoint from, MusterPoint to)
{
  const MusterPoint ahead = muster_point_normalize (muster_point_subtract (to, from));

  return (MusterAxes){
    .origin = from, .x = muster_point_cross (ahead, MUSTER_UP), .y = MUSTER_UP, .z = ahead
  };
}

static double
get_volume (MusterPoint a, MusterPoint b, MusterPoint c)
{
  return muster_point_dot (a, muster_point_cross (b, c));
}

MusterTrajectory
muster_trajectory_read (const MusterParticleSource *source)
{
  MusterTrajectory self = {
    .speed = muster_particle_source_read_number (source, "trajectory/speed"),
    .scale = muster_particle_source_read_number (source, "trajectory/scale"),
    .frequency = muster_particle_source_read_number (source, "trajectory/frequency"),
    .offset = muster_particle_source_read_point (source, "offset"),
  };

  if (muster_particle_source_has (source, "trajectory/@type", "parabolic"))
    self.curve = MUSTER_CURVE_PARABOLIC;
  else if (muster_particle_source_has (source, "trajectory/@type", "spiral"))
    self.curve = MUSTER_CURVE_SPIRAL;
  else if (muster_particle_source_has (source, "trajectory/@type", "random"))
    self.curve = MUSTER_CURVE_RANDOM;
  if (muster_particle_source_has (source, "trajectory/start", "target"))
    self.start = MUSTER_START_TARGET;
  else if (muster_particle_source_has (source, "trajectory/start", "sky"))
    self.start = MUSTER_START_SKY;
  return self;
}

MusterPoint
muster_axes_to_place (const MusterAxes *self, MusterPoint offset)
{
  MusterPoint place = muster_point_step (self->origin, self->x, offset.x);

  place = muster_point_step (place, self->y, offset.y);
  return muster_point_step (place, self->z, offset.z);
}

/* Solves by Cramer's rule. For a vertical flight the axes collapse, and only the height is kept. */
MusterPoint
muster_axes_to_offset (const MusterAxes *self, MusterPoint place)
{
  const MusterPoint way = muster_point_subtract (place, self->origin);
  const double volume = get_volume (self->x, self->y, self->z);

  if (fabs (volume) < 1e-6)
    return (MusterPoint){ .y = way.y };
  return (MusterPoint){ .x = get_volume (way, self->y, self->z) / volume,
                        .y = get_volume (self->x, way, self->z) / volume,
                        .z = get_volume (self->x, self->y, way) / volume };
}

MusterFlight
muster_flight_compute (MusterEngine engine, MusterTrajectory trajectory, MusterPoint from,
                       MusterPoint to)
{
  MusterFlight self = { .engine = engine, .trajectory = trajectory, .end = to };

  if (trajectory.start != MUSTER_START_SELF)
    from = muster_point_step (to, MUSTER_UP, trajectory.start == MUSTER_START_SKY ? SKY_HEIGHT : 0);
  self.axes = aim (from, to);
  self.start = muster_axes_to_place (&self.axes, trajectory.offset);
  self.frames =
    muster_timing_flight (engine, muster_point_distance (self.start, to), trajectory.speed);
  return self;
}

double
muster_flight_get_progress (const MusterFlight *self, gint64 age)
{
  const double distance = muster_point_distance (self->start, self->end);
  const double flown = (double) age * self->trajectory.speed / MUSTER_FRAMES_PER_SECOND;

  if (self->engine != MUSTER_ENGINE_MEGAGLEST)
    return CLAMP ((double) (age - 1) / (double) self->frames, 0, 1);
  return distance > 0 ? CLAMP (flown / distance, 0, 1) : 1;
}

MusterPoint
muster_flight_get_place (const MusterFlight *self, gint64 age)
{
  const MusterTrajectory *trajectory = &self->trajectory;
  const MusterAxes axes = aim (self->start, self->end);
  const double distance = muster_point_distance (self->start, self->end);
  const double progress = muster_flight_get_progress (self, age);
  const double angle = progress * distance * trajectory->frequency;
  MusterPoint place = { .z = self->engine == MUSTER_ENGINE_MEGAGLEST
                               ? (double) age * trajectory->speed / MUSTER_FRAMES_PER_SECOND
                               : progress * distance };

  if (age <= 0)
    return self->start;
  if (trajectory->curve == MUSTER_CURVE_PARABOLIC) {
    place.y = 4 * trajectory->scale * progress * (1 - progress);
  } else if (trajectory->curve == MUSTER_CURVE_SPIRAL) {
    place.x = trajectory->scale * cos (angle);
    place.y = trajectory->scale * sin (angle);
  }
  return muster_axes_to_place (&axes, place);
}
