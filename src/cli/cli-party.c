/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli-party.h"

#include <glib/gi18n.h>

const char *const cli_winner_ids[MUSTER_N_WINNERS] = { "a", "b", "draw", "none" };

static MusterUnit *
unit_of (const CliParty *self)
{
  return g_ptr_array_index (self->input->models, 0);
}

/* Reads one side's type right after setting its bonuses. Both sides may be of one faction, and
 * then the second side's bonuses replace the first's. */
static CliStatus
read_party (CliParty *self, Cli *cli, const char *argument)
{
  const MusterNode *skill = NULL;
  CliStatus status;

  self->input = cli_input_open_single (cli, argument, MUSTER_TYPE_UNIT, &status);
  if (self->input == NULL)
    return status;
  if (self->skill != NULL && muster_unit_get_section (unit_of (self), "skills") != NULL)
    skill = muster_skill_find (muster_unit_get_section (unit_of (self), "skills"), self->skill);
  if (self->skill != NULL &&
      muster_skill_type_of (skill, muster_unit_get_engine (unit_of (self))) != MUSTER_SKILL_ATTACK)
    return cli_fail (cli, CLI_MISUSED, _ ("“%s” has no attack skill called “%s”"),
                     muster_unit_get_name (unit_of (self)), self->skill);
  if (!cli_bonuses_apply (&self->bonuses, cli, unit_of (self)))
    return CLI_MISUSED;
  self->type = muster_unit_type_read (unit_of (self), MUSTER_UPGRADED);
  self->attack = skill != NULL ? muster_unit_type_find_skill_at (self->type, skill->start) : NULL;
  return CLI_DONE;
}

CliStatus
cli_parties_read (Cli *cli, GOptionContext *context, const GOptionEntry *entries, GStrv *argv,
                  CliParty *a, CliParty *b)
{
  const GOptionEntry of_parties[] = {
    { "a-skill", 0, 0, G_OPTION_ARG_FILENAME, &a->skill, N_ ("The attack that A uses"), "NAME" },
    { "a-upgrade", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &a->bonuses.upgrades,
      N_ ("With this upgrade; repeat it in the order of research"), "NAME" },
    { "a-level", 0, 0, G_OPTION_ARG_INT, &a->bonuses.level, N_ ("With so many levels gained"),
      "N" },
    { "a-boost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &a->bonuses.boosts,
      N_ ("With a bystander’s boost"), "UNIT/SKILL" },
    { "b-skill", 0, 0, G_OPTION_ARG_FILENAME, &b->skill, N_ ("The same for B"), "NAME" },
    { "b-upgrade", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &b->bonuses.upgrades, N_ ("The same for B"),
      "NAME" },
    { "b-level", 0, 0, G_OPTION_ARG_INT, &b->bonuses.level, N_ ("The same for B"), "N" },
    { "b-boost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &b->bonuses.boosts, N_ ("The same for B"),
      "UNIT/SKILL" },
    { 0 },
  };
  CliStatus status;

  g_option_context_add_main_entries (context, entries, NULL);
  status = cli_parse (cli, context, of_parties, argv, 2, 2) ? read_party (a, cli, cli->arguments[0])
                                                            : CLI_MISUSED;
  if (status == CLI_DONE)
    status = read_party (b, cli, cli->arguments[1]);
  if (status == CLI_DONE && a->type->values.engine != b->type->values.engine)
    return cli_fail (cli, CLI_MISUSED,
                     _ ("The two are for different engines. Choose one with --engine"));
  return status;
}

void
cli_party_clear (CliParty *self)
{
  g_free (self->skill);
  cli_bonuses_clear (&self->bonuses);
  g_clear_pointer (&self->input, cli_input_free);
  g_clear_pointer (&self->type, muster_unit_type_free);
}

void
cli_json_add_rolls (JsonObject *object, MusterOdds odds)
{
  JsonObject *rolls = json_object_new ();

  for (MusterWinner winner = 0; winner < MUSTER_N_WINNERS; winner++)
    cli_json_add_count (rolls, cli_winner_ids[winner], odds.outcomes[winner]);
  json_object_set_object_member (object, "rolls", rolls);
}
