/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-particle-system-private.h"

/* The first particle with the least energy. In a full system, a new particle overwrites it. */
typedef struct {
  gboolean is_known;
  guint slot;
  int energy;
} Weakest;

static MusterParticle *
particle_at (const MusterParticleSystem *self, guint slot)
{
  return &g_array_index (self->particles, MusterParticle, slot);
}

static float
get_youth (const MusterParticleValues *values, const MusterParticle *particle)
{
  const int swing = values->alternations > 0 ? values->life / values->alternations : 0;

  if (values->engine == MUSTER_ENGINE_GAE)
    return MAX (particle->youth - particle->ageing, 0);
  if (swing > 0 && particle->energy >= 0)
    return (float) MAX (particle->energy % swing, swing - particle->energy % swing) / (float) swing;
  if (values->life == 0)
    return particle->energy > 0 ? 1 : 0;
  return CLAMP ((float) particle->energy / (float) values->life, 0, 1);
}

/* Steps the energy of a lasting particle, which swings between 1 and the full life. */
static void
swing_lasting (MusterParticleSystem *self, MusterParticle *particle)
{
  if (self->values->life <= 2) {
    particle->energy = MAX (particle->energy, 1);
    return;
  }
  if (particle->energy <= 1)
    self->is_swelling = TRUE;
  else if (particle->energy >= self->values->life)
    self->is_swelling = FALSE;
  particle->energy = MAX (particle->energy + (self->is_swelling ? 1 : -1), 1);
}

static void
move_particle (MusterParticleSystem *self, MusterParticle *particle)
{
  const MusterParticleValues *values = self->values;
  const MusterPoint fall = { .y = -values->gravity };
  const MusterPoint push =
    muster_point_step (particle->velocity, particle->first_velocity, values->constant_gain);
  MusterPoint step = particle->velocity;

  if (values->follows_unit)
    step = muster_point_add (step, muster_point_subtract (self->place, self->previous_place));
  particle->youth = get_youth (values, particle);
  particle->angle += particle->spin;
  particle->tail = values->kind == MUSTER_PARTICLES_SPLASH
                     ? particle->position
                     : muster_point_add (particle->tail, step);
  particle->position = muster_point_add (particle->position, step);
  if (values->kind == MUSTER_PARTICLES_PROJECTILE)
    particle->velocity = muster_point_add (particle->velocity, fall);
  else if (values->kind == MUSTER_PARTICLES_SPLASH)
    particle->velocity = muster_point_step (fall, push, 1 + values->relative_gain);
  else
    particle->velocity =
      muster_point_scale (muster_point_add (push, fall), 1 + values->relative_gain);

  if (values->is_lasting && !self->is_stopped && particle->energy != G_MININT)
    swing_lasting (self, particle);
  else
    particle->energy = (int) ((guint) particle->energy - 1);
}

/* The last particle takes a dead one's slot, and so is not moved in this frame. */
static void
move_particles (MusterParticleSystem *self)
{
  for (guint slot = 0; slot < self->particles->len; slot++) {
    move_particle (self, particle_at (self, slot));
    if (particle_at (self, slot)->energy <= 0)
      g_array_remove_index_fast (self->particles, slot);
  }
}

/* Resumes the search at the slot that was overwritten last, so that the births of one frame need
 * few passes over the particles. */
static void
find_weakest (const MusterParticleSystem *self, Weakest *weakest)
{
  for (guint slot = weakest->slot; weakest->is_known && slot < self->particles->len; slot++) {
    if (particle_at (self, slot)->energy <= weakest->energy) {
      weakest->slot = slot;
      weakest->energy = particle_at (self, slot)->energy;
      return;
    }
  }
  *weakest = (Weakest){ .is_known = TRUE, .energy = particle_at (self, 0)->energy };
  for (guint slot = 1; slot < self->particles->len; slot++) {
    if (particle_at (self, slot)->energy < weakest->energy) {
      weakest->slot = slot;
      weakest->energy = particle_at (self, slot)->energy;
    }
  }
}

static void
give_birth (MusterParticleSystem *self)
{
  Weakest weakest = { .is_known = FALSE };
  float count;

  self->due += self->rate;
  count = truncf (self->due);
  self->due -= count;
  if (self->values->engine == MUSTER_ENGINE_MEGAGLEST)
    self->due = muster_cut_to_six_decimals (self->due);
  for (guint number = 0; (float) number < MIN (count, MUSTER_MAX_BIRTHS); number++) {
    MusterParticle particle = muster_particle_system_make_particle (self, number);

    if (self->values->kind == MUSTER_PARTICLES_PROJECTILE)
      move_particle (self, &particle);
    if (self->particles->len < self->values->capacity) {
      g_array_append_val (self->particles, particle);
    } else if (self->values->overwrites) {
      find_weakest (self, &weakest);
      *particle_at (self, weakest.slot) = particle;
    }
  }
}

static void
fly (MusterParticleSystem *self)
{
  const MusterFlight *flight = &self->anchor->flight;
  MusterPoint way;

  self->place = muster_flight_get_place (flight, self->age);
  if (flight->trajectory.curve == MUSTER_CURVE_RANDOM) {
    const double bend = G_PI * flight->trajectory.scale;
    const double pitch = muster_random_real (&self->random, -bend, bend);

    way = muster_point_normalize (muster_point_subtract (flight->end, self->place));
    way = muster_point_step (muster_point_scale (way, cos (pitch)), MUSTER_UP, sin (pitch));
    way = muster_point_turn (way, muster_random_real (&self->random, -bend, bend));
    self->place =
      muster_point_step (self->place, way, flight->trajectory.speed / MUSTER_FRAMES_PER_SECOND);
  }
  way = muster_point_subtract (self->place, self->previous_place);
  if (way.x != 0 || way.z != 0)
    self->heading = atan2 (way.x, way.z);
  if (self->age == flight->frames + 1)
    self->is_stopped = TRUE;
}

static void
follow_parent (MusterParticleSystem *self, const MusterParticleSystem *parent)
{
  const gboolean has_own_end = self->values->duration >= 0 || self->values->rate_fade > 0;

  if (!self->is_stopped) {
    self->place = muster_point_subtract (parent->place, parent->values->offset);
    self->heading = parent->heading;
  }
  if (self->age == 1)
    self->previous_place = self->place;
  if ((self->values->duration >= 0 && self->age >= self->values->duration) ||
      (parent->is_stopped && (!has_own_end || parent->particles->len == 0)))
    self->is_stopped = TRUE;
}

static void
follow_anchor (MusterParticleSystem *self)
{
  if (self->anchor->stop_age > 0 && self->age >= self->anchor->stop_age)
    self->is_stopped = TRUE;
  if (self->is_stopped)
    return;
  if (self->values->kind == MUSTER_PARTICLES_PROJECTILE) {
    fly (self);
  } else if (self->anchor->track != NULL) {
    const MusterBearing bearing = muster_anchor_locate (self->anchor, self->age);

    self->place = bearing.place;
    self->heading = bearing.heading;
  }
}

static void
fade (MusterParticleSystem *self)
{
  self->rate -= self->values->rate_fade;
  if (self->values->engine == MUSTER_ENGINE_MEGAGLEST)
    self->rate = muster_cut_to_six_decimals (self->rate);
  if (self->values->rate_fade > 0 &&
      (self->values->engine == MUSTER_ENGINE_MEGAGLEST ? self->rate < 0 : self->rate <= 0))
    self->is_stopped = TRUE;
}

/* @parent is nullable. */
static void
update (MusterParticleSystem *self, const MusterParticleSystem *parent)
{
  if (parent != NULL && self->wait > 0) {
    self->wait--;
    self->is_stopped = parent->is_stopped && parent->particles->len == 0;
    return;
  }
  self->age++;
  self->previous_place = self->place;
  if (parent != NULL)
    follow_parent (self, parent);
  else
    follow_anchor (self);
  if (self->values->kind == MUSTER_PARTICLES_UNIT && !self->is_stopped)
    fade (self);
  if (self->age > self->values->start_delay) {
    move_particles (self);
    if (!self->is_stopped)
      give_birth (self);
  }
  if (self->values->kind == MUSTER_PARTICLES_SPLASH && !self->is_stopped)
    fade (self);
  for (guint i = 0; i < self->children->len; i++)
    update (g_ptr_array_index (self->children, i), self);
}

MusterBearing
muster_anchor_locate (const MusterAnchor *self, gint64 age)
{
  MusterBearing bearing = { .place = self->place, .heading = self->heading };

  if (self->track != NULL) {
    bearing = muster_track_locate (self->track, (double) (self->first_frame + age - 1));
    bearing.place.y = self->place.y;
  }
  return bearing;
}

MusterParticleSystem *
muster_particle_system_new (const MusterParticleValues *values, const MusterAnchor *anchor)
{
  MusterParticleSystem *self = g_new (MusterParticleSystem, 1);

  *self = (MusterParticleSystem){
    .values = values,
    .anchor = anchor,
    .children = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_particle_system_free),
    .particles = g_array_new (FALSE, FALSE, sizeof (MusterParticle)),
    .place = values->kind == MUSTER_PARTICLES_PROJECTILE ? anchor->flight.start : anchor->place,
    .heading = anchor->heading,
    .rate = values->rate,
    .due = values->engine == MUSTER_ENGINE_MEGAGLEST ? 1 : 0,
    .wait = values->delay,
  };
  for (guint i = 0; i < values->children->len; i++)
    g_ptr_array_add (self->children,
                     muster_particle_system_new (g_ptr_array_index (values->children, i), anchor));
  return self;
}

MusterParticleSystem *
muster_particle_system_copy (const MusterParticleSystem *self)
{
  MusterParticleSystem *copy = g_memdup2 (self, sizeof *self);

  copy->particles = g_array_copy (self->particles);
  copy->children =
    g_ptr_array_copy (self->children, (GCopyFunc) (GCallback) muster_particle_system_copy, NULL);
  return copy;
}

void
muster_particle_system_free (MusterParticleSystem *self)
{
  g_ptr_array_unref (self->children);
  g_array_unref (self->particles);
  g_free (self);
}

void
muster_particle_system_update (MusterParticleSystem *self)
{
  update (self, NULL);
}

gboolean
muster_particle_system_is_over (const MusterParticleSystem *self)
{
  for (guint i = 0; i < self->children->len; i++) {
    if (!muster_particle_system_is_over (g_ptr_array_index (self->children, i)))
      return FALSE;
  }
  return self->is_stopped && self->particles->len == 0;
}
