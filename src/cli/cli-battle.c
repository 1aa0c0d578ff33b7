/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>

#include "cli-party.h"
#include "muster-describe.h"
#include "muster-unit-columns.h"

#define NOT_GIVEN G_MININT

typedef struct {
  int counts[2], widths[2];
  int gap;
  char *budget;
} Options;

static CliStatus
check_options (const Options *self, const Cli *cli, double *budget)
{
  for (guint side = 0; side < 2; side++) {
    if ((self->counts[side] == NOT_GIVEN) == (self->budget == NULL))
      return cli_fail (cli, CLI_MISUSED, _ ("Give either --a-count and --b-count, or --budget"));
    if (self->budget == NULL && (self->counts[side] < 1 || self->counts[side] > MUSTER_MAX_ARMY))
      return cli_fail (cli, CLI_MISUSED, _ ("--%s-count must be from 1 to %d"),
                       cli_winner_ids[side], MUSTER_MAX_ARMY);
    if (self->widths[side] != NOT_GIVEN &&
        (self->widths[side] < 1 || self->widths[side] > MUSTER_MAX_ARMY))
      return cli_fail (cli, CLI_MISUSED, _ ("--%s-width must be from 1 to %d"),
                       cli_winner_ids[side], MUSTER_MAX_ARMY);
  }
  if (self->gap < 0 || self->gap > MUSTER_MAX_GAP)
    return cli_fail (cli, CLI_MISUSED, _ ("--gap must be from 0 to %d"), MUSTER_MAX_GAP);
  if (self->budget != NULL && !cli_parse_amount (self->budget, budget))
    return cli_fail (cli, CLI_MISUSED, _ ("--budget needs a price, such as 2000"));
  return CLI_DONE;
}

static CliStatus
add_troop (MusterBattle *battle, const Cli *cli, const CliParty *party, guint side,
           const Options *options)
{
  const MusterTroop troop = { .type = party->type,
                              .side = side,
                              .count = (guint) MAX (options->counts[side], 1),
                              .width = (guint) MAX (options->widths[side], 0),
                              .price = muster_unit_get_price (party->type->source),
                              .attack = party->attack };

  if (party->attack != NULL && muster_troop_find_order (&troop) == NULL)
    return cli_fail (cli, CLI_MISUSED, _ ("No attack command of “%s” uses “%s”"), party->type->name,
                     party->skill);
  g_array_append_val (battle->troops, troop);
  return CLI_DONE;
}

static void
print_json (const MusterBattle *battle, const MusterBattleOdds *odds, MusterEngine engine)
{
  const MusterBattleOutcome *outcome = &odds->medians[odds->likeliest];
  g_autoptr (JsonObject) result = json_object_new ();

  cli_json_add_text (result, "winner", cli_winner_ids[outcome->winner]);
  cli_json_add_rolls (result, odds->odds);
  cli_json_add_count (result, "frames", outcome->frames);
  cli_json_add_count (result, "survivors", outcome->survivors);
  cli_json_add_count (result, "hp_left", outcome->hp_left);
  cli_json_add_count (result, "a_count", muster_battle_count (battle, 0));
  cli_json_add_count (result, "b_count", muster_battle_count (battle, 1));
  cli_json_add_count (result, "gap", battle->gap);
  cli_json_add_text (result, "engine", muster_engine_get_id (engine));
  cli_json_print (result);
}

static void
print_text (const MusterBattle *battle, const MusterBattleOdds *odds)
{
  g_auto (GStrv) names = g_new0 (char *, 3);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  for (guint side = 0; side < 2; side++) {
    g_autofree char *army = muster_describe_army (battle, side);

    names[side] = g_strdup_printf ("%s (%s)", army, cli_winner_ids[side]);
  }
  cli_print_line (_ ("%s against %s, across %d cells"), names[0], names[1], battle->gap);
  text = muster_describe_battle_odds (odds, (const char *const *) names);
  lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    cli_print_line ("%s", *line);
}

static CliStatus
fight (const Cli *cli, const Options *options, const CliParty *a, const CliParty *b)
{
  g_autoptr (MusterMultipliers) multipliers =
    muster_multipliers_read (muster_tree_of (a->type->source));
  g_autoptr (MusterBattle) battle = muster_battle_new (multipliers, options->gap);
  g_autoptr (GError) error = NULL;
  MusterBattleOdds odds;
  double budget = 0;

  if (check_options (options, cli, &budget) != CLI_DONE ||
      add_troop (battle, cli, a, 0, options) != CLI_DONE ||
      add_troop (battle, cli, b, 1, options) != CLI_DONE)
    return CLI_MISUSED;
  if ((options->budget != NULL && !muster_battle_spend (battle, budget, &error)) ||
      !muster_battle_check (battle, &error))
    return cli_fail (cli, CLI_MISUSED, "%s", error->message);
  odds = muster_battle_get_odds (battle, NULL);
  if (cli->json)
    print_json (battle, &odds, a->type->values.engine);
  else
    print_text (battle, &odds);
  return CLI_DONE;
}

CliStatus
cli_battle (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (CliParty) a = { 0 };
  g_auto (CliParty) b = { 0 };
  Options options = { .counts = { NOT_GIVEN, NOT_GIVEN },
                      .widths = { NOT_GIVEN, NOT_GIVEN },
                      .gap = MUSTER_USUAL_GAP };
  const GOptionEntry entries[] = {
    { "a-count", 0, 0, G_OPTION_ARG_INT, &options.counts[0], N_ ("The size of A’s army"), "N" },
    { "b-count", 0, 0, G_OPTION_ARG_INT, &options.counts[1], N_ ("The same for B"), "N" },
    { "budget", 0, 0, G_OPTION_ARG_STRING, &options.budget,
      N_ ("In place of the counts, what each side may spend"), "PRICE" },
    { "a-width", 0, 0, G_OPTION_ARG_INT, &options.widths[0], N_ ("The units in one of A’s ranks"),
      "N" },
    { "b-width", 0, 0, G_OPTION_ARG_INT, &options.widths[1], N_ ("The same for B"), "N" },
    { "gap", 0, 0, G_OPTION_ARG_INT, &options.gap, N_ ("The free cells between the armies"),
      "CELLS" },
    { 0 },
  };
  CliStatus status = cli_parties_read (self, context, entries, argv, &a, &b);

  if (status == CLI_DONE)
    status = fight (self, &options, &a, &b);
  g_free (options.budget);
  return status;
}
