/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-routes.h"

G_BEGIN_DECLS

/* A MusterGraph is a catalog's items with the arrows between them. It never changes. */

#define MUSTER_NO_ARROW G_MAXUINT

typedef enum {
  MUSTER_ARROW_MAKES,
  MUSTER_ARROW_SPAWNS,
  MUSTER_ARROW_REQUIRED,            /* the item at the tip requires the one at the tail */
  MUSTER_ARROW_REQUIRED_BY_COMMAND, /* only the command of one maker does */
} MusterArrowKind;

/* An arrow points from what comes first to what that unlocks. */
typedef struct {
  MusterArrowKind kind;
  guint from, to;
  guint maker; /* for MUSTER_ARROW_REQUIRED_BY_COMMAND; else MUSTER_NO_ITEM */
} MusterArrow;

typedef struct {
  MusterCatalog *catalog;
  guint n_items;
  GArray *routes;                 /* of MusterRoute */
  GArray *arrows;                 /* of MusterArrow */
  GPtrArray *incoming, *outgoing; /* for each item, a GArray of its arrows' positions */
} MusterGraph;

/* What is selected: nothing, an item, or an arrow together with the item at one of its ends. */
typedef struct {
  guint item, arrow;
} MusterGraphSpot;

#define MUSTER_NO_SPOT ((MusterGraphSpot){ MUSTER_NO_ITEM, MUSTER_NO_ARROW })

typedef enum {
  MUSTER_LIGHT_LEADS = 1 << 0,
  MUSTER_LIGHT_UNLOCKED = 1 << 1,
} MusterLight;

/* The MusterLight bits of each item and each arrow. */
typedef struct {
  guint8 *items, *arrows;
} MusterLighting;

MusterGraph *muster_graph_new (MusterCatalog *catalog);
void muster_graph_free (MusterGraph *self);

const MusterArrow *muster_graph_get_arrow (const MusterGraph *self, guint position);
gboolean muster_arrow_is_requirement (const MusterArrow *self);
/* Returns the position of the arrow that equals @wanted, or MUSTER_NO_ARROW. */
guint muster_graph_find_arrow (const MusterGraph *self, MusterArrow wanted);
/* Finds @spot of the graph @old by its names. An arrow that is gone gives way to its item. */
MusterGraphSpot muster_graph_find_again (const MusterGraph *self, const MusterGraph *old,
                                         MusterGraphSpot spot);

/* Finds all that leads to @spot, and all that it unlocks. Both searches end at a starting unit,
 * which a player has anyway. Returns: (transfer full) */
MusterLighting muster_graph_light (const MusterGraph *self, MusterGraphSpot spot);
void muster_lighting_clear (MusterLighting *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterGraph, muster_graph_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterLighting, muster_lighting_clear)

G_END_DECLS
