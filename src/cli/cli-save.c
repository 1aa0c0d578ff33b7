/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli-save.h"

#include "muster-diff.h"
#include "muster-error.h"
#include "muster-waypoint-file.h"

#include <glib/gi18n.h>

static const char *const action_ids[] = {
  [MUSTER_FILE_CREATE] = "create",           [MUSTER_FILE_MOVE] = "move",
  [MUSTER_FILE_DELETE] = "delete",           [MUSTER_FILE_COPY] = "copy",
  [MUSTER_FILE_MAKE_FOLDER] = "make-folder", [MUSTER_FILE_RELINK] = "relink"
};

static char *
dup_display (const CliInput *input, const char *path)
{
  g_autofree char *file = cli_input_display (input, path);

  return g_utf8_make_valid (file, -1);
}

/* @path is where @document will be. */
static void
add_document (CliChanges *self, const CliInput *input, MusterDocument *document, const char *path)
{
  const gboolean is_new = muster_document_get_path (document) == NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  g_autofree char *diff = NULL;

  if ((!is_new && !muster_document_is_modified (document)) ||
      !g_hash_table_add (self->seen, document))
    return;
  before =
    is_new ? g_strdup ("/dev/null") : dup_display (input, muster_document_get_path (document));
  after = dup_display (input, path);
  if (!is_new)
    g_ptr_array_add (self->documents, g_object_ref (document));
  json_array_add_string_element (self->changed, after);
  if (self->dry_run)
    diff = muster_diff_unified (
      is_new ? "" : g_bytes_get_data (muster_document_get_saved_text (document), NULL),
      muster_document_get_index (document)->text, before, after);
  if (diff != NULL)
    g_string_append (self->diff, diff);
}

static void
add_operation (CliChanges *self, const CliInput *input, const MusterFileOperation *operation)
{
  JsonObject *object = cli_json_append_object (self->operations);
  g_autofree char *file = dup_display (input, operation->path);
  g_autofree char *to = operation->destination != NULL ? dup_display (input, operation->destination)
                                                       : g_strdup (operation->link);

  cli_json_add_text (object, "action", action_ids[operation->kind]);
  cli_json_add_text (object, "file", file);
  cli_json_add_text (object, "to", to);
  if (operation->document != NULL)
    add_document (self, input, operation->document, operation->path);
}

static gboolean
carry_out (const CliChanges *self, MusterFilePlan *plan, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (muster_file_plan_carry_out (plan, NULL, MUSTER_DELETE_TO_TRASH, &cause))
    return TRUE;
  if (!g_error_matches (cause, MUSTER_ERROR, MUSTER_ERROR_NO_TRASH))
    return muster_fail (error, MUSTER_ERROR_REFUSED, "%s", cause->message);
  if (self->may_delete_for_good)
    return muster_file_plan_carry_out (plan, NULL, MUSTER_DELETE_FOR_GOOD, error);
  return muster_fail (error, MUSTER_ERROR_NO_TRASH, _ ("%s\nWith --force it is deleted for good"),
                      cause->message);
}

/* Half of a rename is worse than none, and a script has no next start that could finish it. */
static gboolean
take_back (const CliChanges *self, MusterTree *tree)
{
  MusterHistory *history = muster_tree_get_history (tree);

  while (muster_history_can_undo (history))
    muster_history_undo (history, NULL);
  return muster_documents_save (self->documents, NULL, NULL) &&
         muster_file_plan_carry_out (muster_tree_get_plan (tree), NULL, MUSTER_DELETE_FOR_GOOD,
                                     NULL);
}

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
print_dry_run (const CliChanges *self)
{
  for (guint i = 0; i < self->trees->len; i++) {
    g_auto (GStrv) lines =
      muster_file_plan_describe (muster_tree_get_plan (g_ptr_array_index (self->trees, i)));

    for (char **line = lines; *line != NULL; line++)
      cli_print_line ("# %s", *line);
  }
  cli_print_diff (self->diff->str);
}

CliChanges
cli_changes_new (Cli *cli)
{
  return (CliChanges){ .cli = cli,
                       .documents = g_ptr_array_new_with_free_func (g_object_unref),
                       .trees = g_ptr_array_new (),
                       .seen = g_hash_table_new (NULL, NULL),
                       .changed = json_array_new (),
                       .operations = json_array_new (),
                       .diff = g_string_new (NULL) };
}

void
cli_changes_clear (CliChanges *self)
{
  g_ptr_array_unref (self->documents);
  g_ptr_array_unref (self->trees);
  g_hash_table_unref (self->seen);
  json_array_unref (self->changed);
  json_array_unref (self->operations);
  g_string_free (self->diff, TRUE);
}

void
cli_changes_add_options (CliChanges *self, GOptionContext *context)
{
  const GOptionEntry entries[] = { { "dry-run", 0, 0, G_OPTION_ARG_NONE, &self->dry_run,
                                     _ ("Print a diff, and write nothing") },
                                   { 0 } };

  g_option_context_add_main_entries (context, entries, NULL);
}

void
cli_changes_add_model (CliChanges *self, const CliInput *input, MusterModel *model)
{
  MusterDocument *document = muster_model_get_document (model);
  MusterDocument *sidecar =
    MUSTER_IS_WAYPOINT_FILE (model)
      ? muster_waypoint_file_get_sidecar_document (MUSTER_WAYPOINT_FILE (model))
      : NULL;

  add_document (self, input, document, muster_document_get_path (document));
  if (sidecar != NULL && muster_document_get_path (sidecar) != NULL)
    add_document (self, input, sidecar, muster_document_get_path (sidecar));
}

void
cli_changes_add_tree (CliChanges *self, const CliInput *input, MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  const GPtrArray *operations = muster_file_plan_get_operations (muster_tree_get_plan (tree));

  if (!g_hash_table_add (self->seen, tree))
    return;
  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    add_document (self, input, muster_tree_file_get_document (file),
                  muster_tree_file_get_path (file));
  }
  for (guint i = 0; i < operations->len; i++)
    add_operation (self, input, g_ptr_array_index (operations, i));
  if (operations->len > 0)
    g_ptr_array_add (self->trees, tree);
}

gboolean
cli_changes_save (CliChanges *self, JsonObject *result)
{
  g_autoptr (GError) error = NULL;
  gboolean ok = self->dry_run || muster_documents_save (self->documents, NULL, &error);

  for (guint i = 0; i < self->trees->len && ok && !self->dry_run; i++)
    ok = carry_out (self, muster_tree_get_plan (g_ptr_array_index (self->trees, i)), &error);
  if (!ok) {
    if (self->trees->len == 1 && take_back (self, g_ptr_array_index (self->trees, 0)))
      cli_fail (self->cli, CLI_FAILED, _ ("%s\nAll files are as they were before"), error->message);
    else
      cli_fail (self->cli, CLI_FAILED, "%s", error->message);
    return FALSE;
  }

  json_object_set_array_member (result, "changed", json_array_ref (self->changed));
  if (self->trees->len > 0)
    json_object_set_array_member (result, "operations", json_array_ref (self->operations));
  if (self->dry_run)
    cli_json_add_text (result, "diff", self->diff->str);
  if (self->dry_run && !self->cli->json)
    print_dry_run (self);
  return TRUE;
}

CliStatus
cli_changes_finish (CliChanges *self, JsonObject *result)
{
  if (!cli_changes_save (self, result))
    return CLI_FAILED;
  if (self->cli->json)
    cli_json_print (result);
  return CLI_DONE;
}

gboolean
cli_check_still_loads (const Cli *cli, const CliInput *input, const GPtrArray *before,
                       const GPtrArray *after)
{
  const MusterProblem *refusal = find_new_load_error (before, after);
  g_autofree char *file = refusal != NULL ? cli_input_display (input, refusal->path) : NULL;

  if (refusal != NULL)
    cli_fail (cli, CLI_FAILED, _ ("%s:%u:%u: the engine would refuse this: %s [%s]"), file,
              refusal->position.line, refusal->position.column, refusal->message,
              refusal->rule->code);
  return refusal == NULL;
}
