/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-opening.h"
#include "muster-routes.h"

G_BEGIN_DECLS

/* These functions write the steps of an opening, from the requirements alone and without playing
 * it. @steps is an array of MusterOpeningStep, and @routes is from muster_routes_find(). */

/* Inserts a step for one more @item by @recipe before the step at @position, and before that one
 * the steps for all that it needs and that is not there by then. Returns FALSE if there is no way.
 */
gboolean muster_steps_insert (GArray *steps, guint position, const MusterCatalog *catalog,
                              const GArray *routes, guint item, const MusterRecipe *recipe);
/* Returns the first position at which all that @item needs has been ordered, or else @latest. */
guint muster_steps_find_place (const GArray *steps, guint latest, const MusterCatalog *catalog,
                               guint item, const MusterRecipe *recipe);
/* Sorts the steps from @first on by when their needs are met, so that none waits behind another. */
void muster_steps_sort (GArray *steps, guint first, const MusterCatalog *catalog,
                        const GArray *routes);

G_END_DECLS
