/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-portal.h"

#include <string.h>

#include "muster-file.h"

/* From a tech tree down to a unit's models, with room to spare. It also ends a loop of links. */
#define MAX_TWIN_DEPTH 7

static char *
dup_portal_folder (void)
{
  return g_build_filename (g_get_user_runtime_dir (), "doc", NULL);
}

static char *
dup_stand_in_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "muster", "beside", NULL);
}

/* Returns: (nullable): what follows @folder and its slash. */
static const char *
skip_folder (const char *path, const char *folder)
{
  return g_str_has_prefix (path, folder) && path[strlen (folder)] == '/'
           ? path + strlen (folder) + 1
           : NULL;
}

/* In a sandbox, the folder in the runtime directory may be a link to the second. */
static const char *
find_id (const char *path)
{
  g_autofree char *folder = dup_portal_folder ();
  const char *id = skip_folder (path, folder);

  return id != NULL ? id : skip_folder (path, "/run/flatpak/doc");
}

const char *
muster_portal_strip (const char *path)
{
  const char *id = find_id (path);
  const char *slash = id != NULL ? strchr (id, '/') : NULL;

  return slash != NULL ? slash + 1 : NULL;
}

gboolean
muster_portal_is_alone (const char *path)
{
  const char *name = muster_portal_strip (path);

  return name != NULL && strchr (name, '/') == NULL && !g_file_test (path, G_FILE_TEST_IS_DIR);
}

char *
muster_portal_dup_stand_in (const char *path)
{
  g_autofree char *folder = dup_stand_in_folder ();
  char *stand_in = g_build_filename (folder, find_id (path), NULL);
  g_autofree char *parent = g_path_get_dirname (stand_in);

  /* If this fails, a save does too, and says why. */
  g_mkdir_with_parents (parent, 0700);
  return stand_in;
}

char *
muster_portal_dup_stood_for (const char *path)
{
  g_autofree char *stand_ins = dup_stand_in_folder ();
  g_autofree char *portal = dup_portal_folder ();
  const char *id = skip_folder (path, stand_ins);

  return id != NULL ? g_build_filename (portal, id, NULL) : g_strdup (path);
}

static char *
search (const char *folder, const char *name, GBytes *contents, guint depth)
{
  char *twin = g_build_filename (folder, name, NULL);
  g_auto (GStrv) children = NULL;

  if (muster_file_has_contents (twin, contents))
    return twin;
  g_clear_pointer (&twin, g_free);
  children = muster_folder_list_folders (folder);
  for (char **child = children; *child != NULL && twin == NULL && depth < MAX_TWIN_DEPTH; child++) {
    g_autofree char *path = g_build_filename (folder, *child, NULL);

    twin = search (path, name, contents, depth + 1);
  }
  return twin;
}

char *
muster_portal_find_twin (const char *path, const char *folder)
{
  g_autofree char *name = g_path_get_basename (path);
  gsize length = 0;
  char *data = muster_file_read (path, &length, NULL, NULL);
  g_autoptr (GBytes) contents = data != NULL ? g_bytes_new_take (data, length) : NULL;

  return contents != NULL ? search (folder, name, contents, 0) : NULL;
}
