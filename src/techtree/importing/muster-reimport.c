/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-reimport.h"

#include <glib/gi18n.h>

#include "muster-asset-uses.h"
#include "muster-error.h"

static gboolean
have_same_names (GStrv a, GStrv b)
{
  static const char *const none[] = { NULL };

  return g_strv_equal (a != NULL ? (const char *const *) a : none,
                       b != NULL ? (const char *const *) b : none);
}

static gboolean
are_made_alike (const MusterModelOrigin *a, const MusterModelOrigin *b)
{
  return g_str_equal (a->sources[0], b->sources[0]) && a->look.height == b->look.height &&
         a->look.turn == b->look.turn && g_strcmp0 (a->look.team, b->look.team) == 0 &&
         have_same_names (a->look.hidden, b->look.hidden);
}

/* Returns: (transfer container): the first of @origins and those like it, which leave @origins. */
static GPtrArray *
take_alike (GPtrArray *origins)
{
  const MusterModelOrigin *first = origins->pdata[0];
  GPtrArray *alike = g_ptr_array_new ();

  for (guint i = 0; i < origins->len;) {
    if (are_made_alike (first, origins->pdata[i]))
      g_ptr_array_add (alike, g_ptr_array_steal_index (origins, i));
    else
      i++;
  }
  return alike;
}

static void
note_path (const MusterAssetUse *use, gpointer paths)
{
  g_hash_table_add (paths, g_strdup (use->path));
}

/* A source in a folder that has been renamed is still under the old name until the save. */
static void
locate_sources (MusterModelOrigin *origin, const MusterFileView *view)
{
  for (char **source = origin->sources; *source != NULL; source++) {
    char *on_disk = muster_file_view_locate (view, *source);

    if (on_disk != NULL) {
      g_free (*source);
      *source = on_disk;
    }
  }
}

GPtrArray *
muster_reimport_list_origins (MusterUnit *unit)
{
  MusterTree *tree = unit != NULL ? muster_tree_of (unit) : NULL;
  const char *folder = tree != NULL ? muster_tree_file_get_folder (MUSTER_TREE_FILE (unit)) : NULL;
  GPtrArray *origins =
    tree != NULL ? muster_art_record_read (muster_tree_get_view (tree), folder, NULL) : NULL;
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (origins == NULL || origins->len == 0)
    return origins;
  muster_tree_file_walk_assets (MUSTER_TREE_FILE (unit), MUSTER_FOR_ALL_ENGINES, note_path, used);
  for (guint i = origins->len; i-- > 0;) {
    MusterModelOrigin *origin = g_ptr_array_index (origins, i);
    g_autofree char *path = g_canonicalize_filename (origin->model, folder);

    if (g_hash_table_contains (used, path) &&
        muster_file_view_exists (muster_tree_get_view (tree), path))
      locate_sources (origin, muster_tree_get_view (tree));
    else
      g_ptr_array_remove_index (origins, i);
  }
  return origins;
}

GPtrArray *
muster_reimport_bake (const GPtrArray *origins, MusterEngine engine, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GPtrArray) imports =
    g_ptr_array_new_with_free_func ((GDestroyNotify) muster_model_import_free);
  g_autoptr (GPtrArray) left = g_ptr_array_new ();

  g_ptr_array_extend (left, (GPtrArray *) origins, NULL, NULL);
  while (left->len > 0) {
    g_autoptr (GPtrArray) alike = take_alike (left);
    g_autoptr (MusterSourceModel) source = muster_source_model_load (
      ((const MusterModelOrigin *) alike->pdata[0])->sources[0], cancellable, error);
    g_autoptr (MusterModelImport) import = NULL;

    if (source == NULL)
      return NULL;
    import = muster_model_import_new_again (source, engine, alike, error);
    if (import == NULL || !muster_model_import_bake (import, NULL, cancellable, error))
      return NULL;
    /* A model that has its textures is worth more than a newer one without them. */
    if (source->texture_problem != NULL &&
        muster_model_import_get_textures (import)->textures->len + 1 <
          g_strv_length (((const MusterModelOrigin *) alike->pdata[0])->made)) {
      muster_fail (error, MUSTER_ERROR_REFUSED, "%s", source->texture_problem);
      return NULL;
    }
    g_ptr_array_add (imports, g_steal_pointer (&import));
  }
  return g_steal_pointer (&imports);
}

/* All models are released before any is written, since those of several imports may share a
 * texture, which would otherwise seem changed by the user. */
gboolean
muster_reimport_apply (const GPtrArray *imports, MusterUnit *unit, GError **error)
{
  MusterTree *tree = muster_tree_of (unit);
  g_autoptr (MusterArtFolder) folder = NULL;
  g_autoptr (GPtrArray) released = g_ptr_array_new ();
  gboolean is_done = TRUE;

  if (tree == NULL || muster_tree_file_get_root (MUSTER_TREE_FILE (unit)) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The unit is gone, or its XML is not well-formed"));
  folder = muster_art_folder_open (unit, error);
  if (folder == NULL)
    return FALSE;
  for (guint i = 0; i < imports->len; i++) {
    if (muster_model_import_release (imports->pdata[i], folder))
      g_ptr_array_add (released, imports->pdata[i]);
  }
  if (released->len == 0 && imports->len > 0) {
    const GArray *uses = muster_model_import_get_uses (imports->pdata[0]);

    g_propagate_error (error, g_error_copy (g_array_index (uses, MusterClipUse, 0).refusal));
    return FALSE;
  }
  muster_history_begin (muster_tree_get_history (tree), NULL);
  for (guint i = 0; is_done && i < released->len; i++)
    is_done = muster_model_import_replace (released->pdata[i], folder, unit, error);
  return muster_tree_finish_step (tree, is_done);
}
