/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-shots.h"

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

MusterShot
muster_shot_read (MusterStageModel *keeper, MusterUnit *unit, const MusterNode *skill,
                  const MusterEvent *event, const MusterStand *stand, const MusterStand *target)
{
  MusterEffects *effects = muster_stage_model_get_effects (keeper);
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
                      .mark = muster_stand_get_mark (target),
                      .sounds =
                        muster_sound_read_files (keeper, unit, find_impact_sound (skill, event)) };

  if (self.projectile != NULL) {
    self.flight = muster_flight_plan (stand->unit.engine, self.projectile->trajectory,
                                      muster_stand_get_anchor (stand), self.mark);
    muster_effects_add_emitter (effects, &projectile, muster_unit_get_document (unit),
                                self.projectile, &(MusterAnchor){ .flight = self.flight });
  }
  return self;
}

void
muster_shot_clear (MusterShot *self)
{
  g_clear_pointer (&self->sounds, g_ptr_array_unref);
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
