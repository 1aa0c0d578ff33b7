/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-shots.h"

#include <glib/gi18n.h>

/* Returns: (transfer none) (nullable): the <particle> of a <projectile> or a <splash>, if both are
 * switched on. */
static const MusterNode *
find_particle (const MusterNode *block)
{
  const MusterNode *particle = muster_node_child (block, "particle");

  return muster_node_has_value (block, "value", "true") &&
             muster_node_has_value (particle, "value", "true")
           ? particle
           : NULL;
}

static const MusterNode *
find_impact_sound (const MusterNode *skill, const MusterEvent *event)
{
  const MusterNode *single = muster_node_child (skill, "projectile");
  const MusterNode *own = muster_node_child (event->node, "hitsound");

  if (single != NULL || event->kind != MUSTER_EVENT_LAUNCH)
    return find_particle (single) != NULL ? muster_node_child (single, "sound") : NULL;
  return muster_node_has_value (own, "enabled", "true") ? own
                                                        : muster_node_child (skill, "hitsound");
}

static MusterShot
read_shot (MusterStageModel *stage_model, MusterUnit *unit, const MusterNode *skill,
           const MusterEvent *event, const MusterStrike *example)
{
  MusterEffects *effects = muster_stage_model_get_effects (stage_model);
  const MusterNode *naming = event->kind == MUSTER_EVENT_LAUNCH
                               ? muster_node_child (event->node, "particle")
                               : find_particle (muster_node_child (skill, "projectile"));
  g_auto (MusterParticleSource) projectile =
    muster_particle_source_open (MUSTER_TREE_FILE (unit), naming, MUSTER_PARTICLES_PROJECTILE);
  g_auto (MusterParticleSource) splash = muster_particle_source_open (
    MUSTER_TREE_FILE (unit), find_particle (muster_node_child (skill, "splash")),
    MUSTER_PARTICLES_SPLASH);
  MusterShot self = { .projectile = muster_effects_read (effects, &projectile),
                      .splash = muster_effects_read (effects, &splash),

                      .sounds = muster_sound_read_files (stage_model, unit,
                                                         find_impact_sound (skill, event)) };

  if (self.projectile != NULL && example != NULL)
    muster_effects_add_emitter (effects, &projectile, muster_unit_get_document (unit),
                                self.projectile,
                                &(MusterAnchor){ .flight = muster_shot_fly (&self, example) });
  return self;
}

static void
shot_clear (gpointer shot)
{
  g_clear_pointer (&((MusterShot *) shot)->sounds, g_ptr_array_unref);
}

GArray *
muster_shots_read (MusterStageModel *stage_model, const MusterUnitType *type,
                   const MusterSkillSpec *skill, const MusterNode *node,
                   const MusterStrike *example)
{
  GArray *shots = g_array_new (FALSE, FALSE, sizeof (MusterShot));

  g_array_set_clear_func (shots, shot_clear);
  for (guint i = 0; i < skill->base.events->len; i++) {
    const MusterEvent *event = &g_array_index (skill->base.events, MusterEvent, i);
    const MusterShot shot = muster_event_is_blow (event) || event->kind == MUSTER_EVENT_SPELL
                              ? read_shot (stage_model, type->source, node, event, example)
                              : (MusterShot){ 0 };

    g_array_append_val (shots, shot);
  }
  return shots;
}

MusterFlight
muster_shot_fly (const MusterShot *self, const MusterStrike *strike)
{
  if (self->projectile == NULL)
    return (MusterFlight){ 0 };
  return muster_flight_compute (self->projectile->engine, self->projectile->trajectory,
                                strike->from, strike->to);
}

gint64
muster_shot_schedule (const MusterShot *self, MusterEffects *effects, const MusterStrike *strike)
{
  const MusterFlight flight = muster_shot_fly (self, strike);

  if (self->projectile != NULL)
    muster_effects_schedule (effects, self->projectile, (MusterAnchor){ .flight = flight },
                             strike->frame);
  if (flight.frames == MUSTER_NEVER)
    return MUSTER_NEVER;
  if (self->splash != NULL)
    muster_effects_schedule (effects, self->splash, (MusterAnchor){ .place = strike->to },
                             strike->frame + flight.frames);
  return strike->frame + flight.frames;
}

void
muster_strike_add_flight_marks (const MusterStrike *self, GArray *marks, MusterTimeSpan span)
{
  const gint64 launch = self->frame, end = launch + self->skill->timing.event_period;
  const gboolean misses = self->flight == MUSTER_NEVER;
  const double impact = muster_frames_to_seconds (misses ? end : launch + self->flight);

  if (self->flight == 0)
    return;
  muster_marks_add (marks,
                    (MusterMark){ .kind = misses ? MUSTER_MARK_BLOCKED : MUSTER_MARK_ACTIVE,
                                  .start = muster_frames_to_seconds (launch),
                                  .end = impact,
                                  .label = g_strdup (misses ? _ ("never hits") : _ ("Flight")),
                                  .id = launch },
                    span);
  if (!misses)
    muster_marks_add (
      marks,
      (MusterMark){ .kind = MUSTER_MARK_EVENT, .start = impact, .end = impact, .id = -launch - 1 },
      span);
}
