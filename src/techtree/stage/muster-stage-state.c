/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-state.h"

void
muster_stage_state_include (MusterStageState *self, MusterPoint place, double margin)
{
  self->low = (MusterPoint){ MIN (self->low.x, place.x - margin),
                             MIN (self->low.y, MAX (place.y - margin, 0)),
                             MIN (self->low.z, place.z - margin) };
  self->high =
    (MusterPoint){ MAX (self->high.x, place.x + margin), MAX (self->high.y, place.y + margin),
                   MAX (self->high.z, place.z + margin) };
}

void
muster_stage_state_include_actor (MusterStageState *self, const MusterActor *actor,
                                  MusterAsset *model)
{
  const MusterG3d *shape = muster_asset_get_model (model);
  double reach = MAX (actor->size * 0.55, 0.5), top = MAX (actor->height, 0.5);

  if (shape != NULL) {
    reach =
      MAX (MAX (reach, MAX (-shape->min[0], shape->max[0])), MAX (-shape->min[2], shape->max[2]));
    top = MAX (top, shape->max[1]);
  }
  /* The box starts on the ground, so that a flyer's footprint and shadow show. */
  muster_stage_state_include (
    self, muster_point_add (actor->position, (MusterPoint){ -reach, -actor->position.y, -reach }),
    0);
  muster_stage_state_include (
    self, muster_point_add (actor->position, (MusterPoint){ reach, top, reach }), 0);
}
