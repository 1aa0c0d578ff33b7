/* SPDX-License-Identifier: GPL-3.0-or-later */

/* New items are copied from two tech trees that are built into the program. */

#include "muster-item-actions-private.h"

#include "muster-built-in.h"
#include "muster-private-copy.h"
#include "muster-translations.h"
#include "muster-unfinished-save.h"

static const char *const usual_blanks[] = { [MUSTER_TREE_ITEM_UNIT] = "recruit",
                                            [MUSTER_TREE_ITEM_UPGRADE] = "training",
                                            [MUSTER_TREE_ITEM_FACTION] = "people",
                                            [MUSTER_TREE_ITEM_RESOURCE] = "stone" };

/* Gives the copy its own title. The game lists trees by title, so the two would look the same. */
static void
retitle (MusterCopySet *copies, MusterTree *tree, const char *name)
{
  const GPtrArray *files = muster_tree_get_files (tree);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    MusterDocument *document = muster_tree_file_get_document (file);

    if (muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_TEXT &&
        muster_faction_of (file) == NULL && muster_tree_file_get_failure (file) == NULL)
      muster_edit_retitle_tree (
        muster_copy_set_edit (copies, muster_tree_file_get_path (file), document), document, name);
  }
}

/* The engines look for the tech file and the translations under the name of the folder. */
static gboolean
save_copy (MusterTree *tree, const char *folder, const char *name, const MusterSaveOptions *options,
           GError **error)
{
  MusterTreeFile *tech_file = muster_tree_get_tech_file (tree);
  g_autoptr (MusterHistory) history = muster_history_new ();
  g_autoptr (MusterWorkspace) workspace = muster_workspace_new (folder, history);
  g_autoptr (MusterCopySet) copies = muster_copy_set_new (tree, workspace);
  g_autoptr (MusterSave) save = muster_save_new ();
  g_autofree char *file_name = g_strconcat (name, ".xml", NULL);

  muster_copy_set_add_whole_tree (copies, tree, folder);
  muster_copy_set_rename (copies, muster_tree_file_get_path (tech_file), file_name);
  muster_copy_set_rename_translations (copies, tree, muster_tree_get_folder (tree),
                                       muster_tree_file_get_name (tech_file), name);
  if (!g_str_equal (muster_tree_file_get_name (tech_file), name))
    retitle (copies, tree, name);
  muster_save_add_workspace (save, workspace);
  return muster_copy_set_apply (copies, error) && muster_save_run (save, options, error);
}

static gboolean
check_free (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  return !g_file_test (folder, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
         (dir != NULL && g_dir_read_name (dir) == NULL) ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” exists already"), folder);
}

gboolean
muster_tree_item_create (MusterTreeItem self, GError **error)
{
  return muster_tree_item_create_with (self, NULL, NULL, error);
}

gboolean
muster_tree_item_create_with (MusterTreeItem self, MusterPrepareFunc prepare, gpointer data,
                              GError **error)
{
  g_return_val_if_fail (self.kind < G_N_ELEMENTS (usual_blanks), FALSE);
  return muster_tree_item_create_from (self, usual_blanks[self.kind], prepare, data, error);
}

gboolean
muster_tree_item_create_from (MusterTreeItem self, const char *blank, MusterPrepareFunc prepare,
                              gpointer data, GError **error)
{
  const char *source = self.kind == MUSTER_TREE_ITEM_FACTION ? "starter" : "blanks";
  const MusterTreeOptions options = { .engine = muster_tree_get_engine (self.tree) };
  g_autofree char *folder =
    muster_tree_item_check_free (self, error) ? muster_unpack_built_in (source, error) : NULL;
  g_autoptr (MusterTree) starter =
    folder != NULL ? muster_tree_open (folder, NULL, &options, error) : NULL;
  MusterTreeItem original = { .tree = starter, .kind = self.kind, .name = blank };

  if (starter == NULL)
    return FALSE;
  original.faction = g_ptr_array_index (muster_tree_get_factions (starter), 0);
  return (prepare == NULL || prepare (muster_tree_item_find_file (original), data, error)) &&
         muster_tree_item_copy (self, original, MUSTER_DUPLICATE_ALONE,
                                MUSTER_UNKNOWN_TYPES_REPLACED, error);
}

gboolean
muster_tree_check_creatable (const char *folder, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);

  return check_free (folder, error) && muster_check_folder_name (name, error);
}

gboolean
muster_tree_create (const char *folder, const char *original, const MusterSaveOptions *options,
                    GError **error)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autofree char *real = muster_file_resolve (folder);
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *real_source = NULL;
  g_autofree char *source = NULL;
  g_autoptr (MusterTree) tree = NULL;
  MusterTreeFile *tech_file;

  if (!muster_unfinished_saves_settle_around (folder, notes, error) ||
      (original != NULL && !muster_unfinished_saves_settle_around (original, notes, error)) ||
      !check_free (folder, error))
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
  real_source = muster_file_resolve (source);
  if (muster_filename_is_within (real, real_source))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("A tech tree cannot be copied into itself"));
  return save_copy (tree, real, name, options, error);
}
