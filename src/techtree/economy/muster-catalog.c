/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-catalog.h"

#include "muster-attributes.h"

typedef struct {
  MusterCatalog *catalog;
  GPtrArray *files;             /* of MusterTreeFile: for each item that exists */
  GHashTable *units, *upgrades; /* a name → its item's position, from 1 */
} Reading;

static void
resource_clear (gpointer data)
{
  MusterResource *self = data;

  g_free (self->name);
  g_clear_pointer (&self->deposit, muster_unit_type_free);
}

static void
recipe_clear (gpointer recipe)
{
  g_array_unref (((MusterRecipe *) recipe)->requirements);
}

static void
item_clear (gpointer data)
{
  MusterItem *self = data;

  g_free (self->name);
  g_free (self->path);
  g_free (self->icon_path);
  g_clear_pointer (&self->type, muster_unit_type_free);
  g_free (self->costs);
  g_free (self->stores);
  g_array_unref (self->requirements);
  g_array_unref (self->recipes);
  g_array_unref (self->spawners);
  g_clear_pointer (&self->enhancements, g_hash_table_unref);
}

static void
catalog_clear (gpointer data)
{
  MusterCatalog *self = data;

  g_free (self->faction);
  g_array_unref (self->resources);
  g_array_unref (self->items);
  g_array_unref (self->starters);
  g_hash_table_unref (self->multipliers);
}

static GArray *
new_array (guint item_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, item_size);

  g_array_set_clear_func (array, clear);
  return array;
}

static MusterItem *
item_at (const Reading *self, guint position)
{
  return &g_array_index (self->catalog->items, MusterItem, position);
}

static gboolean
has_flag (const MusterNode *parent, const char *name, const char *value)
{
  return muster_node_has_value (muster_node_child (parent, name), "value", value);
}

static void
add_resource (MusterCatalog *self, MusterTreeFile *file, const char *name)
{
  const MusterNode *root = muster_tree_file_get_root (file),
                   *type = muster_node_child (root, "type");
  MusterResource resource = {
    .name = g_strdup (name),
    .class = has_flag (root, "type", "static")       ? MUSTER_RESOURCE_STATIC
             : has_flag (root, "type", "consumable") ? MUSTER_RESOURCE_CONSUMABLE
                                                     : MUSTER_RESOURCE_GATHERED,
    .interval = (gint64) muster_node_read_int (muster_node_child (type, "interval"), "value", 0) *
                MUSTER_FRAMES_PER_SECOND,
    .is_recouped = !has_flag (type, "recoup_cost", "false"),
  };

  resource.needs_store =
    resource.class != MUSTER_RESOURCE_STATIC &&
    !(self->engine == MUSTER_ENGINE_GAE && has_flag (root, "infinite-store", "true"));
  if (resource.class == MUSTER_RESOURCE_GATHERED)
    resource.deposit = muster_unit_type_new_deposit (name, self->engine, root, 0);
  g_array_append_val (self->resources, resource);
}

/* MegaGlest takes the last amount of a resource that is listed twice, and GAE their sum.
 * Returns: (transfer full): the amount of each resource in @list (nullable). */
static int *
read_amounts (const MusterCatalog *self, const MusterNode *list)
{
  int *amounts = g_new0 (int, self->resources->len + 1);

  MUSTER_FOREACH_NAMED (entry, list, "resource") {
    for (guint r = 0; r < self->resources->len; r++) {
      if (muster_node_has_value (entry, "name", muster_catalog_get_resource (self, r)->name)) {
        const gint64 sum = (gint64) muster_node_read_int (entry, "amount", 0) +
                           (self->engine == MUSTER_ENGINE_MEGAGLEST ? 0 : amounts[r]);

        amounts[r] = (int) CLAMP (sum, -G_MAXINT, G_MAXINT);
      }
    }
  }
  return amounts;
}

/* @file is NULL for a name that is required, but does not exist. Returns the item's position. */
static guint
add_item (Reading *self, MusterRole role, const char *name, MusterTreeFile *file)
{
  MusterCatalog *catalog = self->catalog;
  const MusterNode *holder = muster_tree_file_get_price_holder (file);
  const int limit = muster_node_read_int (muster_node_child (holder, "max-unit-count"), "value", 0);
  const MusterItem item = {
    .name = g_strdup (name),
    .role = role,
    .path = file != NULL ? g_strdup (muster_tree_file_get_path (file)) : NULL,
    .icon_path = muster_tree_file_dup_icon (file),
    .is_readable = holder != NULL,
    .type =
      MUSTER_IS_UNIT (file) ? muster_unit_type_read (MUSTER_UNIT (file), MUSTER_AS_WRITTEN) : NULL,
    .time = muster_node_read_int (muster_node_child (holder, "time"), "value", 0),
    .limit = role == MUSTER_ROLE_UPGRADE                  ? 1
             : catalog->engine == MUSTER_ENGINE_MEGAGLEST ? (guint) MAX (limit, 0)
                                                          : 0,
    .costs = read_amounts (catalog, muster_node_child (holder, "resource-requirements")),
    .stores = read_amounts (catalog, muster_node_child (holder, "resources-stored")),
    .requirements = new_array (sizeof (guint), NULL),
    .recipes = new_array (sizeof (MusterRecipe), recipe_clear),
    .spawners = new_array (sizeof (guint), NULL),
  };

  g_array_append_val (catalog->items, item);
  g_hash_table_insert (role == MUSTER_ROLE_UNIT ? self->units : self->upgrades, item.name,
                       GUINT_TO_POINTER (catalog->items->len));
  if (file != NULL)
    g_ptr_array_add (self->files, file);
  return catalog->items->len - 1;
}

static guint
look_up (const Reading *self, MusterRole role, const char *name)
{
  return GPOINTER_TO_UINT (
           g_hash_table_lookup (role == MUSTER_ROLE_UNIT ? self->units : self->upgrades, name)) -
         1;
}

static void
add_once (GArray *positions, guint position)
{
  for (guint i = 0; i < positions->len; i++) {
    if (g_array_index (positions, guint, i) == position)
      return;
  }
  g_array_append_val (positions, position);
}

/* Adds to @positions the units and upgrades in the requirement lists of @holder (nullable). */
static void
read_requirements (Reading *self, MusterTreeFile *file, const MusterNode *holder, GArray *positions)
{
  g_autoptr (GPtrArray) within =
    holder != NULL ? muster_references_list_within (muster_tree_file_get_references (file), holder)
                   : g_ptr_array_new ();

  for (guint i = 0; i < within->len; i++) {
    const MusterReference *reference = g_ptr_array_index (within, i);
    guint position;

    if (!reference->is_read || reference->field->use != MUSTER_USE_REQUIRE ||
        muster_node_parent (muster_node_parent (reference->node)) != holder)
      continue;
    position = look_up (self, reference->role, reference->target);
    add_once (positions, position != MUSTER_NO_ITEM
                           ? position
                           : add_item (self, reference->role, reference->target, NULL));
  }
}

static void
add_recipe (Reading *self, guint maker, const MusterNode *node, guint product)
{
  const MusterUnitType *type = item_at (self, maker)->type;
  const MusterNode *modifier =
    self->catalog->engine == MUSTER_ENGINE_GAE ? muster_node_child (node, "cost-modifier") : NULL;
  MusterRecipe recipe = { .maker = maker,
                          .command = type != NULL && node != NULL
                                       ? muster_unit_type_find_command_at (type, node->start)
                                       : NULL };

  if (recipe.command == NULL)
    return;
  recipe.requirements = new_array (sizeof (guint), NULL);
  recipe.uses_maker_up = muster_command_type_get_kin (recipe.command->type) == MUSTER_COMMAND_MORPH;
  if (recipe.uses_maker_up) {
    recipe.is_free = self->catalog->engine == MUSTER_ENGINE_MEGAGLEST &&
                     has_flag (node, "ignore-resource-requirements", "true");
    recipe.refund = modifier != NULL
                      ? muster_node_read_int (modifier, "refund", 0)
                      : muster_node_read_int (muster_node_child (node, "discount"), "value", 0);
  }
  read_requirements (self, self->files->pdata[maker], node, recipe.requirements);
  g_array_append_val (item_at (self, product)->recipes, recipe);
}

static void
read_products (Reading *self, guint maker)
{
  const GPtrArray *references =
    muster_references_list (muster_tree_file_get_references (self->files->pdata[maker]));

  for (guint i = 0; i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);
    const MusterUse use = reference->field->use;
    const guint product =
      reference->is_read && (use == MUSTER_USE_SPAWN || muster_use_provides (use))
        ? look_up (self, reference->role, reference->target)
        : MUSTER_NO_ITEM;

    if (product >= self->files->len)
      continue;
    if (use == MUSTER_USE_SPAWN)
      add_once (item_at (self, product)->spawners, maker);
    else
      add_recipe (self, maker, muster_node_enclosing (reference->node, "command"), product);
  }
}

static void
read_enhancements (const Reading *self, guint upgrade)
{
  GHashTable *table = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);

  for (guint i = 0; i < self->files->len && item_at (self, i)->type != NULL; i++) {
    g_autoptr (GArray) list = new_array (sizeof (MusterEnhancement), NULL);

    muster_upgrade_add_enhancements (self->files->pdata[upgrade], self->files->pdata[i], list);
    if (list->len > 0)
      g_hash_table_insert (table, item_at (self, i)->type, g_steal_pointer (&list));
  }
  item_at (self, upgrade)->enhancements = table;
}

static void
read_start (const Reading *self, const MusterNode *root)
{
  MusterCatalog *catalog = self->catalog;
  g_autofree int *amounts = read_amounts (catalog, muster_node_child (root, "starting-resources"));

  for (guint r = 0; r < catalog->resources->len; r++)
    g_array_index (catalog->resources, MusterResource, r).at_start = amounts[r];
  MUSTER_FOREACH_NAMED (entry, muster_node_child (root, "starting-units"), "unit") {
    g_autofree char *name = muster_node_dup (entry, "name");
    const guint position = name != NULL ? look_up (self, MUSTER_ROLE_UNIT, name) : MUSTER_NO_ITEM;
    const int amount = position < self->files->len ? muster_node_read_int (entry, "amount", 0) : 0;

    for (int n = 0; n < amount && (catalog->starters->len < MUSTER_MAX_STARTERS ||
                                   item_at (self, position)->at_start == 0);
         n++) {
      g_array_append_val (catalog->starters, position);
      item_at (self, position)->at_start++;
    }
  }
}

MusterCatalog *
muster_catalog_read (MusterTree *tree, const MusterFaction *faction)
{
  MusterCatalog *self = g_atomic_rc_box_new (MusterCatalog);
  g_auto (GStrv) resources =
    muster_tree_container_list_names (MUSTER_TREE_CONTAINER (tree), MUSTER_ROLE_RESOURCE);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (GHashTable) units = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) upgrades = g_hash_table_new (g_str_hash, g_str_equal);
  Reading reading = { .catalog = self, .files = files, .units = units, .upgrades = upgrades };

  *self = (MusterCatalog){ .faction = g_strdup (faction->name),
                           .engine = muster_tree_get_engine (tree),
                           .resources = new_array (sizeof (MusterResource), resource_clear),
                           .items = new_array (sizeof (MusterItem), item_clear),
                           .starters = new_array (sizeof (guint), NULL),
                           .multipliers = muster_multipliers_read (tree) };
  for (char **name = resources; name != NULL && *name != NULL; name++)
    add_resource (self, muster_tree_find_named (tree, NULL, MUSTER_ROLE_RESOURCE, *name), *name);
  for (guint i = 0; i < faction->units->len; i++)
    add_item (&reading, MUSTER_ROLE_UNIT, muster_unit_get_name (faction->units->pdata[i]),
              faction->units->pdata[i]);
  for (char **name = faction->upgrade_names; name != NULL && *name != NULL; name++) {
    MusterTreeFile *file = muster_tree_find_named (tree, faction, MUSTER_ROLE_UPGRADE, *name);

    if (file != NULL)
      read_enhancements (&reading, add_item (&reading, MUSTER_ROLE_UPGRADE, *name, file));
  }
  for (guint i = 0; i < files->len; i++) {
    read_requirements (&reading, files->pdata[i],
                       muster_tree_file_get_price_holder (files->pdata[i]),
                       item_at (&reading, i)->requirements);
    if (item_at (&reading, i)->is_readable)
      read_products (&reading, i);
  }
  read_start (&reading, muster_tree_file_get_root (faction->file));
  return self;
}

MusterCatalog *
muster_catalog_ref (MusterCatalog *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
muster_catalog_unref (MusterCatalog *self)
{
  g_atomic_rc_box_release_full (self, catalog_clear);
}

const MusterItem *
muster_catalog_get_item (const MusterCatalog *self, guint position)
{
  return &g_array_index (self->items, MusterItem, position);
}

const MusterResource *
muster_catalog_get_resource (const MusterCatalog *self, guint position)
{
  return &g_array_index (self->resources, MusterResource, position);
}

guint
muster_catalog_find (const MusterCatalog *self, MusterRole role, const char *name)
{
  for (guint i = 0; i < self->items->len; i++) {
    const MusterItem *item = muster_catalog_get_item (self, i);

    if ((role == MUSTER_ROLE_NONE || item->role == role) && g_str_equal (item->name, name))
      return i;
  }
  return MUSTER_NO_ITEM;
}

const MusterCommandSpec *
muster_item_find_harvest (const MusterItem *item, const MusterResource *resource)
{
  const MusterCommandSpec *command =
    item->type != NULL && resource->deposit != NULL
      ? muster_unit_type_find_command (item->type, MUSTER_COMMAND_HARVEST, resource->name)
      : NULL;

  return command != NULL && muster_command_spec_is_playable (command) ? command : NULL;
}

const MusterRecipe *
muster_item_find_recipe (const MusterItem *item, guint maker)
{
  const MusterRecipe *found = NULL;

  for (guint i = 0; i < item->recipes->len; i++) {
    const MusterRecipe *recipe = &g_array_index (item->recipes, MusterRecipe, i);

    if (recipe->maker == maker &&
        (found == NULL || recipe->requirements->len < found->requirements->len))
      found = recipe;
  }
  return found;
}
