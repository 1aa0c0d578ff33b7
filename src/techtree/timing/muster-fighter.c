/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-fighter.h"

#include "muster-value.h"

static void
attack_clear (gpointer attack)
{
  muster_skill_timing_clear (&((MusterAttack *) attack)->timing);
}

/* Returns: (transfer container): the attack skills. Those that commands use come first, in the
 * order of the commands. */
static GPtrArray *
list_attack_skills (MusterUnit *unit)
{
  const MusterEngine engine = muster_unit_get_engine (unit);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *skills = g_ptr_array_new ();

  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command") {
    g_autofree char *name = muster_node_dup (muster_node_child (command, "attack-skill"), "value");
    const MusterNode *skill = name != NULL ? muster_skill_find (command, name) : NULL;

    if (skill != NULL && muster_skill_type_of (skill, engine) == MUSTER_SKILL_ATTACK &&
        g_hash_table_add (seen, (gpointer) skill))
      g_ptr_array_add (skills, (gpointer) skill);
  }
  MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (unit, "skills"), "skill") {
    if (muster_skill_type_of (skill, engine) == MUSTER_SKILL_ATTACK &&
        !g_hash_table_contains (seen, skill))
      g_ptr_array_add (skills, (gpointer) skill);
  }
  return skills;
}

static void
add_attack (MusterFighter *self, MusterUnit *unit, const MusterNode *skill,
            const MusterEnhancements *enhancements)
{
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (MusterEnhancement));
  const MusterEnhancements unboosted = { .upgrades = enhancements->upgrades,
                                         .levels = enhancements->levels,
                                         .boosts = none };
  g_auto (MusterSkillTiming) plain = muster_skill_timing_read_with (unit, skill, &unboosted);
  MusterAttack attack = { .timing = muster_skill_timing_read_with (unit, skill, enhancements),
                          .unboosted_strength = plain.skill.strength,
                          .offset = skill->start };

  attack.timing.unit = self->unit;
  muster_skill_values_read_flights (&attack.timing.skill, unit);
  g_array_append_val (self->attacks, attack);
}

static char *
dup_pair (const char *attack_type, const char *armor_type)
{
  return g_strjoin ("\n", attack_type, armor_type, NULL);
}

MusterFighter
muster_fighter_read (MusterUnit *unit, const MusterNode *skill, MusterBasis basis)
{
  const MusterEngine engine = muster_unit_get_engine (unit);
  const MusterNode *root = muster_tree_file_get_root (MUSTER_TREE_FILE (unit));
  g_auto (MusterEnhancements) enhancements = muster_unit_get_enhancements (unit, basis);
  g_autoptr (GPtrArray) skills = list_attack_skills (unit);
  g_auto (MusterSkillValues) stop = muster_skill_values_read (
    root != NULL ? muster_skill_find_of_type (root, MUSTER_SKILL_STOP, engine) : NULL, engine);
  MusterFighter self = {
    .unit = muster_unit_get_values (unit),
    .attacks = g_array_new (FALSE, FALSE, sizeof (MusterAttack)),
    .pause = muster_timing_cycle (engine, stop.speed),
    .is_rooted = root != NULL &&
                 muster_skill_find_of_type (root, MUSTER_SKILL_BE_BUILT, engine) != NULL &&
                 muster_skill_find_of_type (root, MUSTER_SKILL_MOVE, engine) == NULL
  };

  muster_enhancements_apply_to_unit (&enhancements, &self.unit);
  self.unit.armor_type = g_strdup (self.unit.armor_type);
  g_array_set_clear_func (self.attacks, attack_clear);
  for (guint i = 0; i < skills->len; i++) {
    if (skill == NULL || g_ptr_array_index (skills, i) == skill)
      add_attack (&self, unit, g_ptr_array_index (skills, i), &enhancements);
  }
  return self;
}

void
muster_fighter_clear (MusterFighter *self)
{
  g_clear_pointer (&self->attacks, g_array_unref);
  g_free ((char *) self->unit.armor_type);
  self->unit.armor_type = NULL;
}

const MusterAttack *
muster_fighter_find_attack (const MusterFighter *self, const MusterUnitValues *target)
{
  for (guint i = 0; i < self->attacks->len; i++) {
    const MusterAttack *attack = &g_array_index (self->attacks, MusterAttack, i);

    if (muster_attack_hits_field (&attack->timing.skill, target))
      return attack;
  }
  return NULL;
}

const MusterNode *
muster_unit_find_main_attack (MusterUnit *unit)
{
  g_autoptr (GPtrArray) skills = list_attack_skills (unit);

  return skills->len > 0 ? g_ptr_array_index (skills, 0) : NULL;
}

const MusterNode *
muster_unit_find_attack_on (MusterUnit *unit, MusterUnit *target)
{
  g_auto (MusterFighter) fighter = muster_fighter_read (unit, NULL, MUSTER_AS_WRITTEN);
  const MusterUnitValues values = muster_unit_get_values (target);
  const MusterAttack *attack = muster_fighter_find_attack (&fighter, &values);

  return attack != NULL
           ? muster_index_node_at (muster_document_get_index (muster_unit_get_document (unit)),
                                   attack->offset)
           : muster_unit_find_main_attack (unit);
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
muster_multipliers_get (MusterMultipliers *self, const MusterAttack *attack,
                        const MusterUnitValues *target)
{
  g_autofree char *pair = dup_pair (attack->timing.skill.attack_type, target->armor_type);
  const double *value = g_hash_table_lookup (self, pair);

  return value != NULL ? *value : 1;
}
