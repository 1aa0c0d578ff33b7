/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The options that choose which elements of a file a command works on. */

#pragma once

#include "cli.h"

G_BEGIN_DECLS

typedef enum {
  CLI_SELECT_SKILL,
  CLI_SELECT_NODE,
  CLI_SELECT_AGENT,
  CLI_SELECT_TYPE,
  CLI_SELECT_XPATH,
  CLI_SELECT_KIND, /* beside another, it only says which files are searched */
  CLI_N_SELECTORS
} CliSelectorKind;

typedef struct {
  char *values[CLI_N_SELECTORS];
  CliSelectorKind kind;         /* once it is settled */
  MusterTreeFileKind file_kind; /* likewise, if --kind was given */
} CliSelector;

/* With @by_name, only the options that name one element. */
void cli_selector_add_options (CliSelector *self, GOptionContext *context, gboolean by_name);
/* Says why, unless exactly one was given. */
gboolean cli_selector_settle (CliSelector *self, const Cli *cli);
/* Opens the files that it is for. Says why if it fails. Returns: (transfer full) */
CliInput *cli_selector_open (const CliSelector *self, Cli *cli, const char *argument);
gboolean cli_selector_is_given (const CliSelector *self);
/* Returns: (transfer container): the elements, or NULL and why in @status. */
GPtrArray *cli_selector_match (const CliSelector *self, const Cli *cli, const CliInput *input,
                               MusterModel *model, CliStatus *status);
CliStatus cli_selector_fail_unmatched (const CliSelector *self, const Cli *cli,
                                       const CliInput *input);
void cli_selector_clear (CliSelector *self);
/* What an element is called: by its name or its file's, and else by its tag. */
char *cli_selector_dup_label (const CliSelector *self, MusterModel *model, const MusterNode *node);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliSelector, cli_selector_clear)

G_END_DECLS
