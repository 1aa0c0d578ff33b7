/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-duel.h"

#define SECOND MUSTER_FRAMES_PER_SECOND
#define FAR_FUTURE (G_MAXINT64 / 4)
#define MAX_DISTANCE 1000
#define N_ROLLED_FIGHTS 200
#define SEED 1

typedef struct {
  gint64 frame;
  guint side, event;
} Landing;

/* One side, during a fight. */
typedef struct {
  const MusterSide *side;
  const MusterSkillTiming *attack; /* nullable */
  GArray *hits, *own_hits;         /* of double; NULL without an attack */
  gint64 *flights;                 /* for each event */
  MusterSideLog *log;              /* nullable */

  gint64 hp, ep, lowest_hp;
  gint64 entered; /* the frame on which it last began to attack; MUSTER_NEVER in a pause */
  gint64 next_choice;
  gboolean has_left, is_gone;
} Combatant;

typedef struct {
  Combatant units[2];
  GArray *landings; /* of Landing: by frame, and the oldest first */
  GRand *dice;
  gint64 frame;
  gint64 last_progress; /* the last frame on which either side's hit points hit a new low */
  gint64 hp_after_damage[2];
  MusterDuelOutcome outcome;
} Fight;

static const MusterUnitValues *
values_of (const Combatant *unit)
{
  return &unit->side->placed.unit;
}

static const MusterEvent *
event_at (const Combatant *unit, guint position)
{
  return &g_array_index (unit->attack->skill.events, MusterEvent, position);
}

static gboolean
is_megaglest (const Combatant *unit)
{
  return values_of (unit)->engine == MUSTER_ENGINE_MEGAGLEST;
}

static void
stop_attacking (const Fight *self, Combatant *unit)
{
  if (unit->log != NULL && unit->entered != MUSTER_NEVER)
    g_array_append_vals (unit->log->runs,
                         &(MusterRun){ .start = unit->entered, .end = self->frame }, 1);
  unit->entered = MUSTER_NEVER;
}

static void
pass_away (const Fight *self, Combatant *unit)
{
  stop_attacking (self, unit);
  unit->is_gone = TRUE;
  if (unit->log != NULL)
    unit->log->death = self->frame;
}

static void
lose_hp (Fight *self, Combatant *unit, gint64 amount)
{
  unit->hp = MAX (unit->hp - amount, 0);
  if (unit->hp < unit->lowest_hp) {
    unit->lowest_hp = unit->hp;
    self->last_progress = self->frame;
  }
  self->outcome.end_frame = self->frame;
  self->hp_after_damage[0] = self->units[0].hp;
  self->hp_after_damage[1] = self->units[1].hp;
  if (unit->hp == 0 && self->outcome.death_frame == MUSTER_NEVER)
    self->outcome.death_frame = self->frame;
  if (unit->hp == 0 && !is_megaglest (unit))
    pass_away (self, unit);
}

/* Deals the damage of @event to @victim. If @source has died, its blow counts without boosts. */
static void
hurt (Fight *self, const Combatant *source, guint event, Combatant *victim)
{
  const MusterSkillValues *skill = &source->attack->skill;
  const GArray *hits = victim == source ? source->own_hits : source->hits;
  const int variance = self->dice != NULL ? CLAMP (skill->variance, 0, G_MAXINT / 4) : 0;
  const gint64 strength =
    source->is_gone ? source->side->attack->unboosted_strength : skill->strength;
  MusterBlow blow = { .armor = values_of (victim)->armor,
                      .multiplier =
                        victim == source ? source->side->own_multiplier : source->side->multiplier,
                      .percentage = event_at (source, event)->percentage };

  for (guint i = 0; i < hits->len && victim->hp > 0 && !victim->has_left; i++) {
    const int roll = variance > 0 ? g_rand_int_range (self->dice, -variance, variance + 1) : 0;

    blow.strength = (int) CLAMP (strength + roll, G_MININT, G_MAXINT);
    blow.distance = g_array_index (hits, double, i);
    lose_hp (self, victim, muster_timing_damage (values_of (source)->engine, blow));
  }
}

static void
land (Fight *self, guint side, guint event)
{
  hurt (self, &self->units[side], event, &self->units[1 - side]);
  hurt (self, &self->units[side], event, &self->units[side]);
}

/* Returns the first frame at or after @from in which @event strikes, or FAR_FUTURE. */
static gint64
find_strike (const Combatant *unit, guint event, gint64 from)
{
  const gint64 first = unit->entered + event_at (unit, event)->frame,
               period = unit->attack->event_period;

  if (unit->entered == MUSTER_NEVER || !muster_event_is_blow (event_at (unit, event)) ||
      event_at (unit, event)->frame == MUSTER_NEVER || period <= 0)
    return FAR_FUTURE;
  return from <= first ? first : first + (from - first + period - 1) / period * period;
}

static void
strike (Fight *self, guint side, guint event)
{
  const Combatant *unit = &self->units[side];
  const Landing landing = { .frame = self->frame + unit->flights[event],
                            .side = side,
                            .event = event };
  guint position = self->landings->len;

  if (unit->log != NULL)
    g_array_append_vals (unit->log->strikes,
                         &(MusterStrike){ .frame = self->frame, .event = event }, 1);
  if (!event_at (unit, event)->has_trajectory) {
    land (self, side, event);
  } else if (unit->flights[event] != MUSTER_NEVER) {
    while (position > 0 &&
           g_array_index (self->landings, Landing, position - 1).frame > landing.frame)
      position--;
    g_array_insert_val (self->landings, position, landing);
  }
}

/* Decides what @unit does in its next skill cycle. Once the enemy is dead, a unit that can move
 * walks towards the corpse, and so leaves its cell. */
static void
choose (Fight *self, Combatant *unit, const Combatant *enemy)
{
  gint64 cycle = MUSTER_NEVER;

  if (enemy->hp == 0) {
    stop_attacking (self, unit);
    unit->has_left = !unit->side->fighter->is_rooted;
  } else if (unit->ep >= unit->attack->energy.cost) {
    unit->ep = MIN (unit->ep - unit->attack->energy.cost, MAX (unit->ep, values_of (unit)->max_ep));
    if (unit->entered == MUSTER_NEVER)
      unit->entered = self->frame;
    cycle = unit->attack->cycle;
  } else {
    stop_attacking (self, unit);
    cycle = unit->side->fighter->pause;
  }
  unit->next_choice = cycle > 0 ? self->frame + cycle : FAR_FUTURE;
}

/* In MegaGlest, a unit with no hit points left still gets this one turn. */
static void
take_turn (Fight *self, guint side)
{
  Combatant *unit = &self->units[side];

  for (guint e = 0; unit->attack != NULL && e < unit->attack->skill.events->len; e++) {
    if (find_strike (unit, e, self->frame) == self->frame)
      strike (self, side, e);
  }
  if (unit->attack != NULL && !unit->is_gone && unit->next_choice == self->frame)
    choose (self, unit, &self->units[1 - side]);
  if (unit->hp == 0 && !unit->is_gone)
    pass_away (self, unit);
}

static void
regenerate (Fight *self, Combatant *unit)
{
  const MusterUnitValues *values = values_of (unit);

  unit->ep = CLAMP (unit->ep + values->ep_regeneration, 0, MAX (values->max_ep, 0));
  if (values->hp_regeneration >= 0)
    unit->hp = MIN (unit->hp + values->hp_regeneration, MAX (values->max_hp, 1));
  else if (self->outcome.death_frame == MUSTER_NEVER)
    lose_hp (self, unit, -(gint64) values->hp_regeneration);
}

static void
run_frame (Fight *self)
{
  guint n_landed = 0;

  take_turn (self, 0);
  take_turn (self, 1);
  for (guint side = 0; side < 2; side++) {
    if (self->frame % SECOND == 0 && self->units[side].hp > 0)
      regenerate (self, &self->units[side]);
  }
  for (; n_landed < self->landings->len; n_landed++) {
    const Landing *landing = &g_array_index (self->landings, Landing, n_landed);

    if (landing->frame > self->frame)
      break;
    land (self, landing->side, landing->event);
  }
  if (n_landed > 0)
    g_array_remove_range (self->landings, 0, n_landed);
}

/* Returns the next frame in which anything can happen, so that those between can be skipped. */
static gint64
find_next_frame (const Fight *self)
{
  gint64 next = (self->frame / SECOND + 1) * SECOND;

  if (self->landings->len > 0)
    next = MIN (next, g_array_index (self->landings, Landing, 0).frame);
  for (guint side = 0; side < 2; side++) {
    const Combatant *unit = &self->units[side];

    if (unit->hp == 0 && !unit->is_gone)
      return self->frame + 1;
    if (unit->attack == NULL || unit->is_gone)
      continue;
    next = MIN (next, unit->next_choice);
    for (guint e = 0; e < unit->attack->skill.events->len; e++)
      next = MIN (next, find_strike (unit, e, self->frame + 1));
  }
  return next;
}

static gboolean
is_decided (const Fight *self)
{
  const Combatant *a = &self->units[0], *b = &self->units[1];
  const Combatant *survivor = a->is_gone ? b : a;

  if (!a->is_gone && !b->is_gone)
    return FALSE;
  return survivor->is_gone ||
         (survivor->hp > 0 && survivor->entered == MUSTER_NEVER && self->landings->len == 0) ||
         (survivor->hp > 0 && survivor->has_left);
}

/* Returns how many frames to wait for @unit to make progress before the fight counts as endless. */
static gint64
get_patience (const Combatant *unit)
{
  const MusterSkillTiming *attack = unit->attack;
  gint64 frames = 2 * (gint64) SECOND;

  if (attack == NULL)
    return frames;
  frames +=
    MAX (attack->event_period, 0) + MAX (attack->cycle, 0) + MAX (unit->side->fighter->pause, 0);
  if (attack->energy.cost > 0)
    frames += SECOND * (gint64) attack->energy.cost / MAX (attack->energy.regeneration, 1);
  for (guint e = 0; e < attack->skill.events->len; e++)
    frames += MAX (unit->flights[e], 0);
  /* Blows shift against the regeneration of each second, and repeat within this many rounds. */
  return frames * SECOND;
}

static Combatant
combatant_begin (const MusterDuel *duel, guint position, MusterDuelOptions options)
{
  const MusterSide *side = &duel->sides[position], *other = &duel->sides[1 - position];
  const gboolean attacks = side->attack != NULL &&
                           (options.ignores_range || !muster_duel_is_out_of_range (duel, position));
  Combatant self = { .side = side,
                     .attack = attacks ? &side->attack->timing : NULL,
                     .log = options.logs != NULL ? &options.logs[position] : NULL,
                     .hp = MAX (side->placed.unit.hp, 1),
                     .ep = side->placed.unit.ep,
                     .lowest_hp = G_MAXINT64,
                     .entered = MUSTER_NEVER };

  if (self.log != NULL)
    *self.log = (MusterSideLog){ .runs = g_array_new (FALSE, FALSE, sizeof (MusterRun)),
                                 .strikes = g_array_new (FALSE, FALSE, sizeof (MusterStrike)),
                                 .hp = g_array_new (FALSE, FALSE, sizeof (int)),
                                 .death = MUSTER_NEVER };
  if (!attacks)
    return self;
  self.hits = muster_attack_list_hits (&self.attack->skill, &other->placed, &other->placed);
  self.own_hits = muster_attack_list_hits (&self.attack->skill, &other->placed, &side->placed);
  if (is_megaglest (&self) && !self.attack->skill.splash_hurts_all)
    g_array_set_size (self.own_hits, 0);
  self.flights = g_new (gint64, self.attack->skill.events->len);
  for (guint e = 0; e < self.attack->skill.events->len; e++)
    self.flights[e] = muster_blow_count_flight (event_at (&self, e), &side->placed, &other->placed);
  return self;
}

static void
combatant_end (const Fight *fight, Combatant *self)
{
  stop_attacking (fight, self);
  g_clear_pointer (&self->hits, g_array_unref);
  g_clear_pointer (&self->own_hits, g_array_unref);
  g_free (self->flights);
}

static void
log_hp_until (const Fight *self, gint64 end)
{
  for (guint side = 0; side < 2; side++) {
    const Combatant *unit = &self->units[side];

    while (unit->log != NULL && unit->log->hp->len < end)
      g_array_append_vals (unit->log->hp, &(int){ (int) unit->hp }, 1);
  }
}

static void
name_winner (Fight *self)
{
  const gboolean a_lives = self->units[0].hp > 0, b_lives = self->units[1].hp > 0;

  if (a_lives && b_lives) {
    self->outcome.winner = MUSTER_WINNER_NONE;
    self->outcome.end_frame = MUSTER_NEVER;
  } else if (a_lives || b_lives) {
    self->outcome.winner = a_lives ? MUSTER_WINNER_A : MUSTER_WINNER_B;
    self->outcome.winner_hp = (int) self->hp_after_damage[a_lives ? 0 : 1];
  } else {
    self->outcome.winner = MUSTER_WINNER_DRAW;
  }
}

static MusterSide
make_side (const MusterFighter *fighter, const MusterFighter *enemy, MusterMultipliers *multipliers)
{
  MusterSide self = { .fighter = fighter,
                      .placed = { .unit = fighter->unit },
                      .attack = muster_fighter_find_attack (fighter, &enemy->unit) };

  if (self.attack != NULL) {
    self.multiplier = muster_multipliers_get (multipliers, self.attack, &enemy->unit);
    self.own_multiplier = muster_multipliers_get (multipliers, self.attack, &fighter->unit);
  }
  return self;
}

static void
place (MusterDuel *self, int distance)
{
  self->sides[1].placed =
    muster_placed_unit_facing (&self->sides[0].placed, self->sides[1].placed.unit, distance);
}

MusterDuel
muster_duel_arrange (const MusterFighter *a, const MusterFighter *b, MusterMultipliers *multipliers,
                     int distance)
{
  MusterDuel self = { .sides = { make_side (a, b, multipliers), make_side (b, a, multipliers) } };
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
  g_autoptr (GArray) landings = g_array_new (FALSE, FALSE, sizeof (Landing));
  Fight fight = { .units = { combatant_begin (self, 0, options),
                             combatant_begin (self, 1, options) },
                  .landings = landings,
                  .dice = options.dice,
                  .outcome = { .death_frame = MUSTER_NEVER, .end_frame = MUSTER_NEVER } };
  const gint64 patience = get_patience (&fight.units[0]) + get_patience (&fight.units[1]);
  const gint64 end = options.n_frames > 0 ? options.n_frames : FAR_FUTURE;

  while (fight.frame < end && !is_decided (&fight) &&
         fight.outcome.steps++ < MUSTER_MAX_DUEL_STEPS &&
         (options.n_frames > 0 || fight.frame - fight.last_progress <= patience)) {
    run_frame (&fight);
    fight.frame = MIN (find_next_frame (&fight), end);
    log_hp_until (&fight, fight.frame);
  }
  log_hp_until (&fight, options.n_frames);
  name_winner (&fight);
  combatant_end (&fight, &fight.units[0]);
  combatant_end (&fight, &fight.units[1]);
  return fight.outcome;
}

void
muster_side_log_clear (MusterSideLog *self)
{
  g_clear_pointer (&self->runs, g_array_unref);
  g_clear_pointer (&self->strikes, g_array_unref);
  g_clear_pointer (&self->hp, g_array_unref);
}

MusterOdds
muster_duel_get_odds (const MusterDuel *self)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);
  MusterOdds odds = { 0 };
  gboolean rolls = FALSE;

  for (guint side = 0; side < 2; side++)
    rolls |=
      self->sides[side].attack != NULL && self->sides[side].attack->timing.skill.variance > 0;
  for (guint steps = 0;
       rolls && odds.n_fights < N_ROLLED_FIGHTS && steps < MUSTER_MAX_DUEL_STEPS / 2;
       odds.n_fights++) {
    const MusterDuelOutcome outcome = muster_duel_fight (self, (MusterDuelOptions){ .dice = dice });

    odds.outcomes[outcome.winner]++;
    steps += outcome.steps;
  }
  return odds;
}
