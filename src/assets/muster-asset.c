/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-asset-memory.h"

#include <glib/gi18n.h>

#include "muster-text.h"
#include "muster-watch.h"

/* Contents holds the input and the results of one load. The worker thread owns it until it is
 * done. */
typedef struct {
  MusterAssetKind kind;
  char *path;
  GStrv texture_paths; /* nullable */
  MusterG3d *model;
  GPtrArray *textures; /* a GdkPixbuf or NULL for each mesh */
  MusterSound *sound;
  GdkPixbuf *image;
  char *problem;
  GArray *sources; /* of MusterSource */
} Contents;

struct _MusterAsset {
  GObject parent_instance;

  char *key; /* NULL if it has no file */
  Contents *contents;
  guint serial;
  GCancellable *cancellable;
  MusterWatch *watch; /* NULL while it loads */
};

G_DEFINE_FINAL_TYPE (MusterAsset, muster_asset, G_TYPE_OBJECT)

static guint loaded_signal, last_serial;
static GHashTable *live_assets; /* key → unowned MusterAsset; for the main thread alone */

static void start_loading (gpointer data);

static void
unref_nullable (gpointer object)
{
  g_clear_object (&object);
}

static Contents *
contents_new (MusterAssetKind kind, const char *path, const char *const *texture_paths)
{
  Contents *contents = g_new0 (Contents, 1);

  contents->kind = kind;
  contents->path = g_strdup (path);
  contents->texture_paths = g_strdupv ((GStrv) texture_paths);
  contents->textures = g_ptr_array_new_with_free_func (unref_nullable);
  contents->sources = muster_sources_new ();
  return contents;
}

static void
contents_free (gpointer data)
{
  Contents *contents = data;

  g_clear_pointer (&contents->model, muster_g3d_free);
  g_clear_pointer (&contents->sound, muster_sound_free);
  g_clear_object (&contents->image);
  g_ptr_array_unref (contents->textures);
  g_array_unref (contents->sources);
  g_free (contents->problem);
  g_strfreev (contents->texture_paths);
  g_free (contents->path);
  g_free (contents);
}

static void
note_problem (Contents *contents, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (error != NULL && contents->problem == NULL)
    contents->problem = g_strdup_printf ("%s: %s", name, error->message);
}

static MusterG3dDialect
dialect_of (const Contents *contents)
{
  return contents->kind == MUSTER_ASSET_MEGAGLEST_MODEL ? MUSTER_G3D_MEGAGLEST : MUSTER_G3D_GAE;
}

/* Returns: (transfer full) (nullable) */
static char *
find_texture (const Contents *contents, guint mesh, const char *name)
{
  if (contents->texture_paths == NULL || mesh >= g_strv_length (contents->texture_paths))
    return muster_g3d_find_texture (contents->path, name, dialect_of (contents));
  return contents->texture_paths[mesh][0] != '\0' ? g_strdup (contents->texture_paths[mesh]) : NULL;
}

static void
load_textures (Contents *contents, GCancellable *cancellable)
{
  g_autoptr (GHashTable) loaded = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *folder = g_path_get_dirname (contents->path);

  for (guint i = 0; i < contents->model->meshes->len && !g_cancellable_is_cancelled (cancellable);
       i++) {
    const char *name = g_array_index (contents->model->meshes, MusterMesh, i).texture;
    gpointer texture = NULL;

    if (name != NULL && g_hash_table_lookup_extended (loaded, name, NULL, &texture)) {
      texture = texture != NULL ? g_object_ref (texture) : NULL;
    } else if (name != NULL) {
      g_autofree char *path = find_texture (contents, i, name);
      g_autofree char *lower = g_ascii_strdown (name, -1);
      g_autoptr (GError) error = NULL;

      if (path == NULL)
        path = g_build_filename (folder, lower, NULL);
      muster_sources_add (contents->sources, path);
      texture = muster_image_load (path, &error);
      note_problem (contents, path, error);
      g_hash_table_insert (loaded, (gpointer) name, texture);
    }
    g_ptr_array_add (contents->textures, texture);
  }
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Contents *contents = data;
  g_autoptr (GError) error = NULL;

  muster_sources_add (contents->sources, contents->path);
  if (g_cancellable_set_error_if_cancelled (cancellable, &error))
    g_clear_error (&error);
  else if (contents->kind == MUSTER_ASSET_SOUND)
    contents->sound = muster_sound_load (contents->path, &error);
  else if (contents->kind == MUSTER_ASSET_IMAGE)
    contents->image = muster_image_load (contents->path, &error);
  else if ((contents->model = muster_g3d_load (contents->path, dialect_of (contents), &error)) !=
           NULL)
    load_textures (contents, cancellable);
  note_problem (contents, contents->path, error);
  g_task_return_pointer (task, contents, contents_free);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  Contents *contents = g_task_propagate_pointer (G_TASK (result), NULL);
  MusterAsset *self = data;

  /* The load was cancelled. The asset may have been finalized, so it must not be touched. */
  if (contents == NULL)
    return;

  contents_free (self->contents);
  self->contents = contents;
  self->serial = ++last_serial;
  self->watch = muster_watch_new (start_loading, self);
  muster_watch_set_sources (self->watch, contents->sources);
  g_signal_emit (self, loaded_signal, 0);
}

static void
start_loading (gpointer data)
{
  MusterAsset *self = data;
  g_autoptr (GTask) task = NULL;

  g_clear_pointer (&self->watch, muster_watch_free);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_loaded, self);
  g_task_set_task_data (task,
                        contents_new (self->contents->kind, self->contents->path,
                                      (const char *const *) self->contents->texture_paths),
                        NULL);
  g_task_run_in_thread (task, load_in_thread);
}

static void
muster_asset_finalize (GObject *object)
{
  MusterAsset *self = MUSTER_ASSET (object);

  if (self->key != NULL)
    g_hash_table_remove (live_assets, self->key);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->watch, muster_watch_free);
  contents_free (self->contents);
  g_free (self->key);
  G_OBJECT_CLASS (muster_asset_parent_class)->finalize (object);
}

static void
muster_asset_class_init (MusterAssetClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_asset_finalize;
  loaded_signal = g_signal_new ("loaded", MUSTER_TYPE_ASSET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
muster_asset_init (MusterAsset *self)
{
}

MusterAsset *
muster_asset_get (MusterAssetKind kind, const char *path)
{
  return muster_asset_get_with_textures (kind, path, NULL);
}

MusterAsset *
muster_asset_get_with_textures (MusterAssetKind kind, const char *path, const char *const *textures)
{
  g_autofree char *joined = textures != NULL ? g_strjoinv ("\n", (GStrv) textures) : NULL;
  g_autofree char *key = g_strdup_printf ("%d:%s\n%s", kind, path, joined != NULL ? joined : "");
  MusterAsset *self;

  if (live_assets == NULL)
    live_assets = g_hash_table_new (g_str_hash, g_str_equal);
  self = g_hash_table_lookup (live_assets, key);
  if (self != NULL)
    return g_object_ref (self);

  self = g_object_new (MUSTER_TYPE_ASSET, NULL);
  self->key = g_steal_pointer (&key);
  self->contents = contents_new (kind, path, textures);
  g_hash_table_insert (live_assets, self->key, self);
  start_loading (self);
  return self;
}

MusterAsset *
muster_asset_new_for_model (MusterG3d *model, GPtrArray *textures)
{
  MusterAsset *self = g_object_new (MUSTER_TYPE_ASSET, NULL);

  self->contents = contents_new (MUSTER_ASSET_MEGAGLEST_MODEL, "", NULL);
  self->contents->model = model;
  g_ptr_array_extend_and_steal (self->contents->textures, textures);
  self->serial = ++last_serial;
  return self;
}

const char *
muster_asset_get_path (MusterAsset *self)
{
  return self->contents->path;
}

guint
muster_asset_get_serial (MusterAsset *self)
{
  return self->serial;
}

const char *
muster_asset_get_problem (MusterAsset *self)
{
  return self->contents->problem;
}

const MusterG3d *
muster_asset_get_model (MusterAsset *self)
{
  return self != NULL ? self->contents->model : NULL;
}

GdkPixbuf *
muster_asset_get_texture (MusterAsset *self, guint mesh)
{
  return self != NULL && mesh < self->contents->textures->len
           ? g_ptr_array_index (self->contents->textures, mesh)
           : NULL;
}

const MusterSound *
muster_asset_get_sound (MusterAsset *self)
{
  return self != NULL ? self->contents->sound : NULL;
}

GdkPixbuf *
muster_asset_get_image (MusterAsset *self)
{
  return self != NULL ? self->contents->image : NULL;
}
