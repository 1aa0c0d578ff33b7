/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-particle-system.h"

G_BEGIN_DECLS

/* A MusterReplay gives the state of a particle system at any age, in any order. It keeps the
 * state every few frames and runs on from the nearest, so that scrubbing costs the same
 * everywhere.
 *
 * A system that has not ended after MUSTER_REPLAY_HORIZON frames loops over the second half of
 * those frames. A system with very many births starts to loop sooner. */
typedef struct _MusterReplay MusterReplay;

#define MUSTER_REPLAY_HORIZON 4800

/* @values must outlive the replay, and so must the anchor's two tracks. */
MusterReplay *muster_replay_new (const MusterParticleValues *values, MusterAnchor anchor);
void muster_replay_free (MusterReplay *self);

/* Returns FALSE if the system is already known to be over at @age. Simulates nothing. */
gboolean muster_replay_may_last (const MusterReplay *self, gint64 age);
/* *@shift receives how far the unit has walked in the loops that were skipped.
 * Returns: (transfer none) (nullable): the system at @age, valid until the next call, or NULL if
 * it is over by then. */
const MusterParticleSystem *muster_replay_seek (MusterReplay *self, gint64 age, MusterPoint *shift);

#define MUSTER_MAX_WANTED 5000
/* Returns the most particles that would be alive at once in the first ten seconds, if the engine
 * had room for MUSTER_MAX_WANTED. */
guint muster_particle_values_count_wanted (const MusterParticleValues *values, MusterAnchor anchor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterReplay, muster_replay_free)

G_END_DECLS
