/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-engine.h"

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

char *
muster_engine_dup_mod_folder (void)
{
  return g_build_filename (g_get_home_dir (), ".megaglest", "techs", NULL);
}

char *
muster_engine_dup_data_folder (void)
{
  const char *const subfolders[] = { "games/megaglest", "megaglest", NULL };

  for (const char *const *prefix = g_get_system_data_dirs (); *prefix != NULL; prefix++) {
    for (const char *const *below = subfolders; *below != NULL; below++) {
      g_autofree char *folder = g_build_filename (*prefix, *below, NULL);

      if (g_file_test (folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&folder);
    }
  }
  return NULL;
}
