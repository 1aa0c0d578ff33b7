/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli-save.h"
#include "cli.h"
#include "muster-record-file.h"
#include "muster-tree-loader.h"

#include <glib/gi18n.h>

/* A fix can reveal another problem, so fixing runs in rounds, up to this many. */
#define MAX_FIX_ROUNDS 100

typedef struct {
  JsonArray *list;  /* NULL without --json */
  GHashTable *seen; /* files and problems: arguments may overlap, and units share particle files */
  guint n_files;
  guint counts[MUSTER_N_SEVERITIES];
} Tally;

static const char *const severity_ids[MUSTER_N_SEVERITIES] = { "error", "error", "warning",
                                                               "note" };

/* Returns: (transfer none) */
static JsonObject *
add_to_json (JsonArray *list, const char *file, const MusterProblem *problem)
{
  JsonObject *object = cli_json_append_object (list);

  cli_json_add_text (object, "file", file);
  cli_json_add_count (object, "line", problem->position.line);
  cli_json_add_count (object, "column", problem->position.column);
  cli_json_add_text (object, "severity", severity_ids[problem->severity]);
  if (muster_severity_is_error (problem->severity))
    cli_json_add_text (object, "stage",
                       problem->severity == MUSTER_SEVERITY_LOAD_ERROR ? "load" : "play");
  cli_json_add_text (object, "code", problem->rule->code);
  cli_json_add_text (object, "message", problem->message);
  return object;
}

static void
add_problems (Tally *self, const CliInput *input, const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);
    g_autofree char *file = NULL;

    if (!g_hash_table_add (
          self->seen,
          g_strdup_printf ("%s:%u:%s", problem->path, problem->position.offset, problem->message)))
      continue;
    file = cli_input_display (input, problem->path);
    self->counts[problem->severity]++;
    if (self->list != NULL)
      add_to_json (self->list, file, problem);
    else
      cli_print_line ("%s:%u:%u: %s: %s [%s]", file, problem->position.line,
                      problem->position.column, severity_ids[problem->severity], problem->message,
                      problem->rule->code);
  }
}

static void
add_unfinished_saves (Tally *self, const CliInput *input, const char *folder)
{
  g_autoptr (GPtrArray) records = g_hash_table_add (self->seen, g_strconcat (folder, "/", NULL))
                                    ? muster_record_files_list (folder)
                                    : NULL;
  g_autoptr (MusterIndex) nothing = muster_index_new ("");

  for (guint i = 0; records != NULL && i < records->len; i++) {
    const MusterRecordFile *record = g_ptr_array_index (records, i);
    g_autofree char *path = muster_record_file_dup_path (record);
    MusterReport report = muster_report_begin (nothing, path);
    g_autoptr (GPtrArray) problems = NULL;

    if (record->stage == MUSTER_SAVE_LEFT_OVER)
      muster_report_add (&report, &muster_unfinished_save_rule, MUSTER_SEVERITY_NOTE, 0,
                         _ ("A save has left hidden files here that it could not remove"));
    else
      muster_report_add (
        &report, &muster_unfinished_save_rule, MUSTER_SEVERITY_LOAD_ERROR, 0,
        _ (
          "A save was cut short, so the files here may not fit together. “muster-cli check --fix” settles it"))
        ->lacks_outcome = FALSE;
    problems = muster_report_finish (&report);
    add_problems (self, input, problems);
  }
}

/* Returns: (transfer full): the folder in which a save of @model keeps its record. */
static char *
dup_home (MusterModel *model)
{
  return MUSTER_IS_TREE_FILE (model)
           ? g_strdup (muster_tree_get_folder (muster_tree_of (model)))
           : g_path_get_dirname (muster_document_get_target (muster_model_get_document (model)));
}

static void
add_input (Tally *self, const CliInput *input)
{
  for (guint i = 0; i < input->trees->len; i++) {
    MusterTree *tree = g_ptr_array_index (input->trees, i);
    g_autoptr (GPtrArray) files = muster_tree_list_files (tree, input->argument);

    add_unfinished_saves (self, input, muster_tree_get_folder (tree));
    muster_tree_check_files (tree, files, NULL);
    /* The units follow below, among the models. */
    for (guint f = 0; f < files->len; f++) {
      if (!MUSTER_IS_UNIT (g_ptr_array_index (files, f)))
        add_problems (self, input, muster_model_get_problems (g_ptr_array_index (files, f)));
    }
  }
  for (guint i = 0; i < input->models->len; i++) {
    MusterModel *model = g_ptr_array_index (input->models, i);
    g_autofree char *folder = dup_home (model);

    add_unfinished_saves (self, input, folder);
    if (MUSTER_IS_UNIT (model) || !MUSTER_IS_TREE_FILE (model))
      self->n_files +=
        g_hash_table_add (self->seen, g_canonicalize_filename (cli_model_get_path (model), NULL));
    add_problems (self, input, muster_model_get_problems (model));
  }
}

/* Returns: (transfer full): of MusterModel: every file whose problems are reported for @input. */
static GPtrArray *
list_fixable (const CliInput *input)
{
  GPtrArray *models = g_ptr_array_copy (input->models, (GCopyFunc) (GCallback) g_object_ref, NULL);

  for (guint i = 0; i < input->trees->len; i++) {
    g_autoptr (GPtrArray) files =
      muster_tree_list_files (g_ptr_array_index (input->trees, i), input->argument);

    for (guint f = 0; f < files->len; f++) {
      if (!MUSTER_IS_UNIT (g_ptr_array_index (files, f)))
        g_ptr_array_add (models, g_object_ref (g_ptr_array_index (files, f)));
    }
  }
  return models;
}

/* Returns: (transfer none) (nullable): the model of the file that @problem of @model is in. */
static MusterModel *
find_model_of (MusterModel *model, const MusterProblem *problem)
{
  if (problem->referrers == NULL)
    return model;
  return (MusterModel *) muster_tree_find_file (muster_tree_of (model), problem->path);
}

/* Adds the problems that it fixes to @fixed, and their models to @changed. */
static void
fix_once (MusterModel *model, GPtrArray *fixed, GPtrArray *changed)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_ref (muster_model_get_problems (model));

  for (guint i = 0; i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);
    MusterModel *holder =
      muster_problem_has_safe_fix (problem) ? find_model_of (model, problem) : NULL;
    const guint before = fixed->len;

    if (holder != NULL)
      g_ptr_array_extend_and_steal (
        fixed, muster_problems_apply_safe_fixes (problems, muster_model_get_document (holder)));
    if (fixed->len > before)
      g_ptr_array_add (changed, g_object_ref (holder));
  }
}

/* Returns: (transfer full): the problems that it has fixed. */
static GPtrArray *
fix_input (CliChanges *changes, const CliInput *input)
{
  g_autoptr (GPtrArray) models = list_fixable (input);
  g_autoptr (GPtrArray) changed = g_ptr_array_new_with_free_func (g_object_unref);
  GPtrArray *fixed = g_ptr_array_new_with_free_func (g_object_unref);
  guint before = G_MAXUINT;

  /* A fix applies only to the exact text that was checked, so particle files are added to the tree
   * first. */
  for (guint i = 0; i < models->len; i++) {
    if (MUSTER_IS_TREE_FILE (g_ptr_array_index (models, i))) {
      muster_tree_add_particle_files (muster_tree_of (g_ptr_array_index (models, i)),
                                      g_ptr_array_index (models, i));
    }
  }
  for (guint round = 0; round < MAX_FIX_ROUNDS && fixed->len != before; round++) {
    before = fixed->len;
    for (guint i = 0; i < models->len; i++)
      fix_once (g_ptr_array_index (models, i), fixed, changed);
  }
  for (guint i = 0; i < changed->len; i++)
    cli_changes_add_model (changes, input, g_ptr_array_index (changed, i));
  return fixed;
}

static gboolean
fix (CliChanges *changes, const GPtrArray *inputs, JsonObject *result)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  JsonArray *list = cli_json_add_array (result, "fixes");

  for (guint i = 0; i < inputs->len; i++) {
    g_autoptr (GPtrArray) fixed = fix_input (changes, g_ptr_array_index (inputs, i));

    for (guint p = 0; p < fixed->len; p++) {
      const MusterProblem *problem = g_ptr_array_index (fixed, p);
      g_autofree char *file = cli_input_display (g_ptr_array_index (inputs, i), problem->path);

      cli_json_add_text (add_to_json (list, file, problem), "fix", problem->fix_label);
      g_ptr_array_add (lines, g_strdup_printf ("%s:%u:%u: fixed: %s [%s]", file,
                                               problem->position.line, problem->position.column,
                                               problem->fix_label, problem->rule->code));
    }
  }
  cli_json_add_count (result, "fixed", lines->len);
  if (!cli_changes_save (changes, result))
    return FALSE;
  if (changes->cli->json)
    return TRUE;
  for (guint i = 0; i < lines->len; i++)
    cli_print_line ("%s", (const char *) g_ptr_array_index (lines, i));
  cli_print_line (_ ("Problems fixed: %u"), lines->len);
  return TRUE;
}

CliStatus
cli_check (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (CliChanges) changes = cli_changes_new (self);
  gboolean strict = FALSE, fixes = FALSE;
  const GOptionEntry entries[] = {
    { "no-assets", 0, 0, G_OPTION_ARG_NONE, &self->skip_assets,
      _ ("Do not look for models, sounds, images and particle files") },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &strict, _ ("Fail on warnings too") },
    { "fix", 0, 0, G_OPTION_ARG_NONE, &fixes,
      _ ("Apply each fix that cannot change the meaning, and report what is left") },
    { 0 },
  };
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) cli_input_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (JsonObject) result = json_object_new ();
  Tally tally = { .seen = seen };
  guint errors;

  cli_changes_add_force_option (&changes, context, NULL);
  if (!cli_changes_parse (&changes, context, entries, argv, 1, G_MAXUINT))
    return CLI_MISUSED;
  self->is_writing &= fixes;
  for (char **path = self->arguments; *path != NULL; path++) {
    CliInput *input = cli_input_open (self, *path);

    if (input == NULL)
      return CLI_MISUSED;
    g_ptr_array_add (inputs, input);
  }
  cli_json_add_count (result, "files", 0);
  if (fixes && !fix (&changes, inputs, result))
    return CLI_FAILED;
  tally.list = self->json ? cli_json_add_array (result, "problems") : NULL;
  for (guint i = 0; i < inputs->len; i++)
    add_input (&tally, g_ptr_array_index (inputs, i));

  errors = tally.counts[MUSTER_SEVERITY_LOAD_ERROR] + tally.counts[MUSTER_SEVERITY_PLAY_ERROR];
  cli_json_add_count (result, "files", tally.n_files);
  if (self->json)
    cli_json_print (result);
  else
    cli_print_line (_ ("Files: %u, errors: %u, warnings: %u, notes: %u"), tally.n_files, errors,
                    tally.counts[MUSTER_SEVERITY_WARNING], tally.counts[MUSTER_SEVERITY_NOTE]);
  return errors > 0 || (strict && tally.counts[MUSTER_SEVERITY_WARNING] > 0) ? CLI_FAILED
                                                                             : CLI_DONE;
}
