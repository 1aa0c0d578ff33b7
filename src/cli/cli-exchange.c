/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The commands that import routes and export sites. */

#include "cli.h"

#include <glib/gi18n.h>

#include "cli-save.h"
#include "muster-error.h"
#include "muster-route-import.h"
#include "muster-route-source.h"
#include "muster-site-export.h"
#include "muster-timetable.h"
#include "muster-waypoint-format.h"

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
import (CliChanges *changes, const CliInput *input, MusterRoute *route, const char *path)
{
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (GError) error = NULL;
  JsonArray *ignored = cli_json_add_array (result, "ignored_columns"),
            *remarks = cli_json_add_array (result, "remarks");
  guint n_renamed;

  if (!muster_route_localize (route, g_ptr_array_index (input->models, 0), &error))
    return cli_fail (changes->cli, CLI_FAILED, "%s: %s", changes->cli->arguments[1],
                     error->message);
  if (!muster_waypoints_import (g_ptr_array_index (input->models, 0), route, path, &n_renamed,
                                &error))
    return cli_fail (changes->cli, CLI_FAILED, "%s: %s", input->argument, error->message);
  cli_json_add_count (result, "added", route->waypoints->len);
  cli_json_add_count (result, "renamed", n_renamed);
  for (guint i = 0; i < route->ignored->len; i++)
    cli_json_append_text (ignored, route->ignored->pdata[i]);
  for (guint i = 0; i < route->remarks->len; i++)
    cli_json_append_text (remarks, route->remarks->pdata[i]);
  cli_changes_add_model (changes, input, g_ptr_array_index (input->models, 0));
  if (cli_changes_finish (changes, result) != CLI_DONE)
    return CLI_FAILED;
  if (changes->cli->json || changes->dry_run)
    return CLI_DONE;
  for (guint i = 0; i < route->ignored->len; i++)
    cli_print_line (_ ("The column “%s” is left out"), (const char *) route->ignored->pdata[i]);
  for (guint i = 0; i < route->remarks->len; i++)
    cli_print_line ("%s", (const char *) route->remarks->pdata[i]);
  if (n_renamed > 0)
    cli_print_line (_ ("Names that were taken, and got a number: %u"), n_renamed);
  return CLI_DONE;
}

/* Returns: (transfer full) (nullable): of MusterColumnRole. Prints the error if it fails. */
static GArray *
parse_roles (const Cli *self, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, ",", -1);
  g_autoptr (GArray) roles = g_array_new (FALSE, FALSE, sizeof (MusterColumnRole));

  for (char **word = words; *word != NULL; word++) {
    const MusterColumnRole role = muster_column_identify (g_strstrip (*word));

    if ((role == MUSTER_COLUMN_UNUSED && **word != '\0' && !g_str_equal (*word, "-")) ||
        muster_column_read_unit (*word, role) != 0) {
      cli_fail (
        self, CLI_MISUSED,
        _ (
          "--columns: “%s” is none of name, x, y, z, easting, northing, longitude, latitude, height, speed, wait and -"),
        *word);
      return NULL;
    }
    g_array_append_val (roles, role);
  }
  return g_steal_pointer (&roles);
}

/* @up and @units are nullable. */
static CliStatus
parse_options (const Cli *self, const char *up, const char *units, MusterRouteOptions *options)
{
  if (up != NULL && g_ascii_strcasecmp (up, "y") != 0 && g_ascii_strcasecmp (up, "z") != 0)
    return cli_fail (self, CLI_MISUSED, _ ("--up takes y or z"));
  if (up != NULL)
    options->up = g_ascii_tolower (up[0]) == 'z' ? MUSTER_UP_Z : MUSTER_UP_Y;
  if (units == NULL || muster_route_options_set_unit (options, units) ||
      (cli_parse_amount (units, &options->metres) && options->metres > 0))
    return CLI_DONE;
  return cli_fail (self, CLI_MISUSED,
                   _ ("--units takes m, km, cm, mm, ft, usft, in, yd, deg, or a number of metres"));
}

/* Returns: (transfer full) (nullable). Prints the error if it fails. */
static MusterRoute *
read_route (const Cli *self, const MusterRouteOptions *options, CliStatus *status)
{
  const char *path = self->arguments[1];
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterRouteSource) source = muster_route_source_load (path, &error);
  g_autoptr (MusterRoute) route =
    source != NULL ? muster_route_source_read (source, options, &error) : NULL;

  if (route == NULL)
    *status = cli_fail (
      self, g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_REFUSED) ? CLI_FAILED : CLI_MISUSED,
      "%s: %s", path, error->message);
  else if (route->doubt == MUSTER_DOUBT_UP)
    *status = cli_fail (
      self, CLI_FAILED,
      _ (
        "%s: with y as its height, the route is steeper than 45° or over 12 km up. Give --up z if z is the height, as in a survey, or else --up y"),
      path);
  else if (route->doubt == MUSTER_DOUBT_DEGREES)
    *status = cli_fail (
      self, CLI_FAILED,
      _ (
        "%s: in metres the route is tiny, and its numbers look like degrees. Name its longitude and latitude with --columns, or else give --units m"),
      path);
  else
    return g_steal_pointer (&route);
  return NULL;
}

CliStatus
cli_import (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_autofree char *path = NULL;
  g_autofree char *up = NULL;
  g_autofree char *units = NULL;
  g_autofree char *columns = NULL;
  const GOptionEntry entries[] = {
    { "path", 0, 0, G_OPTION_ARG_FILENAME, &path,
      _ ("The path that gets the rows; it is made if it is new"), "NAME" },
    { "up", 0, 0, G_OPTION_ARG_STRING, &up, _ ("The column that is the height"), "y|z" },
    { "units", 0, 0, G_OPTION_ARG_STRING, &units,
      _ ("The unit of lengths that name none, such as ft, deg, or a number of metres"), "UNIT" },
    { "columns", 0, 0, G_OPTION_ARG_STRING, &columns,
      _ ("What each column holds, such as name,northing,easting,height,-"), "LIST" },
    { 0 },
  };
  g_auto (CliChanges) changes = cli_changes_new (self);
  g_autoptr (GArray) roles = NULL;
  g_autoptr (MusterRoute) route = NULL;
  g_autoptr (CliInput) input = NULL;
  MusterRouteOptions options = { 0 };
  CliStatus status = CLI_DONE;

  if (!cli_changes_parse (&changes, context, entries, argv, 2, 2))
    return CLI_MISUSED;
  if (path == NULL)
    return cli_fail (self, CLI_MISUSED, _ ("Give --path NAME"));
  options.roles = roles = columns != NULL ? parse_roles (self, columns) : NULL;
  if ((columns != NULL && roles == NULL) || parse_options (self, up, units, &options) != CLI_DONE)
    return CLI_MISUSED;
  route = read_route (self, &options, &status);
  input = route != NULL ? open_or_make (self, self->arguments[0], &status) : NULL;
  return input != NULL ? import (&changes, input, route, path) : status;
}

/* Without the cues, the animation would be of other times than the preview's.
 * Returns: (transfer full) (nullable) */
static GBytes *
make_glb (MusterWaypointFile *file, double until, GError **error)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, error);
  g_autoptr (GArray) cues = sidecar != NULL ? muster_sidecar_list_cues (sidecar) : NULL;
  g_autoptr (GHashTable) costumes = sidecar != NULL ? muster_sidecar_list_costumes (sidecar) : NULL;
  g_autoptr (MusterSimulation) simulation = NULL;
  const MusterWorld *world = muster_waypoint_file_get_world (file);
  g_autofree char *lack = muster_world_describe_lack (world);
  g_auto (GStrv) warnings = NULL;

  if (sidecar == NULL)
    return NULL;
  simulation = muster_simulation_run (
    muster_waypoint_file_get_geometry (file),
    &(MusterSimulationOptions){ .until = until, .cues = cues, .max_visits = MUSTER_MAX_VISITS });
  warnings = muster_timetable_list_warnings (simulation);
  for (char **warning = warnings; *warning != NULL; warning++)
    cli_warn (*warning);
  if (lack != NULL)
    cli_warn (lack);
  return muster_site_to_glb (simulation, world, costumes, error);
}

CliStatus
cli_export (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_autofree char *until = NULL;
  const GOptionEntry entries[] = {
    { "until", 0, 0, G_OPTION_ARG_STRING, &until, _ ("When to stop; 3600 unless it is given"),
      "SECONDS" },
    { 0 },
  };
  g_auto (CliChanges) changes = cli_changes_new (self);
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (CliInput) input = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *lower = NULL;
  double seconds = MUSTER_DEFAULT_UNTIL;
  CliStatus status;

  if (!cli_changes_parse (&changes, context, entries, argv, 2, 2))
    return CLI_MISUSED;
  if (!cli_parse_time (self, until, &seconds))
    return CLI_MISUSED;
  lower = g_ascii_strdown (self->arguments[1], -1);
  if (!g_str_has_suffix (lower, ".glb"))
    return cli_fail (self, CLI_MISUSED, _ ("OUT must end in glb"));
  input = cli_input_open_single (self, self->arguments[0], MUSTER_TYPE_WAYPOINT_FILE, &status);
  if (input == NULL)
    return status;
  if (!muster_world_check_not_read (
        muster_waypoint_file_get_world (g_ptr_array_index (input->models, 0)), self->arguments[1],
        &error))
    return cli_fail (self, CLI_FAILED, "%s: %s", self->arguments[1], error->message);
  if (cli_is_same_file (self->arguments[0], self->arguments[1]))
    return cli_fail (self, CLI_FAILED, _ ("OUT is the source itself, which is never changed"));
  contents = make_glb (g_ptr_array_index (input->models, 0), seconds, &error);
  if (contents == NULL)
    return cli_fail (self, CLI_FAILED, "%s: %s", input->argument, error->message);
  return cli_changes_write_output (&changes, self->arguments[1], contents, result);
}
