/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"

G_BEGIN_DECLS

/* MusterResults says how a site performs in one simulation. It outlasts that simulation, so that a
 * later one can be compared with it. */

typedef enum {
  MUSTER_FIGURE_LAPS, /* how often an agent has come back to the first waypoint that it reached */
  MUSTER_FIGURE_DISTANCE, /* in metres */
  MUSTER_FIGURE_MOVING,   /* in seconds, like the next two */
  MUSTER_FIGURE_WAITING,  /* of an agent, or of all agents at a waypoint */
  MUSTER_FIGURE_BLOCKED,  /* likewise */
  MUSTER_FIGURE_ARRIVALS,
  MUSTER_FIGURE_PER_HOUR, /* the arrivals in an hour of the simulated time */
  MUSTER_N_FIGURES
} MusterResultFigure;

typedef struct {
  char *name;
  double figures[MUSTER_N_FIGURES];
} MusterResultRow;

typedef enum {
  MUSTER_RESULTS_AGENTS,
  MUSTER_RESULTS_WAYPOINTS,
  MUSTER_N_RESULT_TABLES
} MusterResultTable;

typedef struct {
  double seconds;                         /* that were simulated */
  GArray *tables[MUSTER_N_RESULT_TABLES]; /* of MusterResultRow, in the order of the geometry */
  MusterResultRow total;                  /* of the agents; it has no name */

  /*< private >*/
  GHashTable *by_name[MUSTER_N_RESULT_TABLES];
} MusterResults;

MusterResults *muster_results_new (const MusterSimulation *simulation);
MusterResults *muster_results_ref (const MusterResults *self);
void muster_results_unref (MusterResults *self);

/* Returns the word for @figure in JSON and CSV. */
const char *muster_result_figure_get_id (MusterResultFigure figure);
/* Returns the color of moving, waiting or being blocked. */
MusterColor muster_result_figure_get_color (MusterResultFigure figure);
/* Returns: (transfer full): @value with the unit of @figure, for the user. */
char *muster_result_figure_format (MusterResultFigure figure, double value);
/* Returns: (transfer full) (nullable): the change since @before as a bare number with a sign, in
 * the unit that @value is shown in. It is NULL if that rounds to 0. */
char *muster_result_figure_format_change (MusterResultFigure figure, double value, double before);
gboolean muster_result_table_has (MusterResultTable table, MusterResultFigure figure);
/* Returns: (transfer none) (nullable): the first row called @name. */
const MusterResultRow *muster_results_find (MusterResults *self, MusterResultTable table,
                                            const char *name);
/* Returns a figure of the row called @name, or of the total if that is NULL. Without such a row, it
 * is 0. */
double muster_results_get_figure (MusterResults *self, MusterResultTable table, const char *name,
                                  MusterResultFigure figure);
/* With @pinned (nullable), each figure is followed by its change since then.
 * Returns: (transfer full) */
char *muster_results_to_csv (const MusterResults *self, MusterResults *pinned);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterResults, muster_results_unref)

G_END_DECLS
