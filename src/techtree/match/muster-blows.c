/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-blows.h"

#include "muster-live-effects.h"

/* Strength and armor are those at the impact. A dead unit's blow counts without boosts. */
static void
hit (MusterGround *ground, const MusterLanding *landing, MusterMatchUnit *victim)
{
  const MusterSkillValues *base = &landing->skill->base;
  MusterMatchUnit *source = landing->source;
  const gboolean is_megaglest = muster_match_unit_is_megaglest (source);
  const gboolean is_spared =
    is_megaglest && !base->splash_hurts_all && victim->team == source->team;
  const int variance = ground->dice != NULL ? CLAMP (base->variance, 0, G_MAXINT / 4) : 0;
  g_autoptr (GArray) hits = muster_attack_list_hits (base, landing->cell, &victim->placed);
  const gint64 strength = is_megaglest && source->is_gone
                            ? landing->skill->unboosted_strength
                            : muster_match_unit_time (source, landing->skill)->skill.strength;

  for (guint i = 0; i < hits->len && victim->hp > 0; i++) {
    MusterBlow blow = { .armor = victim->placed.unit.armor,
                        .distance = g_array_index (hits, double, i),
                        .percentage =
                          g_array_index (base->events, MusterEvent, landing->event).percentage };

    if ((is_spared && blow.distance > 0) ||
        (base->type == MUSTER_SKILL_ATTACK &&
         !muster_attack_hits_field (base, &victim->placed.unit)))
      continue;
    if (base->type == MUSTER_SKILL_ATTACK) {
      const int roll = variance > 0 ? g_rand_int_range (ground->dice, -variance, variance + 1) : 0;

      blow.strength = (int) CLAMP (strength + roll, G_MININT, G_MAXINT);
      blow.multiplier = muster_multipliers_get (ground->multipliers, base->attack_type,
                                                victim->placed.unit.armor_type);
      muster_ground_hurt (ground, victim, muster_timing_damage (source->placed.unit.engine, blow),
                          FALSE);
      if (victim->hp == 0 && victim->team != source->team && ground->is_battle)
        muster_match_unit_count_kill (source);
    }
    muster_apply_effects (ground, source, landing->skill->effects, victim, blow.distance);
  }
}

static gboolean
is_exposed (const MusterMatchUnit *unit, gboolean has_flown)
{
  return muster_match_unit_is_alive (unit) && !unit->type->is_deposit &&
         !(has_flown && unit->evades);
}

static gboolean
is_near_splash (const MusterLanding *landing, const MusterMatchUnit *unit)
{
  const gint64 reach =
    (gint64) landing->skill->base.splash_radius + MAX (unit->placed.unit.size, 1);

  return unit->placed.unit.flies == landing->is_at_flyers &&
         ABS (unit->placed.x - landing->cell.x) <= reach &&
         ABS (unit->placed.z - landing->cell.z) <= reach;
}

/* The blow hits whoever stands there by now, and enemies first. */
static void
land (MusterGround *ground, const MusterLanding *landing, gboolean has_flown)
{
  if (!landing->skill->base.has_splash) {
    MusterMatchUnit *unit =
      muster_cell_owners_get (ground->cells, landing->cell, landing->is_at_flyers);

    if (is_exposed (unit, has_flown))
      hit (ground, landing, unit);
    return;
  }
  for (int own_team = FALSE; own_team <= TRUE; own_team++) {
    for (guint i = 0; i < ground->units->len; i++) {
      MusterMatchUnit *unit = g_ptr_array_index (ground->units, i);

      if ((unit->team == landing->source->team) == own_team && is_near_splash (landing, unit) &&
          is_exposed (unit, has_flown))
        hit (ground, landing, unit);
    }
  }
}

void
muster_strike (MusterGround *ground, MusterMatchUnit *unit, guint event)
{
  const MusterMatchUnit *victim = unit->victim;
  const MusterEvent *blow = &g_array_index (unit->skill->base.events, MusterEvent, event);
  MusterLanding landing;
  guint position = ground->landings->len;
  gint64 flight;

  if (victim == NULL)
    return;
  flight = muster_blow_count_flight (blow, &unit->placed, &victim->placed);
  landing = (MusterLanding){ .frame = ground->frame + flight,
                             .source = unit,
                             .skill = unit->skill,
                             .event = event,
                             .cell = muster_placed_unit_get_aim (&victim->placed, &unit->placed),
                             .is_at_flyers = victim->placed.unit.flies };
  if (unit->actor != NULL)
    g_array_append_vals (unit->actor->strikes,
                         &(MusterStrike){ .frame = ground->frame,
                                          .type = unit->type,
                                          .skill = unit->skill,
                                          .event = event,
                                          .from = muster_placed_unit_get_anchor (&unit->placed),
                                          .to = muster_placed_unit_get_mark (&victim->placed),
                                          .flight = flight },
                         1);
  if (!blow->has_trajectory) {
    land (ground, &landing, FALSE);
  } else if (flight != MUSTER_NEVER) {
    while (position > 0 &&
           g_array_index (ground->landings, MusterLanding, position - 1).frame > landing.frame)
      position--;
    g_array_insert_val (ground->landings, position, landing);
  }
}

void
muster_land_projectiles (MusterGround *ground)
{
  guint count = 0;

  while (count < ground->landings->len &&
         g_array_index (ground->landings, MusterLanding, count).frame <= ground->frame)
    land (ground, &g_array_index (ground->landings, MusterLanding, count++), TRUE);
  if (count > 0)
    g_array_remove_range (ground->landings, 0, count);
}
