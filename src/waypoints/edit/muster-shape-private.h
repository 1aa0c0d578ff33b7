/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-resolved-selection.h"
#include "muster-shape.h"

G_BEGIN_DECLS

/* A MusterShaper is the state that muster-shape.c and muster-shape-curves.c share while
 * computing it. */

typedef struct {
  const MusterPathGeometry *geometry;
  MusterShape shape;
  MusterResolvedSelection selected;
  gboolean *pinned; /* for each waypoint: it has a wait, a marker or a reference */
  guint n_points;   /* computed so far */
} MusterShaper;

/* These are in muster-shape-curves.c. Each fills in the points of @stretch. Those that add new
 * points stop doing so past MUSTER_MAX_SHAPED_POINTS. */
void muster_shaper_keep (MusterShaper *self, MusterStretch *stretch);
void muster_shaper_round (MusterShaper *self, MusterStretch *stretch);
void muster_shaper_smooth (MusterShaper *self, MusterStretch *stretch);
void muster_shaper_subdivide (MusterShaper *self, MusterStretch *stretch);
void muster_shaper_simplify (MusterShaper *self, MusterStretch *stretch);
void muster_shaper_offset (MusterShaper *self, MusterStretch *stretch);
void muster_shaper_align (MusterShaper *self, MusterStretch *stretch);
void muster_shaper_space (MusterShaper *self, MusterStretch *stretch);
void muster_shaper_grade (MusterShaper *self, MusterStretch *stretch);

G_END_DECLS
