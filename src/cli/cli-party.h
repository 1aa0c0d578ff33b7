/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli.h"
#include "muster-duel.h"

G_BEGIN_DECLS

/* A CliParty is one side of a duel or a battle: a unit, with the options that start in --a- or
 * --b-. */
typedef struct {
  char *skill;
  CliBonuses bonuses;
  CliInput *input;
  MusterUnitType *type;
  const MusterSkillSpec *attack; /* nullable: the one that @skill names */
} CliParty;

extern const char *const cli_winner_ids[MUSTER_N_WINNERS];

/* Parses @argv with @entries and the options of both parties, and reads their units. Prints the
 * error if it fails. */
CliStatus cli_parties_read (Cli *cli, GOptionContext *context, const GOptionEntry *entries,
                            GStrv *argv, CliParty *a, CliParty *b);
void cli_party_clear (CliParty *self);
void cli_json_add_rolls (JsonObject *object, MusterOdds odds);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliParty, cli_party_clear)

G_END_DECLS
