/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli.h"
#include "muster-save.h"

G_BEGIN_DECLS

/* CliChanges collects what a command has changed in memory, and then saves it or prints a diff. */
typedef struct {
  Cli *cli;
  gboolean dry_run;
  gboolean force;
  MusterSave *save;
  GPtrArray *trees;       /* unowned: the trees to save */
  GPtrArray *named_trees; /* the real folders of the trees that the user has named */
  GHashTable *seen;       /* of trees and documents */
  JsonArray *changed, *operations;
  GPtrArray *lines; /* what a dry run says about folders */
  GString *diff;
} CliChanges;

CliChanges cli_changes_new (Cli *cli);
void cli_changes_clear (CliChanges *self);
/* Adds the option --force, for a command that can change another tree. @help is nullable. */
void cli_changes_add_force_option (CliChanges *self, GOptionContext *context, const char *help);
/* Adds the option --dry-run, and calls cli_parse(). */
gboolean cli_changes_parse (CliChanges *self, GOptionContext *context, const GOptionEntry *entries,
                            GStrv *argv, guint min_arguments, guint max_arguments);

/* Call these once all edits are made. @input says how to spell the paths. */
void cli_changes_add_model (CliChanges *self, const CliInput *input, MusterModel *model);
void cli_changes_add_tree (CliChanges *self, const CliInput *input, MusterTree *tree);

/* Writes the files. A dry run prints the diff instead, unless --json is given. Adds what it did to
 * @result. Prints the error if it fails. */
gboolean cli_changes_save (CliChanges *self, JsonObject *result);
/* Calls cli_changes_save(), and then prints @result if --json is given. */
CliStatus cli_changes_finish (CliChanges *self, JsonObject *result);

/* Commits @transaction, which writes the real @path and files beside it, unless this is a dry run.
 * Prints the error if it fails. */
CliStatus cli_changes_commit (CliChanges *self, MusterTransaction *transaction, const char *path);
/* For a command whose only change is a new file: writes @contents to @path, unless this is a dry
 * run, and prints @result if --json is given. */
CliStatus cli_changes_write_output (CliChanges *self, const char *path, GBytes *contents,
                                    JsonObject *result);

/* Returns the options for a save, and installs signal handlers. A signal such as Ctrl+C then rolls
 * the save back, or lets it finish if it is too late for that. */
MusterSaveOptions cli_changes_begin_saving (const CliChanges *self, GString *notes);
/* Raises again any signal that was caught during a save, unless the save succeeded. */
void cli_end_if_interrupted (const Cli *cli);

/* Fails and prints an error if @after has a load error that @before lacks. Old errors pass, so that
 * a file that did not load can be repaired a step at a time. */
gboolean cli_check_still_loads (const Cli *cli, const CliInput *input, const GPtrArray *before,
                                const GPtrArray *after);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliChanges, cli_changes_clear)

G_END_DECLS
