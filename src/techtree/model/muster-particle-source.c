/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-particle-source.h"

#include "muster-tree-fields.h"
#include "muster-value.h"

/* Numbers are clamped to this magnitude, so that whole numbers fit an int. */
#define MAX_MAGNITUDE 1e9

static MusterParticleSource
open_named (MusterTree *tree, MusterAssetBase base, const MusterNode *naming,
            MusterParticleKind kind)
{
  g_autofree char *value = muster_node_dup (naming, "path");
  g_autofree char *resolved = value != NULL && value[0] != '\0'
                                ? muster_asset_path_resolve (base, MUSTER_ROLE_PARTICLES, value)
                                : NULL;
  MusterParticleSource self = { .tree = tree,
                                .kind = kind,
                                .base = base,
                                .overrides =
                                  base.engine == MUSTER_ENGINE_MEGAGLEST ? naming : NULL };

  if (resolved != NULL && tree != NULL) {
    self.path = g_canonicalize_filename (resolved, NULL);
    self.document = muster_tree_read_document (tree, self.path, NULL);
  }
  return self;
}

/* Returns: (transfer none) (nullable): the root or the overrides, whichever has the element that
 * @key starts with. */
static const MusterNode *
find_holder (const MusterParticleSource *self, const char *key)
{
  g_autofree char *name = g_strndup (key, strcspn (key, "/"));

  return muster_node_child (self->overrides, name) != NULL ? self->overrides
                                                           : muster_particle_source_get_root (self);
}

MusterParticleSource
muster_particle_source_open (MusterTreeFile *user, const MusterNode *naming,
                             MusterParticleKind kind)
{
  return open_named (muster_tree_of (user), muster_tree_file_get_asset_base (user), naming, kind);
}

MusterParticleSource
muster_particle_source_open_child (const MusterParticleSource *parent, const MusterNode *naming)
{
  MusterParticleSource self = open_named (
    parent->tree, muster_particle_source_get_base (parent, naming), naming, MUSTER_PARTICLES_UNIT);

  if (self.path != NULL)
    self.base.folder = self.folder = g_path_get_dirname (self.path);
  return self;
}

MusterParticleSource
muster_particle_source_of (MusterTreeFile *file)
{
  return (MusterParticleSource){ .tree = muster_tree_of (file),
                                 .kind = muster_tree_file_get_place (file).particle_kind,
                                 .base = muster_tree_file_get_asset_base (file),
                                 .path = g_strdup (muster_tree_file_get_path (file)),
                                 .document = g_object_ref (muster_tree_file_get_document (file)) };
}

void
muster_particle_source_clear (MusterParticleSource *self)
{
  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->path, g_free);
  g_clear_object (&self->document);
}

MusterAssetBase
muster_particle_source_get_base (const MusterParticleSource *self, const MusterNode *node)
{
  MusterAssetBase base = self->base;

  base.is_in_particles |= self->overrides == NULL || node->index != self->overrides->index;
  return base;
}

MusterScope
muster_particle_source_get_scope (const MusterParticleSource *self)
{
  return muster_scope_enter ((MusterScope){ .dialect = self->base.engine },
                             &muster_particles_file_fields[self->kind], NULL);
}

const MusterNode *
muster_particle_source_get_root (const MusterParticleSource *self)
{
  return self->document != NULL ? muster_document_get_root (self->document) : NULL;
}

const MusterNode *
muster_particle_source_find (const MusterParticleSource *self, const char *name)
{
  return muster_scope_find (muster_particle_source_get_scope (self), name) != NULL
           ? muster_node_child (find_holder (self, name), name)
           : NULL;
}

/* The overrides are in a file with another schema, so @key is looked up in the particle file's
 * field table, step by step from its root. */
char *
muster_particle_source_read (const MusterParticleSource *self, const char *key)
{
  g_auto (GStrv) steps = g_strsplit (key, "/", -1);
  const MusterNode *node = find_holder (self, key);
  MusterScope scope = muster_particle_source_get_scope (self);
  char *value;

  for (char **step = steps; *step != NULL; step++) {
    const MusterField *field = muster_scope_find (scope, *step);

    if (field == NULL)
      return NULL;
    if (!muster_field_is_attribute (field))
      node = muster_node_child (node, *step);
    scope = muster_scope_enter (scope, field, NULL);
  }
  value = muster_node_dup (node, muster_field_get_attribute (scope.field));
  return value != NULL ? value : g_strdup (scope.field->default_value);
}

double
muster_particle_source_read_number (const MusterParticleSource *self, const char *key)
{
  g_autofree char *text = muster_particle_source_read (self, key);
  double number;

  return muster_parse_float (text, &number) && isfinite (number)
           ? CLAMP (number, -MAX_MAGNITUDE, MAX_MAGNITUDE)
           : 0;
}

gboolean
muster_particle_source_has (const MusterParticleSource *self, const char *key, const char *value)
{
  g_autofree char *text = muster_particle_source_read (self, key);

  return g_strcmp0 (text, value) == 0;
}

MusterPoint
muster_particle_source_read_point (const MusterParticleSource *self, const char *key)
{
  double parts[3];

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autofree char *attribute = g_strdup_printf ("%s/@%c", key, "xyz"[i]);

    parts[i] = muster_particle_source_read_number (self, attribute);
  }
  return (MusterPoint){ parts[0], parts[1], parts[2] };
}
