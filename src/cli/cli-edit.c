/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The commands that change values and names: all edits are made and checked before any file is
 * written. */

#include "cli-selector.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli-save.h"
#include "cli-tree-item.h"
#include "muster-key.h"

typedef struct {
  Cli *cli;
  CliSelector selector;
  CliInput *input;
  CliChanges changes;
  guint n_matches;
} Editing;

static void
editing_clear (Editing *self)
{
  cli_selector_clear (&self->selector);
  g_clear_pointer (&self->input, cli_input_free);
  cli_changes_clear (&self->changes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Editing, editing_clear)

/* Splits @text in place, so @assignment points into it. */
static gboolean
parse_assignment (char *text, MusterAssignment *assignment)
{
  char *sign = strchr (text, '=');

  if (sign == NULL || sign == text)
    return FALSE;
  *assignment =
    (MusterAssignment){ .key = text, .operation = MUSTER_OPERATION_SET, .operand = sign + 1 };
  if (sign[-1] == '*' || sign[-1] == '+')
    assignment->operation = *--sign == '*' ? MUSTER_OPERATION_SCALE : MUSTER_OPERATION_ADD;
  *sign = '\0';
  return muster_key_is_valid (text);
}

/* Selects @nodes. An edit invalidates nodes, but the selection lasts to the next assignment. */
static void
select_nodes (MusterDocument *document, const GPtrArray *nodes)
{
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < nodes->len; i++)
    g_array_append_val (offsets, ((const MusterNode *) g_ptr_array_index (nodes, i))->start);
  muster_document_select_offsets (document, offsets);
}

static CliStatus
set_in_model (Editing *self, MusterModel *model, const GArray *assignments)
{
  MusterDocument *document = muster_model_get_document (model);
  CliStatus status = CLI_DONE;
  g_autoptr (GPtrArray) matches =
    cli_selector_match (&self->selector, self->cli, self->input, model, &status);
  g_autofree char *file = cli_input_display (self->input, cli_model_get_path (model));
  g_autoptr (GPtrArray) before = NULL;

  if (matches == NULL || matches->len == 0)
    return status;
  self->n_matches += matches->len;
  before = MUSTER_IS_TREE_FILE (model) ? g_ptr_array_ref (muster_model_get_problems (model)) : NULL;
  select_nodes (document, matches);
  for (guint i = 0; i < assignments->len; i++) {
    const MusterAssignment *assignment = &g_array_index (assignments, MusterAssignment, i);
    g_autoptr (GPtrArray) nodes = muster_document_list_selected (document, NULL);
    g_autoptr (GError) error = NULL;

    if (!muster_model_assign (model, nodes, assignment, &error))
      return cli_fail (self->cli, CLI_FAILED, "%s: %s: %s", file, assignment->key, error->message);
  }
  return before == NULL || cli_check_still_loads (self->cli, self->input, before,
                                                  muster_model_get_problems (model))
           ? CLI_DONE
           : CLI_FAILED;
}

static CliStatus
finish (Editing *self)
{
  g_autoptr (JsonObject) result = json_object_new ();

  for (guint i = 0; i < self->input->models->len; i++)
    cli_changes_add_model (&self->changes, self->input, g_ptr_array_index (self->input->models, i));
  cli_json_add_count (result, "matches", self->n_matches);
  return cli_changes_finish (&self->changes, result);
}

static gboolean
begin (Editing *self, GOptionContext *context, GStrv *argv, gboolean is_rename)
{
  const GOptionEntry entries[] = {
    { "no-assets", 0, 0, G_OPTION_ARG_NONE, &self->cli->skip_assets,
      _ ("Do not look for models, sounds, images and particle files") },
    { 0 },
  };

  cli_selector_add_options (&self->selector, context, is_rename);
  cli_changes_add_force_option (&self->changes, context, NULL);
  return cli_changes_parse (&self->changes, context, entries, argv, 2, is_rename ? 2 : G_MAXUINT);
}

CliStatus
cli_set (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (Editing) editing = { .cli = self, .changes = cli_changes_new (self) };
  g_autoptr (GArray) assignments = g_array_new (FALSE, FALSE, sizeof (MusterAssignment));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!begin (&editing, context, argv, FALSE) || !cli_selector_settle (&editing.selector, self))
    return CLI_MISUSED;
  for (char **text = self->arguments + 1; *text != NULL; text++) {
    MusterAssignment assignment;

    if (!parse_assignment (*text, &assignment))
      return cli_fail (self, CLI_MISUSED, _ ("“%s” is not KEY=VALUE, KEY*=FACTOR or KEY+=AMOUNT"),
                       *text);
    g_array_append_val (assignments, assignment);
  }
  editing.input = cli_selector_open (&editing.selector, self, self->arguments[0]);
  if (editing.input == NULL)
    return CLI_MISUSED;
  for (guint i = 0; i < editing.input->models->len; i++) {
    MusterModel *model = g_ptr_array_index (editing.input->models, i);
    /* Links can lead to one file twice, and it must not be scaled twice. */
    const CliStatus status =
      g_hash_table_add (seen, muster_file_resolve (cli_model_get_path (model)))
        ? set_in_model (&editing, model, assignments)
        : CLI_DONE;

    if (status != CLI_DONE)
      return status;
  }
  return editing.n_matches > 0
           ? finish (&editing)
           : cli_selector_fail_unmatched (&editing.selector, self, editing.input);
}

CliStatus
cli_rename (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (Editing) editing = { .cli = self, .changes = cli_changes_new (self), .n_matches = 1 };
  g_auto (CliTreeItem) item = { 0 };
  g_autoptr (GPtrArray) matches = NULL;
  g_autoptr (GError) error = NULL;
  CliStatus status = CLI_DONE;
  MusterModel *model;

  cli_tree_item_add_options (&item, context, MUSTER_TREE_ITEM_UNIT, MUSTER_TREE_ITEM_ARMOR_TYPE);
  if (!begin (&editing, context, argv, TRUE))
    return CLI_MISUSED;
  if (cli_tree_item_is_given (&item) && !cli_selector_is_given (&editing.selector))
    return cli_rename_item (self, &item, &editing.changes);
  if (cli_tree_item_is_given (&item))
    return cli_fail (self, CLI_MISUSED, _ ("Give exactly one selector, such as --skill NAME"));
  if (!cli_selector_settle (&editing.selector, self))
    return CLI_MISUSED;
  if (g_file_test (self->arguments[0], G_FILE_TEST_IS_DIR))
    return cli_fail (self, CLI_MISUSED, _ ("%s: a file is needed here, not a folder"),
                     self->arguments[0]);
  editing.input = cli_input_open (self, self->arguments[0]);
  if (editing.input == NULL)
    return CLI_MISUSED;
  model = g_ptr_array_index (editing.input->models, 0);
  matches = cli_selector_match (&editing.selector, self, editing.input, model, &status);
  if (matches == NULL)
    return status;
  if (matches->len == 0)
    return cli_selector_fail_unmatched (&editing.selector, self, editing.input);
  if (!muster_model_rename (model, g_ptr_array_index (matches, 0), self->arguments[1], &error))
    return cli_fail (self, CLI_FAILED, "%s: %s", self->arguments[0], error->message);
  return finish (&editing);
}
