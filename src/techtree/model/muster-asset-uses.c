/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-asset-uses.h"

#include "muster-g3d.h"
#include "muster-tree-fields.h"

typedef struct {
  MusterEngineBreadth breadth;
  MusterParticleReadFunc read; /* nullable */
  MusterAssetUseFunc func;
  gpointer data;
  GHashTable *visited; /* a particle file with the folder that its paths start from */
} Walk;

static void walk_document (const Walk *self, MusterAssetUse use, const MusterField *root);

static void
walk_particle_file (const Walk *self, MusterAssetUse use)
{
  g_autofree char *own_folder = g_path_get_dirname (use.path);
  g_autoptr (MusterDocument) document = NULL;

  use.base.is_in_particles = TRUE;
  use.is_in_child_system = muster_reference_names_child_system (use.reference);
  if (use.is_in_child_system)
    use.base.folder = own_folder;
  if (!g_hash_table_add (self->visited, g_strconcat (use.path, "\n", use.base.folder, NULL)))
    return;
  if (self->read != NULL)
    g_set_object (&document, self->read (use.path, self->data));
  else
    document = muster_tree_read_document (muster_tree_of (use.owner), use.path, NULL);
  if (document == NULL)
    return;
  use.document = document;
  use.document_path = use.path;
  walk_document (self, use, &muster_particles_file_fields[use.reference->field->wanted_type]);
}

/* Returns: (transfer full): @path in canonical form. After a symbolic link to a folder, ".." leads
 * to the parent of the link's target. Resolving that is slow and matters only for copying or moving
 * files, so it is done only for MUSTER_FOR_ALL_ENGINES. */
static char *
dup_plain_path (const Walk *self, MusterAssetBase base, const char *path)
{
  g_autofree char *plain = g_canonicalize_filename (path, NULL);
  g_autofree char *seeming = NULL;
  g_autofree char *real = NULL;

  if (self->breadth != MUSTER_FOR_ALL_ENGINES || strstr (path, "/../") == NULL)
    return g_steal_pointer (&plain);
  seeming = muster_file_view_resolve (base.view, plain);
  real = muster_file_view_resolve (base.view, path);
  return g_str_equal (seeming, real) || !muster_file_view_exists (base.view, real)
           ? g_steal_pointer (&plain)
           : g_steal_pointer (&real);
}

static void
walk_document (const Walk *self, MusterAssetUse use, const MusterField *root)
{
  const MusterIndex *index = muster_document_get_index (use.document);
  const MusterSchema schema = { .root = root, .dialect = use.base.engine };
  g_autoptr (GPtrArray) of_all = self->breadth == MUSTER_FOR_ALL_ENGINES
                                   ? muster_references_list_for_all_engines (index, schema)
                                   : NULL;
  const GPtrArray *references =
    of_all != NULL ? of_all : muster_references_list (muster_references_of (index, schema));

  for (guint i = 0; i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);
    g_autofree char *resolved = NULL;
    g_autofree char *path = NULL;

    if (muster_role_traits[reference->role].reach == MUSTER_REACH_DISK &&
        reference->target[0] != '\0')
      resolved = muster_asset_path_resolve (use.base, reference->role, reference->target);
    if (resolved == NULL)
      continue;
    use.reference = reference;
    path = dup_plain_path (self, use.base, resolved);
    use.path = path;
    self->func (&use, self->data);
    if (reference->role == MUSTER_ROLE_PARTICLES)
      walk_particle_file (self, use);
  }
}

static void
walk_owner (Walk walk, MusterTreeFile *owner)
{
  g_autoptr (GHashTable) visited =
    g_hash_table_new_full (muster_filename_hash, g_str_equal, g_free, NULL);

  walk.visited = visited;
  walk_document (&walk,
                 (MusterAssetUse){ .owner = owner,
                                   .document = muster_tree_file_get_document (owner),
                                   .document_path = muster_tree_file_get_path (owner),
                                   .base = muster_tree_file_get_asset_base (owner) },
                 muster_model_get_schema (MUSTER_MODEL (owner)).root);
}

void
muster_tree_file_walk_assets (MusterTreeFile *owner, MusterEngineBreadth breadth,
                              MusterAssetUseFunc func, gpointer data)
{
  walk_owner ((Walk){ .breadth = breadth, .func = func, .data = data }, owner);
}

void
muster_tree_file_walk_assets_reading (MusterTreeFile *owner, MusterParticleReadFunc read,
                                      MusterAssetUseFunc func, gpointer data)
{
  walk_owner ((Walk){ .breadth = MUSTER_FOR_OWN_ENGINE, .read = read, .func = func, .data = data },
              owner);
}

void
muster_tree_walk_assets (MusterTree *tree, MusterEngineBreadth breadth, MusterAssetUseFunc func,
                         gpointer data)
{
  const GPtrArray *files = muster_tree_get_files (tree);

  for (guint i = 0; i < files->len; i++) {
    if (muster_tree_file_has_own_place (g_ptr_array_index (files, i)))
      muster_tree_file_walk_assets (g_ptr_array_index (files, i), breadth, func, data);
  }
}

GStrv
muster_asset_use_list_textures (const MusterAssetUse *self)
{
  const MusterG3dDialect dialect = muster_asset_base_get_g3d_dialect (self->base);
  g_autofree char *on_disk = self->reference->role == MUSTER_ROLE_MODEL
                               ? muster_file_view_locate (self->base.view, self->path)
                               : NULL;
  g_autoptr (MusterG3d) model = on_disk != NULL ? muster_g3d_probe (on_disk, dialect, NULL) : NULL;
  g_autoptr (GStrvBuilder) textures = g_strv_builder_new ();

  for (guint i = 0; model != NULL && i < model->meshes->len; i++) {
    const char *name = g_array_index (model->meshes, MusterMesh, i).texture;
    g_autofree char *place =
      name != NULL ? muster_asset_path_find_texture (self->base, self->path, name) : NULL;

    if (place != NULL) {
      g_autofree char *path = g_canonicalize_filename (place, NULL);

      g_strv_builder_add (textures, path);
    }
  }
  return g_strv_builder_end (textures);
}

gboolean
muster_reference_names_child_system (const MusterReference *reference)
{
  return muster_node_is (muster_node_parent (reference->node), "child-particles");
}
