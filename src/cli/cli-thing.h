/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli-save.h"
#include "muster-thing.h"

G_BEGIN_DECLS

/* The options that name a unit, an upgrade, a faction, a resource, a type or a file of a tree. */
typedef struct {
  char *names[MUSTER_N_THING_KINDS];
  /* Once it is found. */
  CliInput *input;
  MusterThing thing;
} CliThing;

/* Those for the kinds from @first to @last. */
void cli_thing_add_options (CliThing *self, GOptionContext *context, MusterThingKind first,
                            MusterThingKind last);
gboolean cli_thing_is_given (const CliThing *self);
/* Opens the first argument. Says why, unless exactly one option was given and that leads to one
 * place. */
gboolean cli_thing_find (CliThing *self, Cli *cli);
void cli_thing_clear (CliThing *self);

/* Returns: (transfer none) (nullable): the faction that the argument of @input is in, or else the
 * only one of @tree. */
MusterFaction *cli_input_find_faction (const CliInput *input, MusterTree *tree);

/* The part of "rename" that is for these. */
CliStatus cli_rename_thing (Cli *cli, CliThing *option, CliChanges *changes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliThing, cli_thing_clear)

G_END_DECLS
