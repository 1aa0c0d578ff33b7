/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-locate.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "muster-engine.h"
#include "muster-error.h"
#include "muster-file.h"
#include "muster-folder.h"
#include "muster-portal.h"

/* A search descends at most this many folders. It enters each only once, so links cannot loop. */
#define MAX_SEARCH_DEPTH 12
/* A file is at most this far below its faction: units/NAME/NAME.xml, or a folder deeper. */
#define MAX_FACTION_DEPTH 4

static gboolean
has_folder (const char *parent, const char *name)
{
  g_autofree char *path = g_build_filename (parent, name, NULL);

  return g_file_test (path, G_FILE_TEST_IS_DIR);
}

static gboolean
is_called (const char *path, const char *name)
{
  g_autofree char *base = g_path_get_basename (path);

  return g_str_equal (base, name);
}

static char *
locate_lexically (const char *path)
{
  g_autofree char *folder = g_strdup (path);

  if (has_folder (path, "factions"))
    return g_strdup (path);
  for (guint depth = 0; depth <= MAX_FACTION_DEPTH; depth++) {
    char *parent = g_path_get_dirname (folder);
    g_autofree char *units = g_build_filename (folder, "units", NULL);
    g_autofree char *previous = g_steal_pointer (&folder);

    folder = parent;
    if (is_called (previous, "factions") && depth <= 1 && g_file_test (path, G_FILE_TEST_IS_DIR))
      return g_strdup (parent);
    if (g_file_test (units, G_FILE_TEST_IS_DIR) &&
        (depth == 0 || muster_filename_is_within (path, units)))
      return is_called (parent, "factions") ? g_path_get_dirname (parent) : g_strdup (previous);
  }
  return NULL;
}

static void
search (const char *folder, guint depth, GHashTable *seen, GPtrArray *trees, GPtrArray *files)
{
  g_auto (GStrv) names = NULL;
  struct stat status;

  if (depth > MAX_SEARCH_DEPTH || stat (folder, &status) != 0 ||
      !g_hash_table_add (
        seen, g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino)))
    return;
  if (has_folder (folder, "factions") || has_folder (folder, "units")) {
    g_ptr_array_add (trees, g_strdup (folder));
    return;
  }
  names = muster_folder_list (folder);
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_build_filename (folder, *name, NULL);
    const char *extension = strrchr (*name, '.');

    if (g_file_test (path, G_FILE_TEST_IS_DIR))
      search (path, depth + 1, seen, trees, files);
    else if (extension != NULL &&
             (g_ascii_strcasecmp (extension, ".xml") == 0 ||
              g_ascii_strncasecmp (extension, ".waypoint", 9) == 0) &&
             g_file_test (path, G_FILE_TEST_IS_REGULAR))
      g_ptr_array_add (files, g_steal_pointer (&path));
  }
}

char *
muster_tree_locate (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *resolved = NULL;
  char *folder = locate_lexically (absolute);

  if (folder != NULL)
    return folder;
  resolved = muster_file_resolve (absolute);
  return locate_lexically (resolved);
}

char *
muster_tree_locate_around (const char *path)
{
  g_autofree char *folder = g_canonicalize_filename (path, NULL);

  while (!g_str_equal (folder, "/")) {
    g_autofree char *below = g_steal_pointer (&folder);

    folder = g_path_get_dirname (below);
    if (has_folder (folder, "factions") || has_folder (folder, "units"))
      return locate_lexically (folder);
  }
  return NULL;
}

/* A checkout's folder may be named differently from its tech file, so any XML file counts. */
static gboolean
is_tech_tree (const char *folder)
{
  g_auto (GStrv) names = has_folder (folder, "factions") ? muster_folder_list (folder) : NULL;

  for (char **name = names; name != NULL && *name != NULL; name++) {
    if (g_str_has_suffix (*name, ".xml"))
      return TRUE;
  }
  return FALSE;
}

char *
muster_tree_locate_owner (const char *path)
{
  g_autofree char *folder = g_strdup (path);

  for (char *slash; (slash = strrchr (folder, '/')) != NULL && slash != folder;) {
    *slash = '\0';
    if (is_tech_tree (folder))
      return g_steal_pointer (&folder);
  }
  return NULL;
}

GStrv
muster_tree_list_neighbours (const char *folder)
{
  g_autofree char *real = muster_file_resolve (folder);
  g_autofree char *beside = g_path_get_dirname (folder);
  g_autofree char *really_beside = g_path_get_dirname (real);
  g_autofree char *own = muster_engine_dup_mod_folder ();
  g_autofree char *mods = muster_tree_dup_techs_folder (own);
  const char *const places[] = { beside, really_beside, mods };
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) trees = g_strv_builder_new ();

  g_hash_table_add (seen, g_strdup (real));
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++) {
    g_auto (GStrv) names = muster_folder_list_folders (places[i]);

    for (char **name = names; *name != NULL; name++) {
      g_autofree char *path = g_build_filename (places[i], *name, NULL);

      if (is_tech_tree (path) && g_hash_table_add (seen, muster_file_resolve (path)))
        g_strv_builder_add (trees, path);
    }
  }
  return g_strv_builder_end (trees);
}

void
muster_tree_search (const char *folder, GPtrArray *trees, GPtrArray *files)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  search (folder, 0, seen, trees, files);
}

/* Returns the folders in which a link in the tree @from looks for another tree. MegaGlest looks in
 * its own data, then in the mod folder. The parent of @from counts too, as the trees in it will be
 * in the mod folder whenever @from is. */
static GStrv
list_link_places (const char *from)
{
  g_autoptr (GStrvBuilder) places = g_strv_builder_new ();
  g_autofree char *beside = g_path_get_dirname (from);
  g_autofree char *own = muster_engine_dup_mod_folder ();
  g_autofree char *mods = muster_tree_dup_techs_folder (own);
  g_autofree char *data = muster_engine_dup_data_folder ();
  g_autofree char *shipped = data != NULL ? muster_tree_dup_techs_folder (data) : NULL;

  if (shipped != NULL)
    g_strv_builder_add (places, shipped);
  g_strv_builder_add_many (places, beside, mods, NULL);
  return g_strv_builder_end (places);
}

char *
muster_tree_locate_linked (const char *from, const char *name)
{
  g_auto (GStrv) places = list_link_places (from);

  for (char **place = places; *place != NULL; place++) {
    if (has_folder (*place, name))
      return g_build_filename (*place, name, NULL);
  }
  return NULL;
}

char *
muster_tree_locate_shipped (const char *name)
{
  g_autofree char *data = muster_engine_dup_data_folder ();
  g_autofree char *techs = data != NULL ? muster_tree_dup_techs_folder (data) : NULL;

  return techs != NULL && has_folder (techs, name) ? g_build_filename (techs, name, NULL) : NULL;
}

static gboolean
is_same_folder (const char *a, const char *b)
{
  g_autofree char *real_a = muster_file_resolve (a);
  g_autofree char *real_b = muster_file_resolve (b);

  return g_str_equal (real_a, real_b);
}

char *
muster_tree_locate_hiding (const char *folder)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *own = muster_engine_dup_mod_folder ();
  g_autofree char *mods = muster_tree_dup_techs_folder (own);
  g_autofree char *as_mod = g_build_filename (mods, name, NULL);
  g_autofree char *shipped = muster_tree_locate_shipped (name);

  return shipped != NULL && is_same_folder (folder, as_mod) && !is_same_folder (folder, shipped)
           ? g_steal_pointer (&shipped)
           : NULL;
}

gboolean
muster_tree_is_link_hidden (const char *from, const char *name, const char *faction)
{
  g_auto (GStrv) places = list_link_places (from);
  g_autofree char *data = muster_engine_dup_data_folder ();
  gboolean is_hidden = data == NULL && muster_is_sandboxed ();

  for (char **place = places; *place != NULL; place++) {
    g_autofree char *tree = g_build_filename (*place, name, NULL);
    g_autofree char *folder = g_build_filename (tree, "factions", faction, NULL);

    if (g_file_test (tree, G_FILE_TEST_IS_DIR))
      return muster_portal_hides (folder);
    is_hidden |= muster_portal_hides (folder);
  }
  return is_hidden;
}

char *
muster_tree_dup_mod_folder (GError **error)
{
  g_autofree char *chosen = muster_engine_dup_mod_folder ();

  /* In the sandbox, creating a missing folder would succeed, but the folder would not persist. */
  if (!muster_is_sandboxed () || g_file_test (chosen, G_FILE_TEST_IS_DIR))
    return g_steal_pointer (&chosen);
  muster_fail (error, MUSTER_ERROR_REFUSED,
               _ ("The sandbox cannot see your mod folder. Choose it again in Preferences."));
  return NULL;
}

char *
muster_tree_dup_user_folder (GError **error)
{
  g_autofree char *chosen = muster_tree_dup_mod_folder (error);
  g_autofree char *above = NULL;

  if (chosen == NULL || !is_called (chosen, "techs"))
    return g_steal_pointer (&chosen);
  above = g_build_filename (chosen, "..", NULL);
  if (!muster_portal_hides (above))
    return g_path_get_dirname (chosen);
  muster_fail (
    error, MUSTER_ERROR_REFUSED,
    _ (
      "The sandbox hides what is beside “techs”. In Preferences, choose the folder above it as your mod folder."));
  return NULL;
}

char *
muster_tree_dup_techs_folder (const char *folder)
{
  return is_called (folder, "techs") ? g_strdup (folder) : g_build_filename (folder, "techs", NULL);
}

GStrv
muster_tree_list_installed (const char *folder)
{
  g_autofree char *techs = muster_tree_dup_techs_folder (folder);
  g_auto (GStrv) names = muster_folder_list_folders (techs);
  g_autoptr (GStrvBuilder) trees = g_strv_builder_new ();

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_build_filename (techs, *name, NULL);

    if (has_folder (path, "factions"))
      g_strv_builder_add (trees, path);
  }
  return g_strv_builder_end (trees);
}
