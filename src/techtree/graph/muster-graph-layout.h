/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-graph.h"

G_BEGIN_DECLS

/* A MusterGraphLayout places a graph's items in tiers from left to right, and leads its arrows
 * between them. The long arrows of one kind from one item share a trunk, but each arrow has a tip
 * of its own. Lengths are in pixels at full size. */

typedef struct {
  double x, y;
} MusterGraphPoint;

typedef struct {
  double x, y, width, height;
} MusterGraphBox;

typedef struct {
  double width, height;
  guint *tiers;          /* for each item */
  MusterGraphBox *boxes; /* for each item */
  GPtrArray *lines;      /* for each arrow, a GArray of MusterGraphPoint from its tail to its tip */
} MusterGraphLayout;

MusterGraphLayout *muster_graph_layout_new (const MusterGraph *graph);
void muster_graph_layout_free (MusterGraphLayout *self);
/* Returns the box of the item at @spot, or a small box on the arrow's own last stretch. */
MusterGraphBox muster_graph_layout_locate (const MusterGraphLayout *self, MusterGraphSpot spot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterGraphLayout, muster_graph_layout_free)

G_END_DECLS
