/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>

#include "muster-upgrades.h"

static gboolean
check_upgrades (const CliBonuses *self, const Cli *cli, MusterUnit *unit)
{
  for (char **name = self->upgrades; name != NULL && *name != NULL; name++) {
    MusterTreeFile *upgrade = muster_tree_find_named (
      muster_tree_of (unit), muster_faction_of (unit), MUSTER_ROLE_UPGRADE, *name);

    if (upgrade == NULL)
      cli_fail (cli, CLI_MISUSED, _ ("The faction of “%s” has no upgrade called “%s”"),
                muster_unit_get_name (unit), *name);
    else if (muster_tree_file_get_root (upgrade) == NULL)
      cli_fail (cli, CLI_MISUSED, _ ("The upgrade “%s” cannot be read"), *name);
    else if (g_strv_contains ((const char *const *) name + 1, *name))
      cli_fail (cli, CLI_MISUSED, _ ("“%s” can be researched only once"), *name);
    else
      continue;
    return FALSE;
  }
  return TRUE;
}

/* Returns: (transfer full) (nullable): the boost's name with its faction. If @name has no faction,
 * the faction of @unit is searched first. */
static char *
find_boost (MusterUnit *unit, const char *name)
{
  MusterTree *tree = muster_tree_of (unit);
  const GPtrArray *factions = muster_tree_get_factions (tree);

  for (guint i = 0; i <= factions->len; i++) {
    const MusterFaction *faction =
      i == 0 ? muster_faction_of (unit) : g_ptr_array_index (factions, i - 1);
    g_autofree char *full = g_strconcat (faction->name, "/", name, NULL);

    if (muster_tree_find_boost (tree, full) != NULL)
      return g_steal_pointer (&full);
  }
  return muster_tree_find_boost (tree, name) != NULL ? g_strdup (name) : NULL;
}

void
cli_bonuses_add_options (CliBonuses *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "upgrade", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->upgrades,
      N_ ("With this upgrade; repeat it in the order of research"), "NAME" },
    { "level", 0, 0, G_OPTION_ARG_INT, &self->level, N_ ("With so many levels gained"), "N" },
    { "boost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->boosts, N_ ("With a bystander’s boost"),
      "UNIT/SKILL" },
    { 0 },
  };

  g_option_context_add_main_entries (context, entries, NULL);
}

void
cli_bonuses_clear (CliBonuses *self)
{
  g_clear_pointer (&self->upgrades, g_strfreev);
  g_clear_pointer (&self->boosts, g_strfreev);
}

gboolean
cli_bonuses_apply (const CliBonuses *self, const Cli *cli, MusterUnit *unit)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) boosts = NULL;

  if (!check_upgrades (self, cli, unit))
    return FALSE;
  if (self->level < 0 || (guint) self->level > muster_unit_count_levels (unit)) {
    cli_fail (cli, CLI_MISUSED, _ ("The level of “%s” must be from 0 to %u"),
              muster_unit_get_name (unit), muster_unit_count_levels (unit));
    return FALSE;
  }
  for (char **name = self->boosts; name != NULL && *name != NULL; name++) {
    g_autofree char *full = find_boost (unit, *name);

    if (full == NULL) {
      cli_fail (cli, CLI_MISUSED, _ ("“%s” is no UNIT/SKILL that has a boost"), *name);
      return FALSE;
    }
    g_strv_builder_add (builder, full);
  }
  boosts = g_strv_builder_end (builder);
  muster_tree_set_bonuses (
    muster_tree_of (unit), muster_faction_of (unit),
    &(MusterBonuses){ .upgrades = self->upgrades, .level = (guint) self->level, .boosts = boosts });
  return TRUE;
}
