/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#include "muster-conflicts.h"
#include "muster-results.h"
#include "muster-timetable.h"
#include "muster-value.h"

/* A timetable can have millions of events, so its JSON is written as it goes and not as a tree. */
static void
print_text (const char *before, const char *text)
{
  g_autofree char *quoted = cli_json_quote (text);

  printf ("%s%s", before, quoted);
}

static void
print_waiting_for (const MusterSimulation *simulation, const MusterJourney *journey)
{
  g_autoptr (GPtrArray) unmet =
    journey->outcome == MUSTER_OUTCOME_BLOCKED
      ? muster_simulation_list_unmet (
          simulation,
          g_array_index (journey->visits, MusterVisit, journey->visits->len - 1).waypoint,
          simulation->until)
      : g_ptr_array_new ();

  for (guint i = 0; i < unmet->len; i++) {
    const MusterCondition *condition = g_ptr_array_index (unmet, i);

    print_text (i > 0 ? ",{\"agent\":" : "{\"agent\":", condition->agent);
    print_text (",\"state\":", condition->state);
    if (isfinite (condition->level))
      printf (",\"level\":%.17g", condition->level);
    else
      print_text (",\"level\":null,\"level_text\":", condition->level_text);
    printf ("}");
  }
}

static void
print_agent (const MusterSimulation *simulation, guint agent, char **quoted_names)
{
  MusterTimetableEntry entry;

  print_text (agent > 0 ? ",{\"name\":" : "{\"name\":", simulation->geometry->agents[agent].name);
  printf (",\"outcome\":\"%s\",\"events\":[",
          muster_outcome_get_id (simulation->journeys[agent].outcome));
  for (guint i = 0; muster_timetable_get_entry (simulation, agent, i, &entry); i++) {
    if (quoted_names[entry.waypoint] == NULL) {
      g_autofree char *name = muster_path_geometry_dup_name (simulation->geometry, entry.waypoint);

      quoted_names[entry.waypoint] = cli_json_quote (name);
    }
    printf ("%s{\"time\":%.17g,\"kind\":\"%s\",\"node\":%s}", i > 0 ? "," : "", entry.time,
            entry.is_departure ? "depart" : "arrive", quoted_names[entry.waypoint]);
  }
  printf ("],\"waiting_for\":[");
  print_waiting_for (simulation, &simulation->journeys[agent]);
  printf ("]}");
}

static void
print_conflicts (const MusterSimulation *simulation, const GArray *conflicts)
{
  printf ("],\"conflicts\":[");
  for (guint i = 0; i < conflicts->len; i++) {
    const MusterConflict *conflict = &g_array_index (conflicts, MusterConflict, i);

    print_text (i > 0 ? ",{\"agents\":[" : "{\"agents\":[",
                simulation->geometry->agents[conflict->agents[0]].name);
    print_text (",", simulation->geometry->agents[conflict->agents[1]].name);
    printf ("],\"from\":%.17g,\"to\":%.17g,\"time\":%.17g,\"distance\":%.17g}", conflict->from,
            conflict->to, conflict->time, conflict->distance);
  }
}

static void
print_results (const MusterResults *results, MusterResultTable table)
{
  for (guint i = 0; i < results->tables[table]->len; i++) {
    const MusterResultRow *row = &g_array_index (results->tables[table], MusterResultRow, i);

    print_text (i > 0 ? ",{\"name\":" : "{\"name\":", row->name);
    for (MusterResultFigure figure = 0; figure < MUSTER_N_FIGURES; figure++) {
      if (muster_result_table_has (table, figure))
        printf (",\"%s\":%.17g", muster_result_figure_get_id (figure), row->figures[figure]);
    }
    printf ("}");
  }
}

static void
print_summary (const MusterSimulation *simulation)
{
  g_autoptr (MusterResults) results = muster_results_new (simulation);

  printf ("\"summary\":{\"seconds\":%.17g,\"agents\":[", results->seconds);
  print_results (results, MUSTER_RESULTS_AGENTS);
  printf ("],\"nodes\":[");
  print_results (results, MUSTER_RESULTS_WAYPOINTS);
  printf ("]}");
}

/* @conflicts is NULL if none were looked for. */
static void
print_json (const MusterSimulation *simulation, const MusterConflicts *conflicts,
            const GPtrArray *warnings)
{
  g_autoptr (GPtrArray) quoted_names = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (quoted_names, (int) simulation->geometry->n_waypoints);
  printf ("{\"agents\":[");
  for (guint agent = 0; agent < simulation->geometry->n_agents; agent++)
    print_agent (simulation, agent, (char **) quoted_names->pdata);
  printf ("],\"deadlocks\":[");
  for (guint i = 0; i < simulation->deadlocks->len; i++) {
    const GArray *ring = g_ptr_array_index (simulation->deadlocks, i);

    printf ("%s", i > 0 ? ",[" : "[");
    for (guint member = 0; member < ring->len; member++)
      print_text (member > 0 ? "," : "",
                  simulation->geometry->agents[g_array_index (ring, guint, member)].name);
    printf ("]");
  }
  if (conflicts != NULL)
    print_conflicts (simulation, conflicts->list);
  printf ("],");
  print_summary (simulation);
  printf (",\"warnings\":[");
  for (guint i = 0; i < warnings->len; i++)
    print_text (i > 0 ? "," : "", g_ptr_array_index (warnings, i));
  printf ("]}\n");
}

static void
print_table (const MusterSimulation *simulation, const MusterConflicts *conflicts,
             const GPtrArray *warnings)
{
  MusterTimetableEntry entry;

  for (guint agent = 0; agent < simulation->geometry->n_agents; agent++) {
    g_autofree char *outcome = muster_timetable_describe_outcome (simulation, agent);

    cli_print_line ("%s: %s", simulation->geometry->agents[agent].name, outcome);
    for (guint i = 0; muster_timetable_get_entry (simulation, agent, i, &entry); i++) {
      g_autofree char *name = muster_path_geometry_dup_name (simulation->geometry, entry.waypoint);

      cli_print_line ("  %10.4f s  %-8s %s", entry.time,
                      entry.is_departure ? _ ("depart") : _ ("arrive"), name);
    }
  }
  for (guint i = 0; conflicts != NULL && i < conflicts->list->len; i++) {
    g_autofree char *line =
      muster_conflict_describe (&g_array_index (conflicts->list, MusterConflict, i), simulation);

    cli_print_line ("%s", line);
  }
  for (guint i = 0; i < warnings->len; i++)
    cli_print_line ("%s", (const char *) g_ptr_array_index (warnings, i));
  cli_print_line ("%s", _ ("The times are estimates."));
}

/* A trigger's first name is that of a path if no agent has it. */
static gboolean
resolve_trigger (MusterCue *cue, const MusterPathGeometry *geometry)
{
  guint agent, waypoint;

  if (!muster_cue_has_trigger (cue) || muster_cue_find_trigger (cue, geometry, &agent, &waypoint))
    return TRUE;
  cue->when_path = g_steal_pointer (&cue->when_agent);
  return muster_cue_find_trigger (cue, geometry, &agent, &waypoint);
}

static gboolean
add_cues (const Cli *self, GArray *cues, GStrv texts, const MusterPathGeometry *geometry)
{
  for (char **text = texts; text != NULL && *text != NULL; text++) {
    g_autoptr (GError) error = NULL;

    if (!muster_cues_parse (cues, *text, &error))
      cli_fail (self, CLI_MISUSED, "--cue: %s", error->message);
    else if (!resolve_trigger (&g_array_index (cues, MusterCue, cues->len - 1), geometry))
      cli_fail (
        self, CLI_MISUSED,
        _ (
          "--cue: “%s” names an agent that the file does not have, or a waypoint that is not on its path"),
        *text);
    else
      continue;
    return FALSE;
  }
  return TRUE;
}

static CliStatus
simulate (const Cli *self, MusterWaypointFile *file, MusterSimulationOptions options,
          GStrv cue_texts, double clearance)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, &error);
  g_autoptr (GArray) cues =
    sidecar != NULL ? muster_sidecar_list_cues (sidecar) : muster_cues_new ();
  g_autoptr (GPtrArray) warnings = g_ptr_array_new ();
  g_autoptr (MusterSimulation) simulation = NULL;
  g_autofree char *oddity = sidecar != NULL ? muster_sidecar_dup_warning (sidecar) : NULL;
  g_auto (GStrv) lines = NULL;
  g_autoptr (MusterConflicts) conflicts = NULL;
  g_autofree char *crowding = NULL;

  if (!add_cues (self, cues, cue_texts, muster_waypoint_file_get_geometry (file)))
    return CLI_MISUSED;
  options.cues = cues;

  simulation = muster_simulation_run (muster_waypoint_file_get_geometry (file), &options);
  lines = muster_timetable_list_warnings (simulation);
  if (clearance != MUSTER_BY_RADII || muster_path_geometry_has_radii (simulation->geometry)) {
    conflicts = muster_conflicts_find (simulation, clearance, MUSTER_MAX_CONFLICTS);
    crowding = muster_conflicts_dup_warning (conflicts);
  }
  if (crowding != NULL)
    g_ptr_array_add (warnings, crowding);
  if (error != NULL)
    g_ptr_array_add (warnings, error->message);
  if (oddity != NULL)
    g_ptr_array_add (warnings, oddity);
  for (char **line = lines; *line != NULL; line++)
    g_ptr_array_add (warnings, *line);
  if (self->json)
    print_json (simulation, conflicts, warnings);
  else
    print_table (simulation, conflicts, warnings);
  for (guint agent = 0; agent < simulation->geometry->n_agents; agent++) {
    if (simulation->journeys[agent].outcome == MUSTER_OUTCOME_BLOCKED)
      return CLI_FAILED;
  }
  return conflicts != NULL && (conflicts->list->len > 0 || conflicts->cut_short) ? CLI_FAILED
                                                                                 : CLI_DONE;
}

CliStatus
cli_simulate (Cli *self, GOptionContext *context, GStrv *argv)
{
  MusterSimulationOptions options = { .until = MUSTER_DEFAULT_UNTIL,
                                      .max_visits = MUSTER_MAX_VISITS };
  g_autofree char *until = NULL;
  g_autofree char *metres = NULL;
  double clearance = MUSTER_BY_RADII;
  g_auto (GStrv) cues = NULL;
  const GOptionEntry entries[] = {
    { "until", 0, 0, G_OPTION_ARG_STRING, &until, _ ("When to stop; 3600 unless it is given"),
      "SECONDS" },
    { "loop", 0, 0, G_OPTION_ARG_NONE, &options.loop,
      _ ("After the last waypoint, head for the first") },
    { "cue", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cues,
      _ ("Set a state: AGENT.STATE=LEVEL, and then @SECONDS, @AGENT:NODE or @PATH:NODE"), "CUE" },
    { "clearance", 0, 0, G_OPTION_ARG_STRING, &metres,
      _ ("List when two agents are nearer than this"), "METRES" },
    { 0 },
  };
  g_autoptr (CliInput) input = NULL;
  CliStatus status;

  if (!cli_parse (self, context, entries, argv, 1, 1))
    return CLI_MISUSED;
  if (!cli_parse_time (self, until, &options.until))
    return CLI_MISUSED;
  if (metres != NULL && !cli_parse_amount (metres, &clearance))
    return cli_fail (self, CLI_MISUSED, _ ("“%s” is not a distance of 0 metres or more"), metres);
  input = cli_input_open_single (self, self->arguments[0], MUSTER_TYPE_WAYPOINT_FILE, &status);
  return input != NULL
           ? simulate (self, g_ptr_array_index (input->models, 0), options, cues, clearance)
           : status;
}
