/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The commands that retime and route paths. */

#include "cli.h"

#include <glib/gi18n.h>

#include "cli-save.h"
#include "muster-detour.h"
#include "muster-retime.h"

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
    cli_json_append_text (names, *name);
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

static CliStatus
find_leg (const Cli *self, const MusterPathGeometry *geometry, const char *node, guint *waypoint)
{
  *waypoint = MUSTER_NONE;
  for (guint i = 0; i < geometry->n_waypoints; i++) {
    if (!muster_node_has_value (geometry->waypoints[i].node, "name", node))
      continue;
    if (*waypoint != MUSTER_NONE)
      return cli_fail (self, CLI_FAILED, _ ("Several waypoints are called “%s”"), node);
    *waypoint = i;
  }
  return *waypoint != MUSTER_NONE
           ? CLI_DONE
           : cli_fail (self, CLI_FAILED, _ ("The file has no waypoint called “%s”"), node);
}

/* @radius is NAN for that of the path. */
static CliStatus
route (CliChanges *changes, const CliInput *input, guint waypoint, double radius)
{
  MusterWaypointFile *file = g_ptr_array_index (input->models, 0);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  MusterWalker walker = geometry->paths[geometry->waypoints[waypoint].path].walker;
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_waypoint_file_get_document (file));
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, &error);
  g_autofree char *lack = muster_world_describe_lack (muster_waypoint_file_get_world (file));
  g_autoptr (GArray) points = NULL;
  CliStatus status;

  if (lack != NULL)
    cli_warn (lack);
  walker.radius = isnan (radius) ? walker.radius : radius;
  if (sidecar != NULL)
    points = muster_detour_find (muster_waypoint_file_get_world (file)->surfaces, geometry,
                                 waypoint, &walker, NULL, &error);
  if (points == NULL)
    return cli_fail (changes->cli, CLI_FAILED, "%s: %s", input->argument,
                     error != NULL ? error->message : "");
  muster_edit_insert_detour (edit, geometry, waypoint, points);
  muster_document_apply (muster_waypoint_file_get_document (file), edit);
  cli_json_add_count (result, "added", points->len);
  cli_changes_add_model (changes, input, MUSTER_MODEL (file));
  status = cli_changes_finish (changes, result);
  if (status == CLI_DONE && points->len == 0 && !changes->cli->json && !changes->dry_run)
    cli_print_line ("%s", _ ("On the ground, the straight way is clear"));
  return status;
}

CliStatus
cli_route (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_autofree char *node = NULL;
  g_autofree char *metres = NULL;
  const GOptionEntry entries[] = {
    { "node", 0, 0, G_OPTION_ARG_FILENAME, &node, _ ("The waypoint where the leg ends"), "NAME" },
    { "radius", 0, 0, G_OPTION_ARG_STRING, &metres,
      _ ("How far to keep from walls, in place of the path’s radius"), "METRES" },
    { 0 },
  };
  g_auto (CliChanges) changes = cli_changes_new (self);
  g_autoptr (CliInput) input = NULL;
  double radius = NAN;
  CliStatus status;
  guint waypoint;

  if (!cli_changes_parse (&changes, context, entries, argv, 1, 1))
    return CLI_MISUSED;
  if (node == NULL)
    return cli_fail (self, CLI_MISUSED, _ ("Give --node NAME"));
  if (metres != NULL && !(cli_parse_amount (metres, &radius) &&
                          muster_walker_figure_check (MUSTER_WALKER_RADIUS, radius, NULL)))
    return cli_fail (self, CLI_MISUSED, _ ("“%s” is not a radius from 0 to 100 metres"), metres);
  input = cli_input_open_single (self, self->arguments[0], MUSTER_TYPE_WAYPOINT_FILE, &status);
  if (input == NULL)
    return status;
  status = find_leg (self, muster_waypoint_file_get_geometry (g_ptr_array_index (input->models, 0)),
                     node, &waypoint);
  return status == CLI_DONE ? route (&changes, input, waypoint, radius) : status;
}
