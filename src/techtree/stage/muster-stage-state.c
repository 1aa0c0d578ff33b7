/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-state.h"

MusterActor
muster_actor_of (MusterUnit *unit, const MusterPlacedUnit *placed)
{
  return (MusterActor){ .unit = unit,
                        .position = muster_placed_unit_get_center (placed),
                        .size = MAX (placed->unit.size, 0),
                        .height = MAX (placed->unit.height, 0),
                        .hp = placed->unit.max_hp,
                        .max_hp = placed->unit.max_hp };
}

void
muster_actor_face (MusterActor *self, MusterPoint place)
{
  self->heading = atan2 (place.x - self->position.x, place.z - self->position.z);
}

/* The ring encloses the cells in which a target is in range. */
MusterRing
muster_ring_of_range (const MusterPlacedUnit *placed, int range)
{
  const MusterPoint center = muster_placed_unit_get_center (placed);
  const double reach = placed->unit.size / 2.0 + range;
  const gboolean is_megaglest = placed->unit.engine == MUSTER_ENGINE_MEGAGLEST;

  return (MusterRing){ .center = { .x = center.x, .z = center.z },
                       .radius = is_megaglest ? range + 2.0 : reach + 1.5,
                       .half_side = is_megaglest ? reach : reach + 1.5 };
}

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
  muster_stage_state_include (
    self, muster_point_add (actor->position, (MusterPoint){ -reach, 0, -reach }), 0);
  muster_stage_state_include (
    self, muster_point_add (actor->position, (MusterPoint){ reach, top, reach }), 0);
}
