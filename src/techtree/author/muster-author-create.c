/* SPDX-License-Identifier: GPL-3.0-or-later */

/* New things are copies from the starter, a least tree that is built into the program. */

#include "muster-author-private.h"

#include <glib/gstdio.h>

#include "muster-built-in.h"
#include "muster-folder.h"

static const char *const starter_names[] = { [MUSTER_THING_UNIT] = "recruit",
                                             [MUSTER_THING_UPGRADE] = "training",
                                             [MUSTER_THING_FACTION] = "people" };

static gboolean
rename_in (const char *folder, const char *entry, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (folder, entry, NULL);
  g_autofree char *destination = g_build_filename (folder, name, NULL);

  return g_str_equal (entry, name) || muster_file_move (path, destination, error);
}

/* The engines look for the tech file and the translations under the name of the folder. */
static gboolean
name_after_folder (const char *folder, const char *old_name, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *old_file = g_strconcat (old_name, ".xml", NULL);
  g_autofree char *file = g_strconcat (name, ".xml", NULL);
  g_autofree char *lang = g_build_filename (folder, "lang", NULL);
  g_auto (GStrv) entries = muster_folder_list (lang);

  for (char **entry = entries; *entry != NULL; entry++) {
    g_autofree char *renamed = muster_translation_dup_file_name (*entry, old_name, name);

    if (renamed != NULL && !rename_in (lang, *entry, renamed, error))
      return FALSE;
  }
  return rename_in (folder, old_file, file, error);
}

gboolean
muster_thing_create (MusterThing self, GError **error)
{
  const MusterTreeOptions options = { .engine = muster_tree_get_engine (self.tree) };
  g_autofree char *folder =
    muster_thing_check_free (self, error) ? muster_unpack_built_in ("starter", error) : NULL;
  g_autoptr (MusterTree) starter =
    folder != NULL ? muster_tree_open (folder, NULL, &options, error) : NULL;
  MusterThing original = { .tree = starter, .kind = self.kind };

  g_return_val_if_fail (self.kind < G_N_ELEMENTS (starter_names), FALSE);
  if (starter == NULL)
    return FALSE;
  original.faction = g_ptr_array_index (muster_tree_get_factions (starter), 0);
  original.name = starter_names[self.kind];
  return muster_thing_copy (self, original, MUSTER_DUPLICATE_ALONE, MUSTER_UNKNOWN_TYPES_REPLACED,
                            error);
}

gboolean
muster_tree_check_creatable (const char *folder, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  if (g_file_test (folder, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) &&
      (dir == NULL || g_dir_read_name (dir) != NULL))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” exists already"), folder);
  return muster_check_folder_name (name, error);
}

gboolean
muster_tree_create (const char *folder, const char *original, GError **error)
{
  g_autofree char *source = NULL;
  g_autoptr (MusterTree) tree = NULL;
  MusterTreeFile *tech_file;

  if (!muster_tree_check_creatable (folder, error))
    return FALSE;
  source = original != NULL ? g_canonicalize_filename (original, NULL)
                            : muster_unpack_built_in ("starter", error);
  tree = source != NULL
           ? muster_tree_open (source, NULL, &(MusterTreeOptions){ .skip_assets = TRUE }, error)
           : NULL;
  if (tree == NULL)
    return FALSE;
  tech_file = muster_tree_get_tech_file (tree);
  if (!muster_tree_has_types (tree) ||
      !g_str_equal (muster_tree_file_get_folder (tech_file), source))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not the folder of a tech tree"),
                        source);
  if (muster_filename_is_within (folder, source))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("A tech tree cannot be copied into itself"));
  g_rmdir (folder);
  return muster_file_copy (source, folder, NULL, error) &&
         name_after_folder (folder, muster_tree_file_get_name (tech_file), error);
}
