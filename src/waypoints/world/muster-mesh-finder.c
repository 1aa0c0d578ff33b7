/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-mesh-finder.h"

#include "muster-folder.h"

struct _MusterMeshFinder {
  const char *const *folders;
  GArray *sources;
  GHashTable *by_folded_name; /* → a path; NULL until a name is not found as it is */
};

static char *
fold (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_utf8_casefold (valid, -1);
}

static void
list_folders (MusterMeshFinder *self)
{
  self->by_folded_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (const char *const *folder = self->folders; *folder != NULL; folder++) {
    g_auto (GStrv) names = muster_folder_list (*folder);

    for (char **name = names; *name != NULL; name++) {
      g_autofree char *folded = fold (*name);

      if (!g_hash_table_contains (self->by_folded_name, folded))
        g_hash_table_insert (self->by_folded_name, g_steal_pointer (&folded),
                             g_build_filename (*folder, *name, NULL));
    }
  }
}

MusterMeshFinder *
muster_mesh_finder_new (const char *const *folders, GArray *sources)
{
  MusterMeshFinder *self = g_new (MusterMeshFinder, 1);

  *self = (MusterMeshFinder){ .folders = folders, .sources = sources };
  return self;
}

void
muster_mesh_finder_free (MusterMeshFinder *self)
{
  g_clear_pointer (&self->by_folded_name, g_hash_table_unref);
  g_free (self);
}

char *
muster_mesh_finder_find (MusterMeshFinder *self, const char *name)
{
  g_autofree char *relative = g_strdelimit (g_strdup (name), "\\", '/');
  g_autofree char *last = g_path_get_basename (relative);
  g_autofree char *folded = fold (last);

  for (const char *const *folder = self->folders; *folder != NULL; folder++) {
    g_autofree char *path = g_canonicalize_filename (relative, *folder);

    if (muster_sources_add (self->sources, path)->inode != 0)
      return g_steal_pointer (&path);
  }
  if (self->by_folded_name == NULL)
    list_folders (self);
  return g_strdup (g_hash_table_lookup (self->by_folded_name, folded));
}
