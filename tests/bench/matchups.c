/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fights the units of a tree as the matchup grid does: every unit against every unit in duels, or
 * two factions in armies. Usage: matchups TREE [FACTION_FOLDER FACTION_FOLDER] */

#include "muster-matchups.h"
#include "muster-tree-loader.h"

int
main (int argc, char **argv)
{
  g_autoptr (MusterTree) tree =
    argc == 2 || argc == 4 ? muster_tree_open (argv[1], NULL, &(MusterTreeOptions){ 0 }, NULL)
                           : NULL;
  g_autoptr (GPtrArray) first = NULL;
  g_autoptr (GPtrArray) second = NULL;
  g_autoptr (MusterMatchups) matchups = NULL;

  g_assert_nonnull (tree);
  first = muster_tree_list_units (tree, argc == 4 ? argv[2] : NULL);
  second = muster_tree_list_units (tree, argc == 4 ? argv[3] : NULL);
  matchups = muster_matchups_new (tree, argc == 4 ? MUSTER_MATCHUPS_ARMIES : MUSTER_MATCHUPS_DUELS,
                                  first, second);
  muster_matchups_fight (matchups, NULL);
  g_print ("Fought: %u\n", matchups->sides[0]->len * matchups->sides[1]->len);
  return 0;
}
