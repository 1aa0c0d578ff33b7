/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-art-folder.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-g3d-writer.h"
#include "muster-portal.h"
#include "muster-tree.h"

#define MODELS "models"

struct _MusterArtFolder {
  MusterWorkspace *workspace;
  char *folder;
  GPtrArray *origins;
  GHashTable *released; /* the checksums of the files that may be replaced */
  GHashTable *needed;   /* the checksums of those that must stay all the same */
  GHashTable *renamed;  /* a texture's old name → its new one */
  GPtrArray *texture_checksums;
};

static char *
dup_path (const MusterArtFolder *self, const char *name)
{
  return g_build_filename (self->folder, MODELS, name, NULL);
}

/* Returns: (transfer full) (nullable): the checksum that the file at @path will have. */
static char *
dup_checksum (const MusterArtFolder *self, const char *path)
{
  g_autofree char *on_disk =
    muster_file_view_locate (muster_workspace_get_view (self->workspace), path);

  return on_disk != NULL ? muster_compute_files_checksum ((const char *[]){ on_disk, NULL }) : NULL;
}

static gboolean
holds (const MusterArtFolder *self, const char *path, GBytes *contents)
{
  g_autofree char *on_disk =
    muster_file_view_locate (muster_workspace_get_view (self->workspace), path);

  return on_disk != NULL && muster_file_has_contents (on_disk, contents);
}

static gboolean
can_hold (const char *name, GBytes *contents, gpointer data)
{
  const MusterArtFolder *self = data;
  g_autofree char *path = dup_path (self, name);
  g_autofree char *checksum = NULL;

  if (!muster_file_view_exists (muster_workspace_get_view (self->workspace), path) ||
      holds (self, path, contents))
    return TRUE;
  checksum = g_hash_table_size (self->released) > 0 ? dup_checksum (self, path) : NULL;
  return checksum != NULL && g_hash_table_contains (self->released, checksum) &&
         !g_hash_table_contains (self->needed, checksum);
}

static gboolean
put (const MusterArtFolder *self, const char *path, GBytes *contents, GError **error)
{
  return holds (self, path, contents) ||
         muster_workspace_write (self->workspace, path, contents, error);
}

static gboolean
is_of_model (gconstpointer origin, gconstpointer model)
{
  return g_str_equal (((const MusterModelOrigin *) origin)->model, model);
}

/* Returns: (transfer full): @baked with the names that its textures have got. */
static GBytes *
rename_textures (const MusterArtFolder *self, GBytes *baked, GError **error)
{
  g_autoptr (MusterG3d) model = NULL;

  if (g_hash_table_size (self->renamed) == 0)
    return g_bytes_ref (baked);
  model = muster_g3d_parse (g_bytes_get_data (baked, NULL), g_bytes_get_size (baked),
                            MUSTER_G3D_GAE, error);
  for (guint i = 0; model != NULL && i < model->meshes->len; i++) {
    MusterMesh *mesh = &g_array_index (model->meshes, MusterMesh, i);
    const char *name =
      mesh->texture != NULL ? g_hash_table_lookup (self->renamed, mesh->texture) : NULL;

    if (name != NULL) {
      g_free (mesh->texture);
      mesh->texture = g_strdup (name);
    }
  }
  return model != NULL ? muster_g3d_write (model) : NULL;
}

static char *
choose_model (MusterArtFolder *self, const char *stem, GBytes *contents)
{
  for (guint number = 1;; number++) {
    g_autofree char *name =
      number > 1 ? g_strdup_printf ("%s_%u.g3d", stem, number) : g_strconcat (stem, ".g3d", NULL);

    if (can_hold (name, contents, self))
      return g_build_filename (MODELS, name, NULL);
  }
}

/* Returns: (transfer full) (nullable): the name of the model at @path or of one of its textures, if
 * that is there and has none of the checksums in @made. */
static char *
find_changed (const MusterArtFolder *self, const char *path, const char *const *made)
{
  g_autofree char *on_disk =
    muster_file_view_locate (muster_workspace_get_view (self->workspace), path);
  g_autofree char *checksum = dup_checksum (self, path);
  g_autofree char *contents = NULL;
  g_autoptr (MusterG3d) model = NULL;
  gsize size;

  if (checksum == NULL)
    return NULL;
  if (g_strcmp0 (checksum, made[0]) != 0)
    return g_filename_display_basename (path);
  contents = muster_file_read (on_disk, &size, NULL, NULL);
  model = contents != NULL
            ? muster_g3d_parse ((const guint8 *) contents, size, MUSTER_G3D_GAE, NULL)
            : NULL;
  for (guint i = 0; model != NULL && i < model->meshes->len; i++) {
    const char *name = g_array_index (model->meshes, MusterMesh, i).texture;
    g_autofree char *texture = name != NULL ? dup_path (self, name) : NULL;
    g_autofree char *found = texture != NULL ? dup_checksum (self, texture) : NULL;

    if (found != NULL && !g_strv_contains (made, found))
      return g_filename_display_name (name);
  }
  return NULL;
}

/* The record names each source where it will be once the tree is saved. */
static void
follow_sources (const MusterArtFolder *self, MusterModelOrigin *origin)
{
  for (char **source = origin->sources; *source != NULL; source++) {
    char *planned = muster_file_view_follow (muster_workspace_get_view (self->workspace), *source);

    if (planned != NULL) {
      g_free (*source);
      *source = planned;
    }
  }
}

MusterArtFolder *
muster_art_folder_open (MusterUnit *unit, GError **error)
{
  const char *folder = muster_tree_file_get_folder (MUSTER_TREE_FILE (unit));
  MusterTree *tree = muster_tree_of (unit);
  GPtrArray *origins;
  MusterArtFolder *self;

  if (tree == NULL || muster_portal_is_alone (muster_unit_get_path (unit))) {
    muster_fail (
      error, MUSTER_ERROR_REFUSED,
      tree == NULL
        ? _ ("The unit is no longer in its tree")
        : _ (
            "The sandbox hides the unit’s folder, so nothing can be put there. Open the folder of its tech tree."));
    return NULL;
  }
  origins = muster_art_record_read (muster_tree_get_view (tree), folder, error);
  if (origins == NULL)
    return NULL;
  self = g_new (MusterArtFolder, 1);
  *self =
    (MusterArtFolder){ .workspace = g_object_ref (muster_tree_get_workspace (tree)),
                       .folder = g_strdup (folder),
                       .origins = origins,
                       .released = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                       .needed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                       .renamed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                       .texture_checksums = g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
muster_art_folder_free (MusterArtFolder *self)
{
  g_object_unref (self->workspace);
  g_free (self->folder);
  g_ptr_array_unref (self->origins);
  g_hash_table_unref (self->released);
  g_hash_table_unref (self->needed);
  g_hash_table_unref (self->renamed);
  g_ptr_array_unref (self->texture_checksums);
  g_free (self);
}

gboolean
muster_art_folder_release (MusterArtFolder *self, const char *model, GError **error)
{
  g_autofree char *path = g_build_filename (self->folder, model, NULL);
  g_autofree char *changed = NULL;
  guint position;
  GStrv made;

  if (!g_ptr_array_find_with_equal_func (self->origins, model, is_of_model, &position))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Muster no longer knows how “%s” was made"),
                        model);
  made = ((const MusterModelOrigin *) self->origins->pdata[position])->made;
  changed = find_changed (self, path, (const char *const *) made);
  for (; *made != NULL; made++)
    g_hash_table_add (changed != NULL ? self->needed : self->released, g_strdup (*made));
  return changed == NULL ||
         muster_fail (
           error, MUSTER_ERROR_REFUSED,
           _ (
             "“%s” has been changed since it was imported, so it is left as it is. Import the source on its skill to get a new file"),
           changed);
}

gboolean
muster_art_folder_add_textures (MusterArtFolder *self, MusterTextureSet *textures, GError **error)
{
  g_autoptr (GPtrArray) old_names = g_ptr_array_new_with_free_func (g_free);

  g_hash_table_remove_all (self->renamed);
  g_ptr_array_set_size (self->texture_checksums, 0);
  for (guint i = 0; i < textures->textures->len; i++)
    g_ptr_array_add (old_names,
                     g_strdup (((const MusterTexture *) textures->textures->pdata[i])->name));
  muster_texture_set_avoid (textures, can_hold, self);
  for (guint i = 0; i < textures->textures->len; i++) {
    const MusterTexture *texture = g_ptr_array_index (textures->textures, i);
    g_autofree char *path = dup_path (self, texture->name);
    char *checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, texture->contents);

    if (!g_str_equal (texture->name, old_names->pdata[i]))
      g_hash_table_insert (self->renamed, g_strdup (old_names->pdata[i]), g_strdup (texture->name));
    g_ptr_array_add (self->texture_checksums, checksum);
    g_hash_table_add (self->needed, g_strdup (checksum));
    if (!put (self, path, texture->contents, error))
      return FALSE;
  }
  return TRUE;
}

const char *
muster_art_folder_add_model (MusterArtFolder *self, const char *stem, GBytes *baked,
                             MusterModelOrigin *origin, GError **error)
{
  g_autoptr (GBytes) contents = rename_textures (self, baked, error);
  g_autofree char *path = NULL;
  guint position;

  if (contents == NULL) {
    muster_model_origin_free (origin);
    return NULL;
  }
  follow_sources (self, origin);
  if (origin->model == NULL)
    origin->model = choose_model (self, stem, contents);
  origin->made = g_new0 (char *, self->texture_checksums->len + 2);
  origin->made[0] = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  for (guint i = 0; i < self->texture_checksums->len; i++)
    origin->made[i + 1] = g_strdup (self->texture_checksums->pdata[i]);
  if (g_ptr_array_find_with_equal_func (self->origins, origin->model, is_of_model, &position))
    g_ptr_array_remove_index (self->origins, position);
  else
    position = self->origins->len;
  g_ptr_array_insert (self->origins, (int) position, origin);
  path = g_build_filename (self->folder, origin->model, NULL);
  return put (self, path, contents, error) ? origin->model : NULL;
}

gboolean
muster_art_folder_close (MusterArtFolder *self, const char *folder, const char *tree_folder,
                         GError **error)
{
  g_autofree char *path = g_build_filename (self->folder, MUSTER_ART_RECORD, NULL);
  const MusterFileView *view = muster_workspace_get_view (self->workspace);
  g_autofree char *previous =
    muster_file_view_exists (view, path) ? muster_file_view_locate (view, path) : NULL;
  g_autoptr (GBytes) record =
    muster_art_record_write (self->origins, previous, folder, tree_folder, error);

  return record != NULL && put (self, path, record, error);
}
