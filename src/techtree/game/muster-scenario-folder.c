/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scenario-folder.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-plain-map.h"
#include "muster-scenario-text.h"
#include "muster-transaction.h"
#include "muster-tree-item.h"

gboolean
muster_scenario_write_folder (const MusterScenario *scenario, const char *folder, GError **error)
{
  MusterTreeFile *tech_file = muster_tree_get_tech_file (scenario->tree);
  const gboolean is_megaglest = scenario->engine == MUSTER_ENGINE_MEGAGLEST;
  g_autoptr (MusterTransaction) transaction = muster_transaction_new ();
  g_autoptr (GBytes) map = muster_plain_map_encode (scenario->map_side, scenario->players->len);
  g_autoptr (GBytes) text = NULL;
  g_autofree char *real = muster_file_resolve (folder);
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *map_path =
    g_strdup_printf ("%s/%s%s.gbm", real, is_megaglest ? "" : "maps/", name);
  g_autofree char *text_path = NULL;
  char *xml;

  if (tech_file == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The game needs a whole tech tree around this unit"));
  if (!muster_check_folder_name (name, error))
    return FALSE;
  if (g_file_test (real, G_FILE_TEST_EXISTS))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” exists already"), name);
  xml = muster_scenario_to_xml (scenario, muster_tree_file_get_name (tech_file), name);
  text = g_bytes_new_take (xml, strlen (xml));
  text_path = is_megaglest ? g_strdup_printf ("%s/%s.xml", real, name)
                           : g_strdup_printf ("%s/gae/scenarios/%s/%s/%s.xml", real,
                                              muster_tree_file_get_name (tech_file), name, name);
  muster_transaction_add_parents (transaction, text_path);
  muster_transaction_add_file (transaction, text_path, text);
  if (!is_megaglest) {
    g_autofree char *maps = g_path_get_dirname (map_path);

    muster_transaction_add_folder (transaction, maps);
  }
  muster_transaction_add_file (transaction, map_path, map);
  return muster_transaction_commit (transaction, NULL, NULL, error);
}
