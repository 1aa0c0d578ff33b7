/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-opening.h"
#include "muster-routes.h"

G_BEGIN_DECLS

/* The planner searches among a few sensible openings for the one that gets an item soonest. Its
 * result is the best that it found, and no proven least. Any thread may call it. */

/* What the planner found for one item. */
typedef struct {
  gint64 earliest; /* 0 for a starting unit, and MUSTER_NEVER if it found no opening */
  GArray *steps;   /* of MusterOpeningStep, as played; the last is the item */
  /* For each resource: the price of the item and of all that it requires, each paid once. Further
   * workers and supplies are left out. NULL without an opening. */
  gint64 *total_cost;
  char *reason; /* why there is no opening, or NULL */
} MusterProspect;

/* Plans all items on all processors. The result means nothing once @cancellable (nullable) is
 * cancelled. Returns: (transfer full): a MusterProspect for each item. */
GArray *muster_plan_openings (const MusterCatalog *catalog, GCancellable *cancellable);
/* Returns: (transfer full): such as "900 gold, 200 wood"; @amounts has one for each resource. */
char *muster_catalog_describe_amounts (const MusterCatalog *catalog, const gint64 *amounts);

G_END_DECLS
