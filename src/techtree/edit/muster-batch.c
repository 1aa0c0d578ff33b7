/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-batch.h"

struct _MusterBatch {
  MusterTree *tree;
  GPtrArray *paths;  /* in the order of their first edits */
  GHashTable *edits; /* a path → MusterEdit */
};

static MusterDocument *
document_at (MusterBatch *self, const char *path)
{
  return muster_tree_file_get_document (muster_tree_find_file (self->tree, path));
}

/* Returns: (transfer none) (nullable) */
static MusterEdit *
find_edit (MusterBatch *self, const char *path)
{
  MusterEdit *edit = g_hash_table_lookup (self->edits, path);

  return edit != NULL && !muster_edit_is_empty (edit) && muster_tree_holds (self->tree, path)
           ? edit
           : NULL;
}

/* Returns: (transfer full): the path that a chain of links ends at. */
static char *
dup_end_of (MusterBatch *self, const MusterLink *link)
{
  char *path = g_strdup (link->target);

  for (guint i = 0; i < MUSTER_MAX_LINKS; i++) {
    g_autofree char *text = muster_file_view_read_link (muster_tree_get_view (self->tree), path);
    g_autofree char *folder = g_path_get_dirname (path);

    if (text == NULL)
      break;
    g_free (path);
    path = g_canonicalize_filename (text, folder);
  }
  return path;
}

/* Handles a symbolic link whose path or target has an edit. The target is never edited through the
 * link: unless both would end up with the same text, the link is replaced by a real file. */
static gboolean
settle_link (MusterBatch *self, const MusterLink *link, GError **error)
{
  MusterWorkspace *workspace = muster_tree_get_workspace (self->tree);
  g_autofree char *end = dup_end_of (self, link);
  const MusterEdit *own_edit = find_edit (self, link->path), *shared_edit = find_edit (self, end);
  g_autoptr (MusterDocument) source = NULL;
  g_autoptr (MusterDocument) own = NULL;
  g_autoptr (MusterDocument) shared = NULL;

  if (own_edit == NULL && shared_edit == NULL)
    return TRUE;
  source = muster_tree_read_document (self->tree, link->path, error);
  if (source == NULL)
    return FALSE;
  own = muster_document_copy_with (source, own_edit);
  if (shared_edit != NULL)
    shared = muster_document_copy_with (document_at (self, end), shared_edit);
  g_hash_table_remove (self->edits, link->path);
  if (shared != NULL && g_bytes_equal (muster_document_get_index (own)->bytes,
                                       muster_document_get_index (shared)->bytes))
    return TRUE;
  return muster_workspace_delete (workspace, link->path, error) &&
         muster_workspace_create (workspace, link->path, own, error);
}

MusterBatch *
muster_batch_new (MusterTree *tree)
{
  MusterBatch *self = g_new (MusterBatch, 1);

  *self = (MusterBatch){ .tree = tree,
                         .paths = g_ptr_array_new_with_free_func (g_free),
                         .edits = g_hash_table_new_full (g_str_hash, g_str_equal, NULL,
                                                         (GDestroyNotify) muster_edit_free) };
  return self;
}

void
muster_batch_free (MusterBatch *self)
{
  g_hash_table_unref (self->edits);
  g_ptr_array_unref (self->paths);
  g_free (self);
}

MusterEdit *
muster_batch_edit (MusterBatch *self, const char *path)
{
  if (!g_hash_table_contains (self->edits, path)) {
    char *key = g_strdup (path);

    g_ptr_array_add (self->paths, key);
    g_hash_table_insert (self->edits, key, muster_document_new_edit (document_at (self, path)));
  }
  return g_hash_table_lookup (self->edits, path);
}

MusterEdit *
muster_batch_edit_file (MusterBatch *self, MusterTreeFile *file)
{
  return muster_batch_edit (self, muster_tree_file_get_path (file));
}

gboolean
muster_batch_apply (MusterBatch *self, GError **error)
{
  g_autoptr (GArray) links = muster_tree_list_links (self->tree);
  /* A link to a folder also gives one document two paths, and it must be edited only once. */
  g_autoptr (GHashTable) edited = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < links->len; i++) {
    if (!settle_link (self, &g_array_index (links, MusterLink, i), error))
      return FALSE;
  }
  for (guint i = 0; i < self->paths->len; i++) {
    const char *path = g_ptr_array_index (self->paths, i);
    MusterEdit *edit = find_edit (self, path);

    if (edit != NULL && g_hash_table_add (edited, document_at (self, path)))
      muster_document_apply (document_at (self, path), edit);
  }
  return TRUE;
}
