/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The commands that retime and import paths. */

#include "cli.h"

#include <glib/gi18n.h>

#include "cli-save.h"
#include "muster-error.h"
#include "muster-retime.h"
#include "muster-route.h"
#include "muster-waypoint-format.h"

static CliStatus
find_arrival (const Cli *self, const MusterPathGeometry *geometry, const char *agent,
              const char *node, MusterArrival *arrival)
{
  arrival->agent = muster_path_geometry_find_agent (geometry, agent);
  if (arrival->agent == MUSTER_NONE)
    return cli_fail (self, CLI_FAILED, _ ("The file declares no agent called “%s”"), agent);
  arrival->waypoint =
    muster_path_geometry_find_waypoint (geometry, geometry->agents[arrival->agent].path, node);
  if (arrival->waypoint == MUSTER_NONE)
    return cli_fail (self, CLI_FAILED, _ ("The waypoint “%s” is not on the path of “%s”"), node,
                     agent);
  return CLI_DONE;
}

static CliStatus
retime (CliChanges *changes, const CliInput *input, MusterArrival arrival, MusterRetimeMeans means)
{
  MusterWaypointFile *file = g_ptr_array_index (input->models, 0);
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, &error);
  g_autoptr (MusterSimulation) before =
    muster_waypoint_preview_simulate (muster_waypoint_file_get_preview (file));
  g_autoptr (JsonObject) result = json_object_new ();
  JsonArray *names = cli_json_add_array (result, "moved");
  g_auto (GStrv) moved = NULL;
  CliStatus status;

  /* Without the cues, the solution would be for other times than the preview's. */
  if (sidecar == NULL || !muster_waypoints_retime (file, arrival, means, &error))
    return cli_fail (changes->cli, CLI_FAILED, "%s: %s", input->argument, error->message);
  moved = muster_simulation_list_moved (before, muster_waypoint_file_get_simulation (file),
                                        arrival.agent);
  for (char **name = moved; *name != NULL; name++)
    json_array_add_string_element (names, *name);
  cli_changes_add_model (changes, input, MUSTER_MODEL (file));
  status = cli_changes_finish (changes, result);
  for (char **name = moved;
       *name != NULL && status == CLI_DONE && !changes->cli->json && !changes->dry_run; name++)
    cli_print_line (_ ("This also moves %s"), *name);
  return status;
}

CliStatus
cli_retime (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_autofree char *agent = NULL;
  g_autofree char *node = NULL;
  g_autofree char *at = NULL;
  g_autofree char *by = NULL;
  const GOptionEntry entries[] = {
    { "agent", 0, 0, G_OPTION_ARG_FILENAME, &agent, _ ("Who is to arrive"), "NAME" },
    { "node", 0, 0, G_OPTION_ARG_FILENAME, &node, _ ("At which waypoint"), "NAME" },
    { "at", 0, 0, G_OPTION_ARG_STRING, &at, _ ("When it is to arrive there first"), "SECONDS" },
    { "by", 0, 0, G_OPTION_ARG_STRING, &by,
      _ ("Scale the speeds that lead there (the default), or change the wait before"),
      "speed|wait" },
    { 0 },
  };
  g_auto (CliChanges) changes = cli_changes_new (self);
  g_autoptr (CliInput) input = NULL;
  MusterArrival arrival;
  CliStatus status;

  if (!cli_changes_parse (&changes, context, entries, argv, 1, 1))
    return CLI_MISUSED;
  if (agent == NULL || node == NULL || at == NULL)
    return cli_fail (self, CLI_MISUSED, _ ("Give --agent, --node and --at"));
  if (!cli_parse_amount (at, &arrival.time) || arrival.time > MUSTER_MAX_MAGNITUDE)
    return cli_fail (self, CLI_MISUSED, _ ("“%s” is not a time of 0 seconds or more"), at);
  if (by != NULL && !g_str_equal (by, "speed") && !g_str_equal (by, "wait"))
    return cli_fail (self, CLI_MISUSED, _ ("--by: “%s” is neither speed nor wait"), by);

  input = cli_input_open_single (self, self->arguments[0], MUSTER_TYPE_WAYPOINT_FILE, &status);
  if (input == NULL)
    return status;
  status =
    find_arrival (self, muster_waypoint_file_get_geometry (g_ptr_array_index (input->models, 0)),
                  agent, node, &arrival);
  if (status != CLI_DONE)
    return status;
  return retime (&changes, input, arrival,
                 g_strcmp0 (by, "wait") == 0 ? MUSTER_RETIME_BY_WAIT : MUSTER_RETIME_BY_SPEED);
}

/* Returns: (transfer full) (nullable): the file, or an empty one that the save will make. */
static CliInput *
open_or_make (Cli *self, const char *path, CliStatus *status)
{
  g_autoptr (MusterDocument) document = NULL;

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return cli_input_open_single (self, path, MUSTER_TYPE_WAYPOINT_FILE, status);
  document = muster_document_new_for_path (path);
  muster_document_set_text (document, MUSTER_EMPTY_WAYPOINT_FILE);
  return cli_input_new_for_model (path, MUSTER_MODEL (muster_waypoint_file_open (document)));
}

static CliStatus
import (CliChanges *changes, const CliInput *input, const MusterRoute *route, const char *path)
{
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (GError) error = NULL;
  JsonArray *ignored = cli_json_add_array (result, "ignored_columns");
  guint n_renamed;

  if (!muster_waypoints_import (g_ptr_array_index (input->models, 0), route, path, &n_renamed,
                                &error))
    return cli_fail (changes->cli, CLI_FAILED, "%s: %s", input->argument, error->message);
  cli_json_add_count (result, "added", route->waypoints->len);
  cli_json_add_count (result, "renamed", n_renamed);
  for (char **heading = route->ignored; *heading != NULL; heading++)
    json_array_add_string_element (ignored, *heading);
  cli_changes_add_model (changes, input, g_ptr_array_index (input->models, 0));
  if (cli_changes_finish (changes, result) != CLI_DONE)
    return CLI_FAILED;
  if (changes->cli->json || changes->dry_run)
    return CLI_DONE;
  for (char **heading = route->ignored; *heading != NULL; heading++)
    cli_print_line (_ ("The column “%s” is left out"), *heading);
  if (n_renamed > 0)
    cli_print_line (_ ("Names that were taken, and got a number: %u"), n_renamed);
  return CLI_DONE;
}

CliStatus
cli_import (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_autofree char *path = NULL;
  g_autofree char *up = NULL;
  const GOptionEntry entries[] = {
    { "path", 0, 0, G_OPTION_ARG_FILENAME, &path,
      _ ("The path that gets the rows; it is made if it is new"), "NAME" },
    { "up", 0, 0, G_OPTION_ARG_STRING, &up, _ ("The column that is the height"), "y|z" },
    { 0 },
  };
  g_auto (CliChanges) changes = cli_changes_new (self);
  g_autoptr (MusterRoute) route = NULL;
  g_autoptr (CliInput) input = NULL;
  g_autoptr (GError) error = NULL;
  CliStatus status = CLI_DONE;

  if (!cli_changes_parse (&changes, context, entries, argv, 2, 2))
    return CLI_MISUSED;
  if (path == NULL)
    return cli_fail (self, CLI_MISUSED, _ ("Give --path NAME"));
  if (up != NULL && g_ascii_strcasecmp (up, "y") != 0 && g_ascii_strcasecmp (up, "z") != 0)
    return cli_fail (self, CLI_MISUSED, _ ("--up takes y or z"));
  route = muster_route_load (self->arguments[1], &error);
  if (route == NULL)
    return cli_fail (
      self, g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_REFUSED) ? CLI_FAILED : CLI_MISUSED,
      "%s: %s", self->arguments[1], error->message);
  if (up == NULL && muster_route_may_have_z_up (route))
    return cli_fail (
      self, CLI_FAILED,
      _ (
        "%s: with y as its height, the route is steeper than 45° or over 12 km up. Give --up z if z is the height, as in a survey, or else --up y"),
      self->arguments[1]);
  if (up != NULL && g_ascii_strcasecmp (up, "z") == 0)
    muster_route_turn_z_up (route);
  input = open_or_make (self, self->arguments[0], &status);
  return input != NULL ? import (&changes, input, route, path) : status;
}
