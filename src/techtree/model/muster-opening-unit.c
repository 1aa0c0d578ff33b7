/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-opening-unit.h"

/* @unit is nullable. */
static gboolean
can_open_on (MusterUnit *unit, GPtrArray *candidates)
{
  return unit != NULL && g_ptr_array_find (candidates, unit, NULL) &&
         muster_tree_file_get_root (MUSTER_TREE_FILE (unit)) != NULL;
}

static MusterUnit *
find_in_faction (const MusterFaction *faction, GPtrArray *candidates)
{
  g_auto (GStrv) starters =
    muster_tree_file_list_declared (faction->file, "starting-units", "unit");

  for (char **name = starters; name != NULL && *name != NULL; name++) {
    MusterUnit *unit = muster_faction_find_unit (faction, *name);

    if (can_open_on (unit, candidates))
      return unit;
  }
  for (guint i = 0; i < faction->units->len; i++) {
    if (can_open_on (g_ptr_array_index (faction->units, i), candidates))
      return g_ptr_array_index (faction->units, i);
  }
  return NULL;
}

MusterUnit *
muster_tree_find_opening_unit (MusterTree *tree, const char *folder)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  g_autoptr (GPtrArray) candidates = muster_tree_list_units (tree, folder);
  MusterUnit *unit = NULL;

  for (guint i = 0; i < factions->len && unit == NULL; i++)
    unit = find_in_faction (g_ptr_array_index (factions, i), candidates);
  return unit;
}
