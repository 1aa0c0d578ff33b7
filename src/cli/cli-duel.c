/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>

#include "muster-describe.h"

typedef struct {
  char *skill;
  CliBonuses bonuses;
  CliInput *input;
  MusterUnitType *type;
  const MusterSkillSpec *attack; /* nullable */
} Party;

static const char *const winner_ids[MUSTER_N_WINNERS] = { "a", "b", "draw", "none" };

static void
party_clear (Party *self)
{
  g_free (self->skill);
  cli_bonuses_clear (&self->bonuses);
  g_clear_pointer (&self->input, cli_input_free);
  g_clear_pointer (&self->type, muster_unit_type_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Party, party_clear)

static MusterUnit *
unit_of (const Party *self)
{
  return g_ptr_array_index (self->input->models, 0);
}

/* Reads one side's type right after setting its bonuses. Both sides may be of one faction, and
 * then the second side's bonuses replace the first's. */
static CliStatus
read_party (Party *self, Cli *cli, const char *argument)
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

  cli_json_add_text (result, "winner", winner_ids[outcome.winner]);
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
      json_array_add_string_element (list, winner_ids[side]);
  }
  if (odds.n_fights > 0) {
    JsonObject *rolls = json_object_new ();

    for (MusterWinner winner = 0; winner < MUSTER_N_WINNERS; winner++)
      cli_json_add_count (rolls, winner_ids[winner], odds.outcomes[winner]);
    json_object_set_object_member (result, "rolls", rolls);
  }
  cli_json_print (result);
}

static void
print_text (const MusterDuel *duel, MusterDuelOutcome outcome, MusterOdds odds, const Party *a,
            const Party *b)
{
  g_autofree char *first = g_strdup_printf ("%s (a)", muster_unit_get_name (unit_of (a)));
  g_autofree char *second = g_strdup_printf ("%s (b)", muster_unit_get_name (unit_of (b)));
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
  g_auto (Party) a = { 0 };
  g_auto (Party) b = { 0 };
  g_autofree char *at = NULL;
  const GOptionEntry entries[] = {
    { "at", 0, 0, G_OPTION_ARG_STRING, &at, N_ ("B’s cell from A’s"), "DX,DY" },
    { "a-skill", 0, 0, G_OPTION_ARG_FILENAME, &a.skill, N_ ("The attack that it uses"), "NAME" },
    { "a-upgrade", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &a.bonuses.upgrades,
      N_ ("With this upgrade; repeat it in the order of research"), "NAME" },
    { "a-level", 0, 0, G_OPTION_ARG_INT, &a.bonuses.level, N_ ("With so many levels gained"), "N" },
    { "a-boost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &a.bonuses.boosts,
      N_ ("With a bystander’s boost"), "UNIT/SKILL" },
    { "b-skill", 0, 0, G_OPTION_ARG_FILENAME, &b.skill, N_ ("The same for B"), "NAME" },
    { "b-upgrade", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &b.bonuses.upgrades, N_ ("The same for B"),
      "NAME" },
    { "b-level", 0, 0, G_OPTION_ARG_INT, &b.bonuses.level, N_ ("The same for B"), "N" },
    { "b-boost", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &b.bonuses.boosts, N_ ("The same for B"),
      "UNIT/SKILL" },
    { 0 },
  };
  g_autoptr (MusterMultipliers) multipliers = NULL;
  CliStatus status = cli_parse (self, context, entries, argv, 2, 2)
                       ? read_party (&a, self, self->arguments[0])
                       : CLI_MISUSED;
  MusterDuel duel;
  MusterDuelOutcome outcome;

  if (status == CLI_DONE)
    status = read_party (&b, self, self->arguments[1]);
  if (status != CLI_DONE)
    return status;
  if (a.type->values.engine != b.type->values.engine)
    return cli_fail (self, CLI_MISUSED,
                     _ ("The two are for different engines. Choose one with --engine"));
  multipliers = muster_multipliers_read (muster_tree_of (unit_of (&a)));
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
