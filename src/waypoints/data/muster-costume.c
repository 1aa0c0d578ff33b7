/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-costume.h"

MusterPlacement
muster_costume_place (const MusterCostume *self, MusterBox bounds, MusterPoint position,
                      double heading)
{
  const MusterPlacement placement = {
    .position = position,
    .orientation = muster_orientation_about (MUSTER_UP, heading - self->turn * G_PI / 180),
    .scale = { self->scale, self->scale, self->scale },
  };

  return muster_placement_stand (&placement, bounds);
}
