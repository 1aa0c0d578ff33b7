/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-placement.h"

static MusterPoint
stretch (MusterPoint point, MusterPoint factors)
{
  return (MusterPoint){ point.x * factors.x, point.y * factors.y, point.z * factors.z };
}

MusterOrientation
muster_orientation_normalize (MusterOrientation self)
{
  const double length =
    sqrt (self.x * self.x + self.y * self.y + self.z * self.z + self.w * self.w);

  if (!(length > 0))
    return MUSTER_UNTURNED;
  return (MusterOrientation){ self.x / length, self.y / length, self.z / length, self.w / length };
}

MusterOrientation
muster_orientation_about (MusterPoint axis, double angle)
{
  const MusterPoint part = muster_point_scale (muster_point_normalize (axis), sin (angle / 2));

  return muster_orientation_normalize (
    (MusterOrientation){ part.x, part.y, part.z, cos (angle / 2) });
}

MusterOrientation
muster_orientation_combine (MusterOrientation outer, MusterOrientation inner)
{
  const MusterPoint a = { outer.x, outer.y, outer.z }, b = { inner.x, inner.y, inner.z };
  const MusterPoint part =
    muster_point_step (muster_point_step (muster_point_cross (a, b), b, outer.w), a, inner.w);

  return (MusterOrientation){ part.x, part.y, part.z, outer.w * inner.w - muster_point_dot (a, b) };
}

MusterPoint
muster_orientation_apply (MusterOrientation self, MusterPoint point)
{
  const MusterPoint part = { self.x, self.y, self.z };
  const MusterPoint aside = muster_point_scale (muster_point_cross (part, point), 2);

  return muster_point_add (muster_point_step (point, aside, self.w),
                           muster_point_cross (part, aside));
}

MusterPoint
muster_placement_apply (const MusterPlacement *self, MusterPoint point)
{
  return muster_point_add (
    self->position, muster_orientation_apply (self->orientation, stretch (point, self->scale)));
}

MusterBox
muster_placement_apply_to_box (const MusterPlacement *self, MusterBox box)
{
  MusterBox placed = MUSTER_EMPTY_BOX;

  for (guint i = 0; i < MUSTER_N_CORNERS; i++)
    placed =
      muster_box_include (placed, muster_placement_apply (self, muster_box_get_corner (box, i)));
  return placed;
}

MusterPlacement
muster_placement_stand (const MusterPlacement *self, MusterBox box)
{
  MusterPlacement standing = *self;

  if (!muster_box_is_empty (box))
    standing.position.y += self->position.y - muster_placement_apply_to_box (self, box).min.y;
  return standing;
}

MusterPlacement
muster_placement_nest (const MusterPlacement *outer, const MusterPlacement *inner)
{
  return (MusterPlacement){
    .position = muster_placement_apply (outer, inner->position),
    .orientation = muster_orientation_combine (outer->orientation, inner->orientation),
    .scale = stretch (outer->scale, inner->scale),
  };
}

gboolean
muster_placement_is_mirrored (const MusterPlacement *self)
{
  return self->scale.x * self->scale.y * self->scale.z < 0;
}
