/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-built-in.h"

#include "muster-file.h"
#include "muster-folder.h"
#include "muster-starter-resources.h"

#define PREFIX "/muster"

static gboolean
unpack (const char *resource_path, const char *path, GError **error)
{
  GResource *resource = muster_starter_get_resource ();
  g_autoptr (GBytes) contents = g_resource_lookup_data (resource, resource_path, 0, NULL);
  g_auto (GStrv) children = NULL;

  if (contents != NULL)
    return muster_file_has_contents (path, contents) ||
           g_file_set_contents_full (
             path, g_bytes_get_data (contents, NULL), (gssize) g_bytes_get_size (contents),
             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
  if (!muster_folder_make (path, error))
    return FALSE;
  children = g_resource_enumerate_children (resource, resource_path, 0, NULL);
  for (char **child = children; *child != NULL; child++) {
    g_autofree char *inner = g_build_path ("/", resource_path, *child, NULL);
    g_autofree char *below = g_canonicalize_filename (*child, path);

    if (!unpack (inner, below, error))
      return FALSE;
  }
  return TRUE;
}

static guint
hash_names (const char *resource_path)
{
  g_auto (GStrv) children =
    g_resource_enumerate_children (muster_starter_get_resource (), resource_path, 0, NULL);
  guint hash = g_str_hash (resource_path);

  for (char **child = children; child != NULL && *child != NULL; child++) {
    g_autofree char *inner = g_build_path ("/", resource_path, *child, NULL);

    hash += hash_names (inner);
  }
  return hash;
}

GBytes *
muster_read_built_in (const char *path)
{
  g_autofree char *resource_path = g_build_path ("/", PREFIX, path, NULL);

  return g_resource_lookup_data (muster_starter_get_resource (), resource_path, 0, NULL);
}

char *
muster_unpack_built_in (const char *name, GError **error)
{
  g_autofree char *resource_path = g_build_path ("/", PREFIX, name, NULL);
  /* Unpacking deletes nothing, so a version of Muster with other files needs another folder. */
  g_autofree char *edition = g_strdup_printf ("built-in-%08x", hash_names (resource_path));
  g_autofree char *folder =
    g_build_filename (g_get_user_cache_dir (), "muster", edition, name, NULL);

  if (unpack (resource_path, folder, error))
    return g_steal_pointer (&folder);
  g_prefix_error (error, "%s: ", folder);
  return NULL;
}
