/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-damage-table.h"
#include "muster-unit-type.h"

G_BEGIN_DECLS

/* A MusterCatalog is a faction as plain values: what its player can have, how, and at what price.
 * It never changes once it is read, so any thread may use it. */

/* The position of an item that is not there. */
#define MUSTER_NO_ITEM G_MAXUINT

typedef enum {
  MUSTER_RESOURCE_GATHERED,   /* from deposits, and paid with the order */
  MUSTER_RESOURCE_STATIC,     /* taken or given for as long as a unit lives, as housing is */
  MUSTER_RESOURCE_CONSUMABLE, /* eaten or yielded at intervals */
} MusterResourceClass;

typedef struct {
  char *name;
  MusterResourceClass class;
  int at_start;
  gint64 interval;      /* in frames, of a consumable */
  gboolean is_recouped; /* a static amount is undone at a death */
  gboolean needs_store;
  MusterUnitType *deposit; /* NULL unless it is gathered */
} MusterResource;

/* A command by which an item is had. */
typedef struct {
  guint maker;
  const MusterCommandSpec *command; /* of the maker's type */
  GArray *requirements;             /* of guint: the items that the command itself requires */
  gboolean uses_maker_up;           /* it is a morph */
  gboolean is_free;
  int refund; /* in percent of the price, once it is done */
} MusterRecipe;

/* A unit or an upgrade. */
typedef struct {
  char *name;
  MusterRole role;
  char *path;      /* of its file; NULL if it is only required, and does not exist */
  char *icon_path; /* nullable */
  gboolean is_readable;
  MusterUnitType *type; /* as written; NULL for an upgrade */
  int time;
  guint at_start;
  guint limit;              /* or 0 */
  int *costs, *stores;      /* for each resource */
  GArray *requirements;     /* of guint */
  GArray *recipes;          /* of MusterRecipe */
  GArray *spawners;         /* of guint: the units that leave it when they attack or die */
  GHashTable *enhancements; /* of an upgrade: a MusterUnitType → a GArray of MusterEnhancement */
} MusterItem;

typedef struct {
  char *faction;
  MusterEngine engine;
  GArray *resources; /* of MusterResource */
  GArray *items;     /* of MusterItem: the units, the upgrades, and last what does not exist */
  GArray *starters;  /* of guint: each starting unit, in the order of the file */
  MusterMultipliers *multipliers;
} MusterCatalog;

/* Beyond this many starting units, each further kind gets only one. */
#define MUSTER_MAX_STARTERS 200

MusterCatalog *muster_catalog_read (MusterTree *tree, const MusterFaction *faction);
MusterCatalog *muster_catalog_ref (MusterCatalog *self);
void muster_catalog_unref (MusterCatalog *self);

const MusterItem *muster_catalog_get_item (const MusterCatalog *self, guint position);
const MusterResource *muster_catalog_get_resource (const MusterCatalog *self, guint position);
/* Returns the item's position, or MUSTER_NO_ITEM. With MUSTER_ROLE_NONE, a unit goes before an
 * upgrade of the same name. */
guint muster_catalog_find (const MusterCatalog *self, MusterRole role, const char *name);
/* Returns: (transfer none) (nullable): the command with which @item gathers @resource. */
const MusterCommandSpec *muster_item_find_harvest (const MusterItem *item,
                                                   const MusterResource *resource);
/* Returns: (transfer none) (nullable): of the commands by which @maker makes @item, the one
 * that requires least. */
const MusterRecipe *muster_item_find_recipe (const MusterItem *item, guint maker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterCatalog, muster_catalog_unref)

G_END_DECLS
