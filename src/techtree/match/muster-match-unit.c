/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-match-unit.h"

/* A turn on the spot is a step of this many frames, and is shown in the first half of it. */
#define TURN_FRAMES 16

static void
drop_timings (MusterMatchUnit *self)
{
  for (guint i = 0; self->timings != NULL && i < self->type->skills->len; i++)
    muster_skill_timing_clear (&self->timings[i]);
  g_clear_pointer (&self->timings, g_free);
}

/* Notes a move from @from to where the unit is now, which takes @frames. */
static void
note_step (MusterMatchUnit *self, MusterPoint from, double heading, gint64 frames)
{
  const MusterStep step = { .start = *self->frame,
                            .end = *self->frame + frames,
                            .from = from,
                            .to = muster_placed_unit_get_center (&self->placed),
                            .first_heading = *self->frame > 0 ? self->heading : heading,
                            .heading = heading };

  self->heading = heading;
  if (self->actor != NULL)
    g_array_append_val (self->actor->track, step);
}

static void
note_place (MusterMatchUnit *self)
{
  note_step (self, muster_placed_unit_get_center (&self->placed), self->heading, 0);
}

static void
take_cell (MusterMatchUnit *self, MusterCell cell)
{
  self->placed.x = cell.x;
  self->placed.z = cell.z;
  self->mid = muster_placed_unit_get_mid (&self->placed);
  muster_cell_owners_take (self->cells, &self->placed, self);
}

static void
note_run (MusterMatchUnit *self, int stretch)
{
  GArray *runs = self->actor->runs;
  const MusterSkillRun run = { .start = *self->frame,
                               .end = MUSTER_FAR_FUTURE,
                               .type = self->type,
                               .skill = self->skill,
                               .stretch = stretch,
                               .pause = self->pause };

  if (runs->len > 0 && g_array_index (runs, MusterSkillRun, runs->len - 1).start == run.start)
    g_array_set_size (runs, runs->len - 1);
  if (runs->len > 0)
    g_array_index (runs, MusterSkillRun, runs->len - 1).end = run.start;
  g_array_append_val (runs, run);
}

static void
note_maximum (MusterMatchUnit *self)
{
  if (self->actor != NULL)
    muster_samples_set (self->actor->max_hp, *self->frame, self->placed.unit.max_hp);
}

/* The animation starts afresh only if the skill is another one. @skill is nullable. */
static void
enter (MusterMatchUnit *self, const MusterSkillSpec *skill, MusterPause pause)
{
  if (self->skill == skill && self->pause == pause && skill != NULL)
    return;
  self->skill = skill;
  self->pause = pause;
  muster_match_unit_retime (self);
}

static void
choose_after (MusterMatchUnit *self, gint64 frames)
{
  self->next_choice = frames > 0 ? *self->frame + frames : MUSTER_FAR_FUTURE;
}

/* Returns: (transfer none) (nullable) */
static const MusterSkillSpec *
find_skill (const MusterMatchUnit *self, MusterSkillType type)
{
  const MusterSkillSpec *shown = self->entrant.shown;

  return shown != NULL && shown->base.type == type ? shown
                                                   : muster_unit_type_find_skill (self->type, type);
}

static void
begin_life (MusterMatchUnit *self)
{
  const MusterSkillSpec *rising = find_skill (self, MUSTER_SKILL_BE_BUILT);

  if (self->is_site && rising != NULL)
    enter (self, rising, MUSTER_PAUSE_NONE);
  else
    muster_match_unit_stop (self, MUSTER_PAUSE_NONE);
  self->next_choice = MUSTER_FAR_FUTURE;
}

MusterEntrant
muster_entrant_make_site (const MusterUnitType *type)
{
  return (MusterEntrant){ .type = type,
                          .hp = MAX (muster_timing_site_hp (type->base.max_hp), 1),
                          .is_site = TRUE };
}

MusterMatchUnit *
muster_match_unit_new (const MusterEntrant *entrant, int id, MusterSurroundings surroundings)
{
  const guint level = entrant->type->enhancements.levels->len;
  MusterMatchUnit *self = g_new (MusterMatchUnit, 1);

  *self = (MusterMatchUnit){
    .id = id,
    .team = entrant->team,
    .type = entrant->type,
    .entrant = *entrant,
    .placed = { .unit = entrant->type->values },
    .heading = entrant->heading,
    .frame = surroundings.frame,
    .cells = surroundings.cells,
    .news = surroundings.news,
    .kills = level > 0 ? g_array_index (entrant->type->levels, MusterLevel, level - 1).kills : 0,
    .actor = surroundings.script != NULL
               ? muster_script_add_actor (surroundings.script, entrant->type, entrant->team)
               : NULL,
    .lowest_hp = G_MAXINT64,
    .is_site = entrant->is_site,
    .strike_frames = g_array_new (FALSE, FALSE, sizeof (gint64)),
    .orders = g_array_new (FALSE, FALSE, sizeof (MusterOrder)),
    .path = g_array_new (FALSE, FALSE, sizeof (MusterCell)),
    .effects = g_array_new (FALSE, FALSE, sizeof (MusterLiveEffect)),
    .luck = 50, /* so that the mean of the chances is rounded, and not cut off */
  };
  take_cell (self, entrant->cell);
  note_place (self);
  note_maximum (self);
  muster_match_unit_note_work (self, -1);
  muster_match_unit_set_hp (self, entrant->hp);
  muster_match_unit_set_ep (self, entrant->ep);
  begin_life (self);
  return self;
}

void
muster_match_unit_free (MusterMatchUnit *self)
{
  drop_timings (self);
  g_array_unref (self->strike_frames);
  g_array_unref (self->orders);
  g_array_unref (self->path);
  g_array_unref (self->effects);
  g_clear_pointer (&self->boosts, g_ptr_array_unref);
  muster_enhancements_clear (&self->gained);
  g_free (self);
}

gboolean
muster_match_unit_is_alive (const MusterMatchUnit *self)
{
  return self != NULL && self->hp > 0 && !self->is_gone && self->carrier == NULL;
}

gboolean
muster_match_unit_is_megaglest (const MusterMatchUnit *self)
{
  return self->placed.unit.engine == MUSTER_ENGINE_MEGAGLEST;
}

const MusterSkillTiming *
muster_match_unit_time (MusterMatchUnit *self, const MusterSkillSpec *skill)
{
  /* A projectile may still be of the type that the unit had before. */
  if (self->timings == NULL || muster_unit_type_find_skill_at (self->type, skill->offset) != skill)
    return &skill->timing;
  if (self->timings[skill->position].skill.events == NULL)
    self->timings[skill->position] =
      muster_unit_type_affect_skill (self->type, skill, &self->gained);
  return &self->timings[skill->position];
}

gboolean
muster_match_unit_use (MusterMatchUnit *self, const MusterSkillSpec *skill)
{
  const int cost = skill->base.ep_cost;

  if (self->ep < cost) {
    muster_match_unit_end_with (self, MUSTER_DEED_NO_ENERGY);
    muster_match_unit_stop (self, MUSTER_PAUSE_ENERGY);
    return FALSE;
  }
  muster_match_unit_set_ep (self, MIN (self->ep - cost, MAX (self->ep, self->placed.unit.max_ep)));
  enter (self, skill, MUSTER_PAUSE_NONE);
  choose_after (self, muster_match_unit_time (self, skill)->cycle);
  return TRUE;
}

gboolean
muster_match_unit_step (MusterMatchUnit *self, const MusterSkillSpec *skill, MusterCell cell)
{
  const MusterPoint from = muster_placed_unit_get_center (&self->placed);
  const int dx = cell.x - self->placed.x, dz = cell.z - self->placed.z;

  if (!muster_match_unit_use (self, skill))
    return FALSE;
  if (dx != 0 && dz != 0)
    choose_after (self, muster_match_unit_time (self, skill)->diagonal);
  muster_cell_owners_release (self->cells, &self->placed, self);
  take_cell (self, cell);
  self->n_blocks = 0;
  if (self->actor != NULL)
    note_step (self, from, atan2 (dx, dz), self->next_choice - *self->frame);
  return TRUE;
}

void
muster_match_unit_stop (MusterMatchUnit *self, MusterPause pause)
{
  const MusterSkillSpec *stop = muster_unit_type_find_skill (self->type, MUSTER_SKILL_STOP);

  enter (self, stop, pause);
  choose_after (self, stop->timing.cycle);
}

void
muster_match_unit_face (MusterMatchUnit *self, const MusterMatchUnit *other)
{
  const MusterPoint own = muster_placed_unit_get_center (&self->placed);
  MusterPoint way;

  if (self->actor == NULL || other == self || self->type->is_rooted)
    return;
  way = muster_point_subtract (muster_placed_unit_get_center (&other->placed), own);
  if (atan2 (way.x, way.z) != self->heading)
    note_step (self, own, atan2 (way.x, way.z), *self->frame > 0 ? TURN_FRAMES : 0);
}

void
muster_match_unit_retime (MusterMatchUnit *self)
{
  const MusterSkillTiming *timing =
    self->skill != NULL ? muster_match_unit_time (self, self->skill) : NULL;

  self->animation_start = *self->frame;
  self->next_strike = *self->frame;
  self->retime_at = MUSTER_FAR_FUTURE;
  self->period = timing != NULL ? timing->event_period : 0;
  g_array_set_size (self->strike_frames, 0);
  for (guint i = 0; self->period > 0 && timing != NULL && i < timing->skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (timing->skill.events, MusterEvent, i);
    const gint64 frame = muster_event_is_blow (event) || event->kind == MUSTER_EVENT_SPELL
                           ? event->frame
                           : MUSTER_NEVER;

    g_array_append_val (self->strike_frames, frame);
  }
  if (self->actor != NULL)
    note_run (self, timing != NULL ? muster_skill_values_get_animation_stretch (&timing->skill)
                                   : MUSTER_NO_STRETCH);
}

gint64
muster_match_unit_find_strike (const MusterMatchUnit *self, guint event, gint64 from)
{
  const gint64 delay = g_array_index (self->strike_frames, gint64, event);
  const gint64 first = self->animation_start + delay;

  if (delay == MUSTER_NEVER)
    return MUSTER_FAR_FUTURE;
  return from <= first ? first
                       : first + (from - first + self->period - 1) / self->period * self->period;
}

MusterOrder *
muster_match_unit_get_order (const MusterMatchUnit *self)
{
  return self->orders->len > 0 ? &g_array_index (self->orders, MusterOrder, 0) : NULL;
}

/* An idle unit's choices are skipped, so the end of its current stop cycle is worked out here.
 * Orders for the start of a match arrive between its frames 1 and 2. */
void
muster_match_unit_add_order (MusterMatchUnit *self, const MusterOrder *order)
{
  const gint64 cycle = muster_unit_type_find_skill (self->type, MUSTER_SKILL_STOP)->timing.cycle;
  const gint64 waited = MAX (*self->frame, 1) - self->animation_start;

  g_array_append_vals (self->orders, order, 1);
  if (self->next_choice != MUSTER_FAR_FUTURE || self->orders->len > 1 || self->skill == NULL)
    return;
  if (self->entrant.acts_at_once && *self->frame == 0)
    self->next_choice = 0;
  else if (cycle > 0)
    self->next_choice = self->animation_start + (waited / cycle + 1) * cycle;
}

static void
forget_progress (MusterMatchUnit *self)
{
  g_array_set_size (self->path, 0);
  self->n_blocks = 0;
  self->progress = 0;
  self->deposit = NULL;
}

void
muster_match_unit_drop_orders (MusterMatchUnit *self)
{
  g_array_set_size (self->orders, 0);
  forget_progress (self);
}

void
muster_match_unit_end_order (MusterMatchUnit *self)
{
  if (self->orders->len > 0)
    g_array_remove_index (self->orders, 0);
  forget_progress (self);
  muster_match_unit_note_work (self, -1);
  muster_match_unit_stop (self, MUSTER_PAUSE_NONE);
}

void
muster_match_unit_end_with (MusterMatchUnit *self, MusterDeedKind deed)
{
  muster_match_unit_note (self, deed, 0);
  muster_match_unit_end_order (self);
}

void
muster_match_unit_note (MusterMatchUnit *self, MusterDeedKind deed, int amount)
{
  const MusterOrder *order = muster_match_unit_get_order (self);

  if (self->news != NULL)
    g_array_append_vals (
      self->news,
      &(MusterNews){
        .unit = self, .kind = deed, .amount = amount, .tag = order != NULL ? order->tag : 0 },
      1);
  if (self->actor != NULL)
    g_array_append_vals (self->actor->deeds, &(MusterDeed){ *self->frame, deed, amount }, 1);
}

void
muster_match_unit_note_work (MusterMatchUnit *self, double share)
{
  if (self->actor != NULL)
    muster_samples_set (self->actor->work, *self->frame, share);
}

void
muster_match_unit_set_hp (MusterMatchUnit *self, gint64 hp)
{
  self->hp = CLAMP (hp, 0, G_MAXINT);
  if (self->actor != NULL)
    muster_samples_set (self->actor->hp, *self->frame, (double) self->hp);
  if (self->is_site)
    muster_match_unit_note_work (self,
                                 MIN ((double) self->hp / MAX (self->placed.unit.max_hp, 1), 1));
}

void
muster_match_unit_set_ep (MusterMatchUnit *self, gint64 ep)
{
  self->ep = ep;
  if (self->actor != NULL)
    muster_samples_set (self->actor->ep, *self->frame, (double) ep);
}

MusterEnhancements *
muster_match_unit_edit_gains (MusterMatchUnit *self)
{
  if (self->gained.boosts == NULL)
    self->gained = muster_enhancements_new ();
  return &self->gained;
}

/* Hit points rise with their maximum, and are only capped when it falls. */
void
muster_match_unit_total_gains (MusterMatchUnit *self, gint64 from)
{
  const int old_maximum = self->placed.unit.max_hp;
  const gboolean attacks = self->skill != NULL && self->skill->base.type == MUSTER_SKILL_ATTACK;

  self->placed.unit = muster_unit_type_affect (self->type, &self->gained);
  drop_timings (self);
  self->timings = g_new0 (MusterSkillTiming, self->type->skills->len);
  note_maximum (self);
  if (self->hp > 0)
    muster_match_unit_set_hp (self, MIN (self->hp + MAX (self->placed.unit.max_hp - old_maximum, 0),
                                         MAX (self->placed.unit.max_hp, 1)));
  muster_match_unit_set_ep (self, MIN (self->ep, self->placed.unit.max_ep));
  if (attacks && self->period > 0)
    self->retime_at =
      self->animation_start +
      MAX ((from - self->animation_start + self->period - 1) / self->period, 1) * self->period;
}

void
muster_match_unit_count_kill (MusterMatchUnit *self)
{
  const guint level = self->type->enhancements.levels->len +
                      (self->gained.levels != NULL ? self->gained.levels->len : 0);
  const MusterLevel *next = level < self->type->levels->len
                              ? &g_array_index (self->type->levels, MusterLevel, level)
                              : NULL;

  self->kills += self->kills < G_MAXINT;
  if (next == NULL || self->kills < next->kills || self->hp == 0)
    return;
  g_array_append_val (muster_match_unit_edit_gains (self)->levels, next->enhancement);
  muster_match_unit_total_gains (self, *self->frame);
  muster_match_unit_note (self, MUSTER_DEED_PROMOTED, 0);
}

void
muster_match_unit_become (MusterMatchUnit *self, const MusterUnitType *type, gint64 hp)
{
  drop_timings (self);
  muster_cell_owners_release (self->cells, &self->placed, self);
  self->type = type;
  self->skill = NULL;
  self->placed.unit = type->values;
  take_cell (self, muster_placed_unit_get_cell (&self->placed));
  note_place (self);
  note_maximum (self);
  muster_match_unit_set_hp (self, MAX (hp, 1));
  if (self->gained.boosts != NULL)
    muster_match_unit_total_gains (self, *self->frame);
  muster_match_unit_stop (self, MUSTER_PAUSE_NONE);
}

void
muster_match_unit_complete (MusterMatchUnit *self)
{
  const MusterUnitValues *base = &self->type->base;

  self->is_site = FALSE;
  muster_match_unit_set_hp (self, base->born_hp < base->max_hp ? MAX (base->born_hp, 1)
                                                               : self->placed.unit.max_hp);
  muster_match_unit_note_work (self, -1);
  muster_match_unit_note (self, MUSTER_DEED_FINISHED, 0);
  muster_match_unit_stop (self, MUSTER_PAUSE_NONE);
}

void
muster_match_unit_board (MusterMatchUnit *self, MusterMatchUnit *carrier)
{
  muster_match_unit_end_order (self);
  muster_cell_owners_release (self->cells, &self->placed, self);
  self->carrier = carrier;
  self->next_choice = MUSTER_FAR_FUTURE;
  enter (self, NULL, MUSTER_PAUSE_NONE);
}

void
muster_match_unit_alight (MusterMatchUnit *self, MusterCell cell)
{
  self->carrier = NULL;
  take_cell (self, cell);
  note_place (self);
  begin_life (self);
}

void
muster_match_unit_die (MusterMatchUnit *self)
{
  const MusterSkillSpec *death = find_skill (self, MUSTER_SKILL_DIE);

  muster_cell_owners_release (self->cells, &self->placed, self);
  self->is_gone = TRUE;
  self->next_choice = MUSTER_FAR_FUTURE;
  g_array_set_size (self->orders, 0);
  muster_match_unit_set_hp (self, 0);
  muster_match_unit_note_work (self, -1);
  enter (self, self->carrier == NULL ? death : NULL, MUSTER_PAUSE_NONE);
  if (self->actor != NULL)
    self->actor->death = *self->frame;
}
