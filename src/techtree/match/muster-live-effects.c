/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-live-effects.h"

/* Further effects on one unit are dropped, which bounds the time and memory of an endless stack. */
#define MAX_LIVE_EFFECTS 1000

/* Without dice, a chance of 25% comes true every fourth time. */
static gboolean
is_lucky (const MusterGround *ground, MusterMatchUnit *source, double chance)
{
  if (chance >= 100)
    return TRUE;
  if (ground->dice != NULL)
    return g_rand_double_range (ground->dice, 0, 100) < chance;
  source->luck += MAX (chance, 0);
  if (source->luck < 100)
    return FALSE;
  source->luck -= 100;
  return TRUE;
}

static gboolean
can_affect (const MusterEffectType *effect, const MusterMatchUnit *source,
            const MusterMatchUnit *unit)
{
  return !unit->type->is_deposit &&
         (unit->team == source->team ? effect->reaches_allies : effect->reaches_foes) &&
         (effect->wanted_tag == NULL ||
          g_strv_contains ((const char *const *) unit->type->tags, effect->wanted_tag));
}

static MusterEnhancement
weigh (const MusterGround *ground, const MusterEffectType *effect, const MusterMatchUnit *unit,
       double distance)
{
  const double weight =
    effect->weakens_with_distance ? floor (4096 / floor (64 * (distance + 1))) / 64 : 1;
  MusterEnhancement weighed = effect->enhancement;
  int *regeneration = &weighed.stats[MUSTER_STAT_HP_REGENERATION].value;

  for (MusterStat stat = 0; stat < MUSTER_N_STATS; stat++) {
    weighed.stats[stat].value = (int) floor (weighed.stats[stat].value * weight);
    weighed.stats[stat].growth = (int) floor (weighed.stats[stat].growth * weight);
  }
  if (*regeneration < 0 && effect->damage_type != NULL) {
    const double multiplier = muster_multipliers_get (ground->multipliers, effect->damage_type,
                                                      unit->placed.unit.armor_type);

    *regeneration =
      (int) CLAMP (floor (*regeneration * floor (64 * multiplier) / 64), G_MININT, G_MAXINT);
  }
  return weighed;
}

/* Returns: (transfer none) (nullable): a copy of @effect on @unit, from @source unless that is
 * NULL. */
static MusterLiveEffect *
find_copy (const MusterMatchUnit *unit, const MusterEffectType *effect,
           const MusterMatchUnit *source)
{
  for (guint i = 0; i < unit->effects->len; i++) {
    MusterLiveEffect *live = &g_array_index (unit->effects, MusterLiveEffect, i);

    if (live->type == effect && (source == NULL || live->source == source))
      return live;
  }
  return NULL;
}

static void
total (const MusterGround *ground, MusterMatchUnit *unit)
{
  GArray *gained = muster_match_unit_edit_gains (unit)->boosts;

  g_array_set_size (gained, 0);
  for (guint i = 0; i < unit->effects->len; i++)
    g_array_append_val (gained, g_array_index (unit->effects, MusterLiveEffect, i).enhancement);
  muster_match_unit_total_gains (unit, ground->frame + (ground->turn > unit->id));
}

static void
change_hp (MusterGround *ground, MusterMatchUnit *unit, gint64 amount, gboolean gets_last_turn)
{
  if (amount < 0)
    muster_ground_hurt (ground, unit, -amount, gets_last_turn);
  else
    muster_match_unit_set_hp (unit, MIN (unit->hp + amount, MAX (unit->placed.unit.max_hp, 1)));
}

static void
change_ep (MusterMatchUnit *unit, gint64 amount)
{
  muster_match_unit_set_ep (unit, CLAMP (unit->ep + amount, 0, MAX (unit->placed.unit.max_ep, 0)));
}

static void
add_copy (MusterGround *ground, MusterMatchUnit *unit, MusterLiveEffect live)
{
  if (unit->actor != NULL && find_copy (unit, live.type, NULL) == NULL)
    g_array_append_vals (
      unit->actor->effects,
      &(MusterEffectSpan){ ground->frame, MUSTER_FAR_FUTURE, live.type, live.source->type }, 1);
  g_array_append_val (unit->effects, live);
  ground->effort += unit->effects->len / 16;
  total (ground, unit);
}

/* Returns whether the effect was taken. */
static gboolean
apply (MusterGround *ground, MusterMatchUnit *source, const MusterEffectType *effect,
       MusterMatchUnit *unit, double distance)
{
  MusterLiveEffect *copy =
    effect->stacking != MUSTER_STACKING_STACK ? find_copy (unit, effect, source) : NULL;
  const MusterLiveEffect live = { .type = effect,
                                  .source = source,
                                  .enhancement = weigh (ground, effect, unit, distance),
                                  .seconds_left =
                                    (gint64) effect->duration - effect->ticks_at_once };

  if (!can_affect (effect, source, unit) || !is_lucky (ground, source, effect->chance) ||
      (copy != NULL && effect->stacking == MUSTER_STACKING_REJECT))
    return FALSE;
  /* The effect of a killing blow does nothing more, but its recourse still does. */
  if (!muster_match_unit_is_alive (unit))
    return TRUE;
  if (copy != NULL)
    copy->seconds_left =
      live.seconds_left + (effect->stacking == MUSTER_STACKING_EXTEND ? copy->seconds_left : 0);
  else if (unit->effects->len < MAX_LIVE_EFFECTS &&
           (!effect->ticks_at_once || live.seconds_left > 0 || effect->is_permanent))
    add_copy (ground, unit, live);
  if (effect->ticks_at_once) {
    change_ep (unit, live.enhancement.stats[MUSTER_STAT_EP_REGENERATION].value);
    change_hp (ground, unit, live.enhancement.stats[MUSTER_STAT_HP_REGENERATION].value, TRUE);
  }
  return TRUE;
}

void
muster_apply_effects (MusterGround *ground, MusterMatchUnit *source, const GPtrArray *effects,
                      MusterMatchUnit *unit, double distance)
{
  for (guint i = 0; i < effects->len; i++) {
    const MusterEffectType *effect = g_ptr_array_index (effects, i);

    if (apply (ground, source, effect, unit, distance))
      muster_apply_effects (ground, source, effect->recourse, source, 0);
  }
}

/* The radius is measured from the source's top left cell. */
void
muster_emanate (MusterGround *ground, MusterMatchUnit *source)
{
  const MusterCell origin = muster_placed_unit_get_cell (&source->placed);

  for (guint i = 0; source->type->emanations->len > 0 && i < ground->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (ground->units, i);
    const double distance =
      muster_cell_distance (origin, muster_placed_unit_get_aim (&unit->placed, &source->placed));

    for (guint e = 0; e < source->type->emanations->len; e++) {
      const MusterEffectType *emanation = g_ptr_array_index (source->type->emanations, e);

      if (floor (distance) <= emanation->radius && muster_match_unit_is_alive (unit))
        apply (ground, source, emanation, unit, distance);
    }
  }
}

static void
end_span (const MusterMatchUnit *unit, const MusterEffectType *effect)
{
  for (guint i = unit->actor->effects->len; i > 0; i--) {
    MusterEffectSpan *span = &g_array_index (unit->actor->effects, MusterEffectSpan, i - 1);

    if (span->effect == effect) {
      span->end = *unit->frame;
      return;
    }
  }
}

static void
wear_off (MusterGround *ground, MusterMatchUnit *unit)
{
  const guint count = unit->effects->len;

  for (guint i = count; i > 0; i--) {
    MusterLiveEffect *live = &g_array_index (unit->effects, MusterLiveEffect, i - 1);
    const MusterEffectType *effect = live->type;

    if (effect->is_permanent || --live->seconds_left > 0)
      continue;
    g_array_remove_index (unit->effects, i - 1);
    if (unit->actor != NULL && find_copy (unit, effect, NULL) == NULL)
      end_span (unit, effect);
  }
  if (unit->effects->len < count)
    total (ground, unit);
}

void
muster_tick (MusterGround *ground, MusterMatchUnit *unit)
{
  const gint64 own = unit->type->values.hp_regeneration;
  /* A duel is not decided by the decay that its winner would suffer anyway. */
  const gboolean omits_own = unit->entrant.keeps_hp || (own < 0 && unit->entrant.acts_at_once &&
                                                        ground->first_death != MUSTER_NEVER);

  /* A unit that waits for its first order appears after the tick of frame 0. */
  if (ground->frame == 0 && !unit->entrant.acts_at_once)
    return;
  if (unit->hp == 0 || unit->type->is_deposit ||
      (unit->is_site && muster_match_unit_is_megaglest (unit)))
    return;
  change_ep (unit, unit->placed.unit.ep_regeneration);
  change_hp (ground, unit, unit->placed.unit.hp_regeneration - (omits_own ? own : 0), FALSE);
  wear_off (ground, unit);
}

gboolean
muster_match_unit_is_poisoned (const MusterMatchUnit *unit)
{
  return unit->effects->len > 0 &&
         unit->placed.unit.hp_regeneration < MIN (unit->type->values.hp_regeneration, 0);
}
