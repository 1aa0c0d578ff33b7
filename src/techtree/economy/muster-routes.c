/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-routes.h"

#include <glib/gi18n.h>

/* An estimate is cut to this, so that sums of them cannot overflow. */
#define LONGEST ((gint64) G_MAXINT32)

static MusterRoute *
route_at (const GArray *routes, guint position)
{
  return &g_array_index (routes, MusterRoute, position);
}

/* Returns the first of @positions that cannot be had, or MUSTER_NO_ITEM. */
static guint
find_missing (const GArray *routes, const GArray *positions)
{
  for (guint i = 0; i < positions->len; i++) {
    if (route_at (routes, g_array_index (positions, guint, i))->estimate == MUSTER_NEVER)
      return g_array_index (positions, guint, i);
  }
  return MUSTER_NO_ITEM;
}

static gint64
find_latest (const GArray *routes, const GArray *positions)
{
  gint64 latest = 0;

  for (guint i = 0; i < positions->len; i++)
    latest = MAX (latest, route_at (routes, g_array_index (positions, guint, i))->estimate);
  return latest;
}

/* Returns whether the item can now be had sooner. */
static gboolean
improve (const GArray *routes, const MusterItem *item, MusterRoute *route)
{
  const gint64 before = route->estimate;
  gint64 soonest = G_MAXINT64;

  for (guint i = 0; item->is_readable && i < item->recipes->len; i++) {
    const MusterRecipe *recipe = &g_array_index (item->recipes, MusterRecipe, i);
    const gint64 ready = muster_routes_get_ready (routes, item, recipe);

    if (ready != MUSTER_NEVER && ready + muster_recipe_estimate (recipe, item) < soonest) {
      soonest = ready + muster_recipe_estimate (recipe, item);
      route->recipe = recipe;
    }
  }
  if (route->recipe != NULL && item->at_start == 0)
    route->estimate = soonest;
  return route->estimate != before;
}

static void
settle (const GArray *routes, const MusterCatalog *catalog)
{
  for (gboolean has_changed = TRUE; has_changed;) {
    has_changed = FALSE;
    for (guint i = 0; i < routes->len; i++)
      has_changed |= improve (routes, muster_catalog_get_item (catalog, i), route_at (routes, i));
  }
}

/* Lets each unit that a reachable one spawns count as had. Returns whether there was any. */
static gboolean
admit_spawned (const GArray *routes, const MusterCatalog *catalog)
{
  gboolean has_changed = FALSE;

  for (guint i = 0; i < routes->len; i++) {
    const GArray *spawners = muster_catalog_get_item (catalog, i)->spawners;

    for (guint s = 0; route_at (routes, i)->estimate == MUSTER_NEVER && s < spawners->len; s++) {
      route_at (routes, i)->estimate =
        route_at (routes, g_array_index (spawners, guint, s))->estimate;
      has_changed |= route_at (routes, i)->estimate != MUSTER_NEVER;
    }
  }
  return has_changed;
}

GArray *
muster_routes_find (const MusterCatalog *catalog)
{
  GArray *routes = g_array_new (FALSE, FALSE, sizeof (MusterRoute));
  g_autoptr (GArray) with_spawns = NULL;

  for (guint i = 0; i < catalog->items->len; i++)
    g_array_append_vals (
      routes,
      &(MusterRoute){ .estimate =
                        muster_catalog_get_item (catalog, i)->at_start > 0 ? 0 : MUSTER_NEVER },
      1);
  settle (routes, catalog);
  with_spawns = g_array_copy (routes);
  while (admit_spawned (with_spawns, catalog))
    settle (with_spawns, catalog);
  for (guint i = 0; i < routes->len; i++)
    route_at (routes, i)->is_spawned = route_at (routes, i)->estimate == MUSTER_NEVER &&
                                       route_at (with_spawns, i)->estimate != MUSTER_NEVER;
  return routes;
}

gint64
muster_recipe_estimate (const MusterRecipe *recipe, const MusterItem *item)
{
  const gint64 cycle = recipe->command->work->timing.cycle;

  return cycle > 0 ? CLAMP ((item->time + (gint64) 1) * MIN (cycle, LONGEST), 1, LONGEST) : LONGEST;
}

gint64
muster_routes_get_ready (const GArray *routes, const MusterItem *item, const MusterRecipe *recipe)
{
  const gint64 of_maker = route_at (routes, recipe->maker)->estimate;

  if (of_maker == MUSTER_NEVER || !muster_command_spec_is_playable (recipe->command) ||
      find_missing (routes, item->requirements) != MUSTER_NO_ITEM ||
      find_missing (routes, recipe->requirements) != MUSTER_NO_ITEM)
    return MUSTER_NEVER;
  return MAX (of_maker, MAX (find_latest (routes, item->requirements),
                             find_latest (routes, recipe->requirements)));
}

static char *
explain_requirement (const MusterCatalog *catalog, guint position, guint missing)
{
  const MusterItem *item = muster_catalog_get_item (catalog, missing);

  if (missing == position)
    return g_strdup (_ ("It requires itself"));
  return g_strdup_printf (item->path == NULL ? _ ("It requires “%s”, which does not exist")
                                             : _ ("It requires “%s”, which can never be had"),
                          item->name);
}

char *
muster_routes_explain (const GArray *routes, const MusterCatalog *catalog, guint position)
{
  const MusterItem *item = muster_catalog_get_item (catalog, position);
  const MusterRecipe *recipe =
    item->recipes->len > 0 ? &g_array_index (item->recipes, MusterRecipe, 0) : NULL;

  if (!item->is_readable)
    return g_strdup (item->path == NULL ? _ ("It does not exist") : _ ("Its file cannot be read"));
  if (catalog->starters->len == 0)
    return g_strdup (_ ("The faction has no starting units"));
  if (route_at (routes, position)->is_spawned)
    return g_strdup (_ ("It takes a unit that only a fight spawns"));
  if (recipe == NULL)
    return g_strdup (_ ("No command makes it"));
  if (find_missing (routes, item->requirements) != MUSTER_NO_ITEM)
    return explain_requirement (catalog, position, find_missing (routes, item->requirements));
  for (guint i = 0; i < item->recipes->len; i++) {
    if (route_at (routes, g_array_index (item->recipes, MusterRecipe, i).maker)->estimate !=
        MUSTER_NEVER)
      recipe = &g_array_index (item->recipes, MusterRecipe, i);
  }
  if (route_at (routes, recipe->maker)->estimate == MUSTER_NEVER)
    return g_strdup_printf (_ ("It is made by “%s”, which can never be had"),
                            muster_catalog_get_item (catalog, recipe->maker)->name);
  if (find_missing (routes, recipe->requirements) != MUSTER_NO_ITEM)
    return explain_requirement (catalog, position, find_missing (routes, recipe->requirements));
  return g_strdup_printf (_ ("The command of “%s” that makes it lacks a skill"),
                          muster_catalog_get_item (catalog, recipe->maker)->name);
}
