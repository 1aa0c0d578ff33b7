/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks the rules that span several fields of one skill. */

#include "muster-check-private.h"

#include <string.h>

#include "muster-key.h"
#include "muster-skill-timing.h"
#include "muster-unit-edit.h"
#include "muster-value.h"

static gboolean
is_megaglest (const MusterFileCheck *self)
{
  return self->engine == MUSTER_ENGINE_MEGAGLEST;
}

static gboolean
read_parameter (MusterFileCheck *self, const char *key, int *value)
{
  return muster_check_read_int (self, muster_node_child (self->root, "parameters"), key, value);
}

static void
check_name (MusterFileCheck *self, const MusterNode *skill, MusterSkillType type)
{
  g_autofree char *name = muster_skill_dup_name (skill);

  if (name == NULL || muster_skill_find (skill, name) == skill)
    return;
  /* The engine finds die and be_built skills by type and not by name, so those get only a note. */
  muster_check_report_at (
    self, RULE (DUPLICATE_SKILL_NAME),
    type == MUSTER_SKILL_DIE || type == MUSTER_SKILL_BE_BUILT ? NOTE : WARNING, skill, "name",
    _ ("Another skill is called “%s”, and commands reach only the first"), name);
  if (self->free_names == NULL)
    self->free_names = muster_list_taken_names (muster_node_parent (skill));
  muster_report_offer_value (self->fields.report, GUESS, muster_node_child (skill, "name"), "value",
                             muster_name_pool_take (self->free_names, name));
}

static void
report_no_speed (MusterFileCheck *self, const MusterNode *skill, MusterSkillType type, int speed)
{
  const gboolean has_command = muster_check_is_used_by_command (self, skill);
  const gboolean is_idled_in =
    type == MUSTER_SKILL_STOP && muster_skill_is_automatic (skill, self->engine);
  const gboolean makes_product =
    type == MUSTER_SKILL_PRODUCE || type == MUSTER_SKILL_UPGRADE || type == MUSTER_SKILL_MORPH;

  if (!has_command && !is_idled_in)
    muster_check_report_at (
      self, RULE (STUCK_SKILL), NOTE, skill, "speed",
      _ ("A speed of %d would leave the unit stuck, but no command starts this skill"), speed);
  else if (!is_megaglest (self))
    muster_check_report_at (
      self, RULE (STUCK_SKILL), WARNING, skill, "speed",
      _ ("With a speed of %d, the game cannot time this skill, so its cycles do not end as meant"),
      speed);
  else if (speed == 0 && makes_product)
    muster_check_report_at (
      self, RULE (DIVISION_BY_ZERO), PLAY_ERROR, skill, "speed",
      _ ("With a speed of 0, the game crashes when it shows the command’s tooltip"));
  else
    muster_check_report_at (self, RULE (STUCK_SKILL), WARNING, skill, "speed",
                            _ ("With a speed of %d, the unit is stuck in this skill"), speed);
}

static void
check_speed (MusterFileCheck *self, const MusterNode *skill, MusterSkillType type)
{
  g_autofree char *causes = NULL;
  int speed, cost, maximum;

  if (muster_check_read_int (self, skill, "speed", &speed) && speed <= 0 &&
      type != MUSTER_SKILL_FOG_OF_WAR && (is_megaglest (self) || type != MUSTER_SKILL_DIE))
    report_no_speed (self, skill, type, speed);
  if (!muster_check_read_int (self, skill, "ep-cost", &cost) ||
      !read_parameter (self, "max-ep", &maximum) || cost <= MAX (maximum, 0))
    return;
  maximum = muster_check_find_maximum (self, MUSTER_STAT_MAX_EP, cost, &causes);
  if (cost > maximum)
    muster_check_report_at (
      self, RULE (UNAFFORDABLE_SKILL), WARNING, skill, "ep-cost",
      _ ("The skill can never run: it costs %d energy, and the unit holds %d at most"), cost,
      maximum);
}

static void
check_events (MusterFileCheck *self, const MusterNode *skill)
{
  g_auto (MusterSkillTiming) timing =
    muster_skill_timing_read (self->unit, skill, MUSTER_AS_WRITTEN);
  int anim_speed, speed;

  if (timing.skill.is_progress_bound ||
      !muster_check_read_int (self, skill, "anim-speed", &anim_speed) ||
      (!is_megaglest (self) && (!muster_check_read_int (self, skill, "speed", &speed) ||
                                !muster_timing_can_hit (self->engine, speed))))
    return;
  for (guint i = 0; i < timing.skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (timing.skill.events, MusterEvent, i);
    g_autofree char *start = NULL;
    g_autofree char *latest = NULL;
    const MusterNode *holder;
    double number;

    if (event->frame != MUSTER_NEVER)
      continue;
    start = muster_key_read (muster_unit_schema (self->engine), skill, event->key);
    if (!muster_parse_float (start, &number))
      continue;
    latest = muster_timing_dup_start_time (self->engine, anim_speed,
                                           number < 0 ? 0 : timing.animation, event->trigger);
    if (latest == NULL) {
      muster_check_report_at (
        self, RULE (NEVER_FIRES), WARNING, skill, "anim-speed",
        _ ("With an animation speed of %d, no hit or sound of this skill ever happens"),
        anim_speed);
      return;
    }
    muster_check_report_at (
      self, RULE (NEVER_FIRES), WARNING, skill, event->key,
      _ ("%s: it never happens, as the animation never passes the start time “%s”"),
      muster_event_get_label (event->kind), start);
    holder = muster_key_resolve (muster_unit_schema (self->engine), skill, event->key).node;
    if (holder != NULL)
      muster_report_offer_value (
        self->fields.report, GUESS, holder,
        strchr (event->key, '@') != NULL ? strchr (event->key, '@') + 1 : "value", latest);
  }
}

static void
check_hp_bands (MusterFileCheck *self, const MusterNode *skill)
{
  const MusterNode *last = muster_node_last_child (skill, "animation");
  gint64 covered = 0, next = G_MAXINT;
  g_autofree char *causes = NULL;
  int max_hp, low, high, most;

  if (!read_parameter (self, "max-hp", &max_hp))
    return;
  for (gint64 before = -1; before != covered;) {
    before = covered;
    next = (gint64) G_MAXINT + 1;
    MUSTER_FOREACH_NAMED (animation, skill, "animation") {
      if (!muster_animation_get_band (animation, &low, &high))
        return;
      if (low <= covered + 1)
        covered = MAX (covered, high);
      else
        next = MIN (next, low);
    }
  }
  if (covered < max_hp) {
    muster_report_add (
      self->fields.report, RULE (HP_GAP), WARNING, last->start,
      _ ("No model covers %d to %d hit points, so the engine then picks one at random"),
      (int) covered + 1, (int) MIN (next - 1, max_hp))
      ->attribute = "maxHp";
    return;
  }
  /* A building site is finished before it has more than its written maximum of hit points. */
  if (muster_skill_type_of (skill, self->engine) == MUSTER_SKILL_BE_BUILT || covered == G_MAXINT)
    return;
  most = muster_check_find_maximum (self, MUSTER_STAT_MAX_HP, (int) covered + 1, &causes);
  if (covered < most)
    muster_report_add (
      self->fields.report, RULE (HP_GAP), WARNING, last->start,
      _ (
        "With %s, this unit has %d hit points, and no model covers %d to %d, so the engine then picks one at random"),
      causes, most, (int) covered + 1, (int) MIN (next - 1, most))
      ->attribute = "maxHp";
}

static void
check_models (MusterFileCheck *self, const MusterNode *skill, MusterSkillType type)
{
  const MusterNode *animation = muster_node_child (skill, "animation");

  if (is_megaglest (self) && animation != NULL) {
    check_hp_bands (self, skill);
  } else if (is_megaglest (self) && type != MUSTER_SKILL_FOG_OF_WAR) {
    muster_check_report_at (
      self, RULE (NO_MODEL), PLAY_ERROR, skill, "animation",
      _ ("The skill has no <animation>, so the game crashes when it draws it"));
  } else if (self->engine == MUSTER_ENGINE_GAE && animation != NULL &&
             muster_node_attribute (animation, "path") == NULL &&
             muster_node_child (animation, "anim-file") == NULL) {
    guint surfaces = 0;

    MUSTER_FOREACH_NAMED (surface, animation, "surface")
      surfaces++;
    if (surfaces < 3)
      muster_check_report_at (
        self, RULE (NO_MODEL), PLAY_ERROR, skill, "animation",
        _ ("With no path or <anim-file>, the game crashes on any surface that has no model"));
  }
}

static void
check_projectiles (MusterFileCheck *self, const MusterNode *skill)
{
  const MusterNode *single = muster_node_child (skill, "projectile");
  const MusterNode *several =
    single == NULL && is_megaglest (self) ? muster_node_child (skill, "projectiles") : NULL;
  const MusterNode *particle = muster_node_child (single, "particle");
  gint64 total = 0;
  int share;

  if (muster_node_has_value (single, "value", "true") &&
      (particle == NULL || muster_node_has_value (particle, "value", "false")))
    muster_check_report_at (self, RULE (INSTANT_PROJECTILE), WARNING, single,
                            particle != NULL ? "particle" : "@value",
                            _ ("Without a particle no projectile flies, and the hit is immediate"));
  MUSTER_FOREACH_NAMED (projectile, several, "projectile") {
    if (!muster_check_read_int (self, projectile, "@damage-percentage", &share))
      return;
    total += share;
  }
  if (several != NULL && total != 100)
    muster_report_add (self->fields.report, RULE (DAMAGE_SHARES), LOAD_ERROR, several->start,
                       _ ("The damage percentages add up to %d, but must make exactly 100"),
                       (int) total);
}

static void
check_gae_attack (MusterFileCheck *self, const MusterNode *skill)
{
  int speed, strength, variance;

  if (muster_check_read_int (self, skill, "speed", &speed) && speed >= MUSTER_GAE_FIXED_LIMIT)
    muster_check_report_at (
      self, RULE (OVERFLOW), WARNING, skill, "speed",
      _ (
        "From %d on, this overflows GAE’s fixed-point numbers, so the game works with another value"),
      MUSTER_GAE_FIXED_LIMIT);
  if (muster_check_read_int (self, skill, "attack-strenght", &strength) &&
      muster_check_read_int (self, skill, "attack-var", &variance) &&
      (gint64) strength + variance >= MUSTER_GAE_FIXED_LIMIT)
    muster_check_report_at (
      self, RULE (OVERFLOW), WARNING, skill, "attack-strenght",
      _ (
        "From %d on, this overflows GAE’s fixed-point numbers, so the game works with another value"),
      MUSTER_GAE_FIXED_LIMIT);
  if (muster_node_child (skill, "attack-fields") != NULL &&
      muster_node_child (skill, "fields") != NULL)
    muster_check_report_at (self, RULE (CONFLICT), LOAD_ERROR, skill, "attack-fields",
                            _ ("An attack has either <attack-fields> or <fields>, not both"));
}

static void
check_gae_repair (MusterFileCheck *self, const MusterNode *skill)
{
  if (!muster_key_read_bool (muster_unit_schema (self->engine), skill, "self-only"))
    return;
  if (muster_node_has_value (muster_node_child (skill, "self-allowed"), "value", "false"))
    muster_check_report_at (self, RULE (REPAIR_CONFLICT), LOAD_ERROR, skill, "self-only",
                            _ ("<self-only> cannot be true while <self-allowed> is false"));
  else if (muster_key_read_bool (muster_unit_schema (self->engine), skill, "pet-only"))
    muster_check_report_at (self, RULE (REPAIR_CONFLICT), LOAD_ERROR, skill, "self-only",
                            _ ("<self-only> and <pet-only> cannot both be true"));
}

void
muster_check_skill (MusterFileCheck *self, const MusterNode *skill)
{
  const MusterSkillType type = muster_skill_type_of (skill, self->engine);

  check_name (self, skill, type);
  check_speed (self, skill, type);
  check_events (self, skill);
  check_models (self, skill, type);
  muster_check_attack_speed_modifier (self, muster_skill_find_boost (skill, self->engine));
  if (type == MUSTER_SKILL_ATTACK)
    check_projectiles (self, skill);
  if (type == MUSTER_SKILL_ATTACK && !is_megaglest (self))
    check_gae_attack (self, skill);
  if (type == MUSTER_SKILL_REPAIR && !is_megaglest (self))
    check_gae_repair (self, skill);
}
