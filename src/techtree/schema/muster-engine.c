/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-engine.h"

#define FLATHUB_ID "org.megaglest.MegaGlest"
#define FLATHUB_SHARE "flatpak/app/" FLATHUB_ID "/current/active/files/share"

/* The chosen folders need a lock, as the threads that load trees read them to follow links. */
G_LOCK_DEFINE_STATIC (chosen);
static char *chosen_mod_folder, *chosen_data_folder;

const char *
muster_engine_get_id (MusterEngine engine)
{
  if (engine == MUSTER_ENGINE_GAE_0_3_2)
    return "gae-0.3.2";
  return engine == MUSTER_ENGINE_GAE ? "gae" : "megaglest";
}

const char *
muster_engine_get_label (MusterEngine engine)
{
  if (engine == MUSTER_ENGINE_GAE_0_3_2)
    return "GAE 0.3.2";
  return engine == MUSTER_ENGINE_GAE ? "GAE master" : "MegaGlest";
}

MusterEngine
muster_engine_from_id (const char *id)
{
  for (MusterEngine engine = MUSTER_ENGINE_MEGAGLEST; engine <= MUSTER_ENGINE_GAE_0_3_2;
       engine <<= 1) {
    if (g_strcmp0 (id, muster_engine_get_id (engine)) == 0)
      return engine;
  }
  return MUSTER_ENGINE_AUTOMATIC;
}

void
muster_engine_choose_folders (const char *mod_folder, const char *data_folder)
{
  G_LOCK (chosen);
  g_free (chosen_mod_folder);
  g_free (chosen_data_folder);
  chosen_mod_folder = g_strdup (mod_folder);
  chosen_data_folder = g_strdup (data_folder);
  G_UNLOCK (chosen);
}

static char *
dup_chosen (char *const *folder)
{
  char *copy;

  G_LOCK (chosen);
  copy = *folder != NULL && **folder != '\0' ? g_strdup (*folder) : NULL;
  G_UNLOCK (chosen);
  return copy;
}

static gboolean
has_techs (const char *folder)
{
  g_autofree char *techs = g_build_filename (folder, "techs", NULL);

  return g_file_test (techs, G_FILE_TEST_IS_DIR);
}

/* Muster's own sandbox creates ~/.megaglest, so its existence does not show that the game uses
 * it. */
static char *
find_mod_folder (void)
{
  g_autofree char *plain = g_build_filename (g_get_home_dir (), ".megaglest", NULL);
  g_autofree char *flathub =
    g_build_filename (g_get_home_dir (), ".var", "app", FLATHUB_ID, ".megaglest", NULL);

  return !has_techs (plain) && g_file_test (flathub, G_FILE_TEST_IS_DIR)
           ? g_steal_pointer (&flathub)
           : g_steal_pointer (&plain);
}

/* Returns: (transfer full) (nullable) */
static char *
find_data_below (const char *const *prefixes)
{
  static const char *const subfolders[] = { "games/megaglest", "megaglest" };

  for (; *prefixes != NULL; prefixes++) {
    for (gsize i = 0; i < G_N_ELEMENTS (subfolders); i++) {
      g_autofree char *folder = g_build_filename (*prefixes, subfolders[i], NULL);

      if (g_file_test (folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&folder);
    }
  }
  return NULL;
}

static char *
find_data_folder (void)
{
  g_autofree char *own_flatpak =
    g_build_filename (g_get_home_dir (), ".local/share", FLATHUB_SHARE, NULL);
  const char *const elsewhere[] = { "/run/host/usr/share", own_flatpak, "/var/lib/" FLATHUB_SHARE,
                                    NULL };
  char *folder = find_data_below (g_get_system_data_dirs ());

  return folder != NULL ? folder : find_data_below (elsewhere);
}

char *
muster_engine_dup_mod_folder (void)
{
  char *folder = dup_chosen (&chosen_mod_folder);

  return folder != NULL ? folder : find_mod_folder ();
}

char *
muster_engine_dup_data_folder (void)
{
  char *folder = dup_chosen (&chosen_data_folder);

  return folder != NULL ? folder : find_data_folder ();
}
