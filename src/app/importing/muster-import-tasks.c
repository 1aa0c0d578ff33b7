/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-import-tasks.h"

#include "muster-asset-memory.h"

#define N_OFFERED_COLORS 5

typedef struct {
  char *path;
  GArray *colors;
} Loading;

typedef struct {
  MusterModelImport *import;
  int *n_done;
  GPtrArray *models;  /* of MusterG3d */
  GHashTable *images; /* the name of a texture → GdkPixbuf */
} Baking;

static void
loading_free (gpointer data)
{
  Loading *self = data;

  g_free (self->path);
  g_clear_pointer (&self->colors, g_array_unref);
  g_free (self);
}

static void
load_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Loading *self = data;
  GError *error = NULL;
  MusterSourceModel *source = muster_source_model_load (self->path, cancellable, &error);

  if (source == NULL) {
    g_task_return_error (task, error);
    return;
  }
  self->colors = muster_source_model_list_colors (source, N_OFFERED_COLORS);
  g_task_return_pointer (task, source, (GDestroyNotify) muster_source_model_unref);
}

static void
baking_free (gpointer data)
{
  Baking *self = data;

  g_clear_pointer (&self->import, muster_model_import_free);
  g_ptr_array_unref (self->models);
  g_hash_table_unref (self->images);
  g_free (self);
}

static gboolean
read_back (Baking *self, GError **error)
{
  const GArray *uses = muster_model_import_get_uses (self->import);
  const GPtrArray *textures = muster_model_import_get_textures (self->import)->textures;

  for (guint i = 0; i < textures->len; i++) {
    const MusterTexture *texture = textures->pdata[i];
    GdkPixbuf *image = muster_image_decode (texture->name, texture->contents, error);

    if (image == NULL)
      return FALSE;
    g_hash_table_insert (self->images, g_strdup (texture->name), image);
  }
  for (guint i = 0; i < uses->len; i++) {
    GBytes *baked = g_array_index (uses, MusterClipUse, i).baked;
    MusterG3d *model = muster_g3d_parse (g_bytes_get_data (baked, NULL), g_bytes_get_size (baked),
                                         MUSTER_G3D_MEGAGLEST, error);

    if (model == NULL)
      return FALSE;
    g_ptr_array_add (self->models, model);
  }
  return TRUE;
}

static void
bake_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Baking *self = data;
  GError *error = NULL;

  if (muster_model_import_bake (self->import, self->n_done, cancellable, &error) &&
      read_back (self, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
unref_nullable (gpointer object)
{
  g_clear_object (&object);
}

/* Takes ownership of @model. */
static MusterAsset *
new_asset (const Baking *self, MusterG3d *model)
{
  GPtrArray *textures = g_ptr_array_new_with_free_func (unref_nullable);

  for (guint i = 0; i < model->meshes->len; i++) {
    const char *name = g_array_index (model->meshes, MusterMesh, i).texture;
    GdkPixbuf *image = name != NULL ? g_hash_table_lookup (self->images, name) : NULL;

    g_ptr_array_add (textures, image != NULL ? g_object_ref (image) : NULL);
  }
  return muster_asset_new_for_model (model, textures);
}

void
muster_load_source_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Loading *self = g_new0 (Loading, 1);

  self->path = g_strdup (path);
  g_task_set_task_data (task, self, loading_free);
  g_task_run_in_thread (task, load_in_thread);
}

MusterSourceModel *
muster_load_source_finish (GAsyncResult *result, GArray **colors, GError **error)
{
  Loading *self = g_task_get_task_data (G_TASK (result));

  *colors = g_steal_pointer (&self->colors);
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
muster_bake_import_async (MusterModelImport *import, int *n_done, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Baking *self = g_new0 (Baking, 1);

  self->import = import;
  self->n_done = n_done;
  self->models = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_g3d_free);
  self->images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_task_set_task_data (task, self, baking_free);
  g_task_run_in_thread (task, bake_in_thread);
}

MusterModelImport *
muster_bake_import_finish (GAsyncResult *result, GPtrArray **models, GError **error)
{
  Baking *self = g_task_get_task_data (G_TASK (result));

  if (!g_task_propagate_boolean (G_TASK (result), error))
    return NULL;
  *models = g_ptr_array_new_with_free_func (g_object_unref);
  while (self->models->len > 0)
    g_ptr_array_add (*models, new_asset (self, g_ptr_array_steal_index (self->models, 0)));
  return g_steal_pointer (&self->import);
}
