/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-graph-layout.h"
#include "muster-planner.h"

G_BEGIN_DECLS

/* A MusterDiagram is a graph with its layout and its earliest times. It finds what a pointer, a
 * key or a search selects. */
typedef struct {
  MusterGraph *graph;
  MusterGraphLayout *layout;
  GArray *prospects; /* of MusterProspect; NULL while they are being planned */
} MusterDiagram;

MusterDiagram *muster_diagram_new (MusterCatalog *catalog);
void muster_diagram_free (MusterDiagram *self);
/* Takes a reference to @prospects (nullable), which must be those of the diagram's catalog. */
void muster_diagram_set_prospects (MusterDiagram *self, GArray *prospects);

const MusterItem *muster_diagram_get_item (const MusterDiagram *self, guint item);
/* Returns: (nullable): NULL while the item is being planned. */
const MusterProspect *muster_diagram_get_prospect (const MusterDiagram *self, guint item);
/* Checks whether neither a command nor a fight ever gives a player the item. */
gboolean muster_diagram_is_out_of_reach (const MusterDiagram *self, guint item);

/* Finds the item at @point, or else the nearest arrow within @reach of it. */
MusterGraphSpot muster_diagram_pick (const MusterDiagram *self, MusterGraphPoint point,
                                     double reach);
/* Moves one item along the tier, or to the nearest item of the next tier. @right and @down are -1,
 * 0 or 1. From no item, it goes to the first. */
MusterGraphSpot muster_diagram_move (const MusterDiagram *self, MusterGraphSpot spot, int right,
                                     int down);
/* Goes round the arrows into the spot's item, the arrows out of it, and the item itself. */
MusterGraphSpot muster_diagram_cycle_arrows (const MusterDiagram *self, MusterGraphSpot spot,
                                             gboolean is_backwards);
/* Finds the next item after @after whose name contains @text, in any case and with spaces for
 * underscores. After MUSTER_NO_ITEM, a whole name goes first. Returns it, or MUSTER_NO_ITEM. */
guint muster_diagram_search (const MusterDiagram *self, const char *text, guint after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterDiagram, muster_diagram_free)

G_END_DECLS
