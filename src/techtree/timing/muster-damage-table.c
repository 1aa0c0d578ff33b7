/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-damage-table.h"

#include "muster-value.h"

static char *
dup_pair (const char *attack_type, const char *armor_type)
{
  return g_strjoin ("\n", attack_type, armor_type, NULL);
}

/* If a pair of types has several multipliers, the last one counts. */
MusterMultipliers *
muster_multipliers_read (MusterTree *tree)
{
  MusterMultipliers *self = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  const MusterNode *root =
    tree != NULL ? muster_tree_file_get_root (muster_tree_get_tech_file (tree)) : NULL;

  MUSTER_FOREACH_CHILD (entry, muster_node_child (root, "damage-multipliers")) {
    g_autofree char *attack = muster_node_dup (entry, "attack");
    g_autofree char *armor = muster_node_dup (entry, "armor");
    g_autofree char *text = muster_node_dup (entry, "value");
    double value;

    if (attack != NULL && armor != NULL && muster_parse_float (text, &value))
      g_hash_table_insert (self, dup_pair (attack, armor), g_memdup2 (&value, sizeof value));
  }
  return self;
}

double
muster_multipliers_get (MusterMultipliers *self, const char *attack_type, const char *armor_type)
{
  g_autofree char *pair = dup_pair (attack_type, armor_type);
  const double *value = g_hash_table_lookup (self, pair);

  return value != NULL ? *value : 1;
}
