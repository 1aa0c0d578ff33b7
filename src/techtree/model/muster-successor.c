/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-successor.h"

static MusterTreeFile *
find_namesake (MusterTree *tree, MusterTreeFile *file)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  g_autofree char *home = g_canonicalize_filename ("../..", muster_tree_file_get_folder (file));
  g_autofree char *name = g_path_get_basename (home);

  for (guint i = 0; MUSTER_IS_UNIT (file) && i < factions->len; i++) {
    const MusterFaction *faction = g_ptr_array_index (factions, i);

    if (g_strcmp0 (faction->name, name) == 0)
      return MUSTER_TREE_FILE (
        muster_faction_find_unit (faction, muster_tree_file_get_name (file)));
  }
  return NULL;
}

MusterTreeFile *
muster_tree_find_successor (MusterTree *tree, MusterTreeFile *file)
{
  g_autofree char *moved = muster_file_view_follow_document (muster_tree_get_view (tree),
                                                             muster_tree_file_get_document (file));
  MusterTreeFile *successor =
    muster_tree_find_file (tree, moved != NULL ? moved : muster_tree_file_get_path (file));

  return successor != NULL ? successor : find_namesake (tree, file);
}
