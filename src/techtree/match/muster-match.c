/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-match.h"

#include "muster-attack-orders.h"
#include "muster-blows.h"
#include "muster-build-orders.h"
#include "muster-carry-orders.h"
#include "muster-harvest-order.h"
#include "muster-live-boosts.h"
#include "muster-live-effects.h"
#include "muster-move-orders.h"
#include "muster-produce-orders.h"

#define SECOND MUSTER_FRAMES_PER_SECOND
#define EMANATION_INTERVAL 8

static void (*const choosers[MUSTER_N_COMMAND_TYPES]) (MusterGround *, MusterMatchUnit *,
                                                       MusterOrder *) = {
  [MUSTER_COMMAND_STOP] = muster_choose_stop,
  [MUSTER_COMMAND_MOVE] = muster_choose_move,
  [MUSTER_COMMAND_ATTACK] = muster_choose_attack,
  [MUSTER_COMMAND_ATTACK_STOPPED] = muster_choose_attack_stopped,
  [MUSTER_COMMAND_BUILD] = muster_choose_build,
  [MUSTER_COMMAND_HARVEST] = muster_choose_harvest,
  [MUSTER_COMMAND_REPAIR] = muster_choose_repair,
  [MUSTER_COMMAND_PRODUCE] = muster_choose_produce,
  [MUSTER_COMMAND_UPGRADE] = muster_choose_upgrade,
  [MUSTER_COMMAND_MORPH] = muster_choose_morph,
  [MUSTER_COMMAND_GUARD] = muster_choose_guard,
  [MUSTER_COMMAND_PATROL] = muster_choose_patrol,
  [MUSTER_COMMAND_GENERATE] = muster_choose_produce,
  [MUSTER_COMMAND_LOAD] = muster_choose_load,
  [MUSTER_COMMAND_UNLOAD] = muster_choose_unload,
  [MUSTER_COMMAND_CAST_SPELL] = muster_choose_spell,
  [MUSTER_COMMAND_TELEPORT] = muster_choose_move,
  [MUSTER_COMMAND_TRANSFORM] = muster_choose_morph,
  [MUSTER_COMMAND_BUILD_SELF] = muster_choose_build_self,
};

static gboolean
emanates (const MusterMatchUnit *unit)
{
  return unit->type->emanations->len > 0 && muster_match_unit_is_alive (unit) && !unit->is_site;
}

static void
choose (MusterMatch *self, MusterMatchUnit *unit)
{
  MusterOrder *order = muster_match_unit_get_order (unit);

  if (order != NULL)
    choosers[order->command.type](self, unit, order);
  else if (self->is_battle)
    muster_choose_when_idle (self, unit);
  /* A unit with nothing to do makes no more choices until it gets an order. */
  if (unit->next_choice <= self->frame)
    unit->next_choice = MUSTER_FAR_FUTURE;
}

/* In MegaGlest, a unit with no hit points left still gets this one turn. */
static void
take_turn (MusterMatch *self, MusterMatchUnit *unit)
{
  for (guint e = 0; unit->next_strike <= self->frame && e < unit->strike_frames->len; e++) {
    if (muster_match_unit_find_strike (unit, e, self->frame) == self->frame)
      muster_strike (self, unit, e);
  }
  if (unit->retime_at <= self->frame)
    muster_match_unit_retime (unit);
  if (emanates (unit) && (self->frame + unit->id) % EMANATION_INTERVAL == 0)
    muster_emanate (self, unit);
  if (unit->hp == 0 && !unit->is_gone)
    muster_ground_bury (self, unit);
  else if (unit->next_choice == self->frame)
    choose (self, unit);
}

static void
play_frame (MusterMatch *self)
{
  /* Emanations are in force when the match begins. */
  for (guint i = 0; self->frame == 0 && i < self->units->len; i++) {
    if (emanates (g_ptr_array_index (self->units, i)))
      muster_emanate (self, g_ptr_array_index (self->units, i));
  }
  for (self->turn = 0; self->turn < (int) self->units->len; self->turn++)
    take_turn (self, muster_ground_get (self, self->turn));
  if (self->is_battle && self->has_boosts)
    muster_update_boosts (self);
  for (guint i = 0; self->frame % SECOND == 0 && i < self->units->len; i++)
    muster_tick (self, g_ptr_array_index (self->units, i));
  muster_land_projectiles (self);
}

static gint64
find_next_event (const MusterMatch *self, MusterMatchUnit *unit)
{
  gint64 next = MIN (unit->next_choice, unit->retime_at);

  if (unit->hp == 0 && !unit->is_gone)
    return self->frame + 1;
  if (emanates (unit))
    next =
      MIN (next, self->frame + EMANATION_INTERVAL - (self->frame + unit->id) % EMANATION_INTERVAL);
  if (unit->next_strike <= self->frame) {
    unit->next_strike = MUSTER_FAR_FUTURE;
    for (guint e = 0; e < unit->strike_frames->len; e++)
      unit->next_strike =
        MIN (unit->next_strike, muster_match_unit_find_strike (unit, e, self->frame + 1));
  }
  return MIN (next, unit->next_strike);
}

MusterMatch *
muster_match_new (MusterMultipliers *multipliers, GRand *dice, MusterScript *script)
{
  MusterMatch *self = g_new (MusterMatch, 1);

  *self = (MusterMatch){ .units =
                           g_ptr_array_new_with_free_func ((GDestroyNotify) muster_match_unit_free),
                         .landings = g_array_new (FALSE, FALSE, sizeof (MusterLanding)),
                         .cells = muster_cell_owners_new (),
                         .multipliers = multipliers,
                         .dice = dice,
                         .script = script,
                         .first_death = MUSTER_NEVER,
                         .last_death = MUSTER_NEVER,
                         .last_damage = MUSTER_NEVER,
                         .last_progress = MUSTER_NEVER };
  return self;
}

void
muster_match_free (MusterMatch *self)
{
  g_ptr_array_unref (self->units);
  g_array_unref (self->landings);
  muster_cell_owners_free (self->cells);
  g_clear_pointer (&self->search, muster_path_search_free);
  g_clear_pointer (&self->news, g_array_unref);
  g_free (self);
}

int
muster_match_add (MusterMatch *self, const MusterEntrant *entrant)
{
  MusterMatchUnit *unit = muster_ground_add (self, entrant);

  /* A unit that never had an order first looks round at its second choice. */
  if (self->is_battle) {
    muster_match_unit_stop (unit, MUSTER_PAUSE_NONE);
    unit->next_choice = MIN (2 * unit->next_choice, MUSTER_FAR_FUTURE);
  }
  return unit->id;
}

void
muster_match_order (MusterMatch *self, int unit, const MusterOrder *order)
{
  g_return_if_fail (order->command.type >= 0 && order->command.type < MUSTER_N_COMMAND_TYPES);

  if (self->is_battle && self->frame == 0)
    muster_ground_get (self, unit)->next_choice = MUSTER_FAR_FUTURE;
  muster_match_unit_add_order (muster_ground_get (self, unit), order);
}

gboolean
muster_match_advance (MusterMatch *self, gint64 end)
{
  gint64 next = MIN ((self->frame / SECOND + 1) * SECOND, end);

  if (self->frame >= end ||
      self->effort++ >= (guint64) MUSTER_MAX_EFFORT * (1 + self->units->len / 20))
    return FALSE;
  play_frame (self);
  if (self->landings->len > 0)
    next = MIN (next, g_array_index (self->landings, MusterLanding, 0).frame);
  for (guint i = 0; i < self->units->len; i++)
    next = MIN (next, find_next_event (self, g_ptr_array_index (self->units, i)));
  self->frame = MAX (next, self->frame + 1);
  if (self->script != NULL)
    self->script->n_frames = self->frame;
  return TRUE;
}
