/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-particle-values.h"
#include "muster-random.h"
#include "muster-track.h"

G_BEGIN_DECLS

/* A MusterParticleSystem simulates one run of a particle file, a frame at a time, with the
 * engine's arithmetic. */

/* The limit on new particles in one frame. Any more would only overwrite each other. */
#define MUSTER_MAX_BIRTHS 2000

/* Where and for how long a system runs. */
typedef struct {
  MusterPoint place; /* the unit's anchor, or the point of impact */
  double heading;
  /* Nullable: the way of a unit that walks or turns, which the system follows from @first_frame on.
   */
  GArray *track;
  gint64 first_frame;
  MusterFlight flight; /* of a projectile */
  gint64 stop_age;     /* the system is stopped from this age on; 0 for never */
  /* Nullable, of MusterPoint: the position of the emitting mesh in each frame of an animation. */
  GArray *mesh_track;
} MusterAnchor;

typedef struct {
  MusterPoint position, tail;
  MusterPoint velocity, first_velocity;
  int energy;  /* the frames that it has left */
  float youth; /* falls from 1, for the values' first look, to 0, for their last */

  /* The members below vary only in GAE master. */
  float ageing; /* what the youth loses in a frame */
  float first_size, last_size;
  float angle, spin;
  guint texture;
} MusterParticle;

typedef struct {
  const MusterParticleValues *values;
  const MusterAnchor *anchor;
  GPtrArray *children; /* of MusterParticleSystem */
  GArray *particles;   /* of MusterParticle, in the order in which they are drawn */

  gint64 age; /* the updates so far */
  MusterPoint place, previous_place;
  double heading;
  gboolean is_stopped;

  /*< private >*/
  MusterRandom random;
  float rate, due; /* @due is the fraction of a birth that is left over */
  gint64 wait;     /* of a child, before its first update */
  gboolean is_swelling;
} MusterParticleSystem;

/* Returns the place and the heading of the anchor for a system of @age. */
MusterBearing muster_anchor_locate (const MusterAnchor *self, gint64 age);

/* Creates a system of age 0. @values and @anchor must outlive it. */
MusterParticleSystem *muster_particle_system_new (const MusterParticleValues *values,
                                                  const MusterAnchor *anchor);
MusterParticleSystem *muster_particle_system_copy (const MusterParticleSystem *self);
void muster_particle_system_free (MusterParticleSystem *self);
void muster_particle_system_update (MusterParticleSystem *self);
/* Checks whether the system and its children have all stopped, and have no particles left. */
gboolean muster_particle_system_is_over (const MusterParticleSystem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterParticleSystem, muster_particle_system_free)

G_END_DECLS
