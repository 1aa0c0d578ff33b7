/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-upgrades.h"

#include "muster-attributes.h"
#include "muster-value.h"

/* The element name of each stat in GAE's modifiers. */
static const char *const stat_names[MUSTER_N_STATS] = {
  [MUSTER_STAT_MAX_HP] = "max-hp",
  [MUSTER_STAT_MAX_EP] = "max-ep",
  [MUSTER_STAT_HP_REGENERATION] = "hp-regeneration",
  [MUSTER_STAT_EP_REGENERATION] = "ep-regeneration",
  [MUSTER_STAT_SIGHT] = "sight",
  [MUSTER_STAT_ARMOR] = "armor",
  [MUSTER_STAT_STRENGTH] = "attack-strength",
  [MUSTER_STAT_RANGE] = "attack-range",
  [MUSTER_STAT_ATTACK_SPEED] = "attack-speed",
  [MUSTER_STAT_MOVE_SPEED] = "move-speed",
  [MUSTER_STAT_PRODUCTION_SPEED] = "production-speed",
  [MUSTER_STAT_REPAIR_SPEED] = "repair-speed",
  [MUSTER_STAT_HARVEST_SPEED] = "harvest-speed",
};

/* The stats that can be direct children of an upgrade's root. GAE does not read the last one. */
static const MusterStat direct_stats[] = {
  MUSTER_STAT_MAX_HP,     MUSTER_STAT_MAX_EP,           MUSTER_STAT_SIGHT,
  MUSTER_STAT_ARMOR,      MUSTER_STAT_STRENGTH,         MUSTER_STAT_RANGE,
  MUSTER_STAT_MOVE_SPEED, MUSTER_STAT_PRODUCTION_SPEED, MUSTER_STAT_ATTACK_SPEED,
};

static int
read_growth (const MusterNode *node)
{
  g_autofree char *text = muster_node_dup (node, "value");
  int fixed;

  return muster_parse_fixed (text, &fixed) ? (int) floor ((fixed - 4096.0) / 64) : 0;
}

/* GAE 0.3.2 does not read the misspelt <attack-strenght>. */
static MusterEnhancement
read_gae_upgrade (const MusterNode *root, MusterEngine engine)
{
  MusterEnhancement self = muster_gae_enhancement_read (root);

  for (gsize i = 0;
       i + 1 < G_N_ELEMENTS (direct_stats) && muster_node_child (root, "static-modifiers") == NULL;
       i++) {
    const MusterStat stat = direct_stats[i];

    self.stats[stat].value = muster_node_read_int (engine == MUSTER_ENGINE_GAE
                                                     ? muster_stat_find (root, stat)
                                                     : muster_node_child (root, stat_names[stat]),
                                                   "value", 0);
  }
  return self;
}

static MusterEnhancement
read_gae_level (const MusterNode *level)
{
  MusterEnhancement self = muster_gae_enhancement_read (level);

  if (!muster_node_has_value (level, "defaults", "false")) {
    self.stats[MUSTER_STAT_MAX_HP].growth += 32;
    self.stats[MUSTER_STAT_MAX_EP].growth += 32;
    self.stats[MUSTER_STAT_ARMOR].growth += 32;
    self.stats[MUSTER_STAT_SIGHT].growth += 12;
  }
  return self;
}

static const MusterNode *
get_parameter (MusterUnit *unit, const char *name)
{
  return muster_node_child (muster_unit_get_section (unit, "parameters"), name);
}

/* Checks whether @list names @unit in an element called @item, or one of its tags in a <tag>. */
static gboolean
lists_unit (const MusterNode *list, const char *item, MusterUnit *unit)
{
  MUSTER_FOREACH_NAMED (entry, list, item) {
    if (muster_node_has_value (entry, "name", muster_unit_get_name (unit)))
      return TRUE;
  }
  MUSTER_FOREACH_NAMED (own, get_parameter (unit, "tags"), "tag") {
    g_autofree char *tag = muster_node_dup (own, "value");

    MUSTER_FOREACH_NAMED (entry, tag != NULL ? list : NULL, "tag") {
      if (muster_node_has_value (entry, "name", tag))
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean
boost_affects (const MusterNode *boost, MusterUnit *unit)
{
  const MusterNode *target = muster_node_child (boost, "target");

  if (muster_node_child (target, NULL) == NULL)
    return target != NULL && !muster_node_has_value (target, "value", "unit-types");
  return lists_unit (target, "unit-type", unit);
}

static void
add_boosts_of (GStrvBuilder *names, MusterUnit *source, const MusterFaction *faction)
{
  const gboolean is_own = muster_faction_of (source) == faction;

  MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (source, "skills"), "skill") {
    const MusterNode *target = muster_node_child (
      muster_skill_find_boost (skill, muster_unit_get_engine (source)), "target");
    const gboolean reaches = muster_node_has_value (target, "value", "all") ||
                             is_own != muster_node_has_value (target, "value", "foe");
    g_autofree char *skill_name = target != NULL && reaches ? muster_skill_dup_name (skill) : NULL;
    g_autofree char *name = skill_name != NULL
                              ? g_strjoin ("/", muster_faction_of (source)->name,
                                           muster_unit_get_name (source), skill_name, NULL)
                              : NULL;

    if (name != NULL)
      g_strv_builder_add (names, name);
  }
}

const MusterNode *
muster_stat_find (const MusterNode *holder, MusterStat stat)
{
  const MusterNode *misspelt =
    stat == MUSTER_STAT_STRENGTH ? muster_node_child (holder, "attack-strenght") : NULL;

  return misspelt != NULL ? misspelt : muster_node_child (holder, stat_names[stat]);
}

MusterEnhancement
muster_gae_enhancement_read (const MusterNode *holder)
{
  const MusterNode *gains = muster_node_child (holder, "point-boosts");
  MusterEnhancement self = {
    .hp_gain = muster_node_read_int (muster_node_child (gains, "hp-boost"), "value", 0),
    .ep_gain = muster_node_read_int (muster_node_child (gains, "ep-boost"), "value", 0)
  };

  for (MusterStat stat = 0; stat < MUSTER_N_STATS; stat++)
    self.stats[stat] = (MusterModifier){
      .value = muster_node_read_int (
        muster_node_child (muster_node_child (holder, "static-modifiers"), stat_names[stat]),
        "value", 0),
      .growth = read_growth (
        muster_node_child (muster_node_child (holder, "multipliers"), stat_names[stat])),
    };
  return self;
}

MusterEnhancement
muster_megaglest_enhancement_read (const MusterNode *holder)
{
  MusterEnhancement self = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (direct_stats); i++) {
    const MusterNode *node = muster_stat_find (holder, direct_stats[i]);

    self.stats[direct_stats[i]] =
      (MusterModifier){ .value = muster_node_read_int (node, "value", 0),
                        .is_percent =
                          muster_node_has_value (node, "value-percent-multiplier", "true") };
  }
  self.stats[MUSTER_STAT_HP_REGENERATION].value =
    muster_node_read_int (muster_node_child (holder, "max-hp"), "regeneration", 0);
  self.stats[MUSTER_STAT_EP_REGENERATION].value =
    muster_node_read_int (muster_node_child (holder, "max-ep"), "regeneration", 0);
  return self;
}

/* An upgrade of GAE master may have several parts. */
void
muster_upgrade_add_enhancements (MusterTreeFile *upgrade, MusterUnit *unit, GArray *list)
{
  const MusterEngine engine = muster_unit_get_engine (unit);
  const MusterNode *root = muster_tree_file_get_root (upgrade);
  const MusterNode *parts =
    engine == MUSTER_ENGINE_GAE ? muster_node_child (root, "enhancements") : NULL;
  MusterEnhancement enhancement;

  MUSTER_FOREACH_NAMED (part, parts, "enhancement") {
    enhancement = muster_gae_enhancement_read (muster_node_child (part, "effects"));
    if (lists_unit (muster_node_child (part, "affects"), "unit", unit))
      g_array_append_val (list, enhancement);
  }
  if (parts != NULL || !lists_unit (muster_node_child (root, "effects"), "unit", unit))
    return;
  enhancement = engine == MUSTER_ENGINE_MEGAGLEST ? muster_megaglest_enhancement_read (root)
                                                  : read_gae_upgrade (root, engine);
  g_array_append_val (list, enhancement);
}

gboolean
muster_upgrade_affects (MusterTreeFile *upgrade, MusterUnit *unit)
{
  g_auto (MusterEnhancements) found = muster_enhancements_new ();

  muster_upgrade_add_enhancements (upgrade, unit, found.upgrades);
  return found.upgrades->len > 0;
}

GArray *
muster_unit_read_levels (MusterUnit *unit)
{
  GArray *levels = g_array_new (FALSE, FALSE, sizeof (MusterLevel));

  MUSTER_FOREACH_NAMED (node, get_parameter (unit, "levels"), "level") {
    const MusterLevel level = { .kills = muster_node_read_int (node, "kills", 0),
                                .enhancement = read_gae_level (node) };

    g_array_append_val (levels, level);
  }
  return levels;
}

guint
muster_unit_count_levels (MusterUnit *unit)
{
  guint count = 0;

  MUSTER_FOREACH_NAMED (level, get_parameter (unit, "levels"), "level")
    count++;
  return count;
}

GStrv
muster_faction_list_boosts (const MusterFaction *faction, MusterTree *tree)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (tree, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < units->len; i++)
    add_boosts_of (names, g_ptr_array_index (units, i), faction);
  return g_strv_builder_end (names);
}

const MusterNode *
muster_tree_find_boost (MusterTree *tree, const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", 3);
  const GPtrArray *factions = muster_tree_get_factions (tree);
  MusterUnit *source = NULL;

  for (guint i = 0; i < factions->len && g_strv_length (parts) == 3; i++) {
    const MusterFaction *faction = g_ptr_array_index (factions, i);

    if (g_str_equal (faction->name, parts[0]))
      source = muster_faction_find_unit (faction, parts[1]);
  }
  if (source == NULL || muster_unit_get_section (source, "skills") == NULL)
    return NULL;
  return muster_skill_find_boost (
    muster_skill_find (muster_unit_get_section (source, "skills"), parts[2]),
    muster_unit_get_engine (source));
}

MusterEnhancements
muster_unit_read_enhancements (MusterUnit *unit, const MusterBonuses *bonuses)
{
  MusterTree *tree = muster_tree_of (unit);
  MusterEnhancements self = muster_enhancements_new ();

  if (tree == NULL)
    return self;
  for (char **name = bonuses->upgrades; name != NULL && *name != NULL; name++)
    muster_upgrade_add_enhancements (
      muster_tree_find_named (tree, muster_faction_of (unit), MUSTER_ROLE_UPGRADE, *name), unit,
      self.upgrades);
  MUSTER_FOREACH_NAMED (level, bonuses->level > 0 ? get_parameter (unit, "levels") : NULL,
                        "level") {
    const MusterEnhancement enhancement = read_gae_level (level);

    if (self.levels->len < bonuses->level)
      g_array_append_val (self.levels, enhancement);
  }
  for (char **name = bonuses->boosts; name != NULL && *name != NULL; name++) {
    const MusterNode *boost = muster_tree_find_boost (tree, *name);
    const MusterEnhancement enhancement = muster_megaglest_enhancement_read (boost);

    if (boost_affects (boost, unit))
      g_array_append_val (self.boosts, enhancement);
  }
  return self;
}

MusterEnhancements
muster_unit_get_enhancements (MusterUnit *unit, MusterBasis basis)
{
  return basis == MUSTER_UPGRADED && muster_unit_has_bonuses (unit)
           ? muster_unit_read_enhancements (unit, &muster_faction_of (unit)->bonuses)
           : muster_enhancements_new ();
}

gboolean
muster_unit_has_bonuses (MusterUnit *unit)
{
  return muster_faction_of (unit) != NULL &&
         !muster_bonuses_are_empty (&muster_faction_of (unit)->bonuses);
}

MusterUnitValues
muster_unit_get_values_on (MusterUnit *unit, MusterBasis basis)
{
  g_auto (MusterEnhancements) enhancements = muster_unit_get_enhancements (unit, basis);
  MusterUnitValues values = muster_unit_get_values (unit);

  muster_enhancements_apply_to_unit (&enhancements, &values);
  return values;
}
