/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sets the starting values of a new particle. Random numbers are drawn in the engine's order. */

#include "muster-particle-system-private.h"

/* Debian's build of MegaGlest draws a vector's random components in the order z, y, x. */
static MusterPoint
draw_point (MusterRandom *random, double least, double most)
{
  MusterPoint point;

  point.z = muster_random_real (random, least, most);
  point.y = muster_random_real (random, least, most);
  point.x = muster_random_real (random, least, most);
  return point;
}

/* Adds the random variance to @life. The sum wraps around on overflow, as the engine's does. */
static int
vary_life (MusterParticleSystem *self, int life)
{
  const int variance = self->values->life_variance;

  return (int) ((guint) life + (guint) muster_random_int (&self->random, -variance, variance));
}

static void
begin_in_trail (MusterParticleSystem *self, MusterParticle *particle, guint number)
{
  particle->energy = vary_life (self, self->values->life);
  particle->position = muster_point_blend (self->place, self->previous_place,
                                           self->rate > 0 ? (float) number / self->rate : 0);
  particle->tail = self->previous_place;
  particle->velocity =
    muster_point_scale (draw_point (&self->random, -0.1, 0.1), self->values->speed);
}

static void
begin_in_splash (MusterParticleSystem *self, MusterParticle *particle)
{
  const MusterParticleValues *values = self->values;
  const MusterPoint drawn = draw_point (&self->random, -1, 1);
  const MusterPoint way = { .x = values->horizontal.width * drawn.x + values->horizontal.bias,
                            .y = values->vertical.width * drawn.y + values->vertical.bias,
                            .z = values->horizontal.width * drawn.z + values->horizontal.bias };

  particle->energy = values->life;
  particle->position = particle->tail = self->place;
  particle->velocity = muster_point_scale (muster_point_normalize (way), values->speed);
}

/* With a radius of 0 the engine divides 0 by 0, and x86 converts that NaN to G_MININT. */
static int
get_life_at (const MusterParticleValues *values, double distance)
{
  const double share = sqrt (distance / fabs (values->radius));

  if (!values->life_grows_outwards)
    return values->life;
  if (values->radius == 0)
    return G_MININT;
  return (int) (values->life * (values->engine == MUSTER_ENGINE_MEGAGLEST ? share : sqrt (share)));
}

static MusterPoint
get_orbit_offset (const MusterParticleSystem *self)
{
  const MusterPoint axis = muster_point_normalize (self->values->orbit_axis);
  const MusterPoint first = muster_point_normalize (
    muster_point_cross (axis, fabs (axis.y) < 0.9 ? MUSTER_UP : (MusterPoint){ .z = 1 }));
  const double angle = (double) self->age * self->values->orbit_speed;

  return muster_point_scale (muster_point_step (muster_point_scale (first, cos (angle)),
                                                muster_point_cross (axis, first), sin (angle)),
                             self->values->orbit_radius);
}

static MusterPoint
find_birthplace (const MusterParticleSystem *self)
{
  const MusterParticleValues *values = self->values;
  const GArray *track = values->mesh != NULL ? self->anchor->mesh_track : NULL;
  MusterPoint offset = values->offset;

  if (track != NULL)
    offset =
      muster_point_add (offset, g_array_index (track, MusterPoint, (self->age - 1) % track->len));
  if (values->offset_turns)
    offset = muster_point_turn (offset, self->heading);
  if (values->orbit_radius != 0)
    offset = muster_point_add (offset, get_orbit_offset (self));
  return muster_point_add (self->place, offset);
}

static MusterPoint
draw_direction (MusterParticleSystem *self)
{
  const MusterParticleValues *values = self->values;
  const MusterPoint factors = draw_point (&self->random, 0.5, 1.5);
  const MusterPoint way = { .x = values->direction.x * factors.x,
                            .y = values->direction.y * factors.y,
                            .z = values->direction.z * factors.z };
  MusterPoint turned = values->direction_turns ? muster_point_turn (way, self->heading) : way;

  /* GAE master computes z from the x that it has already rotated. */
  if (values->direction_turns && values->engine == MUSTER_ENGINE_GAE)
    turned.z = way.z * cos (self->heading) - turned.x * sin (self->heading);
  return turned;
}

static void
begin_at_unit (MusterParticleSystem *self, MusterParticle *particle)
{
  const MusterParticleValues *values = self->values;
  MusterRandom *random = &self->random;
  MusterPoint aside, way;
  double bearing, distance;

  muster_random_next (random);
  bearing = muster_random_real (random, -2 * G_PI, 2 * G_PI);
  distance = fabs (muster_random_real (random, -values->radius, values->radius));
  particle->energy = vary_life (self, get_life_at (values, distance));
  if (values->shape == MUSTER_EMITTER_LINEAR) {
    aside =
      (MusterPoint){ .x = distance * sin (bearing),
                     .y = muster_random_real (random, -values->radius / 2, values->radius / 2),
                     .z = distance * cos (bearing) };
    way = draw_direction (self);
  } else {
    const double degrees =
      values->shape == MUSTER_EMITTER_CONICAL ? values->angle : muster_random_int (random, 0, 360);
    const double angle = degrees * G_PI / 180;

    way = muster_point_normalize (
      (MusterPoint){ .x = cos (bearing) * sin (angle), .y = cos (angle), .z = sin (bearing) });
    aside =
      muster_point_scale (way, muster_random_real (random, values->inner_radius, values->radius));
  }
  particle->position = muster_point_add (find_birthplace (self), aside);
  particle->tail = self->place;
  particle->velocity = muster_point_scale (way, values->speed);
}

/* GAE master seeds from the clock, so the order of these draws does not matter. */
static void
vary_as_gae_master (MusterParticleSystem *self, MusterParticle *particle)
{
  const MusterParticleValues *values = self->values;
  MusterRandom *random = &self->random;
  const int span =
    values->kind == MUSTER_PARTICLES_UNIT ? vary_life (self, values->life) : particle->energy;

  particle->ageing = 1.0F / (float) MAX (span, 1);
  particle->first_size +=
    (float) (values->first.size_variance * muster_random_real (random, -1, 1));
  particle->last_size += (float) (values->last.size_variance * muster_random_real (random, -1, 1));
  if (values->n_textures > 1)
    particle->texture = (guint) muster_random_int (random, 0, (int) values->n_textures - 1);
  if (values->kind != MUSTER_PARTICLES_SPLASH &&
      (values->spin != 0 || values->spin_variance != 0)) {
    particle->angle = (float) muster_random_real (random, 0, 2 * G_PI);
    particle->spin =
      (float) (values->spin + values->spin_variance * muster_random_real (random, -1, 1));
    if (muster_random_int (random, 0, 1) == 0)
      particle->spin = -particle->spin;
  }
}

MusterParticle
muster_particle_system_make_particle (MusterParticleSystem *self, guint number)
{
  MusterParticle particle = { .youth = 1,
                              .first_size = (float) self->values->first.size,
                              .last_size = (float) self->values->last.size };

  if (self->values->kind == MUSTER_PARTICLES_PROJECTILE)
    begin_in_trail (self, &particle, number);
  else if (self->values->kind == MUSTER_PARTICLES_SPLASH)
    begin_in_splash (self, &particle);
  else
    begin_at_unit (self, &particle);
  particle.first_velocity = particle.velocity;
  if (self->values->engine == MUSTER_ENGINE_GAE)
    vary_as_gae_master (self, &particle);
  return particle;
}
