/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-choices.h"

#include <string.h>

/* This depth reaches from a tree's folder into the subfolders of a unit, with some to spare. */
#define MAX_DEPTH 8

typedef struct {
  MusterTreeFile *file;
  const MusterField *field;
  GHashTable *entered; /* real paths of folders, so that links cannot loop */
  GPtrArray *values;
} Search;

static gboolean
is_wanted (const Search *self, const char *path)
{
  const char *dot = strrchr (path, '.');
  MusterTreeFile *known;

  if (dot == NULL || !muster_role_takes_suffix (self->field->role, dot + 1))
    return FALSE;
  known = muster_tree_find_file (muster_tree_of (self->file), path);
  return known == NULL || muster_tree_file_get_kind (known) == MUSTER_TREE_FILE_PARTICLES;
}

static void
add_file (Search *self, const char *path)
{
  g_autofree char *value =
    muster_asset_path_make (muster_tree_file_get_asset_base (self->file), self->field->role, path);

  if (g_utf8_validate (value, -1, NULL) &&
      muster_model_check_value (MUSTER_MODEL (self->file), self->field, value, NULL))
    g_ptr_array_add (self->values, g_steal_pointer (&value));
}

static void
search_folder (Search *self, const char *folder, guint depth)
{
  const MusterFileView *view = muster_tree_get_view (muster_tree_of (self->file));
  g_auto (GStrv) names = NULL;
  g_auto (GStrv) subfolders = NULL;

  if (folder == NULL || self->values->len >= MUSTER_MAX_FILE_CHOICES ||
      !g_hash_table_add (self->entered, muster_file_view_resolve (view, folder)))
    return;

  names = muster_file_view_list (view, folder);
  for (char **name = names; *name != NULL && self->values->len < MUSTER_MAX_FILE_CHOICES; name++) {
    g_autofree char *path = g_build_filename (folder, *name, NULL);

    if (is_wanted (self, path))
      add_file (self, path);
  }
  subfolders = muster_file_view_list_folders (view, folder);
  for (char **name = subfolders; *name != NULL && depth > 0; name++) {
    g_autofree char *path = g_build_filename (folder, *name, NULL);

    search_folder (self, path, depth - 1);
  }
}

GStrv
muster_tree_file_list_choices (MusterTreeFile *file, const MusterField *field)
{
  g_autoptr (GHashTable) entered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search search = {
    .file = file, .field = field, .entered = entered, .values = g_ptr_array_new ()
  };
  MusterTree *tree = muster_tree_of (file);

  /* A unit outside any tree may be in a huge folder, such as the home, so search one level only. */
  if (tree != NULL && muster_tree_get_layout (tree) == MUSTER_TREE_LOOSE) {
    search_folder (&search, muster_tree_file_get_folder (file), 1);
  } else if (tree != NULL) {
    search_folder (&search, muster_tree_file_get_folder (file), MAX_DEPTH);
    if (muster_faction_of (file) != NULL)
      search_folder (&search, muster_faction_of (file)->home, MAX_DEPTH);
    search_folder (&search, muster_tree_get_folder (tree), MAX_DEPTH);
  }
  g_ptr_array_add (search.values, NULL);
  return (GStrv) g_ptr_array_free (search.values, FALSE);
}
