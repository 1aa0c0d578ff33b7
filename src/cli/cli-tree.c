/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The commands that make, rename, delete and look for the items of a tree. */

#include "cli-tree-item.h"

#include "muster-item-actions.h"
#include "muster-new-unit.h"
#include "muster-tree-check.h"
#include "muster-uses.h"

#include <glib/gi18n.h>

static gboolean
needs_faction (MusterTreeItemKind kind)
{
  return kind == MUSTER_TREE_ITEM_UNIT || kind == MUSTER_TREE_ITEM_UPGRADE;
}

/* Fails and prints an error if @item needs a faction and has none. */
static gboolean
has_place (const Cli *cli, const CliInput *input, MusterTreeItem item)
{
  if (needs_faction (item.kind) && item.faction == NULL)
    cli_fail (cli, CLI_MISUSED, _ ("%s: the folder of a faction is needed here"), input->argument);
  return !needs_faction (item.kind) || item.faction != NULL;
}

static CliStatus
refuse (const Cli *cli, const CliInput *input, const GError *error)
{
  return cli_fail (cli, CLI_FAILED, "%s: %s", input->argument, error->message);
}

static char *
dup_line (const CliInput *input, const MusterUsage *usage)
{
  g_autofree char *file = cli_input_display (input, usage->path);

  return g_strdup_printf ("%s:%u:%u: %s", file, usage->position.line, usage->position.column,
                          usage->text);
}

/* Adds each usage to the array for its kind in @result. Without --json, it also prints the
 * usage. */
static void
report_usages (const Cli *cli, const CliInput *input, const GPtrArray *usages, JsonObject *result)
{
  static const char *const lists[] = { [MUSTER_USAGE_NAME] = "uses",
                                       [MUSTER_USAGE_PATH] = "uses",
                                       [MUSTER_USAGE_LINK] = "links",
                                       [MUSTER_USAGE_ELSEWHERE] = "elsewhere" };

  for (guint i = 0; i < usages->len; i++) {
    const MusterUsage *usage = g_ptr_array_index (usages, i);
    JsonObject *object =
      cli_json_append_object (json_object_get_array_member (result, lists[usage->kind]));
    g_autofree char *file = cli_input_display (input, usage->path);
    g_autofree char *line = dup_line (input, usage);

    cli_json_add_text (object, "file", file);
    cli_json_add_count (object, "line", usage->position.line);
    cli_json_add_count (object, "column", usage->position.column);
    cli_json_add_text (object, "text", usage->text);
    if (!cli->json && usage->kind == MUSTER_USAGE_ELSEWHERE)
      cli_print_line (_ ("%s (outside this tree)"), line);
    else if (!cli->json)
      cli_print_line ("%s", line);
  }
}

/* Returns: (transfer full): of MusterProblem: those of the files at or below @path (nullable). */
static GPtrArray *
list_problems (MusterTree *tree, const char *path)
{
  g_autoptr (GPtrArray) files = muster_tree_list_files (tree, path);
  GPtrArray *problems = g_ptr_array_new_with_free_func (g_object_unref);

  muster_tree_check_files (tree, files, NULL);
  for (guint i = 0; i < files->len; i++) {
    if (muster_tree_file_has_own_place (g_ptr_array_index (files, i)))
      g_ptr_array_extend (problems, muster_model_get_problems (g_ptr_array_index (files, i)),
                          (GCopyFunc) (GCallback) g_object_ref, NULL);
  }
  return problems;
}

/* @elsewhere is nullable. */
static CliStatus
finish (CliChanges *changes, const CliInput *input, MusterTree *tree, const GPtrArray *elsewhere)
{
  g_autoptr (JsonObject) result = json_object_new ();

  cli_json_add_count (result, "matches", 1);
  cli_changes_add_tree (changes, input, tree);
  if (!cli_changes_save (changes, result))
    return CLI_FAILED;
  cli_json_add_array (result, "elsewhere");
  if (elsewhere != NULL)
    report_usages (changes->cli, input, elsewhere, result);
  if (changes->cli->json)
    cli_json_print (result);
  return CLI_DONE;
}

CliStatus
cli_rename_item (Cli *cli, CliTreeItem *option, CliChanges *changes)
{
  g_autoptr (GPtrArray) elsewhere = NULL;
  g_autoptr (GError) error = NULL;

  if (!cli_tree_item_find (option, cli) || !has_place (cli, option->input, option->item))
    return CLI_MISUSED;
  if (!muster_tree_item_check_editable (option->item, &error))
    return refuse (cli, option->input, error);
  elsewhere = muster_tree_item_list_usages_elsewhere (option->item);
  if (!muster_tree_item_rename (option->item, cli->arguments[1], &error))
    return refuse (cli, option->input, error);
  return finish (changes, option->input, option->item.tree, elsewhere);
}

/* Returns: (transfer full) (nullable): a line for each reference that would outlast the deleted
 * @item. */
static char *
describe_referrers (const CliInput *input, MusterTreeItem item)
{
  g_autoptr (GPtrArray) usages = muster_tree_item_list_usages (item);
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < usages->len; i++) {
    const MusterUsage *usage = g_ptr_array_index (usages, i);
    g_autofree char *line = dup_line (input, usage);

    if (!usage->is_own)
      g_string_append_printf (lines, "\n%s", line);
  }
  return g_string_free (lines, lines->len == 0);
}

CliStatus
cli_delete (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (CliChanges) changes = cli_changes_new (self);
  g_auto (CliTreeItem) option = { 0 };
  g_autoptr (GPtrArray) before = NULL;
  g_autoptr (GPtrArray) after = NULL;
  g_autoptr (GPtrArray) elsewhere = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *referrers = NULL;

  cli_tree_item_add_options (&option, context, MUSTER_TREE_ITEM_UNIT, MUSTER_TREE_ITEM_RESOURCE);
  cli_changes_add_force_option (
    &changes, context,
    _ (
      "Remove what refers to it too, go on even if another tech tree is changed or broken, and delete for good where there is no trash"));
  if (!cli_changes_parse (&changes, context, NULL, argv, 1, 1) ||
      !cli_tree_item_find (&option, self) || !has_place (self, option.input, option.item))
    return CLI_MISUSED;
  if (!muster_tree_item_check_editable (option.item, &error))
    return refuse (self, option.input, error);
  referrers = describe_referrers (option.input, option.item);
  if (referrers != NULL && !changes.force)
    return cli_fail (self, CLI_FAILED,
                     _ ("“%s” is in use; --force removes these references too:%s"),
                     option.item.name, referrers);

  elsewhere = muster_tree_item_list_usages_elsewhere (option.item);
  before = list_problems (option.item.tree, NULL);
  if (!muster_tree_item_delete (option.item, &error))
    return refuse (self, option.input, error);
  after = list_problems (option.item.tree, NULL);
  if (!cli_check_still_loads (self, option.input, before, after))
    return CLI_FAILED;
  return finish (&changes, option.input, option.item.tree, elsewhere);
}

CliStatus
cli_uses (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (CliTreeItem) option = { 0 };
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (GPtrArray) usages = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;
  const GPtrArray *factions;
  gboolean in_each_faction, exists = FALSE;

  cli_tree_item_add_options (&option, context, MUSTER_TREE_ITEM_UNIT, MUSTER_TREE_ITEM_FILE);
  if (!cli_parse (self, context, NULL, argv, 1, 1) || !cli_tree_item_find (&option, self))
    return CLI_MISUSED;
  factions = muster_tree_get_factions (option.item.tree);
  in_each_faction = needs_faction (option.item.kind) && option.item.faction == NULL;
  for (guint i = 0; i < (in_each_faction ? factions->len : 1); i++) {
    if (in_each_faction)
      option.item.faction = g_ptr_array_index (factions, i);
    if (!muster_tree_item_check_exists (option.item, error == NULL ? &error : NULL))
      continue;
    g_ptr_array_extend_and_steal (usages, muster_tree_item_list_usages (option.item));
    if (!exists)
      g_ptr_array_extend_and_steal (usages, muster_tree_item_list_usages_elsewhere (option.item));
    exists = TRUE;
  }
  if (!exists)
    return error != NULL
             ? refuse (self, option.input, error)
             : cli_fail (self, CLI_FAILED, _ ("%s: the folder of a faction is needed here"),
                         option.input->argument);
  cli_json_add_array (result, "uses");
  cli_json_add_array (result, "links");
  cli_json_add_array (result, "elsewhere");
  report_usages (self, option.input, usages, result);
  if (self->json)
    cli_json_print (result);
  return CLI_DONE;
}

static gboolean
write_tree (const CliChanges *changes, const char *folder, const char *from, GError **error)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  const MusterSaveOptions options = cli_changes_begin_saving (changes, notes);

  changes->cli->has_saved = muster_tree_create (folder, from, &options, error);
  cli_warn (notes->str);
  return changes->cli->has_saved;
}

static CliStatus
make_tree (Cli *self, const CliChanges *changes, const char *from)
{
  g_autofree char *folder = g_canonicalize_filename (self->arguments[1], NULL);
  g_autofree char *tech_file = muster_tree_dup_file_in (folder);
  g_autofree char *line = g_strdup_printf (_ ("Create %s"), self->arguments[1]);
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (GError) error = NULL;

  if (from != NULL && !g_file_test (from, G_FILE_TEST_IS_DIR))
    return cli_fail (self, CLI_MISUSED, _ ("“%s” is not the folder of a tech tree"), from);
  if (!cli_settle_saves_around (self, folder, &error) ||
      !muster_tree_check_creatable (folder, &error) ||
      (!changes->dry_run && !write_tree (changes, folder, from, &error)))
    return cli_fail (self, CLI_FAILED, "%s: %s", self->arguments[1], error->message);
  cli_json_add_count (result, "matches", 1);
  cli_json_append_text (cli_json_add_array (result, "changed"), tech_file);
  if (changes->dry_run)
    cli_json_add_text (result, "diff", "");
  if (self->json)
    cli_json_print (result);
  else if (changes->dry_run)
    cli_print_line ("# %s", line);
  return CLI_DONE;
}

/* Returns: (transfer none) (nullable): the file of the item that @input names by its folder or
 * file. Prints an error if that is not an item of @kind. */
static MusterTreeFile *
find_original (Cli *cli, const CliInput *input, MusterTreeItemKind kind)
{
  MusterTree *tree = cli_input_get_tree (input, cli);
  g_autofree char *absolute = g_canonicalize_filename (input->argument, NULL);
  g_autofree char *path =
    input->is_folder ? muster_tree_dup_file_in (absolute) : g_strdup (absolute);
  MusterTreeFile *file = tree != NULL ? muster_tree_find_file (tree, path) : NULL;

  if (file != NULL && muster_tree_item_of (file).kind == kind)
    return file;
  if (tree != NULL)
    cli_fail (cli, CLI_MISUSED, _ ("%s: --from needs the folder of another %s"), input->argument,
              cli->arguments[0]);
  return NULL;
}

static CliStatus
copy_item (Cli *self, const CliInput *input, MusterTreeItem item, const char *from,
           MusterDuplication duplication)
{
  g_autoptr (CliInput) source = cli_input_open (self, from);
  MusterTreeFile *original = source != NULL ? find_original (self, source, item.kind) : NULL;
  g_autofree char *folder = muster_tree_item_dup_folder (item);
  g_autoptr (GPtrArray) before = NULL;
  g_autoptr (GPtrArray) after = NULL;
  g_autoptr (GError) error = NULL;

  if (original == NULL)
    return CLI_MISUSED;
  before = list_problems (muster_tree_of (original), muster_tree_file_get_folder (original));
  if (!muster_tree_item_duplicate (item, muster_tree_item_of (original), duplication, &error))
    return refuse (self, input, error);
  after = list_problems (item.tree, folder);
  return cli_check_still_loads (self, input, before, after) ? CLI_DONE : CLI_FAILED;
}

static gboolean
parse_role (const char *word, MusterBlank *blank)
{
  for (*blank = 0; *blank < MUSTER_BLANK_RECRUIT; ++*blank) {
    if (g_str_equal (word, muster_blank_get_id (*blank)))
      return TRUE;
  }
  return FALSE;
}

CliStatus
cli_new (Cli *self, GOptionContext *context, GStrv *argv)
{
  static const char *const kinds[] = { [MUSTER_TREE_ITEM_UNIT] = "unit",
                                       [MUSTER_TREE_ITEM_UPGRADE] = "upgrade",
                                       [MUSTER_TREE_ITEM_FACTION] = "faction",
                                       [MUSTER_TREE_ITEM_RESOURCE] = "resource" };
  g_auto (CliChanges) changes = cli_changes_new (self);
  g_autofree char *from = NULL;
  g_autofree char *role = NULL;
  g_autofree char *maker = NULL;
  gboolean is_produced = FALSE;
  const GOptionEntry entries[] = {
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &from, _ ("Copy this one, with its assets"), "FOLDER" },
    { "produced", 0, 0, G_OPTION_ARG_NONE, &is_produced,
      _ ("Have the copy made wherever its original is") },
    { "role", 0, 0, G_OPTION_ARG_STRING, &role,
      _ ("What a new unit is: worker, building, soldier or archer"), "ROLE" },
    { "made-by", 0, 0, G_OPTION_ARG_FILENAME, &maker,
      _ ("The unit that gets a command to make a new one"), "UNIT" },
    { 0 },
  };
  g_autoptr (CliInput) input = NULL;
  g_autoptr (GError) error = NULL;
  MusterTreeItem item = { 0 };
  MusterBlank blank = MUSTER_BLANK_RECRUIT;
  CliStatus status = CLI_DONE;

  cli_changes_add_force_option (&changes, context, NULL);
  if (!cli_changes_parse (&changes, context, entries, argv, 2, 3))
    return CLI_MISUSED;
  if ((role != NULL || maker != NULL) &&
      (from != NULL || !g_str_equal (self->arguments[0], "unit")))
    return cli_fail (self, CLI_MISUSED,
                     _ ("--role and --made-by are for a new unit that is no copy"));
  if (role != NULL && !parse_role (role, &blank))
    return cli_fail (self, CLI_MISUSED, _ ("--role takes worker, building, soldier or archer"));
  if (g_str_equal (self->arguments[0], "tree") && self->arguments[2] == NULL)
    return make_tree (self, &changes, from);
  while (item.kind < G_N_ELEMENTS (kinds) && !g_str_equal (self->arguments[0], kinds[item.kind]))
    item.kind++;
  if (item.kind == G_N_ELEMENTS (kinds) || self->arguments[2] == NULL)
    return cli_fail (
      self, CLI_MISUSED,
      _ (
        "Give tree FOLDER, faction TREE NAME, resource TREE NAME, unit FACTION NAME or upgrade FACTION NAME"));

  self->skip_assets = TRUE;
  input = cli_input_open (self, self->arguments[1]);
  item.tree = input != NULL ? cli_input_get_tree (input, self) : NULL;
  if (item.tree == NULL)
    return CLI_MISUSED;
  item.faction = cli_input_find_faction (input, item.tree);
  item.name = self->arguments[2];
  if (!has_place (self, input, item))
    return CLI_MISUSED;
  if (from != NULL)
    status = copy_item (self, input, item, from,
                        is_produced ? MUSTER_DUPLICATE_PROVIDED : MUSTER_DUPLICATE_ALONE);
  else if (item.kind == MUSTER_TREE_ITEM_UNIT
             ? !muster_tree_item_create_unit (item, blank, maker, &error)
             : !muster_tree_item_create (item, &error))
    status = refuse (self, input, error);
  return status == CLI_DONE ? finish (&changes, input, item.tree, NULL) : status;
}
