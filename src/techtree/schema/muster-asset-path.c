/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-asset-path.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-folder.h"
#include "muster-portal.h"
#include "muster-value.h"

typedef enum {
  PLACE_COMMON_DATA,
  PLACE_TECH_TREE,
  PLACE_HOME,
  PLACE_GAME_DATA,
  PLACE_ITSELF, /* counts as a variable, but is never replaced */
  PLACE_UNKNOWN,
} Place;

#define EVERY_SPELLING(name, place)                                                                \
  { "$" name, place }, { "%%" name "%%", place },                                                  \
  {                                                                                                \
    "{" name "}", place                                                                            \
  }

static const struct {
  const char *name;
  Place place;
} variables[] = {
  { "$COMMONDATAPATH", PLACE_COMMON_DATA },
  { "%%COMMONDATAPATH%%", PLACE_ITSELF },
  { "{TECHTREEPATH}", PLACE_TECH_TREE },
  { "{SCENARIOPATH}", PLACE_UNKNOWN },
  { "{TUTORIALPATH}", PLACE_UNKNOWN },
  EVERY_SPELLING ("APPLICATIONDATAPATH", PLACE_GAME_DATA),
  EVERY_SPELLING ("APPLICATIONPATH", PLACE_UNKNOWN),
  EVERY_SPELLING ("USERNAME", PLACE_UNKNOWN),
  EVERY_SPELLING ("APPDATA", PLACE_UNKNOWN),
  { "$GAMEVERSION", PLACE_UNKNOWN },
  { "~/", PLACE_HOME },
  { "$HOME", PLACE_HOME },
  { "%%HOME%%", PLACE_HOME },
  { "%%USERPROFILE%%", PLACE_HOME },
  { "%%HOMEPATH%%", PLACE_HOME },
  { "{HOMEPATH}", PLACE_HOME },
};

/* Returns the position in variables[] of a variable that @value contains, or -1. */
static int
find_variable (MusterEngine engine, const char *value)
{
  for (int i = 0; engine == MUSTER_ENGINE_MEGAGLEST && strpbrk (value, "$%{~") != NULL &&
                  i < (int) G_N_ELEMENTS (variables);
       i++) {
    if (strstr (value, variables[i].name) != NULL)
      return i;
  }
  return -1;
}

static char *
dup_below (const char *folder, const char *rest)
{
  return folder != NULL ? g_strconcat (folder, rest, NULL) : NULL;
}

/* Returns: (transfer full) (nullable): the exact text that MegaGlest substitutes for a variable. */
static char *
dup_place (MusterAssetBase base, Place place)
{
  g_autofree char *data = place == PLACE_GAME_DATA ? muster_engine_dup_data_folder () : NULL;

  switch (place) {
  case PLACE_COMMON_DATA:
    return dup_below (base.lender != NULL && !base.is_in_particles ? base.lender : base.tech_folder,
                      "/commondata/");
  case PLACE_TECH_TREE:
    return base.is_in_resource ? g_strdup ("") : dup_below (base.tech_folder, "/");
  case PLACE_HOME:
    return g_strdup (g_get_home_dir ());
  case PLACE_GAME_DATA:
    return dup_below (data, "/");
  case PLACE_ITSELF:
    return g_strdup ("%%COMMONDATAPATH%%");
  case PLACE_UNKNOWN:
  default:
    return NULL;
  }
}

/* Returns: (transfer full) (nullable): @value with @place (nullable) for its @variable. */
static char *
substitute (MusterAssetBase base, MusterRole role, const char *value, int variable,
            const char *place)
{
  const char *at = strstr (value, variables[variable].name);
  const char *tail = at + strlen (variables[variable].name);
  g_autofree char *head = g_strndup (value, (gsize) (at - value));
  g_autofree char *path = NULL;

  if (place == NULL || find_variable (base.engine, tail) >= 0)
    return NULL;
  path = g_strconcat (head, place, g_str_has_suffix (place, "/") ? tail + strspn (tail, "/") : tail,
                      NULL);
  /* The engine prepends the folder to a particle file's path, even if that has a variable. */
  if (role == MUSTER_ROLE_PARTICLES)
    return g_strconcat (base.folder, "/", path, NULL);
  /* A relative result is made absolute, so that it cannot match a file in Muster's working folder,
   * where the game does not run. */
  return g_strconcat (path[0] == '/' ? "" : "/", path, NULL);
}

/* Checks whether @entry differs from @name only in its suffix, and that suffix suits @role. */
static gboolean
has_other_suffix (const char *entry, const char *name, MusterRole role)
{
  const char *dot = strrchr (entry, '.');
  const char *own_dot = strrchr (name, '.');
  const gsize length = own_dot != NULL ? (gsize) (own_dot - name) : strlen (name);

  return strncmp (entry, name, length) == 0 && dot == entry + length &&
         muster_role_takes_suffix (role, dot + 1);
}

static char *
guess_entry (const MusterFileView *view, const char *folder, const char *name, MusterRole role)
{
  g_auto (GStrv) entries =
    view != NULL ? muster_file_view_list (view, folder) : muster_folder_list (folder);

  for (char **entry = entries; *entry != NULL; entry++) {
    if (g_ascii_strcasecmp (*entry, name) == 0)
      return g_strdup (*entry);
  }
  for (char **entry = entries; *entry != NULL; entry++) {
    if (has_other_suffix (*entry, name, role))
      return g_strdup (*entry);
  }
  return g_strdup (muster_find_similar (name, (const char *const *) entries));
}

gboolean
muster_asset_path_is_exempt (MusterEngine engine, const MusterField *field, const char *value)
{
  return (field->type == MUSTER_VALUE_PATH || field->type == MUSTER_VALUE_NAME) &&
         find_variable (engine, value) >= 0;
}

char *
muster_asset_path_resolve (MusterAssetBase base, MusterRole role, const char *value)
{
  const int variable = find_variable (base.engine, value);
  g_autofree char *place = NULL;

  if (variable < 0)
    return g_strconcat (base.folder, "/", value, NULL);
  place = dup_place (base, variables[variable].place);
  return substitute (base, role, value, variable, place);
}

char *
muster_asset_path_resolve_as_meant (MusterAssetBase base, MusterRole role, const char *value,
                                    const char **reason)
{
  const int variable = role != MUSTER_ROLE_PARTICLES ? find_variable (base.engine, value) : -1;
  const Place place = variable >= 0 ? variables[variable].place : PLACE_UNKNOWN;
  g_autofree char *meant = NULL;

  if (place == PLACE_TECH_TREE && base.is_in_resource) {
    meant = dup_below (base.tech_folder, "/");
    *reason = _ ("{TECHTREEPATH} is still empty while the game loads resources");
  } else if (place == PLACE_TECH_TREE) {
    meant = dup_below (base.lender, "/");
    *reason = _ ("In a linked faction, {TECHTREEPATH} means the tree that borrows it");
  } else if (place == PLACE_COMMON_DATA && base.is_in_particles) {
    meant = dup_below (base.lender, "/commondata/");
    *reason =
      _ ("In a linked faction’s particle file, $COMMONDATAPATH is in the tree that borrows it");
  } else if (place == PLACE_HOME && g_str_equal (variables[variable].name, "~/")) {
    meant = dup_below (g_get_home_dir (), "/");
    *reason = _ ("The game replaces “~/” by the home folder, and loses the slash");
  }
  return meant != NULL ? substitute (base, role, value, variable, meant) : NULL;
}

gboolean
muster_asset_path_is_game_data (MusterEngine engine, const char *value)
{
  const int variable = find_variable (engine, value);

  return variable >= 0 && variables[variable].place == PLACE_GAME_DATA;
}

char *
muster_asset_path_locate (MusterAssetBase base, MusterRole role, const char *value)
{
  g_autofree char *path = muster_asset_path_resolve (base, role, value);
  char *on_disk;

  if (path == NULL || base.view == NULL)
    return g_steal_pointer (&path);
  on_disk = muster_file_view_locate (base.view, path);
  return on_disk != NULL ? on_disk : g_strdup ("");
}

MusterG3dDialect
muster_asset_base_get_g3d_dialect (MusterAssetBase base)
{
  return base.engine == MUSTER_ENGINE_MEGAGLEST ? MUSTER_G3D_MEGAGLEST : MUSTER_G3D_GAE;
}

char *
muster_asset_path_find_texture (MusterAssetBase base, const char *path, const char *name)
{
  g_auto (GStrv) places =
    muster_g3d_list_texture_paths (path, name, muster_asset_base_get_g3d_dialect (base));

  for (char **place = places; *place != NULL; place++) {
    if (muster_file_view_get_kind (base.view, *place) == MUSTER_FILE_REGULAR)
      return g_strdup (*place);
  }
  return NULL;
}

GStrv
muster_asset_path_locate_textures (MusterAssetBase base, const char *value)
{
  const MusterG3dDialect dialect = muster_asset_base_get_g3d_dialect (base);
  const gboolean has_changes = base.view != NULL && !muster_file_view_is_as_disk (base.view);
  g_autofree char *path =
    has_changes ? muster_asset_path_resolve (base, MUSTER_ROLE_MODEL, value) : NULL;
  g_autofree char *on_disk = path != NULL ? muster_file_view_locate (base.view, path) : NULL;
  g_autoptr (MusterG3d) model = on_disk != NULL ? muster_g3d_probe (on_disk, dialect, NULL) : NULL;
  g_autoptr (GStrvBuilder) textures = g_strv_builder_new ();
  gboolean differs = FALSE;

  for (guint i = 0; model != NULL && i < model->meshes->len; i++) {
    const char *name = g_array_index (model->meshes, MusterMesh, i).texture;
    g_autofree char *planned =
      name != NULL ? muster_asset_path_find_texture (base, path, name) : NULL;
    g_autofree char *texture =
      planned != NULL ? muster_file_view_locate (base.view, planned) : NULL;
    g_autofree char *beside =
      name != NULL ? muster_g3d_find_texture (on_disk, name, dialect) : NULL;

    differs |= g_strcmp0 (texture, beside) != 0;
    g_strv_builder_add (textures, texture != NULL ? texture : "");
  }
  return differs ? g_strv_builder_end (textures) : NULL;
}

static gboolean
is_behind_portal (MusterAssetBase base)
{
  g_autofree char *inside = g_strconcat (base.folder, "/", NULL);

  return muster_portal_strip (inside) != NULL;
}

char *
muster_asset_path_make (MusterAssetBase base, MusterRole role, const char *file)
{
  g_autofree char *parent = g_path_get_dirname (file);
  g_autofree char *name = g_path_get_basename (file);
  /* ".." leaves the folder that a link leads to, not the one that holds the link. */
  g_autofree char *real_parent = muster_file_resolve (parent);
  g_autofree char *real_folder = muster_file_resolve (base.folder);
  g_autofree char *real_file = g_build_filename (real_parent, name, NULL);
  g_autofree char *common = base.engine == MUSTER_ENGINE_MEGAGLEST && role != MUSTER_ROLE_PARTICLES
                              ? dup_place (base, PLACE_COMMON_DATA)
                              : NULL;
  g_autofree char *real_common = common != NULL ? muster_file_resolve (common) : NULL;
  g_autofree char *plain = g_canonicalize_filename (file, NULL);

  if (muster_filename_is_within (plain, base.folder) && strstr (file, "..") == NULL)
    return muster_filename_relative_to (plain, base.folder);
  if (real_common != NULL && muster_filename_is_within (real_file, real_common))
    return g_strconcat ("$COMMONDATAPATH", real_file + strlen (real_common), NULL);
  return muster_filename_relative_to (real_file, real_folder);
}

/* Calls muster_asset_path_make() with the paths as they are outside the sandbox.
 * Returns: (transfer full) (nullable): NULL if the portal does not reveal those paths. */
static char *
make_on_host (MusterAssetBase base, MusterRole role, const char *file)
{
  g_autofree char *host_file = muster_portal_dup_host_path (file);
  g_autofree char *folder = muster_portal_dup_host_path (base.folder);
  g_autofree char *tech_folder =
    base.tech_folder != NULL ? muster_portal_dup_host_path (base.tech_folder) : NULL;
  g_autofree char *lender = base.lender != NULL ? muster_portal_dup_host_path (base.lender) : NULL;

  base.folder = folder;
  base.tech_folder = tech_folder;
  base.lender = lender;
  return host_file != NULL && folder != NULL ? muster_asset_path_make (base, role, host_file)
                                             : NULL;
}

char *
muster_asset_path_choose (MusterAssetBase base, MusterRole role, const char *file)
{
  g_autofree char *twin = NULL;
  char *value = make_on_host (base, role, file);

  if (value != NULL)
    return value;
  if (!muster_portal_is_alone (file) &&
      (muster_portal_strip (file) != NULL) == is_behind_portal (base))
    return muster_asset_path_make (base, role, file);
  twin = muster_portal_find_twin (file, base.folder);
  if (twin == NULL && base.tech_folder != NULL)
    twin = muster_portal_find_twin (file, base.tech_folder);
  return twin != NULL ? muster_asset_path_make (base, role, twin) : NULL;
}

char *
muster_asset_path_guess (const MusterFileView *view, const char *path, MusterRole role)
{
  g_auto (GStrv) parts = g_strsplit_set (path, "/\\", -1);
  g_autofree char *found = g_strdup ("/");

  for (char **part = parts; *part != NULL; part++) {
    char *next = g_build_filename (found, *part, NULL);

    if (view != NULL ? !muster_file_view_exists (view, next)
                     : !g_file_test (next, G_FILE_TEST_EXISTS)) {
      g_autofree char *entry = guess_entry (view, found, *part, role);

      g_free (next);
      if (entry == NULL)
        return NULL;
      next = g_build_filename (found, entry, NULL);
    }
    g_free (found);
    found = next;
  }
  if (view != NULL ? muster_file_view_get_kind (view, found) != MUSTER_FILE_REGULAR
                   : !g_file_test (found, G_FILE_TEST_IS_REGULAR))
    return NULL;
  return g_steal_pointer (&found);
}
