/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-type.h"

#include "muster-attributes.h"
#include "muster-reach.h"
#include "muster-work-times.h"

/* The speed of the stop skill that a type gets if it has none. */
#define USUAL_STOP_SPEED 1000

/* The command that each type of skill does the work of. */
static const MusterCommandType command_of[MUSTER_N_SKILL_TYPES] = {
  [MUSTER_SKILL_MOVE] = MUSTER_COMMAND_MOVE,
  [MUSTER_SKILL_ATTACK] = MUSTER_COMMAND_ATTACK,
  [MUSTER_SKILL_BUILD] = MUSTER_COMMAND_BUILD,
  [MUSTER_SKILL_HARVEST] = MUSTER_COMMAND_HARVEST,
  [MUSTER_SKILL_REPAIR] = MUSTER_COMMAND_REPAIR,
  [MUSTER_SKILL_PRODUCE] = MUSTER_COMMAND_PRODUCE,
  [MUSTER_SKILL_UPGRADE] = MUSTER_COMMAND_UPGRADE,
  [MUSTER_SKILL_MORPH] = MUSTER_COMMAND_MORPH,
  [MUSTER_SKILL_LOAD] = MUSTER_COMMAND_LOAD,
  [MUSTER_SKILL_UNLOAD] = MUSTER_COMMAND_UNLOAD,
  [MUSTER_SKILL_CAST_SPELL] = MUSTER_COMMAND_CAST_SPELL,
  [MUSTER_SKILL_BUILD_SELF] = MUSTER_COMMAND_BUILD_SELF,
};

static void
skill_spec_free (gpointer data)
{
  MusterSkillSpec *self = data;

  g_free (self->name);
  muster_skill_values_clear (&self->base);
  muster_skill_timing_clear (&self->timing);
  g_ptr_array_unref (self->effects);
  g_clear_pointer (&self->boost, muster_boost_type_free);
  g_free (self);
}

static void
command_spec_clear (gpointer command)
{
  g_strfreev (((MusterCommandSpec *) command)->targets);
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

static MusterSkillTiming
time_skill (const MusterUnitType *self, const MusterSkillValues *base,
            const MusterEnhancements *enhancements)
{
  MusterSkillValues values = muster_skill_values_copy (base);

  muster_enhancements_apply_to_skill (enhancements, self->base.engine, &values);
  return muster_skill_timing_compute (self->values, values);
}

/* Takes ownership of @base. @node is nullable. */
static void
add_skill (MusterUnitType *self, const MusterNode *node, MusterSkillValues base)
{
  char *name = node != NULL ? muster_skill_dup_name (node) : NULL;
  MusterSkillSpec skill = {
    .name = name != NULL ? name : g_strdup (""),
    .position = self->skills->len,
    .offset = node != NULL ? node->start : MUSTER_NO_OFFSET,
    .base = base,
    .timing = time_skill (self, &base, &self->enhancements),
    .effects = muster_effect_types_read (muster_node_child (node, "effects"), self->base.engine),
    .boost = node != NULL ? muster_boost_type_read (self->source, node) : NULL,
  };

  self->has_boosts |= skill.boost != NULL;
  self->can_move |= base.type == MUSTER_SKILL_MOVE;
  skill.unboosted_strength = skill.timing.skill.strength;
  if (self->enhancements.boosts->len > 0) {
    g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (MusterEnhancement));
    g_auto (MusterSkillTiming) plain =
      time_skill (self, &base,
                  &(MusterEnhancements){ .upgrades = self->enhancements.upgrades,
                                         .levels = self->enhancements.levels,
                                         .boosts = none });

    skill.unboosted_strength = plain.skill.strength;
  }
  g_ptr_array_add (self->skills, g_memdup2 (&skill, sizeof skill));
}

const MusterSkillSpec *
muster_unit_type_add_skill (MusterUnitType *self, MusterSkillType type, int speed)
{
  add_skill (self, NULL,
             (MusterSkillValues){ .type = type,
                                  .speed = speed,
                                  .stretch = MUSTER_NO_STRETCH,
                                  .events = g_array_new (FALSE, FALSE, sizeof (MusterEvent)) });
  return g_ptr_array_index (self->skills, self->skills->len - 1);
}

static void
ensure_stop_skill (MusterUnitType *self)
{
  if (muster_unit_type_find_skill (self, MUSTER_SKILL_STOP) == NULL)
    muster_unit_type_add_skill (self, MUSTER_SKILL_STOP, USUAL_STOP_SPEED);
}

/* Returns the skill that the element @naming (nullable) names, if it is of @type. */
static const MusterSkillSpec *
find_named (const MusterUnitType *self, const MusterNode *naming, MusterSkillType type)
{
  g_autofree char *name = muster_node_dup (naming, "value");
  const MusterNode *node = name != NULL ? muster_skill_find (naming, name) : NULL;
  const MusterSkillSpec *skill =
    node != NULL ? muster_unit_type_find_skill_at (self, node->start) : NULL;

  return skill != NULL && skill->base.type == type ? skill : NULL;
}

static GStrv
read_targets (const MusterNode *command)
{
  static const char *const singles[] = { "produced-unit", "produced-upgrade", "morph-unit",
                                         "produced" };
  static const char *const lists[] = { "buildings",      "harvested-resources", "repaired-units",
                                       "produced-units", "produced-upgrades",   "morph-units" };
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (singles); i++)
    muster_node_collect_values (command, singles[i], "name", names);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    muster_node_collect_values (muster_node_child (command, lists[i]), NULL, "name", names);
  muster_node_collect_values (muster_node_child (command, "units-carried"), NULL, "value", names);
  return g_strv_builder_end (names);
}

static const MusterSkillSpec *
find_work (const MusterUnitType *self, const MusterNode *command)
{
  const MusterNode *node = muster_command_find_work_skill (self->source, command);

  if (node == NULL)
    return find_named (
      self, muster_node_child (muster_node_child (command, "attack-skills"), "attack-skill"),
      MUSTER_SKILL_ATTACK);
  return muster_unit_type_find_skill_at (self, node->start);
}

static void
add_command (MusterUnitType *self, const MusterNode *node)
{
  const MusterEngine engine = self->base.engine;
  const MusterNode *product = muster_node_child (node, "produced-unit");
  MusterCommandSpec command = {
    .type = muster_command_type_of (node, engine),
    .offset = node->start,
    .stop = find_named (self, muster_node_child (node, "stop-skill"), MUSTER_SKILL_STOP),
    .move = find_named (self, muster_node_child (node, "move-skill"), MUSTER_SKILL_MOVE),
    .work = find_work (self, node),
    .move_loaded =
      find_named (self, muster_node_child (node, "move-loaded-skill"), MUSTER_SKILL_MOVE),
    .stop_loaded =
      find_named (self, muster_node_child (node, "stop-loaded-skill"), MUSTER_SKILL_STOP),
    .targets = read_targets (node),
    .max_distance = muster_node_read_int (muster_node_child (node, "max-distance"), "value", 0),
    .capacity = muster_node_read_int (muster_node_child (node, "load-capacity"), "value", 0),
    .batch =
      engine == MUSTER_ENGINE_GAE
        ? muster_node_read_int (
            product != NULL ? product
                            : muster_node_child (muster_node_child (node, "produced-units"), NULL),
            "number", 1)
        : 1,
    .time = muster_node_read_int (muster_node_child (muster_node_child (node, "produced"), "time"),
                                  "value", 0),
    .repeats = muster_node_has_value (
      muster_node_child (muster_node_child (node, "cast-spell-skill"), "cycle"), "value", "true"),
    .is_on_self = !muster_node_has_value (muster_node_child (node, "affect"), "value", "target"),
  };

  if (command.type == MUSTER_COMMAND_HARVEST)
    command.harvest = muster_harvest_values_read (node, engine);
  g_array_append_val (self->commands, command);
}

/* Takes ownership of @enhancements. */
static MusterUnitType *
unit_type_new (const char *name, MusterUnitValues base, MusterEnhancements enhancements)
{
  MusterUnitType *self = g_new (MusterUnitType, 1);

  base.armor_type = g_strdup (base.armor_type);
  base.cellmap = g_strdup (base.cellmap);
  *self = (MusterUnitType){ .name = g_strdup (name),
                            .base = base,
                            .values = base,
                            .enhancements = enhancements,
                            .skills = g_ptr_array_new_with_free_func (skill_spec_free),
                            .attacks = g_ptr_array_new (),
                            .commands = g_array_new (FALSE, FALSE, sizeof (MusterCommandSpec)) };
  g_array_set_clear_func (self->commands, command_spec_clear);
  muster_enhancements_apply_to_unit (&enhancements, &self->values);
  return self;
}

MusterUnitType *
muster_unit_type_read_with (MusterUnit *unit, const MusterBonuses *bonuses)
{
  const MusterEngine engine = muster_unit_get_engine (unit);
  const MusterNode *parameters = muster_unit_get_section (unit, "parameters");
  g_autoptr (GPtrArray) attacks = list_attack_skills (unit);
  MusterUnitType *self = unit_type_new (
    muster_unit_get_name (unit), muster_unit_get_values (unit),
    bonuses != NULL ? muster_unit_read_enhancements (unit, bonuses) : muster_enhancements_new ());

  self->source = unit;
  self->levels = muster_unit_read_levels (unit);
  self->boost_keys = muster_bonuses_list_boost_keys (bonuses, unit);
  self->stored =
    muster_node_list_values (muster_node_child (parameters, "resources-stored"), NULL, "name");
  self->tags = muster_node_list_values (muster_node_child (parameters, "tags"), NULL, "value");
  self->emanations =
    muster_effect_types_read (muster_node_child (parameters, "emanations"), engine);
  MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (unit, "skills"), "skill") {
    MusterSkillValues values = muster_skill_values_read (skill, engine);

    muster_skill_values_read_flights (&values, unit);
    add_skill (self, skill, values);
  }
  ensure_stop_skill (self);
  for (guint i = 0; i < attacks->len; i++)
    g_ptr_array_add (self->attacks, (gpointer) muster_unit_type_find_skill_at (
                                      self, ((const MusterNode *) attacks->pdata[i])->start));
  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command")
    add_command (self, command);
  self->is_rooted =
    muster_unit_type_find_skill (self, MUSTER_SKILL_BE_BUILT) != NULL && !self->can_move;
  return self;
}

MusterUnitType *
muster_unit_type_read (MusterUnit *unit, MusterBasis basis)
{
  return muster_unit_type_read_with (unit,
                                     basis == MUSTER_UPGRADED && muster_unit_has_bonuses (unit)
                                       ? &muster_faction_of (unit)->bonuses
                                       : NULL);
}

MusterUnitType *
muster_unit_type_new_stand_in (const char *name, MusterEngine engine, int size, int hp)
{
  const MusterUnitValues values = { .engine = engine,
                                    .size = size,
                                    .height = MIN (size, 2),
                                    .target_height = MIN (size, 2),
                                    .max_hp = hp,
                                    .hp = hp,
                                    .born_hp = hp,
                                    .time = 50,
                                    .has_time = TRUE };
  MusterUnitType *self = unit_type_new (name, values, muster_enhancements_new ());

  self->stored = g_new0 (char *, 1);
  self->tags = g_new0 (char *, 1);
  self->boost_keys = g_new0 (char *, 1);
  self->levels = g_array_new (FALSE, FALSE, sizeof (MusterLevel));
  self->emanations = g_ptr_array_new ();
  self->is_rooted = TRUE;
  ensure_stop_skill (self);
  return self;
}

MusterUnitType *
muster_unit_type_new_deposit (const char *name, MusterEngine engine, const MusterNode *root,
                              int usual_amount)
{
  const int amount = muster_node_read_int (
    muster_node_child (muster_node_child (root, "type"), "default-amount"), "value", usual_amount);
  MusterUnitType *self =
    muster_unit_type_new_stand_in (name, engine, MUSTER_TILE_SIDE, MAX (amount, 1));

  self->is_deposit = TRUE;
  return self;
}

void
muster_unit_type_free (MusterUnitType *self)
{
  g_free (self->name);
  g_free ((char *) self->base.armor_type);
  g_free ((char *) self->base.cellmap);
  muster_enhancements_clear (&self->enhancements);
  g_ptr_array_unref (self->attacks);
  g_ptr_array_unref (self->skills);
  g_array_unref (self->commands);
  g_ptr_array_unref (self->emanations);
  g_strfreev (self->stored);
  g_strfreev (self->tags);
  g_strfreev (self->boost_keys);
  g_array_unref (self->levels);
  g_free (self);
}

const MusterSkillSpec *
muster_unit_type_find_skill (const MusterUnitType *self, MusterSkillType type)
{
  for (guint i = 0; i < self->skills->len; i++) {
    if (((const MusterSkillSpec *) self->skills->pdata[i])->base.type == type)
      return self->skills->pdata[i];
  }
  return NULL;
}

/* The skills are in the order of the file, so this can bisect. */
const MusterSkillSpec *
muster_unit_type_find_skill_at (const MusterUnitType *self, guint32 offset)
{
  for (guint low = 0, high = self->skills->len; low < high;) {
    const guint middle = low + (high - low) / 2;
    const MusterSkillSpec *skill = self->skills->pdata[middle];

    if (skill->offset == offset)
      return skill;
    if (skill->offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

const MusterSkillSpec *
muster_unit_type_find_attack (const MusterUnitType *self, const MusterUnitValues *target)
{
  for (guint i = 0; i < self->attacks->len; i++) {
    if (muster_attack_hits_field (&((const MusterSkillSpec *) self->attacks->pdata[i])->base,
                                  target))
      return self->attacks->pdata[i];
  }
  return NULL;
}

const MusterCommandSpec *
muster_unit_type_find_command (const MusterUnitType *self, MusterCommandType type,
                               const char *target)
{
  for (guint i = 0; i < self->commands->len; i++) {
    const MusterCommandSpec *command = &g_array_index (self->commands, MusterCommandSpec, i);

    if (command->type == type &&
        (target == NULL || g_strv_contains ((const char *const *) command->targets, target)))
      return command;
  }
  return NULL;
}

const MusterCommandSpec *
muster_unit_type_find_command_at (const MusterUnitType *self, guint32 offset)
{
  for (guint i = 0; i < self->commands->len; i++) {
    if (g_array_index (self->commands, MusterCommandSpec, i).offset == offset)
      return &g_array_index (self->commands, MusterCommandSpec, i);
  }
  return NULL;
}

const MusterNode *
muster_unit_type_find_node (const MusterUnitType *self, guint32 offset)
{
  const MusterIndex *index = offset != MUSTER_NO_OFFSET
                               ? muster_document_get_index (muster_unit_get_document (self->source))
                               : NULL;

  return index != NULL && !muster_index_is_broken (index) ? muster_index_node_at (index, offset)
                                                          : NULL;
}

MusterCommandType
muster_command_type_get_kin (MusterCommandType type)
{
  switch (type) {
  case MUSTER_COMMAND_ATTACK_STOPPED:
  case MUSTER_COMMAND_GUARD:
  case MUSTER_COMMAND_PATROL:
    return MUSTER_COMMAND_ATTACK;
  case MUSTER_COMMAND_GENERATE:
    return MUSTER_COMMAND_PRODUCE;
  case MUSTER_COMMAND_TELEPORT:
    return MUSTER_COMMAND_MOVE;
  case MUSTER_COMMAND_TRANSFORM:
    return MUSTER_COMMAND_MORPH;
  default:
    return type;
  }
}

MusterCommandType
muster_command_type_for_skill (MusterSkillType type)
{
  return type >= 0 && type < MUSTER_N_SKILL_TYPES ? command_of[type] : MUSTER_COMMAND_STOP;
}

gboolean
muster_command_spec_is_playable (const MusterCommandSpec *command)
{
  const MusterCommandType type = command->type;
  const gboolean must_move = type == MUSTER_COMMAND_MOVE || type == MUSTER_COMMAND_TELEPORT ||
                             type == MUSTER_COMMAND_ATTACK || type == MUSTER_COMMAND_GUARD ||
                             type == MUSTER_COMMAND_PATROL || type == MUSTER_COMMAND_BUILD ||
                             type == MUSTER_COMMAND_HARVEST;

  return command->work != NULL && command->work->base.type >= 0 &&
         command->work->base.type < MUSTER_N_SKILL_TYPES &&
         muster_command_type_for_skill (command->work->base.type) ==
           muster_command_type_get_kin (type) &&
         (!must_move || command->move != NULL) &&
         (command->stop != NULL ||
          (type != MUSTER_COMMAND_STOP && type != MUSTER_COMMAND_ATTACK_STOPPED)) &&
         (type != MUSTER_COMMAND_HARVEST ||
          (command->move_loaded != NULL && command->stop_loaded != NULL));
}

static GArray *
join (GArray *first, const GArray *second)
{
  return g_array_append_vals (g_array_copy (first), second->data, second->len);
}

static MusterEnhancements
add_gains (const MusterUnitType *self, const MusterEnhancements *gained)
{
  return (MusterEnhancements){ .upgrades = join (self->enhancements.upgrades, gained->upgrades),
                               .levels = join (self->enhancements.levels, gained->levels),
                               .boosts = join (self->enhancements.boosts, gained->boosts) };
}

MusterUnitValues
muster_unit_type_affect (const MusterUnitType *self, const MusterEnhancements *gained)
{
  g_auto (MusterEnhancements) enhancements = add_gains (self, gained);
  MusterUnitValues values = self->base;

  muster_enhancements_apply_to_unit (&enhancements, &values);
  return values;
}

MusterSkillTiming
muster_unit_type_affect_skill (const MusterUnitType *self, const MusterSkillSpec *skill,
                               const MusterEnhancements *gained)
{
  g_auto (MusterEnhancements) enhancements = add_gains (self, gained);

  return time_skill (self, &skill->base, &enhancements);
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
  g_autoptr (MusterUnitType) type = muster_unit_type_read (unit, MUSTER_AS_WRITTEN);
  const MusterUnitValues values = muster_unit_get_values (target);
  const MusterSkillSpec *attack = muster_unit_type_find_attack (type, &values);

  return attack != NULL ? muster_unit_type_find_node (type, attack->offset)
                        : muster_unit_find_main_attack (unit);
}
