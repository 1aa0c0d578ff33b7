/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "muster-reach.h"
#include "muster-tree-loader.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* This header declares the commands of muster-cli, and the helpers that they share. */

/* The exit statuses. Scripts rely on them. */
typedef enum {
  CLI_DONE,
  CLI_FAILED,  /* errors were found, an edit was refused, or agents are blocked or too near */
  CLI_MISUSED, /* wrong usage, or a path cannot be read */
} CliStatus;

/* Cli holds the common options and the state of one run. */
typedef struct {
  MusterEngine engine;
  gboolean json;
  gboolean skip_assets;
  gboolean is_writing; /* if set, opening a path first recovers its unfinished saves */
  gboolean has_saved;
  GStrv arguments;
  GHashTable *trees; /* folder → MusterTree */
} Cli;

CliStatus cli_check (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_get (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_set (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_rename (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_new (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_pack (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_delete (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_uses (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_timing (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_duel (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_battle (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_tech (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_convert (Cli *cli, GOptionContext *context, GStrv *argv);
CliStatus cli_play (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_simulate (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_retime (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_route (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_export (Cli *self, GOptionContext *context, GStrv *argv);
CliStatus cli_import (Cli *self, GOptionContext *context, GStrv *argv);

/* Parses @argv with @entries (nullable) and the common options, and fills in @self. Prints the
 * error if it fails. */
gboolean cli_parse (Cli *self, GOptionContext *context, const GOptionEntry *entries, GStrv *argv,
                    guint min_arguments, guint max_arguments);
/* Parses @text, the value X,Y of @option. Prints the error if it fails. */
gboolean cli_parse_cell (const Cli *cli, const char *option, const char *text, MusterCell *cell);
/* Parses @text, which must be a finite number of 0 or more. */
gboolean cli_parse_amount (const char *text, double *value);
/* Does the same for a time, unless @text is NULL. Prints the error if it fails. */
gboolean cli_parse_time (const Cli *cli, const char *text, double *seconds);

/* Prints the message on standard error, and with --json also as {"error": …}. Returns @status. */
CliStatus cli_fail (const Cli *self, CliStatus status, const char *format, ...)
  G_GNUC_PRINTF (3, 4);
/* Prints each line of @message on standard error, for a command that goes on. */
void cli_warn (const char *message);
/* Prints a line with its control characters made harmless, so a file cannot control the
 * terminal. */
void cli_print_line (const char *format, ...) G_GNUC_PRINTF (1, 2);
void cli_print_diff (const char *diff);

/* The cli_json functions build JSON output. They make all text valid UTF-8, and write a negative
 * count as null.
 * Returns: (transfer none) */
JsonObject *cli_json_append_object (JsonArray *array);
/* Returns: (transfer none) */
JsonArray *cli_json_add_array (JsonObject *object, const char *name);
void cli_json_add_text (JsonObject *object, const char *name, const char *text);
void cli_json_append_text (JsonArray *array, const char *text);
void cli_json_add_count (JsonObject *object, const char *name, gint64 count);
/* Returns: (transfer full) */
char *cli_json_quote (const char *text);
void cli_json_print (JsonObject *object);

/* A CliInput holds the files that one PATH argument leads to. */
typedef struct {
  char *argument;
  gboolean is_folder;
  GPtrArray *models; /* of MusterModel */
  GPtrArray *trees;  /* unowned: the trees that contain the folder or are inside it */
} CliInput;

/* Recovers from unfinished saves in the folders around @path. Does nothing unless the command
 * writes. */
gboolean cli_settle_saves_around (const Cli *cli, const char *path, GError **error);
/* Opens the file or folder @argument. Prints the error if it fails.
 * Returns: (transfer full) */
CliInput *cli_input_open (Cli *cli, const char *argument);
/* Makes an input that holds only @model, and takes ownership of the model.
 * Returns: (transfer full) */
CliInput *cli_input_new_for_model (const char *argument, MusterModel *model);
void cli_input_free (CliInput *self);
/* Replaces the input's models with its files of @kind. */
void cli_input_choose_kind (CliInput *self, MusterTreeFileKind kind);
/* Returns: (transfer none) (nullable): the input's one tree. Prints an error if there is not
 * exactly one. */
MusterTree *cli_input_get_tree (const CliInput *self, const Cli *cli);
/* Spells @path as the user would write it: starting with the argument where possible.
 * Returns: (transfer full) */
char *cli_input_display (const CliInput *self, const char *path);
const char *cli_model_get_path (MusterModel *model);
gboolean cli_is_same_file (const char *a, const char *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CliInput, cli_input_free)

/* Opens @argument, which must lead to one file of the model @type, without a syntax error.
 * Otherwise it prints the error, sets @status and returns NULL.
 * Returns: (transfer full) */
CliInput *cli_input_open_single (Cli *cli, const char *argument, GType type, CliStatus *status);

/* The options that give a unit upgrades, levels and a boost. */
typedef struct {
  GStrv upgrades, boosts;
  int level;
} CliBonuses;

/* Adds the options --upgrade, --level and --boost. */
void cli_bonuses_add_options (CliBonuses *self, GOptionContext *context);
void cli_bonuses_clear (CliBonuses *self);
/* Sets these bonuses on the faction of @unit. Fails and prints an error if one is invalid. */
gboolean cli_bonuses_apply (const CliBonuses *self, const Cli *cli, MusterUnit *unit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliBonuses, cli_bonuses_clear)

G_END_DECLS
