/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-duel.h"

#include "muster-live-effects.h"

#define SECOND MUSTER_FRAMES_PER_SECOND
#define MAX_DISTANCE 1000
#define N_ROLLED_FIGHTS 200
#define SEED 1

static MusterSide
make_side (const MusterUnitType *type, const MusterUnitType *enemy, const MusterSkillSpec *attack)
{
  if (attack == NULL)
    attack = muster_unit_type_find_attack (type, &enemy->values);
  return (MusterSide){ .type = type,
                       .placed = { .unit = type->values },
                       .attack =
                         attack != NULL && muster_attack_hits_field (&attack->base, &enemy->values)
                           ? attack
                           : NULL };
}

static void
enter (MusterMatch *match, const MusterDuel *duel, guint position, gboolean ignores_range)
{
  const MusterSide *side = &duel->sides[position];
  const MusterPoint way =
    muster_point_subtract (muster_placed_unit_get_center (&duel->sides[1 - position].placed),
                           muster_placed_unit_get_center (&side->placed));
  const MusterOrder order = { .command = { .type = MUSTER_COMMAND_ATTACK,
                                           .work = side->attack,
                                           .move = muster_unit_type_find_skill (
                                             side->type, MUSTER_SKILL_MOVE) },
                              .target = 1 - (int) position,
                              .holds_ground = TRUE,
                              .ignores_range = ignores_range };

  muster_match_add (match, &(MusterEntrant){ .type = side->type,
                                             .team = (int) position,
                                             .cell = muster_placed_unit_get_cell (&side->placed),
                                             .heading = atan2 (way.x, way.z),
                                             .hp = MAX (side->placed.unit.hp, 1),
                                             .ep = side->placed.unit.ep,
                                             .acts_at_once = TRUE });
  if (side->attack != NULL)
    muster_match_order (match, (int) position, &order);
}

/* A duel is over once nothing can hurt its survivor any more. */
static gboolean
is_decided (const MusterMatch *match)
{
  const MusterMatchUnit *a = muster_ground_get (match, 0), *b = muster_ground_get (match, 1);
  const MusterMatchUnit *survivor = a->is_gone ? b : a;

  if (!a->is_gone && !b->is_gone)
    return FALSE;
  if (survivor->hp == 0 || muster_match_unit_is_poisoned (survivor))
    return survivor->is_gone;
  return survivor->evades ||
         (survivor->skill->base.type != MUSTER_SKILL_ATTACK && match->landings->len == 0);
}

/* Returns how many frames to wait for a side to make progress before the fight counts as endless.
 */
static gint64
get_patience (const MusterDuel *duel, guint position)
{
  const MusterSide *side = &duel->sides[position];
  const MusterSkillTiming *attack = side->attack != NULL ? &side->attack->timing : NULL;
  gint64 frames = 2 * (gint64) SECOND;

  if (attack == NULL)
    return frames;
  frames += MAX (attack->event_period, 0) + MAX (attack->cycle, 0) +
            MAX (muster_unit_type_find_skill (side->type, MUSTER_SKILL_STOP)->timing.cycle, 0);
  if (attack->energy.cost > 0)
    frames += SECOND * (gint64) attack->energy.cost / MAX (attack->energy.regeneration, 1);
  for (guint e = 0; e < attack->skill.events->len; e++)
    frames += MAX (muster_blow_count_flight (&g_array_index (attack->skill.events, MusterEvent, e),
                                             &side->placed, &duel->sides[1 - position].placed),
                   0);
  /* Blows shift against the regeneration of each second, and repeat within this many rounds. */
  return frames * SECOND;
}

static MusterDuelOutcome
read_outcome (const MusterMatch *match)
{
  const MusterMatchUnit *a = muster_ground_get (match, 0), *b = muster_ground_get (match, 1);
  MusterDuelOutcome outcome = { .winner = MUSTER_WINNER_DRAW,
                                .death_frame = match->first_death,
                                .end_frame = match->last_damage,
                                .effort = match->effort };

  if (a->hp > 0 && b->hp > 0) {
    outcome.winner = MUSTER_WINNER_NONE;
    outcome.end_frame = MUSTER_NEVER;
  } else if (a->hp > 0 || b->hp > 0) {
    outcome.winner = a->hp > 0 ? MUSTER_WINNER_A : MUSTER_WINNER_B;
    outcome.winner_hp = (int) match->hp_after_damage[outcome.winner];
  }
  return outcome;
}

static gboolean
has_chance (const GPtrArray *effects)
{
  for (guint i = 0; i < effects->len; i++) {
    if (((const MusterEffectType *) effects->pdata[i])->chance < 100)
      return TRUE;
  }
  return FALSE;
}

static gboolean
rolls_dice (const MusterSide *side)
{
  return has_chance (side->type->emanations) ||
         (side->attack != NULL &&
          (side->attack->base.variance > 0 || has_chance (side->attack->effects)));
}

static void
place (MusterDuel *self, int distance)
{
  self->sides[1].placed =
    muster_placed_unit_facing (&self->sides[0].placed, self->sides[1].placed.unit, distance);
}

MusterDuel
muster_duel_arrange (const MusterUnitType *a, const MusterUnitType *b,
                     const MusterSkillSpec *const *attacks, MusterMultipliers *multipliers,
                     int distance)
{
  MusterDuel self = { .sides = { make_side (a, b, attacks != NULL ? attacks[0] : NULL),
                                 make_side (b, a, attacks != NULL ? attacks[1] : NULL) },
                      .multipliers = multipliers };
  int farthest = self.sides[0].attack != NULL || self.sides[1].attack != NULL ? MAX_DISTANCE : 1;

  /* GAE reaches a cell beyond the range. */
  for (guint side = 0; side < 2; side++) {
    if (self.sides[side].attack != NULL)
      farthest = CLAMP (self.sides[side].attack->timing.skill.range, 0, farthest - 1) + 1;
  }
  place (&self, distance > 0 ? distance : farthest);
  while (distance <= 0 && farthest > 1 &&
         (muster_duel_is_out_of_range (&self, 0) || muster_duel_is_out_of_range (&self, 1)))
    place (&self, --farthest);
  return self;
}

int
muster_duel_get_distance (const MusterDuel *self)
{
  const MusterPlacedUnit *a = &self->sides[0].placed, *b = &self->sides[1].placed;

  return b->x - muster_placed_unit_facing (a, b->unit, 0).x;
}

gboolean
muster_duel_is_out_of_range (const MusterDuel *self, guint side)
{
  const MusterSide *own = &self->sides[side];

  return own->attack != NULL &&
         !muster_placed_unit_has_in_range (&own->placed, &self->sides[1 - side].placed,
                                           own->attack->timing.skill.range);
}

MusterDuelOutcome
muster_duel_fight (const MusterDuel *self, MusterDuelOptions options)
{
  g_autoptr (MusterMatch) match =
    muster_match_new (self->multipliers, options.dice, options.script);
  const gint64 patience = get_patience (self, 0) + get_patience (self, 1);
  MusterDuelOutcome outcome;

  enter (match, self, 0, options.ignores_range);
  enter (match, self, 1, options.ignores_range);
  while (
    !is_decided (match) && match->frame - MAX (match->last_progress, 0) <= patience &&
    muster_match_advance (match, options.script != NULL ? options.n_frames : MUSTER_FAR_FUTURE))
    continue;
  outcome = read_outcome (match);
  while (options.script != NULL && muster_match_advance (match, options.n_frames))
    continue;
  return outcome;
}

MusterOdds
muster_duel_get_odds (const MusterDuel *self)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);
  const gboolean rolls = rolls_dice (&self->sides[0]) || rolls_dice (&self->sides[1]);
  MusterOdds odds = { 0 };

  for (guint64 effort = 0;
       rolls && odds.n_fights < N_ROLLED_FIGHTS && effort < MUSTER_MAX_EFFORT / 2;
       odds.n_fights++) {
    const MusterDuelOutcome outcome = muster_duel_fight (self, (MusterDuelOptions){ .dice = dice });

    odds.outcomes[outcome.winner]++;
    effort += outcome.effort;
  }
  return odds;
}
