/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-particle-system.h"

G_BEGIN_DECLS

/* A particle system at any age, whatever was asked before. It keeps the state every few frames and
 * runs on from the nearest, so that scrubbing costs the same everywhere.
 *
 * A system that has not ended after MUSTER_REPLAY_HORIZON frames repeats the second half of those.
 * One with very many births does so sooner. */
typedef struct _MusterReplay MusterReplay;

#define MUSTER_REPLAY_HORIZON 4800

/* @values must outlive it. It takes a reference to the anchor's track. */
MusterReplay *muster_replay_new (const MusterParticleValues *values, MusterAnchor anchor);
void muster_replay_free (MusterReplay *self);

/* FALSE if it is known to be over by then. This runs nothing. */
gboolean muster_replay_may_last (const MusterReplay *self, gint64 age);
/* *@shift is how far the unit has walked in the repetitions that were skipped.
 * Returns: (transfer none) (nullable): valid until the next call. NULL if it is over by then. */
const MusterParticleSystem *muster_replay_seek (MusterReplay *self, gint64 age, MusterPoint *shift);

#define MUSTER_MAX_WANTED 5000
/* The most particles that would be alive at once in the first ten seconds, if the engine had room
 * for MUSTER_MAX_WANTED. */
guint muster_particle_values_count_wanted (const MusterParticleValues *values, MusterAnchor anchor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterReplay, muster_replay_free)

G_END_DECLS
