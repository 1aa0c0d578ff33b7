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
           const MusterEvent *event, const MusterPlacedUnit *placed, const MusterPlacedUnit *target)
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
                      .mark = muster_placed_unit_get_mark (target),
                      .sounds = muster_sound_read_files (stage_model, unit,
                                                         find_impact_sound (skill, event)) };

  if (self.projectile != NULL) {
    self.flight = muster_flight_compute (placed->unit.engine, self.projectile->trajectory,
                                         muster_placed_unit_get_anchor (placed), self.mark);
    muster_effects_add_emitter (effects, &projectile, muster_unit_get_document (unit),
                                self.projectile, &(MusterAnchor){ .flight = self.flight });
  }
  return self;
}

static void
shot_clear (gpointer shot)
{
  g_clear_pointer (&((MusterShot *) shot)->sounds, g_ptr_array_unref);
}

GArray *
muster_shots_new (void)
{
  GArray *shots = g_array_new (FALSE, FALSE, sizeof (MusterShot));

  g_array_set_clear_func (shots, shot_clear);
  return shots;
}

void
muster_shots_read (GArray *shots, MusterStageModel *stage_model, MusterUnit *unit,
                   const MusterNode *skill, const MusterSkillValues *values,
                   const MusterPlacedUnit *placed, const MusterPlacedUnit *target)
{
  for (guint i = 0; i < values->events->len; i++) {
    const MusterEvent *event = &g_array_index (values->events, MusterEvent, i);
    const MusterShot shot = muster_event_is_shot (event)
                              ? read_shot (stage_model, unit, skill, event, placed, target)
                              : (MusterShot){ 0 };

    g_array_append_val (shots, shot);
  }
}

void
muster_shots_frame (const GArray *shots, MusterStageState *state)
{
  for (guint i = 0; i < shots->len; i++) {
    const MusterFlight *flight = &g_array_index (shots, MusterShot, i).flight;

    if (flight->frames > 0 && flight->trajectory.start == MUSTER_START_SELF)
      muster_stage_state_include (state, muster_flight_get_place (flight, flight->frames / 2), 0.5);
  }
}

void
muster_shot_add_marks (const MusterShot *self, GArray *marks, gint64 launch, gint64 end,
                       MusterTimeSpan span)
{
  const gboolean misses = self->flight.frames == MUSTER_NEVER;
  const double impact = muster_frames_to_seconds (misses ? end : launch + self->flight.frames);

  if (self->flight.frames == 0)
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

void
muster_shot_schedule (const MusterShot *self, MusterEffects *effects, gint64 frame)
{
  if (self->projectile != NULL)
    muster_effects_schedule (effects, self->projectile, (MusterAnchor){ .flight = self->flight },
                             frame);
  if (self->splash != NULL && self->flight.frames != MUSTER_NEVER)
    muster_effects_schedule (effects, self->splash, (MusterAnchor){ .place = self->mark },
                             frame + self->flight.frames);
}

gboolean
muster_event_is_shot (const MusterEvent *event)
{
  return event->kind == MUSTER_EVENT_HIT || event->kind == MUSTER_EVENT_LAUNCH ||
         event->kind == MUSTER_EVENT_SPELL;
}
