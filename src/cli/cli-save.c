/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli-save.h"

#include "muster-diff.h"
#include "muster-error.h"
#include "muster-other-trees.h"
#include "muster-tree-save.h"
#include "muster-waypoint-file.h"

#include <glib/gi18n.h>
#include <signal.h>

static volatile sig_atomic_t caught_signal;

static void
catch_signal (int number)
{
  caught_signal = number;
}

static gboolean
is_interrupted (gpointer data)
{
  return caught_signal != 0;
}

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
    muster_save_add_document (self->save, document);
  json_array_add_string_element (self->changed, after);
  if (self->dry_run)
    diff = muster_diff_unified (
      is_new ? "" : g_bytes_get_data (muster_document_get_saved_text (document), NULL),
      muster_document_get_index (document)->text, before, after);
  if (diff != NULL)
    g_string_append (self->diff, diff);
}

static void
add_operation (CliChanges *self, const CliInput *input, MusterTree *tree,
               const MusterFileChange *change)
{
  JsonObject *object = cli_json_append_object (self->operations);
  const gboolean has_source = change->shown_source != NULL;
  g_autofree char *path = dup_display (input, change->shown_path);
  g_autofree char *source = has_source ? dup_display (input, change->shown_source) : NULL;
  g_autofree char *line =
    self->dry_run ? muster_file_change_describe (change, muster_tree_get_folder (tree)) : NULL;

  cli_json_add_text (object, "action", muster_file_change_ids[change->kind]);
  cli_json_add_text (object, "file", has_source ? source : path);
  cli_json_add_text (object, "to", has_source ? path : change->link);
  if (line != NULL)
    g_ptr_array_add (self->lines, g_steal_pointer (&line));
}

static void
add_named_tree (CliChanges *self, MusterTree *tree)
{
  g_ptr_array_add (self->named_trees, muster_file_resolve (muster_tree_get_folder (tree)));
}

/* Returns: (transfer full): a line for each tree that the user has not named and that would change.
 */
static char *
describe_foreign_changes (const CliChanges *self)
{
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *lines = g_string_new (NULL);

  for (guint t = 0; t < self->trees->len; t++) {
    g_autoptr (GPtrArray) contacts = muster_tree_list_foreign_changes (self->trees->pdata[t]);

    for (guint i = 0; i < contacts->len; i++) {
      const MusterContact *contact = g_ptr_array_index (contacts, i);
      g_autofree char *name = g_filename_display_basename (contact->tree);

      if (!g_ptr_array_find_with_equal_func (self->named_trees, contact->tree, g_str_equal, NULL) &&
          g_hash_table_add (told, g_strdup (contact->tree)))
        g_string_append_printf (lines, _ ("This would change the tech tree “%s”, at %s\n"), name,
                                contact->path);
    }
  }
  return g_string_free (lines, FALSE);
}

/* Fails and prints an error if the save would change or break another tree. With --force it only
 * warns. */
static gboolean
spares_other_trees (const CliChanges *self, const MusterSaveImpact *impact)
{
  g_autofree char *changed = describe_foreign_changes (self);
  g_autofree char *broken = muster_save_impact_describe_broken (impact);
  g_autofree char *lines = g_strchomp (g_strconcat (changed, broken, NULL));

  if (lines[0] != '\0' && !self->force) {
    cli_fail (self->cli, CLI_FAILED,
              _ ("%s\nNo file was written. With --force it is done all the same"), lines);
    return FALSE;
  }
  cli_warn (lines);
  return TRUE;
}

static void
report_shared (const MusterSaveImpact *impact, JsonObject *result)
{
  g_autofree char *lines = muster_save_impact_describe_shared (impact);
  JsonArray *list = impact->shared->len > 0 ? cli_json_add_array (result, "shared") : NULL;

  for (guint i = 0; i < impact->shared->len; i++) {
    const MusterContact *contact = g_ptr_array_index (impact->shared, i);
    JsonObject *object = cli_json_append_object (list);

    cli_json_add_text (object, "tree", contact->tree);
    cli_json_add_text (object, "file", contact->path);
  }
  cli_warn (lines);
}

/* Prints the error if it fails. */
static gboolean
write_files (CliChanges *self)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  const MusterSaveOptions options = cli_changes_begin_saving (self, notes);

  for (guint i = 0; i < self->trees->len; i++)
    muster_tree_add_to_save (g_ptr_array_index (self->trees, i), self->save);
  self->cli->has_saved = muster_save_run (self->save, &options, &error);
  if (g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_NO_TRASH))
    cli_fail (self->cli, CLI_FAILED, _ ("%s\nWith --force it is deleted for good"), error->message);
  else if (error != NULL)
    cli_fail (self->cli, CLI_FAILED, "%s", error->message);
  cli_warn (notes->str);
  return self->cli->has_saved;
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

CliChanges
cli_changes_new (Cli *cli)
{
  return (CliChanges){ .cli = cli,
                       .save = muster_save_new (),
                       .trees = g_ptr_array_new (),
                       .named_trees = g_ptr_array_new_with_free_func (g_free),
                       .lines = g_ptr_array_new_with_free_func (g_free),
                       .seen = g_hash_table_new (NULL, NULL),
                       .changed = json_array_new (),
                       .operations = json_array_new (),
                       .diff = g_string_new (NULL) };
}

void
cli_changes_clear (CliChanges *self)
{
  muster_save_free (self->save);
  g_ptr_array_unref (self->named_trees);
  g_ptr_array_unref (self->lines);
  g_ptr_array_unref (self->trees);
  g_hash_table_unref (self->seen);
  json_array_unref (self->changed);
  json_array_unref (self->operations);
  g_string_free (self->diff, TRUE);
}

void
cli_changes_add_force_option (CliChanges *self, GOptionContext *context, const char *help)
{
  const GOptionEntry entries[] = {
    { "force", 0, 0, G_OPTION_ARG_NONE, &self->force,
      help != NULL ? help : _ ("Go on even if another tech tree is changed or broken") },
    { 0 }
  };

  g_option_context_add_main_entries (context, entries, NULL);
}

gboolean
cli_changes_parse (CliChanges *self, GOptionContext *context, const GOptionEntry *entries,
                   GStrv *argv, guint min_arguments, guint max_arguments)
{
  const GOptionEntry own_entries[] = { { "dry-run", 0, 0, G_OPTION_ARG_NONE, &self->dry_run,
                                         _ ("Print a diff, and write nothing") },
                                       { 0 } };
  gboolean ok;

  g_option_context_add_main_entries (context, own_entries, NULL);
  ok = cli_parse (self->cli, context, entries, argv, min_arguments, max_arguments);
  self->cli->is_writing = !self->dry_run;
  return ok;
}

void
cli_changes_add_model (CliChanges *self, const CliInput *input, MusterModel *model)
{
  MusterDocument *document = muster_model_get_document (model);
  MusterDocument *sidecar =
    MUSTER_IS_WAYPOINT_FILE (model)
      ? muster_waypoint_file_get_sidecar_document (MUSTER_WAYPOINT_FILE (model))
      : NULL;

  if (MUSTER_IS_TREE_FILE (model))
    cli_changes_add_tree (self, input, muster_tree_of (model));
  else
    add_document (self, input, document, muster_document_get_path (document));
  if (sidecar != NULL && muster_document_get_path (sidecar) != NULL)
    add_document (self, input, sidecar, muster_document_get_path (sidecar));
}

void
cli_changes_add_tree (CliChanges *self, const CliInput *input, MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  g_autoptr (GPtrArray) changes = NULL;

  if (!g_hash_table_add (self->seen, tree))
    return;
  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    add_document (self, input, muster_tree_file_get_document (file),
                  muster_tree_file_get_path (file));
  }
  changes = muster_workspace_list_changes (muster_tree_get_workspace (tree));
  for (guint i = 0; i < changes->len; i++) {
    const MusterFileChange *change = g_ptr_array_index (changes, i);

    add_operation (self, input, tree, change);
    if (change->document != NULL)
      add_document (self, input, change->document, change->shown_path);
  }
  g_ptr_array_add (self->trees, tree);
  add_named_tree (self, tree);
  for (guint i = 0; i < input->trees->len; i++)
    add_named_tree (self, g_ptr_array_index (input->trees, i));
}

gboolean
cli_changes_save (CliChanges *self, JsonObject *result)
{
  g_auto (MusterSaveImpact) impact = muster_save_impact_measure (self->trees, NULL);

  if (!spares_other_trees (self, &impact) || (!self->dry_run && !write_files (self)))
    return FALSE;
  json_object_set_array_member (result, "changed", json_array_ref (self->changed));
  if (json_array_get_length (self->operations) > 0)
    json_object_set_array_member (result, "operations", json_array_ref (self->operations));
  report_shared (&impact, result);
  if (self->dry_run)
    cli_json_add_text (result, "diff", self->diff->str);
  if (self->dry_run && !self->cli->json) {
    for (guint i = 0; i < self->lines->len; i++)
      cli_print_line ("# %s", (const char *) g_ptr_array_index (self->lines, i));
    cli_print_diff (self->diff->str);
  }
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

CliStatus
cli_changes_commit (CliChanges *self, MusterTransaction *transaction, const char *path)
{
  g_autoptr (GError) error = NULL;
  MusterSaveOptions options;

  if (self->dry_run)
    return CLI_DONE;
  options = cli_changes_begin_saving (self, NULL);
  self->cli->has_saved =
    cli_settle_saves_around (self->cli, path, &error) &&
    muster_transaction_commit (transaction, options.should_stop, options.stop_data, &error);
  cli_warn (muster_transaction_get_notes (transaction));
  return self->cli->has_saved ? CLI_DONE : cli_fail (self->cli, CLI_FAILED, "%s", error->message);
}

CliStatus
cli_changes_write_output (CliChanges *self, const char *path, GBytes *contents, JsonObject *result)
{
  g_autoptr (MusterTransaction) transaction = muster_transaction_new ();
  g_autofree char *real = muster_file_resolve (path);

  muster_transaction_add_parents (transaction, real);
  muster_transaction_write (transaction, real, contents);
  if (cli_changes_commit (self, transaction, real) != CLI_DONE)
    return CLI_FAILED;
  cli_json_append_text (cli_json_add_array (result, "changed"), path);
  cli_json_add_count (result, "bytes", (gint64) g_bytes_get_size (contents));
  if (self->cli->json)
    cli_json_print (result);
  else if (self->dry_run)
    cli_print_line (_ ("# write %s, %zu bytes"), path, g_bytes_get_size (contents));
  return CLI_DONE;
}

MusterSaveOptions
cli_changes_begin_saving (const CliChanges *self, GString *notes)
{
  static const int interrupts[] = { SIGINT, SIGTERM, SIGHUP };

  for (gsize i = 0; i < G_N_ELEMENTS (interrupts); i++) {
    struct sigaction action;

    /* A signal that is ignored, as under nohup, stays ignored. */
    if (sigaction (interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaction (interrupts[i],
                 &(struct sigaction){ .sa_handler = catch_signal, .sa_flags = SA_RESTART }, NULL);
  }
  (void) signal (SIGPIPE, SIG_IGN);
  return (MusterSaveOptions){ .deletion =
                                self->force ? MUSTER_DELETE_FOR_GOOD : MUSTER_DELETE_TO_TRASH,
                              .should_stop = is_interrupted,
                              .notes = notes };
}

void
cli_end_if_interrupted (const Cli *cli)
{
  if (caught_signal == 0 || cli->has_saved)
    return;
  (void) signal (caught_signal, SIG_DFL);
  (void) raise (caught_signal);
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
