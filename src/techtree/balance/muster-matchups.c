/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-matchups.h"

#include "muster-image.h"
#include "muster-parallel.h"
#include "muster-unit-columns.h"

typedef struct {
  MusterMatchups *matchups;
  GCancellable *cancellable;
} Job;

static void
contender_clear (gpointer data)
{
  MusterContender *self = data;

  muster_unit_type_free (self->type);
  g_clear_object (&self->icon);
  g_free (self->name);
  g_free (self->path);
  g_free (self->icon_path);
}

static MusterContender *
contender_at (const MusterMatchups *self, guint side, guint position)
{
  return &g_array_index (self->sides[side], MusterContender, position);
}

static GArray *
read_side (const GPtrArray *units)
{
  GArray *side = g_array_new (FALSE, FALSE, sizeof (MusterContender));

  g_array_set_clear_func (side, contender_clear);
  for (guint i = 0; i < units->len; i++) {
    MusterUnit *unit = g_ptr_array_index (units, i);

    if (muster_unit_find_main_attack (unit) != NULL)
      g_array_append_vals (
        side,
        &(MusterContender){ .name = g_utf8_make_valid (muster_unit_get_name (unit), -1),
                            .path = g_strdup (muster_unit_get_path (unit)),
                            .icon_path = muster_tree_file_dup_icon (MUSTER_TREE_FILE (unit)),
                            .type = muster_unit_type_read (unit, MUSTER_UPGRADED),
                            .price = muster_unit_get_price (unit) },
        1);
  }
  return side;
}

static MusterMatchup
fight_duel (const MusterMatchups *self, const MusterContender *a, const MusterContender *b)
{
  const MusterDuel duel = muster_duel_arrange (a->type, b->type, NULL, self->multipliers, 0);
  const MusterDuelOutcome outcome = muster_duel_fight (&duel, (MusterDuelOptions){ 0 });
  const MusterContender *winner = outcome.winner == MUSTER_WINNER_A ? a : b;

  return (MusterMatchup){ .winner = outcome.winner,
                          .duel = outcome,
                          .margin =
                            (double) outcome.winner_hp / MAX (winner->type->values.max_hp, 1) };
}

static MusterMatchup
fight_armies (const MusterMatchups *self, const MusterContender *a, const MusterContender *b)
{
  g_autoptr (MusterBattle) battle = muster_battle_new (self->multipliers, MUSTER_USUAL_GAP);
  MusterMatchup result = { 0 };

  muster_count_for_equal_price ((const double[]){ a->price, b->price }, result.counts);
  g_array_append_vals (
    battle->troops,
    (const MusterTroop[]){ { .type = a->type, .side = 0, .count = result.counts[0] },
                           { .type = b->type, .side = 1, .count = result.counts[1] } },
    2);
  result.battle = muster_battle_fight (battle, NULL, NULL);
  result.winner = result.battle.winner;
  result.margin = result.battle.hp_left / 100.0;
  return result;
}

static void
fight_row (guint row, gpointer data)
{
  const Job *job = data;
  MusterMatchups *self = job->matchups;

  for (guint column = 0;
       column < self->sides[1]->len && !g_cancellable_is_cancelled (job->cancellable); column++) {
    MusterMatchup *result = &self->results[(gsize) row * self->sides[1]->len + column];

    *result = (self->kind == MUSTER_MATCHUPS_ARMIES ? fight_armies : fight_duel) (
      self, contender_at (self, 0, row), contender_at (self, 1, column));
    result->margin = (result->winner == MUSTER_WINNER_B ? -1 : 1) * MIN (result->margin, 1);
  }
}

/* Adds the damage a second that @attacker does to @target to *@done, and the damage without
 * armor and multiplier to *@raw. Returns FALSE if it cannot hit @target. */
static gboolean
measure (const MusterMatchups *self, const MusterUnitType *attacker, const MusterUnitType *target,
         double *done, double *raw)
{
  const MusterSkillSpec *attack = muster_unit_type_find_attack (attacker, &target->values);

  if (attack == NULL)
    return FALSE;
  *done +=
    muster_damage_compute (&attack->timing, &target->values,
                           muster_multipliers_get (self->multipliers, attack->base.attack_type,
                                                   target->values.armor_type))
      .per_second;
  *raw += muster_damage_compute (&attack->timing, NULL, 1).per_second;
  return TRUE;
}

/* A unit beats another if its damage times its toughness is larger. A pair of units has twice
 * the damage and twice the toughness, so the square root of that product grows as the price
 * does. */
static double
compute_strength (const MusterMatchups *self, const MusterUnitType *type)
{
  double dealt = 0, dealt_raw = 0, taken = 0, taken_raw = 0;
  guint n_targets = 0;

  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < self->sides[side]->len; i++) {
      n_targets += measure (self, type, contender_at (self, side, i)->type, &dealt, &dealt_raw);
      measure (self, contender_at (self, side, i)->type, type, &taken, &taken_raw);
    }
  }
  return sqrt (dealt / MAX (n_targets, 1) * MAX (type->values.max_hp, 0) *
               (taken > 0 ? taken_raw / taken : 1));
}

static int
compare_ratios (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
rate_contenders (MusterMatchups *self)
{
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < self->sides[side]->len; i++) {
      MusterContender *contender = contender_at (self, side, i);

      contender->strength = compute_strength (self, contender->type);
      contender->value = contender->price > 0 ? contender->strength / contender->price : NAN;
      if (contender->value > 0)
        g_array_append_val (ratios, contender->value);
    }
  }
  g_array_sort (ratios, compare_ratios);
  self->median_ratio = ratios->len > 0 ? g_array_index (ratios, double, ratios->len / 2) : 1;
  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < self->sides[side]->len; i++)
      contender_at (self, side, i)->value /= self->median_ratio;
  }
}

guint
muster_matchups_count_sides (const MusterMatchups *self)
{
  const gboolean is_same =
    self->sides[0]->len > 0 && self->sides[1]->len > 0 &&
    g_str_equal (contender_at (self, 0, 0)->path, contender_at (self, 1, 0)->path);

  return is_same ? 1 : 2;
}

MusterMatchups *
muster_matchups_new (MusterTree *tree, MusterMatchupKind kind, const GPtrArray *first,
                     const GPtrArray *second)
{
  MusterMatchups *self = g_new (MusterMatchups, 1);

  *self = (MusterMatchups){ .kind = kind,
                            .engine = muster_tree_get_engine (tree),
                            .sides = { read_side (first), read_side (second) },
                            .multipliers = muster_multipliers_read (tree) };
  return self;
}

void
muster_matchups_free (MusterMatchups *self)
{
  g_array_unref (self->sides[0]);
  g_array_unref (self->sides[1]);
  g_hash_table_unref (self->multipliers);
  g_free (self->results);
  g_free (self);
}

void
muster_matchups_fight (MusterMatchups *self, GCancellable *cancellable)
{
  self->results = g_new0 (MusterMatchup, (gsize) self->sides[0]->len * self->sides[1]->len);
  muster_parallel_for (self->sides[0]->len, fight_row,
                       &(Job){ .matchups = self, .cancellable = cancellable });
  if (!g_cancellable_is_cancelled (cancellable))
    rate_contenders (self);
}

void
muster_matchups_load_icons (MusterMatchups *self, int size)
{
  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < self->sides[side]->len; i++) {
      MusterContender *contender = contender_at (self, side, i);
      g_autoptr (GdkPixbuf) image =
        contender->icon_path != NULL ? muster_image_load (contender->icon_path, NULL) : NULL;

      contender->icon =
        image != NULL ? gdk_pixbuf_scale_simple (image, size, size, GDK_INTERP_BILINEAR) : NULL;
    }
  }
}

const MusterContender *
muster_matchups_get_contender (const MusterMatchups *self, guint side, guint position)
{
  return contender_at (self, side, position);
}

const MusterMatchup *
muster_matchups_get (const MusterMatchups *self, guint row, guint column)
{
  return &self->results[(gsize) row * self->sides[1]->len + column];
}

gboolean
muster_contender_is_outlier (const MusterContender *self)
{
  return self->value >= MUSTER_OUTLIER_VALUE || self->value <= 1 / MUSTER_OUTLIER_VALUE;
}
