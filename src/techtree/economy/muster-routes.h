/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-catalog.h"

G_BEGIN_DECLS

/* A MusterRoute says whether an item of a catalog can ever be had, and by which command it comes
 * soonest if prices are no object. Openings are planned from the routes. */

typedef struct {
  gint64 estimate; /* in frames, or MUSTER_NEVER if no command leads to the item */
  /* The quickest way to one more, even for a starting unit. NULL if there is none. */
  const MusterRecipe *recipe;
  gboolean is_spawned; /* no command leads to it but through a unit that another spawns */
} MusterRoute;

/* Returns: (transfer full): a MusterRoute for each item. */
GArray *muster_routes_find (const MusterCatalog *catalog);
/* Returns the frames from the order to its end, without walking. */
gint64 muster_recipe_estimate (const MusterRecipe *recipe, const MusterItem *item);
/* Returns when @recipe can first be used for @item, or MUSTER_NEVER. */
gint64 muster_routes_get_ready (const GArray *routes, const MusterItem *item,
                                const MusterRecipe *recipe);
/* Returns: (transfer full): why no command leads to the item at @position. */
char *muster_routes_explain (const GArray *routes, const MusterCatalog *catalog, guint position);

G_END_DECLS
