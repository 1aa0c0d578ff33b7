/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset.h"
#include "muster-emitter.h"

G_BEGIN_DECLS

/* MusterEffects holds all the particle systems that run on a stage, with their textures and
 * models. A "running" is one start of a particle file, such as the splash of one blow. */
typedef struct _MusterEffects MusterEffects;

/* Of the runnings of one file in one place, at most this many are shown: the latest ones. */
#define MUSTER_MAX_RUNNINGS 24
/* A projectile that does not arrive is stopped after this many frames. */
#define MUSTER_MAX_FLIGHT 400

MusterEffects *muster_effects_new (void);
void muster_effects_free (MusterEffects *self);

/* Returns: (transfer none) (nullable): NULL if the file is missing or broken. */
const MusterParticleValues *muster_effects_read (MusterEffects *self,
                                                 const MusterParticleSource *source);
/* Schedules a running of @values, which must come from muster_effects_read(), to start in
 * @frame. */
void muster_effects_schedule (MusterEffects *self, const MusterParticleValues *values,
                              MusterAnchor anchor, gint64 frame);
/* Adds a MusterEmitter for dragging the system's offset, if that offset can be edited. See
 * muster_emitter_init(). */
void muster_effects_add_emitter (MusterEffects *self, const MusterParticleSource *source,
                                 MusterDocument *user, const MusterParticleValues *values,
                                 const MusterAnchor *anchor);

/* The callback must add @shift to every position in @system. */
typedef void (*MusterSystemFunc) (const MusterParticleSystem *system, MusterPoint shift,
                                  gpointer data);
/* Calls @func for each system that shows in @frame, in the order in which the engine draws them. */
void muster_effects_visit (MusterEffects *self, gint64 frame, gboolean is_night,
                           MusterSystemFunc func, gpointer data);

/* These return (transfer none). The first is nullable. */
MusterAsset *muster_effects_get_asset (const MusterEffects *self, const char *path);
const GPtrArray *muster_effects_get_assets (const MusterEffects *self);
const GArray *muster_effects_get_emitters (const MusterEffects *self);

gboolean muster_effects_has_file (const MusterEffects *self, const char *path);
/* Checks whether @file was read, and its text has changed since. */
gboolean muster_effects_predate (const MusterEffects *self, MusterTreeFile *file);
gboolean muster_effects_depend_on_daylight (const MusterEffects *self);
/* Returns: (transfer full) (nullable): why a file, a texture or a model cannot be shown. */
char *muster_effects_dup_problem (const MusterEffects *self);
/* Returns: (transfer full) (nullable): what the engine will do with the file at @path that its
 * author would not expect. */
char *muster_effects_dup_warning (const MusterEffects *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterEffects, muster_effects_free)

G_END_DECLS
