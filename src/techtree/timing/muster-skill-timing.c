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

/* Scales @frames by @factor, in 64ths. Halves round up. */
static gint64
stretch (gint64 frames, int factor)
{
  return frames > 0 ? MAX ((frames * factor + MUSTER_NO_STRETCH / 2) / MUSTER_NO_STRETCH, 1)
                    : frames;
}

MusterSkillTiming
muster_skill_timing_compute (MusterUnitValues unit, MusterSkillValues skill)
{
  const MusterEngine engine = unit.engine;
  const int animation_stretch = muster_skill_values_get_animation_stretch (&skill);

  for (guint i = 0; i < skill.events->len; i++) {
    MusterEvent *event = &g_array_index (skill.events, MusterEvent, i);

    event->trigger = choose_trigger (event, skill.type);
    event->frame =
      muster_timing_event (engine, skill.anim_speed, event->start_time, event->trigger);
    /* GAE 0.3.2 adds its frame of delay after the stretch. */
    if (engine == MUSTER_ENGINE_GAE_0_3_2 && event->frame > 1)
      event->frame = stretch (event->frame - 1, animation_stretch) + 1;
    else
      event->frame = stretch (event->frame, animation_stretch);
    if (muster_event_is_blow (event) && !muster_timing_can_hit (engine, skill.speed))
      event->frame = MUSTER_NEVER;
  }

  return (MusterSkillTiming){
    .unit = unit,
    .skill = skill,
    .cycle = skill.type == MUSTER_SKILL_MOVE
               ? muster_timing_step (engine, skill.speed, FALSE, 0)
               : stretch (muster_timing_cycle (engine, skill.speed), skill.stretch),
    .diagonal = muster_timing_step (engine, skill.speed, TRUE, 0),
    .animation = stretch (muster_timing_animation (engine, skill.anim_speed), animation_stretch),
    .event_period =
      stretch (muster_timing_event_period (engine, skill.anim_speed), animation_stretch),
    .energy = { .cost = skill.ep_cost,
                .maximum = unit.max_ep,
                .lack = (gint64) unit.max_ep - unit.ep,
                .regeneration = unit.ep_regeneration },
  };
}

MusterSkillTiming
muster_skill_timing_read (MusterUnit *unit, const MusterNode *skill, MusterBasis basis)
{
  g_auto (MusterEnhancements) enhancements = muster_unit_get_enhancements (unit, basis);

  return muster_skill_timing_read_with (unit, skill, &enhancements);
}

MusterSkillTiming
muster_skill_timing_read_with (MusterUnit *unit, const MusterNode *skill,
                               const MusterEnhancements *enhancements)
{
  MusterUnitValues unit_values = muster_unit_get_values (unit);
  MusterSkillValues skill_values = muster_skill_values_read (skill, unit_values.engine);

  muster_enhancements_apply_to_unit (enhancements, &unit_values);
  muster_enhancements_apply_to_skill (enhancements, unit_values.engine, &skill_values);
  return muster_skill_timing_compute (unit_values, skill_values);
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

MusterDamage
muster_damage_compute (const MusterSkillTiming *attack, const MusterUnitValues *target,
                       double multiplier)
{
  const MusterSkillValues *skill = &attack->skill;
  MusterBlow blow = { .strength = skill->strength,
                      .variance = skill->variance,
                      .armor = target != NULL ? target->armor : 0,
                      .multiplier = multiplier };
  MusterDamage damage = { .reaches = target == NULL || muster_attack_hits_field (skill, target) };
  const MusterPlacedUnit attacked = { .unit = target != NULL ? *target
                                                             : (MusterUnitValues){ .size = 1 } };
  g_autoptr (GArray) hits =
    muster_attack_list_hits (skill, muster_placed_unit_get_aim (&attacked, NULL), &attacked);

  for (guint i = 0; i < skill->events->len && damage.reaches; i++) {
    const MusterEvent *event = &g_array_index (skill->events, MusterEvent, i);

    blow.percentage = event->percentage;
    for (guint hit = 0;
         hit < hits->len && muster_event_is_blow (event) && event->frame != MUSTER_NEVER; hit++) {
      blow.distance = g_array_index (hits, double, hit);
      damage.mean += muster_timing_mean_damage (attack->unit.engine, blow);
    }
  }
  if (attack->event_period > 0)
    damage.per_second = damage.mean * MUSTER_FRAMES_PER_SECOND / (double) attack->event_period;
  return damage;
}
