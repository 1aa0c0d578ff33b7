/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-rename-files.h"

#include "muster-tree-item.h"

static char *
resolve_link (const char *value, gconstpointer folder)
{
  return g_canonicalize_filename (value, folder);
}

char *
muster_path_rename_steps (const char *value, const char *old_path, const char *name,
                          MusterResolveFunc resolve, gconstpointer data)
{
  const char *old_name = strrchr (old_path, '/') + 1;
  g_auto (GStrv) steps = g_strsplit (value, "/", -1);
  gsize length = 0;

  for (char **step = steps; *step != NULL; step++) {
    g_autofree char *so_far = g_strndup (value, length + strlen (*step));
    g_autofree char *path = g_str_equal (*step, old_name) ? resolve (so_far, data) : NULL;

    length += strlen (*step) + 1;
    if (g_strcmp0 (path, old_path) == 0) {
      g_free (*step);
      *step = g_strdup (name);
    }
  }
  return g_strjoinv ("/", steps);
}

char *
muster_translation_dup_file_name (const char *entry, const char *old_name, const char *name)
{
  const gsize length = strlen (old_name);

  if (strncmp (entry, old_name, length) != 0 || entry[length] != '_' ||
      !g_str_has_suffix (entry, ".lng"))
    return NULL;
  return g_strconcat (name, entry + length, NULL);
}

gboolean
muster_tree_rename_file (MusterTree *tree, const char *path, const char *name, GError **error)
{
  MusterWorkspace *workspace = muster_tree_get_workspace (tree);
  g_autoptr (GArray) links = muster_tree_list_links (tree);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *destination = g_build_filename (parent, name, NULL);

  if (!muster_workspace_move (workspace, path, destination, error))
    return FALSE;
  for (guint i = 0; i < links->len; i++) {
    const MusterLink *link = &g_array_index (links, MusterLink, i);
    g_autofree char *folder = g_path_get_dirname (link->path);
    g_autofree char *text = muster_path_rename_steps (link->text, path, name, resolve_link, folder);
    g_autofree char *moved = muster_filename_is_within (link->path, path)
                               ? g_strconcat (destination, link->path + strlen (path), NULL)
                               : g_strdup (link->path);

    if (!g_str_equal (text, link->text) && !muster_workspace_link (workspace, moved, text, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_tree_rename_language_files (MusterTree *tree, const char *folder, const char *old_name,
                                   const char *name, GError **error)
{
  g_autofree char *lang = g_build_filename (folder, "lang", NULL);
  g_auto (GStrv) entries = muster_file_view_list (muster_tree_get_view (tree), lang);

  for (char **entry = entries; *entry != NULL; entry++) {
    g_autofree char *path = g_build_filename (lang, *entry, NULL);
    g_autofree char *renamed = muster_translation_dup_file_name (*entry, old_name, name);

    if (renamed != NULL && !muster_tree_rename_file (tree, path, renamed, error))
      return FALSE;
  }
  return TRUE;
}

char *
muster_tree_dup_name_after_folder (MusterTree *tree, const char *path)
{
  MusterTreeFile *tech_file = muster_tree_get_tech_file (tree);
  const char *old_name = tech_file != NULL ? muster_tree_file_get_name (tech_file) : NULL;
  g_autofree char *name = g_path_get_basename (muster_tree_get_folder (tree));
  g_autofree char *lang = g_build_filename (muster_tree_get_folder (tree), "lang", NULL);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *entry = g_path_get_basename (path);
  g_autofree char *renamed = NULL;
  g_autofree char *unchanged = NULL;
  g_autofree char *destination = NULL;

  if (old_name == NULL || g_str_equal (old_name, name))
    return NULL;
  if (g_str_equal (path, muster_tree_file_get_path (tech_file)))
    return g_strconcat (name, ".xml", NULL);
  if (!g_str_equal (parent, lang))
    return NULL;
  renamed = muster_translation_dup_file_name (entry, old_name, name);
  unchanged = muster_translation_dup_file_name (entry, name, name);
  /* A file that starts with both names, such as “mod_2_german.lng”, belongs to the longer one. */
  if (renamed == NULL || (unchanged != NULL && strlen (name) > strlen (old_name)))
    return NULL;
  /* A file that has the new name already is the one that the game reads, so it is not replaced. */
  destination = g_build_filename (lang, renamed, NULL);
  return muster_file_view_exists (muster_tree_get_view (tree), destination)
           ? NULL
           : g_steal_pointer (&renamed);
}

static gboolean
name_file_after_folder (MusterTree *tree, const char *path, GError **error)
{
  g_autofree char *name = muster_tree_dup_name_after_folder (tree, path);

  return name == NULL || muster_tree_rename_file (tree, path, name, error);
}

gboolean
muster_tree_name_after_folder (MusterTree *tree, GError **error)
{
  g_autofree char *tech_path =
    g_strdup (muster_tree_file_get_path (muster_tree_get_tech_file (tree)));
  g_autofree char *lang = g_build_filename (muster_tree_get_folder (tree), "lang", NULL);
  g_auto (GStrv) entries = muster_file_view_list (muster_tree_get_view (tree), lang);

  /* The tech file goes last, since its old name tells which language files are its own. */
  for (char **entry = entries; *entry != NULL; entry++) {
    g_autofree char *path = g_build_filename (lang, *entry, NULL);

    if (!name_file_after_folder (tree, path, error))
      return FALSE;
  }
  return name_file_after_folder (tree, tech_path, error);
}
