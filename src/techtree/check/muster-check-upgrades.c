/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds how far upgrades, levels and boosts raise a unit's maximums, and checks for bonuses that
 * do not work as their author would expect. */

#include "muster-check-private.h"

#include "muster-upgrades.h"

static MusterUnitValues
apply (MusterUnit *unit, const MusterBonuses *bonuses)
{
  g_auto (MusterEnhancements) enhancements = muster_unit_read_enhancements (unit, bonuses);
  MusterUnitValues values = muster_unit_get_values (unit);

  muster_enhancements_apply_to_unit (&enhancements, &values);
  return values;
}

static int
get_maximum (MusterUnit *unit, const MusterBonuses *bonuses, MusterStat stat)
{
  const MusterUnitValues values = apply (unit, bonuses);

  return stat == MUSTER_STAT_MAX_HP ? values.max_hp : values.max_ep;
}

/* Returns: (transfer full): the upgrades or boosts in @names that each raise @stat on their own. */
static GStrv
select_raising (MusterUnit *unit, GStrv names, gboolean are_boosts, MusterStat stat)
{
  const int base = get_maximum (unit, &(MusterBonuses){ 0 }, stat);
  g_autoptr (GStrvBuilder) raising = g_strv_builder_new ();

  for (char **name = names; name != NULL && *name != NULL; name++) {
    char *alone[] = { *name, NULL };
    const MusterBonuses bonuses = { .upgrades = are_boosts ? NULL : alone,
                                    .boosts = are_boosts ? alone : NULL };

    if (get_maximum (unit, &bonuses, stat) > base)
      g_strv_builder_add (raising, *name);
  }
  return g_strv_builder_end (raising);
}

static void
append_names (GString *causes, GStrv names)
{
  for (char **name = names; name != NULL && *name != NULL; name++)
    g_string_append_printf (causes, "%s%s", causes->len > 0 ? ", " : "", *name);
}

int
muster_check_find_maximum (MusterFileCheck *self, MusterStat stat, int enough, char **causes)
{
  const MusterFaction *faction = muster_faction_of (self->unit);
  g_auto (GStrv) upgrades = select_raising (self->unit, faction->upgrade_names, FALSE, stat);
  g_auto (GStrv) all_boosts = NULL;
  g_auto (GStrv) boosts = NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  MusterBonuses bonuses = { .upgrades = upgrades };

  append_names (names, upgrades);
  if (get_maximum (self->unit, &bonuses, stat) < enough &&
      muster_unit_count_levels (self->unit) > 0) {
    bonuses.level = G_MAXUINT;
    append_names (names, (char *[]){ _ ("its levels"), NULL });
  }
  if (get_maximum (self->unit, &bonuses, stat) < enough) {
    all_boosts = muster_faction_list_boosts (faction, muster_tree_of (self->unit));
    boosts = select_raising (self->unit, all_boosts, TRUE, stat);
    bonuses.boosts = boosts;
    append_names (names, boosts);
  }
  *causes = g_string_free (g_steal_pointer (&names), FALSE);
  return get_maximum (self->unit, &bonuses, stat);
}

static MusterTreeFile *
find_upgrade (const MusterFileCheck *self, const char *name)
{
  return name != NULL
           ? muster_tree_find_named (muster_tree_of (self->file), muster_faction_of (self->file),
                                     MUSTER_ROLE_UPGRADE, name)
           : NULL;
}

/* Adds @upgrade to @earlier, with all upgrades that must be researched before it. */
static void
add_with_requirements (const MusterFileCheck *self, MusterTreeFile *upgrade, GHashTable *earlier)
{
  if (upgrade == NULL || !g_hash_table_add (earlier, upgrade))
    return;
  MUSTER_FOREACH_CHILD (
    required, muster_node_child (muster_tree_file_get_root (upgrade), "upgrade-requirements")) {
    g_autofree char *name = muster_node_dup (required, "name");

    add_with_requirements (self, find_upgrade (self, name), earlier);
  }
}

/* Returns: (transfer none) (nullable) */
static MusterUnit *
find_shared_unit (MusterTreeFile *one, MusterTreeFile *other)
{
  const GPtrArray *units = muster_faction_of (one)->units;

  for (guint i = 0; i < units->len; i++) {
    if (muster_upgrade_affects (one, g_ptr_array_index (units, i)) &&
        muster_upgrade_affects (other, g_ptr_array_index (units, i)))
      return g_ptr_array_index (units, i);
  }
  return NULL;
}

static void
check_percent_lasts (MusterFileCheck *self, MusterStat stat)
{
  g_autoptr (GHashTable) earlier = g_hash_table_new (NULL, NULL);

  add_with_requirements (self, self->file, earlier);
  for (char **name = muster_faction_of (self->file)->upgrade_names; name != NULL && *name != NULL;
       name++) {
    MusterTreeFile *later = find_upgrade (self, *name);
    const MusterEnhancement theirs =
      muster_megaglest_enhancement_read (muster_tree_file_get_root (later));
    MusterUnit *unit =
      later != NULL && !g_hash_table_contains (earlier, later) && !theirs.stats[stat].is_percent
        ? find_shared_unit (self->file, later)
        : NULL;

    if (unit != NULL) {
      muster_report_add (
        self->fields.report, RULE (PERCENT_SWITCHED_OFF), WARNING,
        muster_stat_find (self->root, stat)->start,
        _ (
          "“%s” loses this bonus if “%s” is researched later, since that does not give it in percent too"),
        muster_unit_get_name (unit), *name);
      return;
    }
  }
}

void
muster_check_attack_speed_modifier (MusterFileCheck *self, const MusterNode *holder)
{
  const MusterModifier modifier =
    muster_megaglest_enhancement_read (holder).stats[MUSTER_STAT_ATTACK_SPEED];

  if (self->engine == MUSTER_ENGINE_MEGAGLEST && modifier.is_percent && modifier.value != 0)
    muster_report_add (
      self->fields.report, RULE (PERCENT_ATTACK_SPEED), WARNING,
      muster_stat_find (holder, MUSTER_STAT_ATTACK_SPEED)->start,
      _ (
        "An attack speed in percent adds no hits, and only spends energy faster. Give a flat amount"));
}

void
muster_check_upgrade_traps (MusterFileCheck *self)
{
  const MusterEnhancement own = muster_megaglest_enhancement_read (self->root);

  muster_check_attack_speed_modifier (self, self->root);
  for (MusterStat stat = MUSTER_STAT_STRENGTH;
       stat < MUSTER_N_STATS && self->engine == MUSTER_ENGINE_MEGAGLEST; stat++) {
    if (own.stats[stat].is_percent && own.stats[stat].value != 0)
      check_percent_lasts (self, stat);
  }
}
