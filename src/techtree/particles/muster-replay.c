/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-replay.h"

/* A state is kept every USUAL_INTERVAL frames, or less often if the capacity is above this. */
#define USUAL_CAPACITY 1000
#define USUAL_INTERVAL 16
/* The horizon, where looping starts, comes sooner if reaching it would take more births than
 * this. */
#define BIRTH_BUDGET 500000
#define NEAREST_HORIZON 400

struct _MusterReplay {
  MusterAnchor anchor;
  GPtrArray *kept; /* of MusterParticleSystem: at age 0, and after each interval */
  gint64 interval, horizon;
  gint64 end; /* the age at which it is over; G_MAXINT64 until that is known */
  gboolean has_seen_horizon;
  MusterParticleSystem *current;
};

typedef struct {
  double capacity, rate;
} Load;

static void
add_load (Load *load, const MusterParticleValues *values)
{
  load->capacity += values->capacity;
  load->rate +=
    values->rate_fade < 0 ? MUSTER_MAX_BIRTHS : CLAMP (values->rate, 0, MUSTER_MAX_BIRTHS);
  for (guint i = 0; i < values->children->len; i++)
    add_load (load, g_ptr_array_index (values->children, i));
}

MusterReplay *
muster_replay_new (const MusterParticleValues *values, MusterAnchor anchor)
{
  MusterReplay *self = g_new (MusterReplay, 1);
  Load load = { 0 };

  add_load (&load, values);
  *self = (MusterReplay){
    .anchor = anchor,
    .kept = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_particle_system_free),
    .interval = USUAL_INTERVAL * (gint64) ceil (load.capacity / USUAL_CAPACITY),
    .horizon =
      (gint64) CLAMP (BIRTH_BUDGET / MAX (load.rate, 1), NEAREST_HORIZON, MUSTER_REPLAY_HORIZON),
    .end = G_MAXINT64,
  };
  self->current = muster_particle_system_new (values, &self->anchor);
  g_ptr_array_add (self->kept, muster_particle_system_copy (self->current));
  return self;
}

void
muster_replay_free (MusterReplay *self)
{
  muster_particle_system_free (self->current);
  g_ptr_array_unref (self->kept);
  g_free (self);
}

static void
run_to (MusterReplay *self, gint64 age)
{
  const MusterParticleSystem *nearest =
    g_ptr_array_index (self->kept, MIN (age / self->interval, self->kept->len - 1));

  if (self->current->age > age || self->current->age < nearest->age) {
    muster_particle_system_free (self->current);
    self->current = muster_particle_system_copy (nearest);
  }
  while (self->current->age < MIN (age, self->end)) {
    muster_particle_system_update (self->current);
    if (self->current->age == self->kept->len * self->interval)
      g_ptr_array_add (self->kept, muster_particle_system_copy (self->current));
    if (muster_particle_system_is_over (self->current))
      self->end = self->current->age;
  }
}

gboolean
muster_replay_may_last (const MusterReplay *self, gint64 age)
{
  const gboolean is_stopped = self->anchor.stop_age > 0 && age >= self->anchor.stop_age;

  /* Beyond the horizon, a stopped system ends at once, as its fading out is not simulated. */
  return age < self->end && !(is_stopped && age > self->horizon);
}

const MusterParticleSystem *
muster_replay_seek (MusterReplay *self, gint64 age, MusterPoint *shift)
{
  const gint64 half = self->horizon / 2;
  const gint64 skipped = age > self->horizon ? (age - half - 1) / half * half : 0;

  if (skipped > 0 && !self->has_seen_horizon) {
    run_to (self, self->horizon);
    self->has_seen_horizon = TRUE;
  }
  if (age < 1 || !muster_replay_may_last (self, age))
    return NULL;
  run_to (self, age - skipped);
  *shift = muster_point_subtract (
    muster_anchor_locate (&self->anchor, age).place,
    muster_anchor_locate (&self->anchor, self->current->is_stopped ? age : age - skipped).place);
  return muster_replay_may_last (self, age) ? self->current : NULL;
}

guint
muster_particle_values_count_wanted (const MusterParticleValues *values, MusterAnchor anchor)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  MusterParticleValues roomy = *values;
  g_autoptr (MusterParticleSystem) system = NULL;
  guint most = 0;

  roomy.children = none;
  roomy.capacity = MUSTER_MAX_WANTED;
  roomy.overwrites = FALSE;
  system = muster_particle_system_new (&roomy, &anchor);
  while (system->age < NEAREST_HORIZON && most < roomy.capacity &&
         !muster_particle_system_is_over (system)) {
    muster_particle_system_update (system);
    most = MAX (most, system->particles->len);
  }
  return most;
}
