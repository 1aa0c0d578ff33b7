/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-enhancement.h"

/* Hit points or energy, as MegaGlest's upgrades work on them. */
typedef struct {
  MusterStat maximum, regeneration;
  gint64 base, base_regeneration;
  gint64 current;
  gint64 modifier, regeneration_modifier;
} Pool;

static const MusterModifier *
modifier_at (const GArray *list, guint position, MusterStat stat)
{
  return &g_array_index (list, MusterEnhancement, position).stats[stat];
}

static int
to_int (gint64 value)
{
  return (int) CLAMP (value, G_MININT, G_MAXINT);
}

static int
to_total (gint64 value)
{
  return to_int (MAX (value, 0));
}

/* Computes in binary floating point, so that 29% of 100 is 28. */
static gint64
get_percent (gint64 amount, gint64 percent)
{
  return (gint64) CLAMP ((double) amount * ((double) percent / 100), G_MININT, G_MAXINT);
}

static gint64
evaluate (const MusterModifier *modifier, gint64 base)
{
  return modifier->is_percent ? get_percent (base, modifier->value) : modifier->value;
}

static gint64
sum_all (const GArray *list, MusterStat stat, gint64 base)
{
  gint64 sum = 0;

  for (guint i = 0; i < list->len; i++)
    sum += evaluate (modifier_at (list, i, stat), base);
  return sum;
}

static gint64
sum_of_kind (const GArray *list, MusterStat stat, gint64 base, gboolean is_percent)
{
  gint64 sum = 0;

  for (guint i = 0; i < list->len; i++) {
    if (modifier_at (list, i, stat)->is_percent == is_percent)
      sum += evaluate (modifier_at (list, i, stat), base);
  }
  return sum;
}

static gboolean
is_latest_percent (const MusterEnhancements *self, MusterStat stat)
{
  return self->upgrades->len > 0 &&
         modifier_at (self->upgrades, self->upgrades->len - 1, stat)->is_percent;
}

/* Returns what @enhancement adds to the regeneration. If its maximum is in percent, the
 * regeneration is too, and the base regeneration is added a second time. */
static gint64
evaluate_regeneration (const Pool *pool, const MusterEnhancement *enhancement, gint64 modifier)
{
  const int value = enhancement->stats[pool->regeneration].value;

  if (value == 0 || !enhancement->stats[pool->maximum].is_percent)
    return value;
  return (gint64) CLAMP ((double) pool->base_regeneration +
                           (double) MAX (modifier, pool->current) * (value / 100.0),
                         G_MININT, G_MAXINT);
}

static void
upgrade_pool (Pool *pool, const MusterEnhancement *upgrade)
{
  pool->modifier += evaluate (&upgrade->stats[pool->maximum], pool->current);
  pool->regeneration_modifier += evaluate_regeneration (pool, upgrade, pool->modifier);
  if (pool->maximum == MUSTER_STAT_MAX_HP)
    pool->current = MAX (pool->current + upgrade->stats[pool->maximum].value, 0);
}

/* A boost without a regeneration of its own adds that of the upgrades a second time. */
static void
boost_pool (Pool *pool, const MusterEnhancement *boost, gint64 upgraded_regeneration)
{
  const gint64 modifier = evaluate (&boost->stats[pool->maximum], pool->current);
  const gint64 regeneration = boost->stats[pool->regeneration].value != 0
                                ? evaluate_regeneration (pool, boost, modifier)
                                : upgraded_regeneration;

  pool->modifier += modifier;
  pool->regeneration_modifier += regeneration;
  if (pool->maximum == MUSTER_STAT_MAX_HP)
    pool->current = MAX (pool->current + modifier + regeneration, 0);
}

static void
fill_pool (Pool *pool, const MusterEnhancements *self)
{
  const gint64 of_levels = pool->base / 2 * self->levels->len;
  gint64 upgraded_regeneration;

  for (guint i = 0; i < self->upgrades->len; i++)
    upgrade_pool (pool, &g_array_index (self->upgrades, MusterEnhancement, i));
  upgraded_regeneration = pool->regeneration_modifier;
  pool->modifier += of_levels;
  if (pool->maximum == MUSTER_STAT_MAX_HP)
    pool->current += of_levels;
  for (guint i = 0; i < self->boosts->len; i++)
    boost_pool (pool, &g_array_index (self->boosts, MusterEnhancement, i), upgraded_regeneration);
}

static int
get_plain_total (const MusterEnhancements *self, MusterStat stat, gint64 base, gint64 of_level)
{
  return to_total (base + sum_all (self->upgrades, stat, base) + of_level * self->levels->len +
                   sum_all (self->boosts, stat, base));
}

static void
apply_to_megaglest_unit (const MusterEnhancements *self, MusterUnitValues *unit)
{
  Pool hp = { .maximum = MUSTER_STAT_MAX_HP,
              .regeneration = MUSTER_STAT_HP_REGENERATION,
              .base = unit->max_hp,
              .base_regeneration = unit->hp_regeneration,
              .current = unit->hp };
  Pool ep = { .maximum = MUSTER_STAT_MAX_EP,
              .regeneration = MUSTER_STAT_EP_REGENERATION,
              .base = unit->max_ep,
              .base_regeneration = unit->ep_regeneration,
              .current = unit->ep };

  fill_pool (&hp, self);
  fill_pool (&ep, self);
  unit->hp = to_total (hp.current);
  unit->max_hp = to_total (hp.base + hp.modifier);
  unit->hp_regeneration = to_int (hp.base_regeneration + hp.regeneration_modifier);
  unit->max_ep = to_total (ep.base + ep.modifier);
  unit->ep_regeneration = to_int (ep.base_regeneration + ep.regeneration_modifier);
  unit->armor = get_plain_total (self, MUSTER_STAT_ARMOR, unit->armor, unit->armor / 2);
  unit->sight = get_plain_total (self, MUSTER_STAT_SIGHT, unit->sight, unit->sight / 5);
}

/* Either the upgrades in percent count or the flat ones, whichever kind the latest upgrade is. */
static int
get_megaglest_skill_total (const MusterEnhancements *self, MusterStat stat, int base)
{
  if (self->upgrades->len + self->boosts->len == 0)
    return base;
  return to_total (base + sum_of_kind (self->upgrades, stat, base, is_latest_percent (self, stat)) +
                   sum_all (self->boosts, stat, base));
}

/* Only flat attack speed changes the animation speed. It is applied as a percentage if the
 * latest upgrade gives its attack range in percent. */
static int
get_megaglest_anim_speed (const MusterEnhancements *self, int base)
{
  const gint64 of_upgrades = sum_of_kind (self->upgrades, MUSTER_STAT_ATTACK_SPEED, base, FALSE);
  gint64 flat = of_upgrades;

  for (guint i = 0; i < self->boosts->len; i++) {
    const MusterModifier *modifier = modifier_at (self->boosts, i, MUSTER_STAT_ATTACK_SPEED);

    flat += modifier->is_percent ? of_upgrades : modifier->value;
  }
  if (flat == 0)
    return base;
  return to_total (base +
                   (is_latest_percent (self, MUSTER_STAT_RANGE) ? get_percent (base, flat) : flat));
}

/* Adds the values, multipliers and gains of @other, as GAE does. */
static void
add_enhancement (MusterEnhancement *self, const MusterEnhancement *other)
{
  for (MusterStat stat = 0; stat < MUSTER_N_STATS; stat++) {
    self->stats[stat].value = to_int ((gint64) self->stats[stat].value + other->stats[stat].value);
    self->stats[stat].growth =
      to_int ((gint64) self->stats[stat].growth + other->stats[stat].growth);
  }
  self->hp_gain = to_int ((gint64) self->hp_gain + other->hp_gain);
  self->ep_gain = to_int ((gint64) self->ep_gain + other->ep_gain);
}

static MusterEnhancement
add_up_for_gae (const MusterEnhancements *self)
{
  const GArray *const lists[] = { self->upgrades, self->levels, self->boosts };
  MusterEnhancement sum = { 0 };

  for (gsize list = 0; list < G_N_ELEMENTS (lists); list++) {
    for (guint i = 0; i < lists[list]->len; i++)
      add_enhancement (&sum, &g_array_index (lists[list], MusterEnhancement, i));
  }
  return sum;
}

/* A negative flat modifier is ignored for a skill's stats, so only a multiplier can lower them. */
static gint64
get_gae_total (const MusterEnhancement *sum, MusterStat stat, int base)
{
  const MusterModifier *modifier = &sum->stats[stat];
  const double multiplier = MAX (64.0 + modifier->growth, 1) / 64;

  return (gint64) floor (base * multiplier) +
         (stat >= MUSTER_STAT_STRENGTH ? MAX (modifier->value, 0) : modifier->value);
}

static void
apply_to_gae_unit (const MusterEnhancements *self, MusterUnitValues *unit)
{
  const MusterEnhancement sum = add_up_for_gae (self);
  const int max_hp = to_total (get_gae_total (&sum, MUSTER_STAT_MAX_HP, unit->max_hp));

  unit->hp = to_total (MIN ((gint64) unit->hp + max_hp - unit->max_hp + sum.hp_gain, max_hp));
  unit->max_hp = max_hp;
  unit->max_ep = to_total (get_gae_total (&sum, MUSTER_STAT_MAX_EP, unit->max_ep));
  unit->ep = to_total (MIN ((gint64) unit->ep + sum.ep_gain, unit->max_ep));
  unit->hp_regeneration =
    to_int (get_gae_total (&sum, MUSTER_STAT_HP_REGENERATION, unit->hp_regeneration));
  unit->ep_regeneration =
    to_int (get_gae_total (&sum, MUSTER_STAT_EP_REGENERATION, unit->ep_regeneration));
  unit->armor = to_total (get_gae_total (&sum, MUSTER_STAT_ARMOR, unit->armor));
  unit->sight = to_total (get_gae_total (&sum, MUSTER_STAT_SIGHT, unit->sight));
}

/* Returns the stat that changes the speed of a skill of @type, or MUSTER_N_STATS if none does. */
static MusterStat
find_speed_stat (MusterSkillType type)
{
  switch (type) {
  case MUSTER_SKILL_ATTACK:
    return MUSTER_STAT_ATTACK_SPEED;
  case MUSTER_SKILL_MOVE:
    return MUSTER_STAT_MOVE_SPEED;
  case MUSTER_SKILL_PRODUCE:
  case MUSTER_SKILL_UPGRADE:
  case MUSTER_SKILL_MORPH:
    return MUSTER_STAT_PRODUCTION_SPEED;
  case MUSTER_SKILL_BUILD:
  case MUSTER_SKILL_REPAIR:
    return MUSTER_STAT_REPAIR_SPEED;
  case MUSTER_SKILL_HARVEST:
    return MUSTER_STAT_HARVEST_SPEED;
  default:
    return MUSTER_N_STATS;
  }
}

static void
apply_to_gae_skill (const MusterEnhancements *self, MusterStat speed_stat, MusterSkillValues *skill)
{
  const MusterEnhancement sum = add_up_for_gae (self);
  const gint64 speed = MAX (get_gae_total (&sum, speed_stat, skill->speed), 1);

  if (skill->type == MUSTER_SKILL_MOVE)
    skill->speed = to_int (speed);
  else if (skill->speed > 0)
    skill->stretch = to_int (MAX (MUSTER_NO_STRETCH * (gint64) skill->speed / speed, 1));
  if (skill->type == MUSTER_SKILL_ATTACK) {
    skill->strength = to_int (get_gae_total (&sum, MUSTER_STAT_STRENGTH, skill->strength));
    skill->range = to_int (get_gae_total (&sum, MUSTER_STAT_RANGE, skill->range));
  }
}

static gboolean
is_empty (const MusterEnhancements *self)
{
  return self->upgrades->len + self->levels->len + self->boosts->len == 0;
}

MusterEnhancements
muster_enhancements_new (void)
{
  return (MusterEnhancements){ .upgrades = g_array_new (FALSE, FALSE, sizeof (MusterEnhancement)),
                               .levels = g_array_new (FALSE, FALSE, sizeof (MusterEnhancement)),
                               .boosts = g_array_new (FALSE, FALSE, sizeof (MusterEnhancement)) };
}

void
muster_enhancements_clear (MusterEnhancements *self)
{
  g_clear_pointer (&self->upgrades, g_array_unref);
  g_clear_pointer (&self->levels, g_array_unref);
  g_clear_pointer (&self->boosts, g_array_unref);
}

void
muster_enhancements_apply_to_unit (const MusterEnhancements *self, MusterUnitValues *unit)
{
  if (is_empty (self))
    return;
  if (unit->engine == MUSTER_ENGINE_MEGAGLEST)
    apply_to_megaglest_unit (self, unit);
  else
    apply_to_gae_unit (self, unit);
}

void
muster_enhancements_apply_to_skill (const MusterEnhancements *self, MusterEngine engine,
                                    MusterSkillValues *skill)
{
  const MusterStat speed_stat = find_speed_stat (skill->type);

  if (is_empty (self) || speed_stat == MUSTER_N_STATS)
    return;
  if (engine != MUSTER_ENGINE_MEGAGLEST) {
    apply_to_gae_skill (self, speed_stat, skill);
    return;
  }
  skill->speed = get_megaglest_skill_total (self, speed_stat, skill->speed);
  if (skill->type == MUSTER_SKILL_ATTACK) {
    skill->strength = get_megaglest_skill_total (self, MUSTER_STAT_STRENGTH, skill->strength);
    skill->range = get_megaglest_skill_total (self, MUSTER_STAT_RANGE, skill->range);
    skill->anim_speed = get_megaglest_anim_speed (self, skill->anim_speed);
  }
}
