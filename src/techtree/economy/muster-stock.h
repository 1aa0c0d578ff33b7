/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-catalog.h"

G_BEGIN_DECLS

/* A MusterStock is what one player has during an opening: resources, room for them, and the number
 * of each item. It has the engine's rules for paying, storing and eating. */

typedef struct {
  const MusterCatalog *catalog;
  gint64 *amounts, *room;  /* for each resource */
  gint64 *upkeep;          /* likewise: what all finished units eat, less what they yield */
  guint *owned, *on_order; /* for each item */
} MusterStock;

/* The stock starts with the faction's starting units and resources. */
MusterStock *muster_stock_new (const MusterCatalog *catalog);
void muster_stock_free (MusterStock *self);

/* Why an order is refused. */
typedef enum {
  MUSTER_LACKS_NOTHING,
  MUSTER_LACKS_ITEM, /* a requirement, or the maker */
  MUSTER_LACKS_RESOURCE,
  MUSTER_LACKS_ROOM,  /* the price is more than the player can store */
  MUSTER_LACKS_QUOTA, /* the item is at its limit */
} MusterLackKind;

typedef struct {
  MusterLackKind kind;
  guint position; /* of the item or the resource */
} MusterLack;

/* In these functions, @position is that of an item in the catalog. */
MusterLack muster_stock_check (const MusterStock *self, guint position, const MusterRecipe *recipe);
void muster_stock_pay (MusterStock *self, guint position, const MusterRecipe *recipe);
/* Closes the order that was paid for. What came of it is counted by the next two functions. */
void muster_stock_settle (MusterStock *self, guint position, const MusterRecipe *recipe);
void muster_stock_gain_item (MusterStock *self, guint position);
void muster_stock_lose_item (MusterStock *self, guint position);
/* What is beyond the room is lost. */
void muster_stock_add (MusterStock *self, guint resource, gint64 amount);
/* Applies one interval of a consumable. Returns FALSE if there is too little, so that all who eat
 * it go hungry. */
gboolean muster_stock_consume (MusterStock *self, guint resource);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterStock, muster_stock_free)

G_END_DECLS
