/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"

G_BEGIN_DECLS

/* A simulation in words and tables. All strings are new. */

typedef struct {
  double time;
  gboolean is_departure;
  guint waypoint;
} MusterTimetableEntry;

/* An agent's arrivals and departures in order, up to the end. Returns FALSE past the last. */
gboolean muster_timetable_get_entry (const MusterSimulation *self, guint agent, guint position,
                                     MusterTimetableEntry *entry);
/* The word for it in JSON and CSV. */
const char *muster_outcome_get_id (MusterOutcome outcome);
/* For whom, and for which state and level, agents at @waypoint wait at @time.
 * Returns: (transfer full) */
char *muster_timetable_describe_wait (const MusterSimulation *self, guint waypoint, double time);
/* Returns: (transfer full) */
char *muster_timetable_describe_outcome (const MusterSimulation *self, guint agent);
/* Why the agent's lane is not as long as its path takes from the first waypoint.
 * Returns: (transfer full) (nullable): NULL if it is as long. */
char *muster_timetable_explain_duration (const MusterSimulation *self, guint agent);
/* @ring is one of the simulation's deadlocks.
 * Returns: (transfer full) */
char *muster_timetable_describe_deadlock (const MusterSimulation *self, const GArray *ring);
/* What a user should know of the whole run: deadlocks, loops of no time, an early end, and cues
 * that nobody waits for.
 * Returns: (transfer full) */
GStrv muster_timetable_list_warnings (const MusterSimulation *self);
/* Returns: (transfer full) */
char *muster_timetable_to_csv (const MusterSimulation *self);

G_END_DECLS
