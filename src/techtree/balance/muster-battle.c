/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-battle.h"

#include <glib/gi18n.h>

#include "muster-compare.h"
#include "muster-error.h"
#include "muster-parallel.h"
#include "muster-unit-columns.h"

#define N_ROLLS 20
/* In armies of equal price, the cheaper side has between so many units, unless it takes more to
 * match one of the other side. */
#define LEAST_CHEAP 6
#define MOST_CHEAP 12
#define AFTERMATH (3 * (gint64) MUSTER_FRAMES_PER_SECOND)

typedef struct {
  guint n_alive;
  gint64 hp;
} Strength;

typedef struct {
  const MusterBattle *battle;
  GCancellable *cancellable;
  MusterBattleOutcome outcomes[N_ROLLS];
} Rolls;

static void
battle_clear (gpointer data)
{
  MusterBattle *self = data;

  g_array_unref (self->troops);
  g_ptr_array_unref (self->types);
  g_hash_table_unref (self->multipliers);
}

static MusterTroop *
troop_at (const MusterBattle *self, guint position)
{
  return &g_array_index (self->troops, MusterTroop, position);
}

/* Returns the depth of the troop's ranks, in cells. @behind is that of the troops before it. */
static int
line_up (const MusterBattle *self, const MusterTroop *troop, int behind, GArray *soldiers)
{
  const int size = muster_unit_values_get_side (&troop->type->values), count = (int) troop->count;
  const int width = troop->width > 0 ? (int) MIN (troop->width, MUSTER_MAX_ARMY)
                                     : CLAMP ((int) ceil (sqrt (2.0 * count)), 1, MAX (count, 1));

  for (int n = 0; n < count; n++) {
    const int depth = behind + size * (n / width);
    const MusterSoldier soldier = { .troop = troop,
                                    .cell = { troop->side == 0 ? -depth - size : self->gap + depth,
                                              size * (n % width) - size * width / 2 } };

    g_array_append_val (soldiers, soldier);
  }
  return size * ((count + width - 1) / width);
}

static Strength
measure (const MusterMatch *match, guint side)
{
  Strength strength = { 0 };

  for (guint i = 0; i < match->units->len; i++) {
    const MusterMatchUnit *unit = g_ptr_array_index (match->units, i);

    if (unit->team == (int) side) {
      strength.n_alive += unit->hp > 0;
      strength.hp += unit->hp;
    }
  }
  return strength;
}

/* A unit starts as one that has just been made, with the hit points that its bonuses add. */
static void
enter (const MusterBattle *self, MusterMatch *match, const MusterSoldier *soldier)
{
  const MusterTroop *troop = soldier->troop;
  const MusterUnitType *type = troop->type;
  const MusterCommandSpec *attack = muster_troop_find_order (troop);
  const gint64 hp = (gint64) type->base.born_hp + type->values.hp - type->base.hp;
  const int unit =
    muster_match_add (match, &(MusterEntrant){ .type = type,
                                               .team = (int) troop->side,
                                               .cell = soldier->cell,
                                               .heading = troop->side == 0 ? G_PI_2 : -G_PI_2,
                                               .hp = (int) CLAMP (hp, 1, G_MAXINT),
                                               .ep = type->base.born_ep });

  if (attack != NULL)
    muster_match_order (match, unit,
                        &(MusterOrder){ .command = *attack,
                                        .target = MUSTER_NOBODY,
                                        .cell = muster_battle_get_goal (self, troop->side) });
}

/* Plays until one side has no hit points left. Returns FALSE if that does not happen. */
static gboolean
play_to_defeat (MusterMatch *match)
{
  for (gint64 frame = match->frame;
       muster_match_advance (match, MAX (match->last_progress, 0) + MUSTER_BATTLE_PATIENCE + 1);
       frame = match->frame) {
    if (match->last_death == frame &&
        (measure (match, 0).n_alive == 0 || measure (match, 1).n_alive == 0))
      return TRUE;
  }
  return FALSE;
}

static void
roll (guint position, gpointer data)
{
  Rolls *self = data;
  g_autoptr (GRand) dice = g_rand_new_with_seed (position + 1);

  if (!g_cancellable_is_cancelled (self->cancellable))
    self->outcomes[position] = muster_battle_fight (self->battle, dice, NULL);
}

static gint64
find_median (gint64 *figures, guint count)
{
  qsort (figures, count, sizeof *figures, muster_compare_int64);
  return count > 0 ? figures[(count - 1) / 2] : 0;
}

static void
sum_up (const Rolls *rolls, MusterWinner winner, MusterBattleOdds *result)
{
  gint64 frames[N_ROLLS], survivors[N_ROLLS], hp_left[N_ROLLS];
  guint count = 0;

  for (guint i = 0; i < N_ROLLS; i++) {
    if (rolls->outcomes[i].winner != winner)
      continue;
    frames[count] = rolls->outcomes[i].frames;
    survivors[count] = rolls->outcomes[i].survivors;
    hp_left[count++] = rolls->outcomes[i].hp_left;
  }
  result->odds.outcomes[winner] = count;
  result->medians[winner] =
    (MusterBattleOutcome){ .winner = winner,
                           .frames = find_median (frames, count),
                           .survivors = (guint) find_median (survivors, count),
                           .hp_left = (int) find_median (hp_left, count) };
  if (count > result->odds.outcomes[result->likeliest])
    result->likeliest = winner;
}

/* Who moves first, and where the ranks meet, can decide a close battle. */
static MusterBattleOutcome
fight_swapped (const MusterBattle *self)
{
  g_autoptr (GArray) troops = g_array_copy (self->troops);
  MusterBattle swapped = *self;
  MusterBattleOutcome outcome;

  swapped.troops = troops;
  for (guint i = 0; i < troops->len; i++)
    troop_at (&swapped, i)->side = 1 - troop_at (self, i)->side;
  outcome = muster_battle_fight (&swapped, NULL, NULL);
  if (outcome.winner == MUSTER_WINNER_A || outcome.winner == MUSTER_WINNER_B)
    outcome.winner = outcome.winner == MUSTER_WINNER_A ? MUSTER_WINNER_B : MUSTER_WINNER_A;
  return outcome;
}

/* Adds a unit to the troop that is furthest below its share, of those that @budget still pays for.
 */
static gboolean
round_one_up (MusterBattle *self, const double *shares, double budget)
{
  MusterTroop *chosen = NULL;
  double most = 0;

  for (guint i = 0; i < self->troops->len; i++) {
    MusterTroop *troop = troop_at (self, i);

    if (shares[i] - troop->count > most &&
        muster_battle_get_price (self, troop->side) + troop->price <= budget) {
      most = shares[i] - troop->count;
      chosen = troop;
    }
  }
  if (chosen != NULL)
    chosen->count++;
  return chosen != NULL;
}

const MusterCommandSpec *
muster_troop_find_order (const MusterTroop *self)
{
  for (guint i = 0; i < self->type->commands->len; i++) {
    const MusterCommandSpec *command = &g_array_index (self->type->commands, MusterCommandSpec, i);

    if (command->type == MUSTER_COMMAND_ATTACK && muster_command_spec_is_playable (command) &&
        (self->attack == NULL || command->work == self->attack))
      return command;
  }
  return NULL;
}

MusterBattle *
muster_battle_new (MusterMultipliers *multipliers, int gap)
{
  MusterBattle *self = g_atomic_rc_box_new (MusterBattle);

  *self = (MusterBattle){ .troops = g_array_new (FALSE, FALSE, sizeof (MusterTroop)),
                          .types =
                            g_ptr_array_new_with_free_func ((GDestroyNotify) muster_unit_type_free),
                          .multipliers = g_hash_table_ref (multipliers),
                          .gap = gap };
  return self;
}

MusterBattle *
muster_battle_ref (MusterBattle *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
muster_battle_unref (MusterBattle *self)
{
  g_atomic_rc_box_release_full (self, battle_clear);
}

MusterTroop *
muster_battle_enlist (MusterBattle *self, guint side, MusterUnit *unit, guint count)
{
  MusterUnitType *type = muster_unit_type_read (unit, MUSTER_UPGRADED);
  const MusterTroop troop = {
    .type = type, .side = side, .count = count, .price = muster_unit_get_price (unit)
  };

  g_ptr_array_add (self->types, type);
  g_array_append_val (self->troops, troop);
  return troop_at (self, self->troops->len - 1);
}

gboolean
muster_battle_spend (MusterBattle *self, double budget, GError **error)
{
  const double prices[] = { muster_battle_get_price (self, 0), muster_battle_get_price (self, 1) };
  g_autofree double *shares = g_new0 (double, self->troops->len);

  for (guint i = 0; i < self->troops->len; i++) {
    MusterTroop *troop = troop_at (self, i);

    if (prices[troop->side] <= 0)
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("“%s” costs nothing, so a budget cannot say how many there are"),
                          troop->type->name);
    shares[i] = MIN (troop->count * budget / prices[troop->side], G_MAXUINT16);
    troop->count = (guint) shares[i];
  }
  while (round_one_up (self, shares, budget))
    continue;
  for (guint i = 0; i < self->troops->len; i++) {
    if (muster_battle_count (self, troop_at (self, i)->side) == 0)
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("A budget of %.0f buys no “%s”, whose price is %.0f"), budget,
                          troop_at (self, i)->type->name, troop_at (self, i)->price);
  }
  return TRUE;
}

gboolean
muster_battle_check (const MusterBattle *self, GError **error)
{
  for (guint side = 0; side < 2; side++) {
    if (muster_battle_count (self, side) == 0)
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Each army needs at least one unit"));
    if (muster_battle_count (self, side) > MUSTER_MAX_ARMY)
      return muster_fail (error, MUSTER_ERROR_LIMIT, _ ("An army can have at most %d units"),
                          MUSTER_MAX_ARMY);
  }
  return TRUE;
}

void
muster_count_for_equal_price (const double prices[2], guint counts[2])
{
  const guint cheap = prices[0] <= prices[1] ? 0 : 1;
  const double ratio = prices[cheap] > 0 ? prices[1 - cheap] / prices[cheap] : 1;
  double least_error = INFINITY;

  counts[cheap] = (guint) MIN (round (ratio), MUSTER_MAX_ARMY);
  counts[1 - cheap] = 1;
  for (guint count = MOST_CHEAP; ratio < MOST_CHEAP && count >= LEAST_CHEAP; count--) {
    const double others = MAX (round (count / ratio), 1), error = fabs (others * ratio / count - 1);

    if (error < least_error - 1e-9) {
      least_error = error;
      counts[cheap] = count;
      counts[1 - cheap] = (guint) others;
    }
  }
}

guint
muster_battle_count (const MusterBattle *self, guint side)
{
  guint count = 0;

  for (guint i = 0; i < self->troops->len; i++)
    count += troop_at (self, i)->side == side ? troop_at (self, i)->count : 0;
  return count;
}

double
muster_battle_get_price (const MusterBattle *self, guint side)
{
  double price = 0;

  for (guint i = 0; i < self->troops->len; i++)
    price +=
      troop_at (self, i)->side == side ? troop_at (self, i)->count * troop_at (self, i)->price : 0;
  return price;
}

GArray *
muster_battle_line_up (const MusterBattle *self)
{
  GArray *soldiers = g_array_new (FALSE, FALSE, sizeof (MusterSoldier));

  for (guint side = 0; side < 2; side++) {
    int depth = 0;

    for (guint i = 0; i < self->troops->len; i++)
      depth +=
        troop_at (self, i)->side == side ? line_up (self, troop_at (self, i), depth, soldiers) : 0;
  }
  return soldiers;
}

MusterCell
muster_battle_get_goal (const MusterBattle *self, guint side)
{
  return (MusterCell){ side == 0 ? self->gap : -1, 0 };
}

MusterMatch *
muster_battle_begin (const MusterBattle *self, GRand *dice, MusterScript *script)
{
  g_autoptr (GArray) soldiers = muster_battle_line_up (self);
  MusterMatch *match = muster_match_new (self->multipliers, dice, script);

  match->is_battle = TRUE;
  for (guint i = 0; i < soldiers->len; i++)
    enter (self, match, &g_array_index (soldiers, MusterSoldier, i));
  return match;
}

MusterBattleOutcome
muster_battle_fight (const MusterBattle *self, GRand *dice, MusterScript *script)
{
  g_autoptr (MusterMatch) match = muster_battle_begin (self, dice, script);
  const Strength at_start[] = { measure (match, 0), measure (match, 1) };
  MusterBattleOutcome outcome = { .winner = MUSTER_WINNER_NONE, .frames = MUSTER_NEVER };
  Strength left;
  guint side;

  if (!play_to_defeat (match))
    return outcome;
  side = measure (match, 0).n_alive > 0 ? 0 : 1;
  left = measure (match, side);
  outcome = (MusterBattleOutcome){ .winner = MUSTER_WINNER_DRAW, .frames = match->last_death };
  /* The loser's last blows and projectiles may still make it a draw. */
  while (muster_match_advance (match, outcome.frames + AFTERMATH))
    continue;
  if (measure (match, side).n_alive > 0) {
    outcome.winner = side == 0 ? MUSTER_WINNER_A : MUSTER_WINNER_B;
    outcome.survivors = left.n_alive;
    outcome.hp_left =
      (int) MIN (round (100.0 * (double) left.hp / (double) at_start[side].hp), G_MAXINT);
  }
  return outcome;
}

MusterBattleOdds
muster_battle_get_odds (const MusterBattle *self, GCancellable *cancellable)
{
  Rolls rolls = { .battle = self, .cancellable = cancellable };
  MusterBattleOdds result = { .odds = { .n_fights = N_ROLLS } };

  muster_parallel_for (N_ROLLS, roll, &rolls);
  if (!g_cancellable_is_cancelled (cancellable))
    result.swapped = fight_swapped (self);
  for (MusterWinner winner = 0; winner < MUSTER_N_WINNERS; winner++)
    sum_up (&rolls, winner, &result);
  return result;
}
