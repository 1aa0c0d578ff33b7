/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-portal.h"

#include <limits.h>
#include <string.h>
#include <sys/xattr.h>

#include "muster-file.h"
#include "muster-folder.h"

/* This depth reaches from a tech tree to a unit's models, with room to spare. The limit also
 * ends a loop of links. */
#define MAX_TWIN_DEPTH 7
#define HOST_PATH_ATTRIBUTE "user.document-portal.host-path"
#define HOST_FOLDER "/run/host"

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

/* Returns the part of @path from the portal's ID on, or NULL. In a sandbox, RUNTIME_DIR/doc may
 * be a link to /run/flatpak/doc, so both are tried. */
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

/* Returns: (nullable): RUNTIME_DIR/doc/ID/NAME, the file or folder that was chosen. */
static char *
dup_choice (const char *path)
{
  const char *id = find_id (path);
  g_autofree char *folder =
    id != NULL ? g_strndup (path, (gsize) (id - path) + strcspn (id, "/")) : NULL;
  g_auto (GStrv) names = folder != NULL ? muster_folder_list (folder) : NULL;
  const char *rest = muster_portal_strip (path);
  g_autofree char *name = rest != NULL ? g_strndup (rest, strcspn (rest, "/")) : NULL;

  /* A hidden name such as ".megaglest" is not listed. */
  if (names != NULL && names[0] != NULL)
    return g_build_filename (folder, names[0], NULL);
  return name != NULL && name[0] == '.' ? g_build_filename (folder, name, NULL) : NULL;
}

char *
muster_portal_dup_host_path (const char *path)
{
  g_autofree char *choice = dup_choice (path);
  g_autofree char *parent = NULL;
  char value[PATH_MAX + 1] = { 0 };

  if (find_id (path) == NULL)
    return g_strdup (skip_folder (path, HOST_FOLDER) != NULL ? path + strlen (HOST_FOLDER) : path);
  if (choice == NULL || getxattr (choice, HOST_PATH_ATTRIBUTE, value, PATH_MAX) <= 0 ||
      !g_path_is_absolute (value))
    return NULL;
  parent = g_path_get_dirname (value);
  return g_build_filename (parent, muster_portal_strip (path), NULL);
}

char *
muster_portal_describe (const char *path)
{
  g_autofree char *known = muster_portal_dup_host_path (path);

  if (known == NULL)
    known = g_build_filename ("…", muster_portal_strip (path), NULL);
  return g_filename_display_name (known);
}

static gboolean
has_dead_link (const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);

  if (g_file_test (path, G_FILE_TEST_EXISTS) || g_str_equal (parent, path))
    return FALSE;
  return g_file_test (path, G_FILE_TEST_IS_SYMLINK) || has_dead_link (parent);
}

gboolean
muster_portal_hides (const char *path)
{
  g_autofree char *choice = dup_choice (path);
  g_autofree char *plain = g_canonicalize_filename (path, NULL);

  if (choice != NULL && !g_str_equal (plain, choice) && skip_folder (plain, choice) == NULL)
    return TRUE;
  return (choice != NULL || muster_is_sandboxed ()) && has_dead_link (plain);
}

char *
muster_portal_reach_from (const char *path, const char *folder)
{
  g_autofree char *host_path = muster_portal_dup_host_path (path);
  g_autofree char *host_folder = muster_portal_dup_host_path (folder);
  g_autofree char *way = NULL;
  g_autofree char *reached = NULL;

  if (host_path == NULL || host_folder == NULL)
    return g_strdup (path);
  way = muster_filename_relative_to (host_path, host_folder);
  reached = g_canonicalize_filename (way, folder);
  return g_strdup (g_file_test (reached, G_FILE_TEST_EXISTS) ? reached : path);
}

char *
muster_portal_dup_stand_in (const char *path)
{
  g_autofree char *folder = dup_stand_in_folder ();
  char *stand_in = g_build_filename (folder, find_id (path), NULL);
  g_autofree char *parent = g_path_get_dirname (stand_in);

  /* A failure is ignored here, since saving the file will then fail and report the reason. */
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
