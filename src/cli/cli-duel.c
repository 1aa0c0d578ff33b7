/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>

#include "cli-party.h"
#include "muster-describe.h"

static CliStatus
place_second (MusterDuel *duel, const Cli *cli, const char *at)
{
  const MusterUnitValues *a = &duel->sides[0].placed.unit;
  MusterPlacedUnit *b = &duel->sides[1].placed;
  MusterCell cell;

  if (!cli_parse_cell (cli, "--at", at, &cell))
    return CLI_MISUSED;
  b->x = cell.x;
  b->z = cell.z;
  if (a->flies == b->unit.flies && b->x < a->size && b->x > -b->unit.size && b->z < a->size &&
      b->z > -b->unit.size)
    return cli_fail (cli, CLI_MISUSED, _ ("At %s, the two would stand on the same cell"), at);
  return CLI_DONE;
}

static void
print_json (const MusterDuel *duel, MusterDuelOutcome outcome, MusterOdds odds)
{
  g_autoptr (JsonObject) result = json_object_new ();
  JsonArray *list;

  cli_json_add_text (result, "winner", cli_winner_ids[outcome.winner]);
  cli_json_add_count (result, "death_frame", outcome.death_frame);
  cli_json_add_count (result, "end_frame", outcome.end_frame);
  cli_json_add_count (result, "winner_hp",
                      outcome.winner == MUSTER_WINNER_NONE ? -1 : outcome.winner_hp);
  cli_json_add_text (result, "engine", muster_engine_get_id (duel->sides[0].placed.unit.engine));
  list = cli_json_add_array (result, "at");
  json_array_add_int_element (list, duel->sides[1].placed.x);
  json_array_add_int_element (list, duel->sides[1].placed.z);
  list = cli_json_add_array (result, "out_of_range");
  for (guint side = 0; side < 2; side++) {
    if (muster_duel_is_out_of_range (duel, side))
      cli_json_append_text (list, cli_winner_ids[side]);
  }
  if (odds.n_fights > 0)
    cli_json_add_rolls (result, odds);
  cli_json_print (result);
}

static void
print_text (const MusterDuel *duel, MusterDuelOutcome outcome, MusterOdds odds, const CliParty *a,
            const CliParty *b)
{
  g_autofree char *first = g_strdup_printf ("%s (a)", a->type->name);
  g_autofree char *second = g_strdup_printf ("%s (b)", b->type->name);
  const char *const names[] = { first, second };
  g_autofree char *result = muster_describe_outcome (outcome, names);
  g_autofree char *rolled = muster_describe_odds (odds, names);

  cli_print_line ("%s", result);
  if (rolled != NULL)
    cli_print_line ("%s", rolled);
  for (guint side = 0; side < 2; side++) {
    if (muster_duel_is_out_of_range (duel, side))
      cli_print_line (_ ("%s is out of range, and only stands there"), names[side]);
  }
  cli_print_line ("%s", muster_describe_duel_limits (duel->sides[0].placed.unit.engine));
}

CliStatus
cli_duel (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (CliParty) a = { 0 };
  g_auto (CliParty) b = { 0 };
  g_autofree char *at = NULL;
  const GOptionEntry entries[] = {
    { "at", 0, 0, G_OPTION_ARG_STRING, &at, N_ ("B’s cell from A’s"), "DX,DY" },
    { 0 },
  };
  g_autoptr (MusterMultipliers) multipliers = NULL;
  const CliStatus status = cli_parties_read (self, context, entries, argv, &a, &b);
  MusterDuel duel;
  MusterDuelOutcome outcome;

  if (status != CLI_DONE)
    return status;
  multipliers = muster_multipliers_read (muster_tree_of (a.type->source));
  duel = muster_duel_arrange (a.type, b.type, (const MusterSkillSpec *[]){ a.attack, b.attack },
                              multipliers, 0);
  if (at != NULL && place_second (&duel, self, at) != CLI_DONE)
    return CLI_MISUSED;
  outcome = muster_duel_fight (&duel, (MusterDuelOptions){ 0 });
  if (self->json)
    print_json (&duel, outcome, muster_duel_get_odds (&duel));
  else
    print_text (&duel, outcome, muster_duel_get_odds (&duel), &a, &b);
  return CLI_DONE;
}
