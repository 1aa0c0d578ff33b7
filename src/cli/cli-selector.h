/* SPDX-License-Identifier: GPL-3.0-or-later */

/* CliSelector holds the options that choose which elements of a file a command works on. */

#pragma once

#include "cli.h"

G_BEGIN_DECLS

typedef enum {
  CLI_SELECT_SKILL,
  CLI_SELECT_NODE,
  CLI_SELECT_AGENT,
  CLI_SELECT_TYPE,
  CLI_SELECT_XPATH,
  CLI_SELECT_KIND, /* with another selector, it only limits which files are searched */
  CLI_N_SELECTORS
} CliSelectorKind;

typedef struct {
  char *values[CLI_N_SELECTORS];
  CliSelectorKind kind;         /* set by cli_selector_settle() */
  MusterTreeFileKind file_kind; /* likewise, if --kind was given */
} CliSelector;

/* Adds the selector options to @context. With @by_name, it adds only those that name one
 * element. */
void cli_selector_add_options (CliSelector *self, GOptionContext *context, gboolean by_name);
/* Sets @kind and @file_kind. Fails and prints an error unless exactly one selector was given. */
gboolean cli_selector_settle (CliSelector *self, const Cli *cli);
/* Opens the files at @argument, keeping only those of --kind if that was given. Prints the error if
 * it fails. Returns: (transfer full) */
CliInput *cli_selector_open (const CliSelector *self, Cli *cli, const char *argument);
gboolean cli_selector_is_given (const CliSelector *self);
/* Returns: (transfer container): the matching nodes. On failure it prints the error, sets @status
 * and returns NULL. */
GPtrArray *cli_selector_match (const CliSelector *self, const Cli *cli, const CliInput *input,
                               MusterModel *model, CliStatus *status);
CliStatus cli_selector_fail_unmatched (const CliSelector *self, const Cli *cli,
                                       const CliInput *input);
void cli_selector_clear (CliSelector *self);
/* Returns a label for @node: its file's name if --kind selected it, else its own name or its
 * tag. */
char *cli_selector_dup_label (const CliSelector *self, MusterModel *model, const MusterNode *node);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliSelector, cli_selector_clear)

G_END_DECLS
