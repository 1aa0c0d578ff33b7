/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli.h"
#include "muster-save.h"

G_BEGIN_DECLS

/* What a command has changed in memory, and writing or printing that. */
typedef struct {
  Cli *cli;
  gboolean dry_run;
  gboolean force;
  MusterSave *save;
  GPtrArray *trees;       /* unowned: those that are saved */
  GPtrArray *named_trees; /* the real folders of the trees that the user has named */
  GHashTable *seen;       /* of trees and documents */
  JsonArray *changed, *operations;
  GPtrArray *lines; /* what a dry run says about folders */
  GString *diff;
} CliChanges;

CliChanges cli_changes_new (Cli *cli);
void cli_changes_clear (CliChanges *self);
/* The option --force, for a command that can change another tree. @help is nullable. */
void cli_changes_add_force_option (CliChanges *self, GOptionContext *context, const char *help);
/* The same as cli_parse(), with the option --dry-run. */
gboolean cli_changes_parse (CliChanges *self, GOptionContext *context, const GOptionEntry *entries,
                            GStrv *argv, guint min_arguments, guint max_arguments);

/* Call these once all edits are made. @input says how to spell the paths. */
void cli_changes_add_model (CliChanges *self, const CliInput *input, MusterModel *model);
void cli_changes_add_tree (CliChanges *self, const CliInput *input, MusterTree *tree);

/* Writes the files, or on a dry run prints the diff unless there is JSON. Adds what it did to
 * @result. Says why if it fails. */
gboolean cli_changes_save (CliChanges *self, JsonObject *result);
/* The same, and then prints @result if JSON is wanted. */
CliStatus cli_changes_finish (CliChanges *self, JsonObject *result);

/* From this call on, a signal such as Ctrl+C takes the save back, or else waits for its end. */
MusterSaveOptions cli_changes_begin_saving (const CliChanges *self, GString *notes);
/* Ends the process by that signal, unless the save came to stand. */
void cli_end_if_interrupted (const Cli *cli);

/* Says why, if a load error of @after is not among those of @before. A file that did not load
 * before may still be mended a step at a time. */
gboolean cli_check_still_loads (const Cli *cli, const CliInput *input, const GPtrArray *before,
                                const GPtrArray *after);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliChanges, cli_changes_clear)

G_END_DECLS
