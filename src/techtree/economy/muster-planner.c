/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-planner.h"

#include <glib/gi18n.h>

#include "muster-parallel.h"
#include "muster-steps.h"

/* An opening that is held up gets a further step, such as a farm, at most this often. */
#define MAX_REMEDIES 24
#define MAX_RECIPES 4

/* The numbers of further workers that are tried, until two in a row bring no gain. */
static const guint worker_counts[] = { 1, 2, 3, 4, 6, 8, 11 };

typedef struct {
  const MusterCatalog *catalog;
  const GArray *routes;
  const MusterCamp *camp;
  guint goal;
  MusterProspect best;
} Search;

typedef struct {
  const MusterRecipe *recipe;
  guint n_workers;
  gboolean is_sorted;
} Choice;

typedef struct {
  const MusterCatalog *catalog;
  const GArray *routes;
  GArray *prospects;
  GCancellable *cancellable;
} Job;

static void
prospect_clear (MusterProspect *self)
{
  g_clear_pointer (&self->steps, g_array_unref);
  g_clear_pointer (&self->total_cost, g_free);
  g_clear_pointer (&self->reason, g_free);
}

static const MusterRoute *
route_of (const Search *self, guint item)
{
  return &g_array_index (self->routes, MusterRoute, item);
}

/* Returns how much one more @item helps against @lack, or 0. */
static double
rate_remedy (const MusterCatalog *catalog, const MusterItem *item, MusterLack lack)
{
  if (lack.kind == MUSTER_LACKS_ROOM)
    return MAX (item->stores[lack.position], 0);
  if (muster_item_find_harvest (item, muster_catalog_get_resource (catalog, lack.position)) != NULL)
    return 1;
  return MAX (-item->costs[lack.position], 0);
}

static guint
count_in (const GArray *steps, guint item)
{
  guint count = 0;

  for (guint i = 0; i < steps->len; i++)
    count += g_array_index (steps, MusterOpeningStep, i).item == item;
  return count;
}

/* Returns the item that mends @lack best for the time that it takes, or MUSTER_NO_ITEM. */
static guint
find_remedy (const Search *self, const GArray *steps, MusterLack lack)
{
  guint found = MUSTER_NO_ITEM;
  double best = 0;

  if (lack.kind != MUSTER_LACKS_RESOURCE && lack.kind != MUSTER_LACKS_ROOM)
    return lack.kind == MUSTER_LACKS_ITEM ? lack.position : MUSTER_NO_ITEM;
  for (guint i = 0; i < self->catalog->items->len; i++) {
    const MusterItem *item = muster_catalog_get_item (self->catalog, i);
    const MusterRecipe *recipe = route_of (self, i)->recipe;
    double rating;

    if (recipe == NULL || i == self->goal ||
        (item->limit > 0 && item->at_start + count_in (steps, i) >= item->limit))
      continue;
    rating = sqrt (rate_remedy (self->catalog, item, lack)) /
             (double) (muster_routes_get_ready (self->routes, item, recipe) +
                       muster_recipe_estimate (recipe, item));
    if (rating > best) {
      best = rating;
      found = i;
    }
  }
  return found;
}

/* Returns the starting unit that gathers the most kinds of resource and can be made again, or
 * MUSTER_NO_ITEM. */
static guint
find_worker (const Search *self)
{
  guint found = MUSTER_NO_ITEM, most = 0;

  for (guint i = 0; i < self->catalog->items->len; i++) {
    const MusterItem *item = muster_catalog_get_item (self->catalog, i);
    guint count = 0;

    for (guint r = 0; item->at_start > 0 && route_of (self, i)->recipe != NULL &&
                      r < self->catalog->resources->len;
         r++)
      count +=
        muster_item_find_harvest (item, muster_catalog_get_resource (self->catalog, r)) != NULL;
    if (count > most) {
      most = count;
      found = i;
    }
  }
  return found;
}

/* Adds a step against what holds the opening up. A supply, such as a farm, goes in as early as it
 * can. A maker that a morph has used up goes in just before the step that misses it.
 */
static gboolean
add_remedy (const Search *self, GArray *steps, MusterOpeningEnd end)
{
  const guint remedy =
    end.step != MUSTER_NO_ITEM ? find_remedy (self, steps, end.lack) : MUSTER_NO_ITEM;
  const MusterRecipe *recipe = remedy != MUSTER_NO_ITEM ? route_of (self, remedy)->recipe : NULL;

  return recipe != NULL &&
         muster_steps_insert (
           steps,
           end.lack.kind == MUSTER_LACKS_ITEM
             ? end.step
             : muster_steps_find_place (steps, end.step, self->catalog, remedy, recipe),
           self->catalog, self->routes, remedy, recipe);
}

/* Returns: (transfer full) (nullable) */
static GArray *
write_steps (const Search *self, Choice choice)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (MusterOpeningStep));
  const guint worker = choice.n_workers > 0 ? find_worker (self) : MUSTER_NO_ITEM;
  guint first;

  for (guint i = 0; i < choice.n_workers; i++) {
    if (worker == MUSTER_NO_ITEM ||
        !muster_steps_insert (steps, steps->len, self->catalog, self->routes, worker,
                              route_of (self, worker)->recipe))
      return NULL;
  }
  first = steps->len;
  if (!muster_steps_insert (steps, first, self->catalog, self->routes, self->goal, choice.recipe) ||
      count_in (steps, self->goal) > 1)
    return NULL;
  if (choice.is_sorted)
    muster_steps_sort (steps, first, self->catalog, self->routes);
  return g_array_index (steps, MusterOpeningStep, steps->len - 1).item == self->goal
           ? g_steal_pointer (&steps)
           : NULL;
}

static void
keep (Search *self, GArray *steps, Choice choice)
{
  g_autoptr (GArray) bare = write_steps (self, (Choice){ .recipe = choice.recipe });

  prospect_clear (&self->best);
  self->best =
    (MusterProspect){ .earliest = g_array_index (steps, MusterOpeningStep, steps->len - 1).finished,
                      .steps = g_array_ref (steps),
                      .total_cost = g_new0 (gint64, self->catalog->resources->len + 1) };
  for (guint i = 0; bare != NULL && i < bare->len; i++) {
    const MusterOpeningStep *step = &g_array_index (bare, MusterOpeningStep, i);
    const MusterItem *item = muster_catalog_get_item (self->catalog, step->item);

    for (guint r = 0;
         !muster_item_find_recipe (item, step->maker)->is_free && r < self->catalog->resources->len;
         r++)
      self->best.total_cost[r] += MAX (item->costs[r], 0);
  }
}

/* Returns whether @choice is better than all before it. No opening is played beyond the best. */
static gboolean
try_choice (Search *self, Choice choice)
{
  g_autoptr (GArray) steps = write_steps (self, choice);
  const MusterOpeningOptions options = { .camp = self->camp,
                                         .end = self->best.earliest != MUSTER_NEVER
                                                  ? self->best.earliest
                                                  : MUSTER_LONGEST_OPENING };

  for (guint n_remedies = 0; steps != NULL; n_remedies++) {
    const MusterOpeningEnd end = muster_opening_play (self->catalog, steps, options);

    if (end.frame != MUSTER_NEVER) {
      keep (self, steps, choice);
      return TRUE;
    }
    if (self->best.earliest == MUSTER_NEVER && self->best.reason == NULL)
      self->best.reason = muster_opening_explain (self->catalog, steps, end);
    if (n_remedies == MAX_REMEDIES || !add_remedy (self, steps, end) ||
        count_in (steps, self->goal) > 1)
      break;
  }
  return FALSE;
}

static gboolean
is_changed_by_sorting (const Search *self, const MusterRecipe *recipe)
{
  g_autoptr (GArray) plain = write_steps (self, (Choice){ .recipe = recipe });
  g_autoptr (GArray) sorted = write_steps (self, (Choice){ .recipe = recipe, .is_sorted = TRUE });

  for (guint i = 0; plain != NULL && sorted != NULL && i < plain->len; i++) {
    if (g_array_index (plain, MusterOpeningStep, i).item !=
        g_array_index (sorted, MusterOpeningStep, i).item)
      return TRUE;
  }
  return FALSE;
}

static void
try_recipe (Search *self, const MusterRecipe *recipe)
{
  Choice choice = { .recipe = recipe };
  guint n_misses = 0;

  try_choice (self, choice);
  choice.is_sorted = is_changed_by_sorting (self, recipe) &&
                     try_choice (self, (Choice){ .recipe = recipe, .is_sorted = TRUE });
  for (gsize i = 0;
       i < G_N_ELEMENTS (worker_counts) && n_misses < 2 && self->best.earliest != MUSTER_NEVER;
       i++) {
    choice.n_workers = worker_counts[i];
    n_misses = try_choice (self, choice) ? 0 : n_misses + 1;
  }
}

static MusterProspect
find_prospect (const MusterCatalog *catalog, const GArray *routes, guint position)
{
  const MusterItem *item = muster_catalog_get_item (catalog, position);
  g_autoptr (MusterCamp) camp = muster_camp_new_plain (catalog);
  Search self = { .catalog = catalog,
                  .routes = routes,
                  .camp = camp,
                  .goal = position,
                  .best = { .earliest = MUSTER_NEVER } };
  const MusterRecipe *quickest = route_of (&self, position)->recipe;

  if (item->at_start > 0) {
    self.best = (MusterProspect){ .total_cost = g_new0 (gint64, catalog->resources->len + 1) };
  } else if (quickest == NULL) {
    self.best.reason = muster_routes_explain (routes, catalog, position);
  } else {
    try_recipe (&self, quickest);
    for (guint i = 0; i < MIN (item->recipes->len, MAX_RECIPES); i++) {
      const MusterRecipe *recipe = &g_array_index (item->recipes, MusterRecipe, i);

      if (recipe->maker != quickest->maker &&
          muster_routes_get_ready (routes, item, recipe) != MUSTER_NEVER)
        try_recipe (&self, recipe);
    }
    if (self.best.earliest == MUSTER_NEVER && self.best.reason == NULL)
      self.best.reason =
        g_strdup (_ ("It uses up a unit that cannot be made again, or takes too many steps"));
  }
  if (self.best.steps == NULL)
    self.best.steps = g_array_new (FALSE, FALSE, sizeof (MusterOpeningStep));
  return self.best;
}

static void
plan_item (guint position, gpointer data)
{
  const Job *job = data;

  if (!g_cancellable_is_cancelled (job->cancellable))
    g_array_index (job->prospects, MusterProspect, position) =
      find_prospect (job->catalog, job->routes, position);
}

GArray *
muster_plan_openings (const MusterCatalog *catalog, GCancellable *cancellable)
{
  g_autoptr (GArray) routes = muster_routes_find (catalog);
  GArray *prospects = g_array_new (FALSE, TRUE, sizeof (MusterProspect));

  g_array_set_clear_func (prospects, (GDestroyNotify) prospect_clear);
  g_array_set_size (prospects, catalog->items->len);
  muster_parallel_for (
    prospects->len, plan_item,
    &(Job){
      .catalog = catalog, .routes = routes, .prospects = prospects, .cancellable = cancellable });
  return prospects;
}

char *
muster_catalog_describe_amounts (const MusterCatalog *catalog, const gint64 *amounts)
{
  GString *text = g_string_new (NULL);

  for (guint r = 0; r < catalog->resources->len; r++) {
    if (amounts[r] != 0)
      g_string_append_printf (text, "%s%" G_GINT64_FORMAT " %s", text->len > 0 ? ", " : "",
                              amounts[r], muster_catalog_get_resource (catalog, r)->name);
  }
  return g_string_free (text->len > 0 ? text : g_string_append (text, _ ("nothing")), FALSE);
}
