/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The commands that change files: all edits are made and checked before any file is written. */

#include "cli-selector.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-diff.h"
#include "muster-key.h"

typedef struct {
  Cli *cli;
  CliSelector selector;
  CliInput *input;
  gboolean dry_run;
  GPtrArray *documents; /* unowned: those that may have changed */
  guint n_matches;
} Editing;

static void
editing_clear (Editing *self)
{
  cli_selector_clear (&self->selector);
  g_clear_pointer (&self->input, cli_input_free);
  g_ptr_array_unref (self->documents);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Editing, editing_clear)

/* Cuts @text in place. */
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

/* A file that did not load before may still be mended a value at a time. */
static const MusterProblem *
find_new_load_error (const GPtrArray *before, const GPtrArray *after)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal); /* message → count */

  for (guint i = 0; i < before->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (before, i);
    const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (known, problem->message));

    if (problem->severity == MUSTER_SEVERITY_LOAD_ERROR)
      g_hash_table_insert (known, problem->message, GUINT_TO_POINTER (count + 1));
  }
  for (guint i = 0; i < after->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (after, i);
    const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (known, problem->message));

    if (problem->severity != MUSTER_SEVERITY_LOAD_ERROR)
      continue;
    if (count == 0)
      return problem;
    g_hash_table_insert (known, problem->message, GUINT_TO_POINTER (count - 1));
  }
  return NULL;
}

static void
add_documents (Editing *self, MusterModel *model)
{
  g_ptr_array_add (self->documents, muster_model_get_document (model));
  if (MUSTER_IS_WAYPOINT_FILE (model))
    g_ptr_array_add (self->documents,
                     muster_waypoint_file_get_sidecar_document (MUSTER_WAYPOINT_FILE (model)));
}

/* The selection carries the matches from one assignment to the next. */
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
  const MusterProblem *refusal;

  if (matches == NULL || matches->len == 0)
    return status;
  self->n_matches += matches->len;
  before = MUSTER_IS_UNIT (model) ? g_ptr_array_ref (muster_model_get_problems (model)) : NULL;
  select_nodes (document, matches);
  for (guint i = 0; i < assignments->len; i++) {
    const MusterAssignment *assignment = &g_array_index (assignments, MusterAssignment, i);
    g_autoptr (GPtrArray) nodes = muster_document_list_selected (document, NULL);
    g_autoptr (GError) error = NULL;

    if (!muster_model_assign (model, nodes, assignment, &error))
      return cli_fail (self->cli, CLI_FAILED, "%s: %s: %s", file, assignment->key, error->message);
  }
  refusal = before != NULL ? find_new_load_error (before, muster_model_get_problems (model)) : NULL;
  if (refusal != NULL)
    return cli_fail (self->cli, CLI_FAILED, _ ("%s:%u:%u: the engine would refuse this: %s [%s]"),
                     file, refusal->position.line, refusal->position.column, refusal->message,
                     refusal->rule->code);
  add_documents (self, model);
  return CLI_DONE;
}

static CliStatus
finish (Editing *self)
{
  g_autoptr (JsonObject) result = json_object_new ();
  JsonArray *changed = cli_json_add_array (result, "changed");
  g_autoptr (GString) diffs = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < self->documents->len; i++) {
    MusterDocument *document = g_ptr_array_index (self->documents, i);
    g_autofree char *file = muster_document_is_modified (document)
                              ? cli_input_display (self->input, muster_document_get_path (document))
                              : NULL;
    g_autofree char *valid = file != NULL ? g_utf8_make_valid (file, -1) : NULL;
    g_autofree char *diff =
      file != NULL && self->dry_run
        ? muster_diff_unified (g_bytes_get_data (muster_document_get_saved_text (document), NULL),
                               muster_document_get_index (document)->text, valid, valid)
        : NULL;

    if (file != NULL)
      json_array_add_string_element (changed, valid);
    if (diff != NULL)
      g_string_append (diffs, diff);
  }
  if (!self->dry_run && !muster_documents_save (self->documents, NULL, &error))
    return cli_fail (self->cli, CLI_FAILED, "%s", error->message);
  cli_json_add_count (result, "matches", self->n_matches);
  if (self->dry_run)
    cli_json_add_text (result, "diff", diffs->str);
  if (self->cli->json)
    cli_json_print (result);
  else
    cli_print_diff (diffs->str);
  return CLI_DONE;
}

static gboolean
begin (Editing *self, GOptionContext *context, GStrv *argv, gboolean is_rename)
{
  const GOptionEntry entries[] = {
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &self->dry_run, _ ("Print a diff, and write nothing") },
    { "no-assets", 0, 0, G_OPTION_ARG_NONE, &self->cli->skip_assets,
      _ ("Do not look for models, sounds, images and particle files") },
    { 0 },
  };

  cli_selector_add_options (&self->selector, context, is_rename);
  return cli_parse (self->cli, context, entries, argv, 2, is_rename ? 2 : G_MAXUINT) &&
         cli_selector_settle (&self->selector, self->cli);
}

CliStatus
cli_set (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (Editing) editing = { self, .documents = g_ptr_array_new () };
  g_autoptr (GArray) assignments = g_array_new (FALSE, FALSE, sizeof (MusterAssignment));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!begin (&editing, context, argv, FALSE))
    return CLI_MISUSED;
  for (char **text = self->arguments + 1; *text != NULL; text++) {
    MusterAssignment assignment;

    if (!parse_assignment (*text, &assignment))
      return cli_fail (self, CLI_MISUSED, _ ("“%s” is not KEY=VALUE, KEY*=FACTOR or KEY+=AMOUNT"),
                       *text);
    g_array_append_val (assignments, assignment);
  }
  editing.input = cli_input_open (self, self->arguments[0]);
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
  g_auto (Editing) editing = { self, .documents = g_ptr_array_new (), .n_matches = 1 };
  g_autoptr (GPtrArray) matches = NULL;
  g_autoptr (GError) error = NULL;
  CliStatus status = CLI_DONE;
  MusterModel *model;

  if (!begin (&editing, context, argv, TRUE))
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
  add_documents (&editing, model);
  return finish (&editing);
}
