/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>

#include "muster-describe.h"
#include "muster-planner.h"

static const char *
name_of (const MusterCatalog *catalog, guint item)
{
  return muster_catalog_get_item (catalog, item)->name;
}

static void
add_item (JsonArray *items, const MusterCatalog *catalog, const MusterItem *item,
          const MusterProspect *prospect)
{
  JsonObject *object = cli_json_append_object (items), *cost = json_object_new ();
  JsonArray *names;

  cli_json_add_text (object, "name", item->name);
  cli_json_add_text (object, "kind", item->role == MUSTER_ROLE_UNIT ? "unit" : "upgrade");
  names = cli_json_add_array (object, "made_by");
  for (guint i = 0; i < item->recipes->len; i++) {
    const MusterRecipe *recipe = &g_array_index (item->recipes, MusterRecipe, i);

    if (recipe == muster_item_find_recipe (item, recipe->maker))
      cli_json_append_text (names, name_of (catalog, recipe->maker));
  }
  names = cli_json_add_array (object, "requires");
  for (guint i = 0; i < item->requirements->len; i++)
    cli_json_append_text (names, name_of (catalog, g_array_index (item->requirements, guint, i)));
  cli_json_add_count (object, "earliest", prospect->earliest);
  for (guint r = 0; prospect->total_cost != NULL && r < catalog->resources->len; r++) {
    g_autofree char *name = g_utf8_make_valid (muster_catalog_get_resource (catalog, r)->name, -1);

    if (prospect->total_cost[r] > 0)
      json_object_set_int_member (cost, name, prospect->total_cost[r]);
  }
  json_object_set_object_member (object, "total_cost", cost);
  if (prospect->reason != NULL)
    cli_json_add_text (object, "reason", prospect->reason);
}

static void
print_json (const MusterCatalog *catalog, const GArray *prospects, const GArray *steps)
{
  g_autoptr (JsonObject) result = json_object_new ();
  JsonArray *list = cli_json_add_array (result, "items");

  for (guint i = 0; i < prospects->len && muster_catalog_get_item (catalog, i)->path != NULL; i++)
    add_item (list, catalog, muster_catalog_get_item (catalog, i),
              &g_array_index (prospects, MusterProspect, i));
  list = steps != NULL ? cli_json_add_array (result, "steps") : NULL;
  for (guint i = 0; steps != NULL && i < steps->len; i++) {
    const MusterOpeningStep *step = &g_array_index (steps, MusterOpeningStep, i);
    JsonObject *object = cli_json_append_object (list);

    cli_json_add_text (object, "name", name_of (catalog, step->item));
    cli_json_add_text (object, "by", name_of (catalog, step->maker));
    cli_json_add_count (object, "ordered", step->ordered);
    cli_json_add_count (object, "finished", step->finished);
  }
  cli_json_add_text (result, "engine", muster_engine_get_id (catalog->engine));
  cli_json_print (result);
}

static void
print_item (const MusterCatalog *catalog, guint item, const MusterProspect *prospect)
{
  g_autofree char *time = muster_format_clock (prospect->earliest);
  g_autofree char *cost = prospect->total_cost != NULL
                            ? muster_catalog_describe_amounts (catalog, prospect->total_cost)
                            : NULL;

  if (prospect->reason != NULL)
    cli_print_line (_ ("%s: never. %s"), name_of (catalog, item), prospect->reason);
  else if (prospect->earliest == 0)
    cli_print_line (_ ("%s: at the start"), name_of (catalog, item));
  else
    cli_print_line (_ ("%s: at %s, for %s in all"), name_of (catalog, item), time, cost);
}

static void
print_steps (const MusterCatalog *catalog, const GArray *steps)
{
  for (guint i = 0; i < steps->len; i++) {
    const MusterOpeningStep *step = &g_array_index (steps, MusterOpeningStep, i);
    g_autofree char *ordered = muster_format_clock (step->ordered);
    g_autofree char *finished = muster_format_clock (step->finished);

    cli_print_line (_ ("  %s to %s: %s, by %s"), ordered, finished, name_of (catalog, step->item),
                    name_of (catalog, step->maker));
  }
}

/* Returns: (transfer none) (nullable): the one faction that the input's units are of. */
static const MusterFaction *
find_faction (const CliInput *input, MusterTree *tree)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  g_autofree char *path = g_canonicalize_filename (input->argument, NULL);
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < factions->len; i++) {
    if (g_strcmp0 (((const MusterFaction *) factions->pdata[i])->folder, path) == 0)
      return factions->pdata[i];
  }
  for (guint i = 0; i < input->models->len; i++) {
    gpointer file = g_ptr_array_index (input->models, i);

    if (!MUSTER_IS_TREE_FILE (file) || muster_faction_of (file) == NULL)
      return NULL;
    if (muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_FACTION)
      g_hash_table_add (found, muster_faction_of (file));
  }
  return g_hash_table_size (found) == 1 ? muster_faction_of (input->models->pdata[0]) : NULL;
}

static CliStatus
report (const Cli *cli, const MusterCatalog *catalog, const char *goal_name)
{
  const guint goal =
    goal_name != NULL ? muster_catalog_find (catalog, MUSTER_ROLE_NONE, goal_name) : MUSTER_NO_ITEM;
  g_autoptr (GArray) prospects = NULL;
  const GArray *steps;

  if (goal_name != NULL &&
      (goal == MUSTER_NO_ITEM || muster_catalog_get_item (catalog, goal)->path == NULL))
    return cli_fail (cli, CLI_MISUSED, _ ("The faction has no unit or upgrade called “%s”"),
                     goal_name);
  prospects = muster_plan_openings (catalog, NULL);
  steps = goal != MUSTER_NO_ITEM ? g_array_index (prospects, MusterProspect, goal).steps : NULL;
  if (cli->json) {
    print_json (catalog, prospects, steps);
    return CLI_DONE;
  }
  for (guint i = 0; i < prospects->len && muster_catalog_get_item (catalog, i)->path != NULL; i++) {
    if (goal == MUSTER_NO_ITEM || i == goal)
      print_item (catalog, i, &g_array_index (prospects, MusterProspect, i));
  }
  if (steps != NULL)
    print_steps (catalog, steps);
  cli_print_line ("%s", _ ("Each time is that of the best opening found, and no proven least"));
  return CLI_DONE;
}

CliStatus
cli_tech (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_autofree char *goal = NULL;
  const GOptionEntry entries[] = {
    { "goal", 0, 0, G_OPTION_ARG_FILENAME, &goal,
      N_ ("List the opening that gets this unit or upgrade"), "NAME" },
    { 0 },
  };
  g_autoptr (CliInput) input = cli_parse (self, context, entries, argv, 1, 1)
                                 ? cli_input_open (self, self->arguments[0])
                                 : NULL;
  MusterTree *tree = input != NULL ? cli_input_get_tree (input, self) : NULL;
  const MusterFaction *faction = tree != NULL ? find_faction (input, tree) : NULL;
  g_autoptr (MusterCatalog) catalog = NULL;

  if (tree == NULL)
    return CLI_MISUSED;
  if (faction == NULL)
    return cli_fail (self, CLI_MISUSED, _ ("“%s” is not the folder of a faction"), input->argument);
  if (muster_tree_get_layout (tree) != MUSTER_TREE_WHOLE)
    return cli_fail (self, CLI_MISUSED,
                     _ ("“%s” is in no tech tree, so its resources are not known"),
                     input->argument);
  if (faction->file == NULL ||
      !muster_node_is (muster_tree_file_get_root (faction->file), "faction"))
    return cli_fail (
      self, CLI_MISUSED,
      _ (
        "The faction “%s” cannot be read: its file is missing or damaged, or a link that leads nowhere. “check” says more"),
      input->argument);
  catalog = muster_catalog_read (tree, faction);
  return report (self, catalog, goal);
}
