/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-steps.h"

typedef struct {
  const MusterCatalog *catalog;
  const GArray *routes;
  GArray *steps;
  guint position;       /* where the next step goes */
  guint *owned;         /* for each item, once the steps before @position are done */
  gboolean *is_planned; /* for each item: its needs are being met, so needing it is a circle */
} Insertion;

static const MusterOpeningStep *
step_at (const GArray *steps, guint position)
{
  return &g_array_index (steps, MusterOpeningStep, position);
}

static const MusterRecipe *
recipe_of (const MusterCatalog *catalog, const MusterOpeningStep *step)
{
  return muster_item_find_recipe (muster_catalog_get_item (catalog, step->item), step->maker);
}

static guint *
count_starters (const MusterCatalog *catalog)
{
  guint *owned = g_new (guint, catalog->items->len);

  for (guint i = 0; i < catalog->items->len; i++)
    owned[i] = muster_catalog_get_item (catalog, i)->at_start;
  return owned;
}

static void
count_step (guint *owned, const MusterCatalog *catalog, const MusterOpeningStep *step)
{
  const MusterRecipe *recipe = recipe_of (catalog, step);

  owned[step->item]++;
  if (recipe != NULL && recipe->uses_maker_up && owned[step->maker] > 0)
    owned[step->maker]--;
}

/* Of the needs that are not met, returns the one that takes longest, or else MUSTER_NO_ITEM.
 * Without @routes, any will do. */
static guint
find_need (const guint *owned, const GArray *routes, const MusterItem *item,
           const MusterRecipe *recipe)
{
  const guint n_own = item->requirements->len, n_all = n_own + recipe->requirements->len;
  guint found = owned[recipe->maker] == 0 ? recipe->maker : MUSTER_NO_ITEM;

  for (guint i = 0; i < n_all; i++) {
    const guint need = i < n_own ? g_array_index (item->requirements, guint, i)
                                 : g_array_index (recipe->requirements, guint, i - n_own);

    if (owned[need] == 0 &&
        (found == MUSTER_NO_ITEM ||
         (routes != NULL && g_array_index (routes, MusterRoute, need).estimate >
                              g_array_index (routes, MusterRoute, found).estimate)))
      found = need;
  }
  return found;
}

static gboolean
add_item (Insertion *self, guint position, const MusterRecipe *recipe)
{
  const MusterItem *item = muster_catalog_get_item (self->catalog, position);
  MusterOpeningStep step = { .item = position };
  guint need;

  if (recipe == NULL || self->is_planned[position])
    return FALSE;
  self->is_planned[position] = TRUE;
  while ((need = find_need (self->owned, self->routes, item, recipe)) != MUSTER_NO_ITEM) {
    if (!add_item (self, need, g_array_index (self->routes, MusterRoute, need).recipe))
      return FALSE;
  }
  self->is_planned[position] = FALSE;
  step.maker = recipe->maker;
  g_array_insert_val (self->steps, self->position++, step);
  count_step (self->owned, self->catalog, &step);
  return self->steps->len <= MUSTER_MAX_OPENING_STEPS;
}

static gint64
get_ready (const MusterCatalog *catalog, const GArray *routes, const MusterOpeningStep *step)
{
  return muster_routes_get_ready (routes, muster_catalog_get_item (catalog, step->item),
                                  recipe_of (catalog, step));
}

static int
compare_readiness (gconstpointer a, gconstpointer b, gpointer data)
{
  const Insertion *self = data;
  const gint64 left = get_ready (self->catalog, self->routes, a),
               right = get_ready (self->catalog, self->routes, b);

  return (left > right) - (left < right);
}

gboolean
muster_steps_insert (GArray *steps, guint position, const MusterCatalog *catalog,
                     const GArray *routes, guint item, const MusterRecipe *recipe)
{
  g_autofree guint *owned = count_starters (catalog);
  g_autofree gboolean *is_planned = g_new0 (gboolean, catalog->items->len);
  Insertion self = { .catalog = catalog,
                     .routes = routes,
                     .steps = steps,
                     .position = position,
                     .owned = owned,
                     .is_planned = is_planned };

  for (guint i = 0; i < position; i++)
    count_step (owned, catalog, step_at (steps, i));
  return add_item (&self, item, recipe);
}

guint
muster_steps_find_place (const GArray *steps, guint latest, const MusterCatalog *catalog,
                         guint item, const MusterRecipe *recipe)
{
  g_autofree guint *owned = count_starters (catalog);
  guint position = 0;

  while (position < latest &&
         find_need (owned, NULL, muster_catalog_get_item (catalog, item), recipe) != MUSTER_NO_ITEM)
    count_step (owned, catalog, step_at (steps, position++));
  return position;
}

void
muster_steps_sort (GArray *steps, guint first, const MusterCatalog *catalog, const GArray *routes)
{
  g_autoptr (GArray) tail = g_array_copy (steps);

  g_array_remove_range (tail, 0, first);
  g_array_sort_with_data (tail, compare_readiness,
                          &(Insertion){ .catalog = catalog, .routes = routes });
  g_array_set_size (steps, first);
  g_array_append_vals (steps, tail->data, tail->len);
}
