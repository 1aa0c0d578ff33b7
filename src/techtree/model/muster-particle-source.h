/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-point.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* A particle file as one of its users has the engine read it. That place decides its kind and what
 * its paths mean, and in MegaGlest may replace some of its elements. */
typedef struct {
  MusterTree *tree;
  MusterParticleKind kind;
  MusterAssetBase base;
  char *folder;                /* the base's, in a child system; else NULL */
  char *path;                  /* nullable; canonical */
  MusterDocument *document;    /* NULL if it cannot be read */
  const MusterNode *overrides; /* nullable */
} MusterParticleSource;

/* The file that @naming, an element of @user, names. */
MusterParticleSource muster_particle_source_open (MusterTreeFile *user, const MusterNode *naming,
                                                  MusterParticleKind kind);
/* The same for an element of @parent's <child-particles>. */
MusterParticleSource muster_particle_source_open_child (const MusterParticleSource *parent,
                                                        const MusterNode *naming);
/* @file by itself. */
MusterParticleSource muster_particle_source_of (MusterTreeFile *file);
void muster_particle_source_clear (MusterParticleSource *self);

/* What the paths in @node mean. It is an element of the file itself, or one of the overrides. */
MusterAssetBase muster_particle_source_get_base (const MusterParticleSource *self, const MusterNode *node);
MusterScope muster_particle_source_get_scope (const MusterParticleSource *self);
/* Returns: (transfer none) (nullable): NULL if the file is missing or broken. */
const MusterNode *muster_particle_source_get_root (const MusterParticleSource *self);
/* Returns: (transfer none) (nullable): the top element @name, if the engine reads such a one. */
const MusterNode *muster_particle_source_find (const MusterParticleSource *self, const char *name);
/* Returns: (transfer full) (nullable): the value at @key, or its default. */
char *muster_particle_source_read (const MusterParticleSource *self, const char *key);
/* What is absent or no finite number gives 0. */
double muster_particle_source_read_number (const MusterParticleSource *self, const char *key);
gboolean muster_particle_source_has (const MusterParticleSource *self, const char *key,
                                     const char *value);
/* The attributes x, y and z of the element at @key. */
MusterPoint muster_particle_source_read_point (const MusterParticleSource *self, const char *key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterParticleSource, muster_particle_source_clear)

G_END_DECLS
