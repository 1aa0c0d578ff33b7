/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fights every unit of a tree against every unit, as the matchup grid does. Usage: matchups TREE */

#include "muster-matchups.h"
#include "muster-tree-loader.h"

int
main (int argc, char **argv)
{
  g_autoptr (MusterTree) tree =
    argc == 2 ? muster_tree_open (argv[1], NULL, &(MusterTreeOptions){ 0 }, NULL) : NULL;
  g_autoptr (GPtrArray) units = NULL;
  g_autoptr (MusterMatchups) matchups = NULL;

  g_assert_nonnull (tree);
  units = muster_tree_list_units (tree, NULL);
  matchups = muster_matchups_new (tree, MUSTER_MATCHUPS_DUELS, units, units);
  muster_matchups_fight (matchups, NULL);
  g_print ("Fought: %u\n", matchups->sides[0]->len * matchups->sides[1]->len);
  return 0;
}
