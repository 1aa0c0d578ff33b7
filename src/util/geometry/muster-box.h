/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-point.h"

G_BEGIN_DECLS

/* A MusterBox is a bounding box whose sides run along the axes. */
typedef struct {
  MusterPoint min, max;
} MusterBox;

#define MUSTER_N_CORNERS 8
/* A box that contains nothing. Start with it when joining boxes or including points. */
#define MUSTER_EMPTY_BOX                                                                           \
  ((MusterBox){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

static inline gboolean
muster_box_is_empty (MusterBox self)
{
  return self.min.x > self.max.x || self.min.y > self.max.y || self.min.z > self.max.z;
}

static inline MusterBox
muster_box_join (MusterBox a, MusterBox b)
{
  return (MusterBox){ muster_point_min (a.min, b.min), muster_point_max (a.max, b.max) };
}

static inline MusterBox
muster_box_intersect (MusterBox a, MusterBox b)
{
  return (MusterBox){ muster_point_max (a.min, b.min), muster_point_min (a.max, b.max) };
}

/* Returns @self with each side moved outwards by @margin. */
static inline MusterBox
muster_box_grow (MusterBox self, double margin)
{
  const MusterPoint reach = { margin, margin, margin };

  return (MusterBox){ muster_point_subtract (self.min, reach), muster_point_add (self.max, reach) };
}

static inline MusterBox
muster_box_include (MusterBox self, MusterPoint point)
{
  return muster_box_join (self, (MusterBox){ point, point });
}

static inline MusterPoint
muster_box_get_middle (MusterBox self)
{
  return muster_point_blend (self.min, self.max, 0.5);
}

/* Returns a corner. Bits 0, 1 and 2 of @corner choose the greater X, Y and Z. */
static inline MusterPoint
muster_box_get_corner (MusterBox self, guint corner)
{
  return (MusterPoint){ corner & 1 ? self.max.x : self.min.x, corner & 2 ? self.max.y : self.min.y,
                        corner & 4 ? self.max.z : self.min.z };
}

G_END_DECLS
