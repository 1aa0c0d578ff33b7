/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-play-figures.h"

#include <glib/gi18n.h>

#include "muster-describe.h"
#include "muster-director.h"

#define FRAMES_PER_MINUTE (60 * MUSTER_FRAMES_PER_SECOND)

static gint64
get_earlier (gint64 a, gint64 b)
{
  return a == MUSTER_NEVER || (b != MUSTER_NEVER && b < a) ? b : a;
}

static void
add_delivery (MusterPlayFigures *self, gint64 frame)
{
  for (guint i = 0; i < MUSTER_N_DELIVERIES && frame != MUSTER_NEVER; i++) {
    const gint64 other = self->deliveries[i];

    if (get_earlier (other, frame) == frame) {
      self->deliveries[i] = frame;
      frame = other;
    }
  }
}

/* The first trip starts elsewhere, and the last may bring a part load, so neither counts. */
static void
read_deliveries (MusterPlayFigures *self, const MusterScriptActor *worker)
{
  const MusterDeed *first = NULL, *last = NULL;
  double sum = 0;

  for (guint i = 0; i < worker->deeds->len; i++) {
    const MusterDeed *deed = &g_array_index (worker->deeds, MusterDeed, i);

    if (deed->kind != MUSTER_DEED_DELIVERY)
      continue;
    add_delivery (self, deed->frame);
    if (self->deliveries[0] == deed->frame)
      self->amount = deed->amount;
    if (first == NULL) {
      first = deed;
    } else if (deed->amount == first->amount) {
      last = deed;
      sum += deed->amount;
    }
  }
  if (last != NULL)
    self->per_minute = (isnan (self->per_minute) ? 0 : self->per_minute) +
                       sum * FRAMES_PER_MINUTE / (double) (last->frame - first->frame);
}

static void
read_damage (MusterPlayFigures *self, const MusterScriptActor *target)
{
  const MusterSample *samples = (const MusterSample *) (gconstpointer) target->hp->data;

  self->end = MUSTER_NEVER;
  for (guint i = 1; i < target->hp->len; i++) {
    if (samples[i].value < samples[i - 1].value)
      self->first_hit = get_earlier (self->first_hit, samples[i].frame);
    if (samples[i].value == 0)
      self->end = samples[i].frame;
  }
}

MusterPlayFigures
muster_play_get_figures (const MusterPlay *play)
{
  const MusterScriptActor *counterpart = muster_play_get_actor (play, play->counterpart);
  const MusterCommandType type = play->command.type;
  const gboolean walks = play->skill->base.type == MUSTER_SKILL_MOVE;
  MusterPlayFigures self = { .start = MUSTER_NEVER,
                             .first_hit = MUSTER_NEVER,
                             .end = MUSTER_NEVER,
                             .deliveries = { MUSTER_NEVER, MUSTER_NEVER, MUSTER_NEVER },
                             .per_minute = NAN };

  for (guint i = 0; i < (play->counted == MUSTER_COUNTS_WORKERS ? play->count : 1); i++) {
    const MusterScriptActor *actor = muster_play_get_actor (play, (int) i);

    self.start =
      get_earlier (self.start, muster_script_actor_find_start (actor, play->skill->base.type));
    if (type == MUSTER_COMMAND_HARVEST)
      read_deliveries (&self, actor);
    else
      self.end =
        get_earlier (self.end, muster_script_actor_find_deed (actor, walks ? MUSTER_DEED_ARRIVED
                                                                           : MUSTER_DEED_FINISHED));
  }
  if (play->skill->base.type == MUSTER_SKILL_ATTACK)
    read_damage (&self, counterpart);
  return self;
}

static char *
format_span (gint64 start, gint64 end)
{
  return muster_format_seconds (start != MUSTER_NEVER && end != MUSTER_NEVER ? end - start
                                                                             : MUSTER_NEVER);
}

static char *
format_moment (gint64 frame)
{
  g_autofree char *time = muster_format_seconds (frame);

  return frame != MUSTER_NEVER ? g_strdup_printf (_ ("%s after the order"), time)
                               : g_steal_pointer (&time);
}

static void
describe_harvest (GStrvBuilder *lines, const MusterPlay *play, const MusterPlayFigures *figures)
{
  const MusterScriptActor *deposit = muster_play_get_actor (play, play->counterpart);

  if (!isnan (figures->per_minute))
    muster_add_labeled (lines, _ ("Income"),
                        g_strdup_printf (_ ("%.0f %s a minute at this distance"),
                                         figures->per_minute, deposit->type->name));
  muster_add_labeled (lines, _ ("First Delivery"), format_moment (figures->deliveries[0]));
  if (deposit->death != MUSTER_NEVER)
    muster_add_labeled (lines, _ ("Tile Used Up"), format_moment (deposit->death));
}

/* Returns: (transfer full): how long the work takes with @count workers, who start where the
 * director puts them. */
static char *
time_with (const MusterPlay *play, const MusterNode *node, const MusterStageSetup *setup,
           guint count)
{
  g_autoptr (MusterStageSetup) other =
    g_object_new (MUSTER_TYPE_STAGE_SETUP, "counterpart", setup->counterpart, "count", count, NULL);
  g_autoptr (MusterPlay) again = NULL;
  MusterPlayFigures figures;

  other->target_hp = setup->target_hp;
  g_array_append_vals (other->places, setup->places->data, setup->places->len);
  if (count != play->count)
    again = muster_direct (muster_play_get_unit_type (play)->source, node, other);
  figures = muster_play_get_figures (again != NULL ? again : play);
  return format_span (figures.start, figures.end);
}

static void
describe_helpers (GStrvBuilder *lines, const MusterPlay *play)
{
  const MusterGivenOrder *given = &g_array_index (play->orders, MusterGivenOrder, 0);
  const MusterUnitType *builder = g_array_index (play->entrants, MusterEntrant, given->unit).type;
  const MusterCommandSpec *repair =
    muster_unit_type_find_command (builder, MUSTER_COMMAND_REPAIR, given->order.product->name);

  if (builder->base.engine != MUSTER_ENGINE_MEGAGLEST)
    return;
  if (repair == NULL || repair->work == NULL)
    muster_add_labeled (lines, _ ("Further Builders"),
                        g_strdup (_ ("cannot help, since no command repairs it")));
  else if (repair->work->timing.cycle != given->order.command.work->timing.cycle)
    muster_add_labeled (lines, _ ("Further Builders"),
                        g_strdup_printf (_ ("use “%s”, whose speed is %d instead of %d"),
                                         repair->work->name, repair->work->timing.skill.speed,
                                         given->order.command.work->timing.skill.speed));
}

static void
describe_teamwork (GStrvBuilder *lines, const MusterPlay *play, const MusterNode *node,
                   const MusterStageSetup *setup)
{
  const guint count = MAX (play->count, 2);
  g_autofree char *alone = time_with (play, node, setup, 1);
  g_autofree char *together = time_with (play, node, setup, count);
  const gboolean builds = play->command.type == MUSTER_COMMAND_BUILD;

  muster_add_labeled (
    lines, builds ? _ ("Time to Build") : _ ("Time to Repair"),
    count == 2 ? g_strdup_printf (_ ("%s alone, %s with two"), alone, together)
               : g_strdup_printf (_ ("%s alone, %s with %u workers"), alone, together, count));
  if (builds)
    describe_helpers (lines, play);
  else
    muster_add_labeled (
      lines, _ ("Starting From"),
      g_strdup_printf (_ ("%d hit points"),
                       g_array_index (play->entrants, MusterEntrant, play->counterpart).hp));
}

static void
describe_upgraded (GStrvBuilder *lines, const MusterPlay *play)
{
  for (guint i = 1; i < play->entrants->len; i++) {
    const MusterEntrant *entrant = &g_array_index (play->entrants, MusterEntrant, i);
    MusterUnit *unit = entrant->type->source;
    g_auto (GStrv) changes = muster_describe_upgrade (
      muster_tree_find_named (muster_tree_of (unit), muster_faction_of (unit), MUSTER_ROLE_UPGRADE,
                              play->counterpart_name),
      unit);

    if (changes[0] != NULL)
      muster_add_labeled (lines, entrant->type->name, g_strjoinv ("\n", changes));
  }
}

static void
describe_command (GStrvBuilder *lines, const MusterPlay *play)
{
  const MusterPlayFigures figures = muster_play_get_figures (play);
  const MusterCommandType type = play->command.type;

  if (type == MUSTER_COMMAND_HARVEST) {
    describe_harvest (lines, play, &figures);
  } else if (play->skill->base.type == MUSTER_SKILL_ATTACK) {
    muster_add_labeled (lines, _ ("Target Dies"), format_moment (figures.end));
    muster_add_labeled (lines, _ ("First Hit"), format_moment (figures.first_hit));
  } else if (play->count > 1 && play->counted == MUSTER_COUNTS_ORDERS) {
    muster_add_labeled (lines, _ ("First Done"), format_moment (figures.end));
    muster_add_labeled (lines, _ ("All Done"), format_moment (play->end));
  } else if (type != MUSTER_COMMAND_STOP) {
    muster_add_labeled (lines, type == MUSTER_COMMAND_LOAD ? _ ("All Aboard") : _ ("Done"),
                        format_moment (figures.end));
  }
}

GStrv
muster_play_describe (const MusterPlay *play, const MusterNode *node, const MusterStageSetup *setup)
{
  const MusterCommandType type = play->command.type;
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  if (type == MUSTER_COMMAND_BUILD || type == MUSTER_COMMAND_REPAIR)
    describe_teamwork (lines, play, node, setup);
  if (play->kind == MUSTER_PLAYS_COMMAND)
    describe_command (lines, play);
  if (type == MUSTER_COMMAND_UPGRADE)
    describe_upgraded (lines, play);
  return g_strv_builder_end (lines);
}
