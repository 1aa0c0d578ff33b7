/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-point.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterParticleSource is a particle file as the engine reads it for one element that names it.
 * That element decides the file's kind and what its paths mean. In MegaGlest, the element's
 * children (the overrides) replace the file's elements of the same name. */
typedef struct {
  MusterTree *tree;
  MusterParticleKind kind;
  MusterAssetBase base;
  char *folder;                /* the base's, in a child system; else NULL */
  char *path;                  /* nullable; canonical */
  MusterDocument *document;    /* NULL if it cannot be read */
  const MusterNode *overrides; /* nullable */
} MusterParticleSource;

/* Opens the particle file that @naming, an element of @user, names. */
MusterParticleSource muster_particle_source_open (MusterTreeFile *user, const MusterNode *naming,
                                                  MusterParticleKind kind);
/* Opens the child system that @naming, an element of @parent's <child-particles>, names. */
MusterParticleSource muster_particle_source_open_child (const MusterParticleSource *parent,
                                                        const MusterNode *naming);
/* Returns a source for @file by itself, without overrides. */
MusterParticleSource muster_particle_source_of (MusterTreeFile *file);
void muster_particle_source_clear (MusterParticleSource *self);

/* Returns the base that resolves the paths in @node, which is an element of the particle file or
 * one of the overrides. */
MusterAssetBase muster_particle_source_get_base (const MusterParticleSource *self,
                                                 const MusterNode *node);
MusterScope muster_particle_source_get_scope (const MusterParticleSource *self);
/* Returns: (transfer none) (nullable): NULL if the file is missing or broken. */
const MusterNode *muster_particle_source_get_root (const MusterParticleSource *self);
/* Returns: (transfer none) (nullable): the top-level element @name, from the overrides or else from
 * the file; NULL if it is absent or the engine does not read it. */
const MusterNode *muster_particle_source_find (const MusterParticleSource *self, const char *name);
/* Returns: (transfer full) (nullable): the value at @key, or its default. */
char *muster_particle_source_read (const MusterParticleSource *self, const char *key);
/* Returns the number at @key, or its default. Returns 0 if that is not a finite number. */
double muster_particle_source_read_number (const MusterParticleSource *self, const char *key);
gboolean muster_particle_source_has (const MusterParticleSource *self, const char *key,
                                     const char *value);
/* Reads the attributes x, y and z of the element at @key. */
MusterPoint muster_particle_source_read_point (const MusterParticleSource *self, const char *key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterParticleSource, muster_particle_source_clear)

G_END_DECLS
