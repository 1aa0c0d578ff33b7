/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-skill-timing.h"

#include "muster-reach.h"

#include <glib/gi18n.h>
#include <math.h>

static MusterTrigger
choose_trigger (const MusterEvent *event, MusterSkillType type)
{
  if (muster_event_is_blow (event))
    return MUSTER_TRIGGER_ATTACK;
  if (type == MUSTER_SKILL_DIE)
    return MUSTER_TRIGGER_DYING;
  return type == MUSTER_SKILL_MOVE ? MUSTER_TRIGGER_MOVING : MUSTER_TRIGGER_PLAIN;
}

MusterSkillTiming
muster_skill_timing_compute (MusterUnitValues unit, MusterSkillValues skill)
{
  const MusterEngine engine = unit.engine;

  for (guint i = 0; i < skill.events->len; i++) {
    MusterEvent *event = &g_array_index (skill.events, MusterEvent, i);

    event->trigger = choose_trigger (event, skill.type);
    event->frame =
      muster_timing_event (engine, skill.anim_speed, event->start_time, event->trigger);
    if (muster_event_is_blow (event) && !muster_timing_can_hit (engine, skill.speed))
      event->frame = MUSTER_NEVER;
  }

  return (MusterSkillTiming){
    .unit = unit,
    .skill = skill,
    .cycle = skill.type == MUSTER_SKILL_MOVE ? muster_timing_step (engine, skill.speed, FALSE, 0)
                                             : muster_timing_cycle (engine, skill.speed),
    .diagonal = muster_timing_step (engine, skill.speed, TRUE, 0),
    .animation = muster_timing_animation (engine, skill.anim_speed),
    .event_period = muster_timing_event_period (engine, skill.anim_speed),
    .energy = { .cost = skill.ep_cost,
                .maximum = unit.max_ep,
                .regeneration = unit.ep_regeneration },
  };
}

MusterSkillTiming
muster_skill_timing_read (MusterUnit *unit, const MusterNode *skill)
{
  const MusterEngine engine = muster_unit_get_engine (unit);

  return muster_skill_timing_compute (muster_unit_get_values (unit),
                                      muster_skill_values_read (skill, engine));
}

void
muster_skill_timing_clear (MusterSkillTiming *self)
{
  muster_skill_values_clear (&self->skill);
}

const char *
muster_event_get_label (MusterEventKind kind)
{
  static const char *const labels[] = { N_ ("Hit"),   N_ ("Launch"), N_ ("Sound"),
                                        N_ ("Spell"), N_ ("Shake"),  N_ ("Spawn") };

  return _ (labels[kind]);
}

gboolean
muster_event_is_blow (const MusterEvent *event)
{
  return event->kind == MUSTER_EVENT_HIT || event->kind == MUSTER_EVENT_LAUNCH;
}

/* Each cycle gains on the target by what its regeneration does not make up. */
static gint64
count_frames_to_kill (const MusterUnitValues *target, double mean, gint64 first, gint64 period)
{
  const double left = target->max_hp - mean;
  const double gain =
    mean - (double) target->hp_regeneration * (double) period / MUSTER_FRAMES_PER_SECOND;

  if (left <= 0)
    return first;
  return gain > 0 && left / gain < G_MAXINT ? first + (gint64) ceil (left / gain) * period
                                            : MUSTER_NEVER;
}

MusterDamage
muster_damage_compute (const MusterSkillTiming *attack, const MusterUnitValues *target,
                       double multiplier)
{
  const MusterSkillValues *skill = &attack->skill;
  MusterBlow blow = { .strength = skill->strength,
                      .variance = skill->variance,
                      .armor = target != NULL ? target->armor : 0,
                      .multiplier = multiplier };
  MusterDamage damage = { .reaches =
                            target == NULL || (target->flies ? skill->hits_air : skill->hits_land),
                          .frames_to_kill = MUSTER_NEVER };
  const MusterStand attacker = { .unit = attack->unit };
  const MusterStand attacked =
    muster_stand_facing (&attacker, target != NULL ? *target : attack->unit, skill->range);
  gint64 last_impact = 0;

  for (guint i = 0; i < skill->events->len && damage.reaches; i++) {
    const MusterEvent *event = &g_array_index (skill->events, MusterEvent, i);

    if (!muster_event_is_blow (event) || event->frame == MUSTER_NEVER)
      continue;
    blow.percentage = event->percentage;
    damage.mean += muster_timing_mean_damage (attack->unit.engine, blow);
    last_impact =
      MAX (last_impact, event->frame + muster_blow_count_flight (event, &attacker, &attacked));
  }

  if (damage.mean > 0 && attack->event_period > 0) {
    damage.per_second = damage.mean * MUSTER_FRAMES_PER_SECOND / (double) attack->event_period;
    if (target != NULL)
      damage.frames_to_kill =
        count_frames_to_kill (target, damage.mean, last_impact, attack->event_period);
  }
  return damage;
}

MusterDamage
muster_skill_get_damage (MusterUnit *unit, const MusterNode *skill, MusterUnit *target)
{
  g_auto (MusterSkillTiming) attack = muster_skill_timing_read (unit, skill);
  MusterUnitValues values;

  if (target == NULL)
    return muster_damage_compute (&attack, NULL, 1);
  values = muster_unit_get_values (target);
  muster_skill_values_read_flights (&attack.skill, unit);
  return muster_damage_compute (&attack, &values,
                                muster_tree_get_multiplier (muster_tree_of (unit),
                                                            attack.skill.attack_type,
                                                            values.armor_type));
}
