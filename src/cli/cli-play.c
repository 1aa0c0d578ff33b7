/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>

#include "muster-director.h"
#include "muster-play-figures.h"

typedef struct {
  char *command, *target, *target_at, *store, *store_at;
  GStrv at;
  int target_hp;
  CliBonuses bonuses;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->command);
  g_free (self->target);
  g_free (self->target_at);
  g_free (self->store);
  g_free (self->store_at);
  g_strfreev (self->at);
  cli_bonuses_clear (&self->bonuses);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* Returns: (transfer none) (nullable) */
static const MusterNode *
find_command (MusterUnit *unit, const char *name)
{
  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command") {
    g_autofree char *own = muster_skill_dup_name (command);

    if (g_strcmp0 (own, name) == 0)
      return command;
  }
  return NULL;
}

/* @text is nullable. */
static gboolean
place (const Cli *cli, MusterStageSetup *setup, guint slot, const char *option, const char *text)
{
  MusterCell cell;

  if (text == NULL)
    return TRUE;
  if (!cli_parse_cell (cli, option, text, &cell))
    return FALSE;
  muster_stage_setup_place (setup, slot, cell);
  return TRUE;
}

/* Returns: (transfer none) (nullable): @name without the faction of @unit in front. */
static const char *
drop_own_faction (MusterUnit *unit, const char *name)
{
  const char *faction = muster_faction_of (unit)->name;

  return name != NULL && g_str_has_prefix (name, faction) && name[strlen (faction)] == '/'
           ? name + strlen (faction) + 1
           : name;
}

static gboolean
fill_setup (const Cli *cli, const Options *options, MusterUnit *unit, MusterStageSetup *setup)
{
  const guint count = options->at != NULL ? g_strv_length (options->at) : 0;
  const char *target = drop_own_faction (unit, options->target);
  MusterUnit *named = NULL;

  if (count > MUSTER_MAX_COUNT) {
    cli_fail (cli, CLI_MISUSED, _ ("At most %d units can be placed"), MUSTER_MAX_COUNT);
    return FALSE;
  }
  if (target != NULL)
    named = strchr (target, '/') != NULL
              ? muster_tree_find_by_full_name (muster_tree_of (unit), target)
              : muster_faction_find_unit (muster_faction_of (unit), target);
  g_object_set (setup, "target", named, "counterpart", target, "store",
                drop_own_faction (unit, options->store), "count", count > 1 ? count : 0, NULL);
  setup->target_hp = options->target_hp;
  for (guint i = 0; i < count; i++) {
    if (!place (cli, setup, MUSTER_SLOT_UNIT + i, "--at", options->at[i]))
      return FALSE;
  }
  return place (cli, setup, MUSTER_SLOT_TARGET, "--target-at", options->target_at) &&
         place (cli, setup, MUSTER_SLOT_STORE, "--store-at", options->store_at);
}

/* Returns: (transfer none) (nullable) */
static const MusterSpot *
find_spot (const MusterPlay *play, guint slot)
{
  for (guint i = 0; i < play->spots->len; i++) {
    if (g_array_index (play->spots, MusterSpot, i).slot == slot)
      return &g_array_index (play->spots, MusterSpot, i);
  }
  return NULL;
}

static CliStatus
refuse_name (const Cli *cli, const char *option, const char *name, GStrv known)
{
  g_autofree char *list = known != NULL ? g_strjoinv (", ", known) : NULL;

  if (known == NULL || known[0] == NULL)
    return cli_fail (cli, CLI_MISUSED, _ ("This command cannot take “%s” as %s"), name, option);
  return cli_fail (cli, CLI_MISUSED, _ ("This command cannot take “%s” as %s. It can take: %s"),
                   name, option, list);
}

/* The director puts up with any choice, so this refuses those that it has not followed. */
static CliStatus
check_choices (const Cli *cli, const MusterPlay *play, const MusterStageSetup *setup)
{
  const MusterScriptActor *target = muster_play_get_actor (play, play->counterpart);

  if (setup->counterpart != NULL && play->picks_target && setup->target == NULL)
    return cli_fail (cli, CLI_MISUSED, _ ("The tree has no unit called “%s”"), setup->counterpart);
  if (setup->counterpart != NULL && !play->picks_target &&
      g_strcmp0 (setup->counterpart, play->counterpart_name) != 0)
    return refuse_name (cli, "--target", setup->counterpart, play->counterpart_names);
  if (setup->store != NULL && g_strcmp0 (setup->store, play->store_name) != 0)
    return refuse_name (cli, "--store", setup->store, play->store_names);
  if (setup->count > 1 && play->counted != MUSTER_COUNTS_WORKERS)
    return cli_fail (cli, CLI_MISUSED, _ ("This command is played by one unit, so give --at once"));
  if (setup->target_hp != 0 &&
      (target == NULL || setup->target_hp < 0 || setup->target_hp > target->type->values.max_hp ||
       (!play->picks_target && play->command.type != MUSTER_COMMAND_REPAIR)))
    return cli_fail (
      cli, CLI_MISUSED,
      _ ("--target-hp needs a unit to attack or repair that can have so many hit points"));
  if (play->is_crowded)
    return cli_fail (cli, CLI_MISUSED, _ ("Two of them would stand on the same cell"));
  for (guint i = 0; i < setup->places->len; i++) {
    const MusterChosenPlace *chosen = &g_array_index (setup->places, MusterChosenPlace, i);
    const MusterSpot *spot = find_spot (play, chosen->slot);

    if (spot == NULL)
      return cli_fail (cli, CLI_MISUSED, _ ("This command has nothing to place with %s"),
                       chosen->slot == MUSTER_SLOT_STORE ? "--store-at" : "--target-at");
    if (spot->cell.x != chosen->cell.x || spot->cell.z != chosen->cell.z)
      return cli_fail (cli, CLI_MISUSED, _ ("A deposit lies at even coordinates, such as %d,%d"),
                       spot->cell.x, spot->cell.z);
  }
  return CLI_DONE;
}

static void
print_json (const MusterPlay *play)
{
  const MusterPlayFigures figures = muster_play_get_figures (play);
  g_autoptr (JsonObject) result = json_object_new ();
  g_auto (GStrv) notes = g_strsplit (play->notes->str, "\n", -1);
  JsonArray *list;

  cli_json_add_count (result, "start", figures.start);
  cli_json_add_count (result, "first_hit", figures.first_hit);
  cli_json_add_count (result, "end", figures.end);
  list = cli_json_add_array (result, "deliveries");
  for (guint i = 0; i < MUSTER_N_DELIVERIES && figures.deliveries[i] != MUSTER_NEVER; i++)
    json_array_add_int_element (list, figures.deliveries[i]);
  cli_json_add_count (result, "amount", figures.amount > 0 ? figures.amount : -1);
  if (isnan (figures.per_minute))
    json_object_set_null_member (result, "per_minute");
  else
    json_object_set_double_member (result, "per_minute", round (figures.per_minute * 10) / 10);
  cli_json_add_text (result, "target", play->counterpart_name);
  cli_json_add_text (result, "store", play->store_name);
  cli_json_add_text (result, "problem", play->problem);
  list = cli_json_add_array (result, "notes");
  for (char **note = notes; *note != NULL; note++)
    cli_json_append_text (list, *note);
  cli_json_print (result);
}

static void
print_text (const MusterPlay *play, const MusterNode *command, const MusterStageSetup *setup)
{
  g_auto (GStrv) lines = muster_play_describe (play, command, setup);
  g_auto (GStrv) notes = g_strsplit (play->notes->str, "\n", -1);

  if (play->counterpart_name != NULL)
    cli_print_line ("%s: %s", _ ("Target"), play->counterpart_name);
  if (play->store_name != NULL)
    cli_print_line ("%s: %s", _ ("Store"), play->store_name);
  for (char **line = lines; *line != NULL; line += 2)
    cli_print_line ("%s: %s", line[0], g_strdelimit (line[1], "\n", ';'));
  for (char **note = notes; *note != NULL; note++)
    cli_print_line ("%s", *note);
  if (play->problem != NULL)
    cli_print_line ("%s", play->problem);
  else if (play->command.type == MUSTER_COMMAND_STOP)
    cli_print_line ("%s", _ ("The unit stands there until it gets another order"));
}

CliStatus
cli_play (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "command", 0, 0, G_OPTION_ARG_FILENAME, &options.command, N_ ("The command to play"),
      "NAME" },
    { "at", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.at,
      N_ ("The cell of one such unit; repeat it for several"), "X,Y" },
    { "target", 0, 0, G_OPTION_ARG_FILENAME, &options.target,
      N_ ("The resource, unit or upgrade that it works on"), "NAME" },
    { "target-at", 0, 0, G_OPTION_ARG_STRING, &options.target_at,
      N_ ("The cell of the target, or the one to go to"), "X,Y" },
    { "target-hp", 0, 0, G_OPTION_ARG_INT, &options.target_hp,
      N_ ("The hit points that the target starts with"), "N" },
    { "store", 0, 0, G_OPTION_ARG_FILENAME, &options.store, N_ ("The unit that takes the harvest"),
      "UNIT" },
    { "store-at", 0, 0, G_OPTION_ARG_STRING, &options.store_at, N_ ("The cell of the store"),
      "X,Y" },
    { 0 },
  };
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (CliInput) input = NULL;
  g_autoptr (MusterPlay) play = NULL;
  const MusterNode *command;
  MusterUnit *unit;
  CliStatus status;

  g_option_context_add_main_entries (context, entries, NULL);
  cli_bonuses_add_options (&options.bonuses, context);
  if (!cli_parse (self, context, NULL, argv, 1, 1))
    return CLI_MISUSED;
  if (options.command == NULL)
    return cli_fail (self, CLI_MISUSED, _ ("Name the command to play with --command"));
  input = cli_input_open_single (self, self->arguments[0], MUSTER_TYPE_UNIT, &status);
  if (input == NULL)
    return status;
  unit = g_ptr_array_index (input->models, 0);
  command = find_command (unit, options.command);
  if (command == NULL)
    return cli_fail (self, CLI_MISUSED, _ ("“%s” has no command called “%s”"),
                     muster_unit_get_name (unit), options.command);
  if (!cli_bonuses_apply (&options.bonuses, self, unit) ||
      !fill_setup (self, &options, unit, setup))
    return CLI_MISUSED;
  play = muster_direct (unit, command, setup);
  status = check_choices (self, play, setup);
  if (status == CLI_DONE && self->json)
    print_json (play);
  else if (status == CLI_DONE)
    print_text (play, command, setup);
  return status;
}
