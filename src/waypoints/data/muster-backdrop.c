/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-backdrop.h"

#include <math.h>

/* Rounds @value. A backdrop's numbers are shown and saved, so they get no more digits than dragging
 * with the pointer can justify. */
static double
tidy (double value, double per_unit)
{
  return round (value * per_unit) / per_unit;
}

MusterPoint
muster_backdrop_locate (const MusterBackdrop *self, double x, double y)
{
  const MusterTransform placement = { .shift = { self->x, 0, self->z },
                                      .angle = self->angle * G_PI / 180,
                                      .factor = self->scale };

  return muster_transform_apply (&placement, (MusterPoint){ x, 0, y });
}

void
muster_backdrop_transform (MusterBackdrop *self, const MusterTransform *transform)
{
  const MusterPoint corner =
    muster_transform_apply (transform, (MusterPoint){ self->x, 0, self->z });

  self->x = tidy (corner.x, 1e3);
  self->z = tidy (corner.z, 1e3);
  self->angle = tidy (remainder (self->angle + transform->angle * 180 / G_PI, 360), 1e3);
  self->scale = fmax (tidy (self->scale * transform->factor, 1e9), 1e-9);
}

void
muster_backdrop_cover (MusterBackdrop *self, int width, int height, MusterPoint min,
                       MusterPoint max)
{
  const double scale = fmax ((max.x - min.x) / width, (max.z - min.z) / height);

  if (scale <= 0)
    return;
  self->scale = scale;
  self->x = (min.x + max.x - width * scale) / 2;
  self->z = (min.z + max.z - height * scale) / 2;
}

MusterBox
muster_backdrop_measure (const MusterBackdrop *self, int width, int height)
{
  MusterBox box = MUSTER_EMPTY_BOX;

  for (int corner = 0; corner < 4; corner++)
    box = muster_box_include (
      box, muster_backdrop_locate (self, corner & 1 ? width : 0, corner & 2 ? height : 0));
  return box;
}
