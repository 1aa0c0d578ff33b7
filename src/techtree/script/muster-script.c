/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-script.h"

#define NEW_ARRAY(type) g_array_new (FALSE, FALSE, sizeof (type))

static void
actor_free (gpointer data)
{
  MusterScriptActor *self = data;

  g_array_unref (self->runs);
  g_array_unref (self->track);
  g_array_unref (self->hp);
  g_array_unref (self->max_hp);
  g_array_unref (self->ep);
  g_array_unref (self->work);
  g_array_unref (self->effects);
  g_array_unref (self->deeds);
  g_array_unref (self->strikes);
  g_free (self);
}

MusterScript *
muster_script_new (void)
{
  MusterScript *self = g_new0 (MusterScript, 1);

  self->actors = g_ptr_array_new_with_free_func (actor_free);
  return self;
}

void
muster_script_free (MusterScript *self)
{
  g_ptr_array_unref (self->actors);
  g_free (self);
}

MusterScriptActor *
muster_script_add_actor (MusterScript *self, const MusterUnitType *type, int team)
{
  MusterScriptActor *actor = g_new (MusterScriptActor, 1);

  *actor = (MusterScriptActor){ .type = type,
                                .team = team,
                                .death = MUSTER_NEVER,
                                .runs = NEW_ARRAY (MusterSkillRun),
                                .track = NEW_ARRAY (MusterStep),
                                .hp = NEW_ARRAY (MusterSample),
                                .max_hp = NEW_ARRAY (MusterSample),
                                .ep = NEW_ARRAY (MusterSample),
                                .work = NEW_ARRAY (MusterSample),
                                .effects = NEW_ARRAY (MusterEffectSpan),
                                .deeds = NEW_ARRAY (MusterDeed),
                                .strikes = NEW_ARRAY (MusterStrike) };
  g_ptr_array_add (self->actors, actor);
  return actor;
}

const MusterSkillRun *
muster_script_actor_find_run (const MusterScriptActor *self, double frame)
{
  const guint count = muster_count_started (self->runs, frame);

  return count > 0 ? &g_array_index (self->runs, MusterSkillRun, count - 1) : NULL;
}

gint64
muster_script_actor_find_deed (const MusterScriptActor *self, MusterDeedKind kind)
{
  for (guint i = 0; i < self->deeds->len; i++) {
    if (g_array_index (self->deeds, MusterDeed, i).kind == kind)
      return g_array_index (self->deeds, MusterDeed, i).frame;
  }
  return MUSTER_NEVER;
}

gint64
muster_script_actor_find_start (const MusterScriptActor *self, MusterSkillType type)
{
  for (guint i = 0; i < self->runs->len; i++) {
    const MusterSkillRun *run = &g_array_index (self->runs, MusterSkillRun, i);

    if (run->skill != NULL && run->skill->base.type == type)
      return run->start;
  }
  return MUSTER_NEVER;
}

gint64
muster_skill_run_scale (const MusterSkillRun *self, gint64 frames)
{
  const int own = muster_skill_values_get_animation_stretch (&self->skill->timing.skill);

  return frames > 0 && own != self->stretch
           ? MAX ((gint64) llround ((double) frames * self->stretch / own), 1)
           : frames;
}

void
muster_samples_set (GArray *samples, gint64 frame, double value)
{
  MusterSample *last =
    samples->len > 0 ? &g_array_index (samples, MusterSample, samples->len - 1) : NULL;

  if (last != NULL && last->frame == frame)
    last->value = value;
  else if (last == NULL || last->value != value)
    g_array_append_vals (samples, &(MusterSample){ frame, value }, 1);
}

double
muster_samples_get (const GArray *samples, double frame)
{
  return g_array_index (samples, MusterSample, MAX (muster_count_started (samples, frame), 1) - 1)
    .value;
}
