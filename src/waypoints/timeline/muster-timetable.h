/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"

G_BEGIN_DECLS

/* The timetable presents a simulation as text and tables. The caller frees non-const results. */

typedef struct {
  double time;
  gboolean is_departure;
  guint waypoint;
} MusterTimetableEntry;

/* Gets the entry at @position among an agent's arrivals and departures, which are in order and stop
 * at the end of the run. Returns FALSE past the last. */
gboolean muster_timetable_get_entry (const MusterSimulation *self, guint agent, guint position,
                                     MusterTimetableEntry *entry);
/* Returns the word for @outcome in JSON and CSV. */
const char *muster_outcome_get_id (MusterOutcome outcome);
/* Describes the conditions at @waypoint that do not hold at @time: their agent, state and level.
 * Returns: (transfer full) */
char *muster_timetable_describe_wait (const MusterSimulation *self, guint waypoint, double time);
/* Returns: (transfer full) */
char *muster_timetable_describe_outcome (const MusterSimulation *self, guint agent);
/* Explains why the agent's journey does not take as long as its path does from the first waypoint.
 * Returns: (transfer full) (nullable): NULL if both take the same time. */
char *muster_timetable_explain_duration (const MusterSimulation *self, guint agent);
/* @ring is one of the simulation's deadlocks.
 * Returns: (transfer full) */
char *muster_timetable_describe_deadlock (const MusterSimulation *self, const GArray *ring);
/* Lists the warnings about the whole run: deadlocks, loops that take no time, an early end, and
 * cues that nobody waits for.
 * Returns: (transfer full) */
GStrv muster_timetable_list_warnings (const MusterSimulation *self);
/* Returns: (transfer full) */
char *muster_timetable_to_csv (const MusterSimulation *self);

G_END_DECLS
