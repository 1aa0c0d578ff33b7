/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-copy-set.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-name-pool.h"

struct _MusterCopySet {
  MusterTree *from;
  MusterWorkspace *to;
  GPtrArray *folders;  /* the paths of the folders that are copied whole, in order */
  GPtrArray *borrowed; /* the paths of the single files, in order */
  GHashTable *places;  /* a path in either array → the path of its copy */
  GHashTable *renamed; /* a path in one of the folders → the path of its copy */
  GHashTable *homes;   /* a lender's folder → the new one for the files from it */
  GHashTable *edits;   /* a path → MusterEdit */
  MusterNamePool *home_names;
};

static void
new_file_clear (gpointer data)
{
  MusterNewFile *self = data;

  g_free (self->original);
  g_free (self->destination);
  g_clear_object (&self->document);
  g_free (self->source);
}

/* Checks whether @source holds the bytes of @path only as unsaved work of another workspace. */
static gboolean
is_unsaved_elsewhere (MusterCopySet *self, const char *path, const char *source)
{
  MusterWorkspace *from = muster_tree_get_workspace (self->from);
  g_autofree char *real_path = NULL;
  g_autofree char *real_source = NULL;

  if (from == self->to || muster_workspace_is_empty (from))
    return FALSE;
  real_path = muster_file_resolve (path);
  real_source = muster_file_resolve (source);
  return g_strcmp0 (real_path, real_source) != 0;
}

static GHashTable *
new_path_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

/* Returns: (transfer none) */
static const char *
ensure_home (MusterCopySet *self, const char *lender, const char *heir)
{
  g_autofree char *lower = g_ascii_strdown (strrchr (lender, '/') + 1, -1);
  g_autofree char *wanted =
    g_strconcat ("from_", g_strcanon (lower, G_CSET_a_2_z G_CSET_DIGITS, '_'), NULL);

  if (!g_hash_table_contains (self->homes, lender)) {
    g_auto (GStrv) taken = muster_file_view_list (muster_tree_get_view (self->from), heir);
    g_autofree char *folder = muster_copy_set_map (self, heir);

    for (char **name = taken; *name != NULL; name++)
      muster_name_pool_add (self->home_names, *name);
    g_hash_table_insert (
      self->homes, g_strdup (lender),
      g_build_filename (folder, muster_name_pool_take (self->home_names, wanted), NULL));
  }
  return g_hash_table_lookup (self->homes, lender);
}

/* Checks whether a file is copied as a document, which can be edited before it is saved. */
static gboolean
is_text (const char *name)
{
  return g_str_has_suffix (name, ".xml") || g_str_has_suffix (name, ".lng");
}

static gboolean
collect_file (MusterCopySet *self, const char *path, MusterNewFile *new_file, GError **error)
{
  const MusterEdit *edit = g_hash_table_lookup (self->edits, path);
  g_autoptr (MusterDocument) source = NULL;

  new_file->source = muster_file_view_locate (muster_tree_get_view (self->from), path);
  new_file->is_temporary =
    new_file->source != NULL && is_unsaved_elsewhere (self, path, new_file->source);
  if (is_text (path) || new_file->source == NULL ||
      muster_tree_find_file (self->from, path) != NULL || edit != NULL)
    source = muster_tree_read_document (self->from, path, edit != NULL ? error : NULL);
  if (source != NULL)
    new_file->document = muster_document_copy_with (source, edit);
  else if (edit != NULL)
    g_prefix_error (error, "%s: ", path);
  return source != NULL || edit == NULL;
}

/* Whether another folder of the set goes to @destination, in place of @path. */
static gboolean
is_displaced (MusterCopySet *self, const char *path, const char *destination)
{
  for (guint i = 0; i < self->folders->len; i++) {
    const char *folder = g_ptr_array_index (self->folders, i);

    if (!g_str_equal (folder, path) &&
        g_str_equal (g_hash_table_lookup (self->places, folder), destination))
      return TRUE;
  }
  return FALSE;
}

/* Checks whether the folder @real holds one of the @ancestors. A link to ".." does, and what lies
 * beside the tree must not be copied. */
static gboolean
leads_back (const char *real, const GSList *ancestors)
{
  for (; ancestors != NULL; ancestors = ancestors->next) {
    if (muster_filename_is_within (ancestors->data, real))
      return TRUE;
  }
  return FALSE;
}

/* Adds a MusterNewFile for @path and for all that is below it. */
static gboolean
collect (MusterCopySet *self, const char *path, const GSList *ancestors, GArray *new_files,
         GError **error)
{
  const MusterFileView *view = muster_tree_get_view (self->from);
  const MusterFileKind kind = muster_file_view_get_kind (view, path);
  g_autofree char *real = kind == MUSTER_FILE_FOLDER ? muster_file_view_resolve (view, path) : NULL;
  g_autofree char *destination = muster_copy_set_map (self, path);
  const GSList here = { real, (GSList *) ancestors };
  g_auto (GStrv) names = NULL;

  if (kind == MUSTER_FILE_UNREADABLE)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” cannot be read"), path);
  /* Dangling links, link loops, FIFOs and devices have nothing that could be copied. */
  if (kind == MUSTER_FILE_ABSENT || kind == MUSTER_FILE_SPECIAL ||
      (real != NULL && leads_back (real, ancestors)) || is_displaced (self, path, destination))
    return TRUE;
  g_array_append_vals (
    new_files,
    &(MusterNewFile){ .original = g_strdup (path), .destination = g_steal_pointer (&destination) },
    1);
  if (kind == MUSTER_FILE_REGULAR)
    return collect_file (self, path, &g_array_index (new_files, MusterNewFile, new_files->len - 1),
                         error);

  names = muster_file_view_read_folder (view, path, error);
  if (names == NULL)
    g_prefix_error (error, "%s: ", path);
  for (char **name = names; names != NULL && *name != NULL; name++) {
    g_autofree char *child = g_build_filename (path, *name, NULL);

    if (!g_hash_table_contains (self->places, child) &&
        !collect (self, child, &here, new_files, error))
      return FALSE;
  }
  return names != NULL;
}

static gboolean
clear_the_way (MusterCopySet *self, const char *destination, GError **error)
{
  const MusterFileView *view = muster_workspace_get_view (self->to);
  g_autofree char *link = muster_file_view_read_link (view, destination);
  g_auto (GStrv) names = muster_file_view_list (view, destination);

  return (link == NULL && names[0] == NULL) ||
         muster_workspace_delete (self->to, destination, error);
}

/* A workspace without a journal would read the source only when it is saved. */
static gboolean
copy_at_once (MusterCopySet *self, const MusterNewFile *new_file, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (new_file->source, FALSE, error);
  g_autoptr (GBytes) contents = file != NULL ? g_mapped_file_get_bytes (file) : NULL;

  return contents != NULL &&
         muster_workspace_write (self->to, new_file->destination, contents, error);
}

static gboolean
add_to_workspace (MusterCopySet *self, const MusterNewFile *new_file, GError **error)
{
  if (new_file->document != NULL)
    return muster_workspace_create (self->to, new_file->destination, new_file->document, error);
  if (new_file->source == NULL)
    return muster_file_view_get_kind (muster_workspace_get_view (self->to),
                                      new_file->destination) == MUSTER_FILE_FOLDER ||
           muster_workspace_make_folder (self->to, new_file->destination, error);
  if (new_file->is_temporary
        ? copy_at_once (self, new_file, error)
        : muster_workspace_copy (self->to, new_file->source, new_file->destination, error))
    return TRUE;
  g_prefix_error (error, "%s: ", new_file->source);
  return FALSE;
}

MusterCopySet *
muster_copy_set_new (MusterTree *from, MusterWorkspace *to)
{
  MusterCopySet *self = g_new (MusterCopySet, 1);

  *self = (MusterCopySet){ .from = from,
                           .to = to,
                           .folders = g_ptr_array_new_with_free_func (g_free),
                           .home_names = muster_name_pool_new (),
                           .renamed = new_path_table (g_free),
                           .homes = new_path_table (g_free),
                           .borrowed = g_ptr_array_new_with_free_func (g_free),
                           .places = new_path_table (g_free),
                           .edits = new_path_table ((GDestroyNotify) muster_edit_free) };
  return self;
}

void
muster_copy_set_free (MusterCopySet *self)
{
  muster_name_pool_free (self->home_names);
  g_hash_table_unref (self->edits);
  g_hash_table_unref (self->places);
  g_ptr_array_unref (self->borrowed);
  g_hash_table_unref (self->homes);
  g_hash_table_unref (self->renamed);
  g_ptr_array_unref (self->folders);
  g_free (self);
}

void
muster_copy_set_add_folder (MusterCopySet *self, const char *folder, const char *destination)
{
  g_ptr_array_add (self->folders, g_strdup (folder));
  g_hash_table_insert (self->places, g_strdup (folder), g_strdup (destination));
}

void
muster_copy_set_rename (MusterCopySet *self, const char *path, const char *name)
{
  g_autofree char *mapped = muster_copy_set_map (self, path);
  g_autofree char *parent = g_path_get_dirname (mapped);

  g_hash_table_insert (self->renamed, g_strdup (path), g_build_filename (parent, name, NULL));
}

void
muster_copy_set_borrow (MusterCopySet *self, const char *path, const char *lender, const char *heir)
{
  if (muster_copy_set_has (self, path) || !muster_filename_is_within (path, lender) ||
      !muster_file_view_exists (muster_tree_get_view (self->from), path))
    return;
  g_ptr_array_add (self->borrowed, g_strdup (path));
  g_hash_table_insert (
    self->places, g_strdup (path),
    g_strconcat (ensure_home (self, lender, heir), path + strlen (lender), NULL));
}

void
muster_copy_set_borrow_asset (MusterCopySet *self, const MusterAssetUse *use, const char *lender,
                              const char *heir)
{
  g_auto (GStrv) textures = muster_asset_use_list_textures (use);

  muster_copy_set_borrow (self, use->path, lender, heir);
  for (char **texture = textures; *texture != NULL; texture++)
    muster_copy_set_borrow (self, *texture, lender, heir);
}

/* Returns: (transfer full) (nullable) */
static char *
find_place (MusterCopySet *self, const char *path)
{
  g_autofree char *folder = g_strdup (path);

  if (g_hash_table_contains (self->renamed, path))
    return g_strdup (g_hash_table_lookup (self->renamed, path));
  for (char *slash; (slash = strrchr (folder, '/')) != NULL; *slash = '\0') {
    if (g_hash_table_contains (self->places, folder))
      return muster_filename_rebase (path, folder, g_hash_table_lookup (self->places, folder));
  }
  return NULL;
}

gboolean
muster_copy_set_has (MusterCopySet *self, const char *path)
{
  g_autofree char *place = find_place (self, path);

  return place != NULL;
}

char *
muster_copy_set_map (MusterCopySet *self, const char *path)
{
  char *place = find_place (self, path);

  return place != NULL ? place : g_strdup (path);
}

MusterEdit *
muster_copy_set_edit (MusterCopySet *self, const char *path, MusterDocument *document)
{
  if (!g_hash_table_contains (self->edits, path))
    g_hash_table_insert (self->edits, g_strdup (path), muster_document_new_edit (document));
  return g_hash_table_lookup (self->edits, path);
}

char *
muster_copy_set_dup_value (MusterCopySet *self, const MusterAssetUse *use, MusterAssetBase base)
{
  g_autofree char *document_path = muster_copy_set_map (self, use->document_path);
  g_autofree char *wanted = muster_copy_set_map (self, use->path);
  g_autofree char *folder = use->is_in_child_system ? g_path_get_dirname (document_path)
                                                    : muster_copy_set_map (self, use->base.folder);
  g_autofree char *resolved = NULL;
  g_autofree char *named = NULL;

  base.folder = folder;
  base.is_in_resource = use->base.is_in_resource;
  base.is_in_particles = use->base.is_in_particles;
  resolved = muster_asset_path_resolve (base, use->reference->role, use->reference->target);
  named = resolved != NULL ? g_canonicalize_filename (resolved, NULL) : NULL;
  /* A path to a missing file is left as it was written. */
  if (g_strcmp0 (named, wanted) == 0 || !muster_file_view_exists (use->base.view, use->path))
    return NULL;
  return muster_filename_relative_to (wanted, folder);
}

GArray *
muster_copy_set_list (MusterCopySet *self, GError **error)
{
  const GPtrArray *const lists[] = { self->folders, self->borrowed };
  g_autoptr (GArray) new_files = g_array_new (FALSE, FALSE, sizeof (MusterNewFile));

  g_array_set_clear_func (new_files, new_file_clear);
  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++) {
    for (guint i = 0; i < lists[l]->len; i++) {
      if (!collect (self, g_ptr_array_index (lists[l], i), NULL, new_files, error))
        return NULL;
    }
  }
  return g_steal_pointer (&new_files);
}

/* All sources are read first, since a copy may replace the link through which they are read. */
gboolean
muster_copy_set_apply (MusterCopySet *self, GError **error)
{
  g_autoptr (GArray) new_files = muster_copy_set_list (self, error);

  if (new_files == NULL)
    return FALSE;
  for (guint i = 0; i < self->folders->len; i++) {
    if (!clear_the_way (self, g_hash_table_lookup (self->places, self->folders->pdata[i]), error))
      return FALSE;
  }
  for (guint i = 0; i < new_files->len; i++) {
    if (!add_to_workspace (self, &g_array_index (new_files, MusterNewFile, i), error))
      return FALSE;
  }
  return TRUE;
}
