/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-results.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-text.h"
#include "muster-value.h"

#define SECONDS_PER_HOUR 3600

static MusterResultRow *
row_at (const MusterResults *self, MusterResultTable table, guint position)
{
  return &g_array_index (self->tables[table], MusterResultRow, position);
}

static void
row_clear (gpointer row)
{
  g_free (((MusterResultRow *) row)->name);
}

static void
add_journey (MusterResults *self, const MusterSimulation *simulation, guint agent)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  const GArray *visits = simulation->journeys[agent].visits;
  double *own = row_at (self, MUSTER_RESULTS_AGENTS, agent)->figures;
  const double until = simulation->until;
  guint n_arrivals = 0, n_laps;

  for (guint i = 0; i < visits->len; i++) {
    const MusterVisit *visit = &g_array_index (visits, MusterVisit, i);
    double *there = row_at (self, MUSTER_RESULTS_WAYPOINTS, visit->waypoint)->figures;
    const double waiting = MIN (visit->ready, until) - MIN (visit->arrive, until),
                 blocked = MIN (visit->leave, until) - MIN (visit->ready, until);

    own[MUSTER_FIGURE_MOVING] += MIN (visit->arrive, until) - MIN (visit->start, until);
    own[MUSTER_FIGURE_WAITING] += waiting;
    own[MUSTER_FIGURE_BLOCKED] += blocked;
    there[MUSTER_FIGURE_WAITING] += waiting;
    there[MUSTER_FIGURE_BLOCKED] += blocked;
    there[MUSTER_FIGURE_ARRIVALS] += visit->arrive <= until;
    n_arrivals += visit->arrive <= until;
  }
  n_laps =
    n_arrivals > 0 ? (n_arrivals - 1) / geometry->paths[geometry->agents[agent].path].count : 0;
  own[MUSTER_FIGURE_LAPS] = simulation->journeys[agent].loops_in_no_time ? 0 : n_laps;
  own[MUSTER_FIGURE_DISTANCE] = muster_simulation_get_pose (simulation, agent, until).distance;
  for (MusterResultFigure figure = 0; figure < MUSTER_N_FIGURES; figure++)
    self->total.figures[figure] += own[figure];
}

static void
results_clear (gpointer data)
{
  MusterResults *self = data;

  for (MusterResultTable table = 0; table < MUSTER_N_RESULT_TABLES; table++) {
    g_array_unref (self->tables[table]);
    g_clear_pointer (&self->by_name[table], g_hash_table_unref);
  }
}

MusterResults *
muster_results_new (const MusterSimulation *simulation)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  MusterResults *self = g_atomic_rc_box_new0 (MusterResults);

  self->seconds = simulation->until;
  for (MusterResultTable table = 0; table < MUSTER_N_RESULT_TABLES; table++) {
    self->tables[table] = g_array_new (FALSE, TRUE, sizeof (MusterResultRow));
    g_array_set_clear_func (self->tables[table], row_clear);
    g_array_set_size (self->tables[table],
                      table == MUSTER_RESULTS_AGENTS ? geometry->n_agents : geometry->n_waypoints);
  }
  for (guint i = 0; i < geometry->n_agents; i++) {
    row_at (self, MUSTER_RESULTS_AGENTS, i)->name = g_strdup (geometry->agents[i].name);
    add_journey (self, simulation, i);
  }
  for (guint i = 0; i < geometry->n_waypoints; i++) {
    MusterResultRow *row = row_at (self, MUSTER_RESULTS_WAYPOINTS, i);

    row->name = muster_path_geometry_dup_name (geometry, i);
    row->figures[MUSTER_FIGURE_PER_HOUR] =
      self->seconds > 0
        ? fmin (row->figures[MUSTER_FIGURE_ARRIVALS] * SECONDS_PER_HOUR / self->seconds,
                G_MAXDOUBLE)
        : 0;
  }
  return self;
}

MusterResults *
muster_results_ref (const MusterResults *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

void
muster_results_unref (MusterResults *self)
{
  g_atomic_rc_box_release_full (self, results_clear);
}

const char *
muster_result_figure_get_id (MusterResultFigure figure)
{
  static const char *const ids[MUSTER_N_FIGURES] = { "laps",    "distance", "moving",  "waiting",
                                                     "blocked", "arrivals", "per_hour" };

  return ids[figure];
}

MusterColor
muster_result_figure_get_color (MusterResultFigure figure)
{
  if (figure == MUSTER_FIGURE_BLOCKED)
    return (MusterColor){ 1, 0.47, 0 };
  return figure == MUSTER_FIGURE_WAITING ? (MusterColor){ 0.6, 0.6, 0.59 }
                                         : (MusterColor){ 0.21, 0.52, 0.89 };
}

static gboolean
is_time (MusterResultFigure figure)
{
  return figure >= MUSTER_FIGURE_MOVING && figure <= MUSTER_FIGURE_BLOCKED;
}

/* Returns the metres or seconds in the unit that @value is shown in. */
static double
choose_unit (MusterResultFigure figure, double value)
{
  const double larger = figure == MUSTER_FIGURE_DISTANCE ? 1000 : is_time (figure) ? 60 : 1;

  return value < larger ? 1 : larger;
}

char *
muster_result_figure_format (MusterResultFigure figure, double value)
{
  const double unit = choose_unit (figure, value);

  if (figure == MUSTER_FIGURE_DISTANCE)
    return g_strdup_printf (unit == 1 ? _ ("%.0f m") : _ ("%.2f km"), value / unit);
  if (is_time (figure))
    return g_strdup_printf (unit == 1 ? _ ("%.1f s") : _ ("%.1f min"), value / unit);
  return muster_format_decimal (value, 1);
}

char *
muster_result_figure_format_change (MusterResultFigure figure, double value, double before)
{
  const double unit = choose_unit (figure, value);
  const int decimals = figure != MUSTER_FIGURE_DISTANCE ? 1 : unit == 1 ? 0 : 2;
  g_autofree char *amount = muster_format_decimal (fabs (value - before) / unit, decimals);

  return g_str_equal (amount, "0") ? NULL : g_strconcat (value > before ? "+" : "−", amount, NULL);
}

double
muster_results_get_figure (MusterResults *self, MusterResultTable table, const char *name,
                           MusterResultFigure figure)
{
  const MusterResultRow *row =
    name != NULL ? muster_results_find (self, table, name) : &self->total;

  return row != NULL ? row->figures[figure] : 0;
}

gboolean
muster_result_table_has (MusterResultTable table, MusterResultFigure figure)
{
  return table == MUSTER_RESULTS_AGENTS ? figure <= MUSTER_FIGURE_BLOCKED
                                        : figure >= MUSTER_FIGURE_WAITING;
}

const MusterResultRow *
muster_results_find (MusterResults *self, MusterResultTable table, const char *name)
{
  if (self->by_name[table] == NULL) {
    self->by_name[table] = g_hash_table_new (g_str_hash, g_str_equal);
    for (guint i = self->tables[table]->len; i > 0; i--)
      g_hash_table_insert (self->by_name[table], row_at (self, table, i - 1)->name,
                           row_at (self, table, i - 1));
  }
  return g_hash_table_lookup (self->by_name[table], name);
}

static void
append_cell (GString *csv, gboolean is_filled, double value)
{
  g_autofree char *text = is_filled ? muster_format_decimal (value, 3) : NULL;

  g_string_append_printf (csv, ",%s", is_filled ? text : "");
}

static void
append_row (GString *csv, MusterResultTable table, const MusterResultRow *row,
            MusterResults *pinned)
{
  g_string_append (csv, table == MUSTER_RESULTS_AGENTS ? "agent," : "node,");
  muster_csv_append_text (csv, row->name);
  for (MusterResultFigure figure = 0; figure < MUSTER_N_FIGURES; figure++) {
    append_cell (csv, muster_result_table_has (table, figure), row->figures[figure]);
    if (pinned != NULL)
      append_cell (csv, muster_result_table_has (table, figure),
                   row->figures[figure] -
                     muster_results_get_figure (pinned, table, row->name, figure));
  }
  g_string_append (csv, "\r\n");
}

char *
muster_results_to_csv (const MusterResults *self, MusterResults *pinned)
{
  GString *csv = g_string_new ("kind,name");

  for (MusterResultFigure figure = 0; figure < MUSTER_N_FIGURES; figure++) {
    g_string_append_printf (csv, ",%s", muster_result_figure_get_id (figure));
    if (pinned != NULL)
      g_string_append_printf (csv, ",%s_change", muster_result_figure_get_id (figure));
  }
  g_string_append (csv, "\r\n");
  for (MusterResultTable table = 0; table < MUSTER_N_RESULT_TABLES; table++) {
    for (guint i = 0; i < self->tables[table]->len; i++)
      append_row (csv, table, row_at (self, table, i), pinned);
  }
  return g_string_free (csv, FALSE);
}
