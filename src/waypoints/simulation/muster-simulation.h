/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-cue.h"
#include "muster-leg.h"
#include "muster-path-geometry.h"
#include "muster-state-table.h"

G_BEGIN_DECLS

/* A MusterSimulation is every agent's journey, as events computed in closed form. docs/waypoints.md
 * has the rules. */

#define MUSTER_DEFAULT_UNTIL 3600.0
/* The window can simulate this many visits after each edit without a noticeable pause. */
#define MUSTER_MAX_PREVIEW_VISITS 400000
#define MUSTER_MAX_VISITS 4000000

typedef enum {
  MUSTER_OUTCOME_FINISHED,
  MUSTER_OUTCOME_BLOCKED, /* held at the end, and not released later either */
  MUSTER_OUTCOME_RUNNING, /* on its way, or held by a state that is set after the end */
  MUSTER_OUTCOME_PARKED,
} MusterOutcome;

/* A MusterVisit is the way to one waypoint and the stay there. Any of its times may lie beyond the
 * end of the run. */
typedef struct {
  MusterPoint from;
  double start, arrive;
  double ready;    /* the wait is over */
  double leave;    /* the conditions hold; infinite if they never did in the run */
  double distance; /* the metres that the agent has covered before @start */
  guint waypoint;
  guint previous; /* or MUSTER_NONE */
} MusterVisit;

typedef struct {
  GArray *visits; /* of MusterVisit */
  MusterOutcome outcome;
  gboolean loops_in_no_time; /* and so was stopped */
  guint deadlock;            /* its position in the simulation's @deadlocks, or MUSTER_NONE */
} MusterJourney;

typedef struct {
  double until;
  gboolean loop;    /* loops all paths, whatever their own settings */
  GArray *cues;     /* of MusterCue; nullable */
  guint max_visits; /* over all agents; the run ends early when it has made as many */
} MusterSimulationOptions;

/* A MusterFiring is one time that a cue takes effect. */
typedef struct {
  double time;
  guint cue;
} MusterFiring;

/* The members of a MusterSimulation are read-only. */
typedef struct {
  MusterPathGeometry *geometry;
  MusterJourney *journeys; /* one for each of the geometry's agents */
  double until;            /* earlier than was asked for, if it is cut short */
  gboolean cut_short;
  double end;           /* of the last thing that happens */
  GArray *cues;         /* of MusterCue */
  double *cue_times;    /* when each first took effect; infinite if never */
  GArray *firings;      /* of MusterFiring, in order */
  GPtrArray *deadlocks; /* of GArray of guint: agents that each wait for the next */

  /*< private >*/
  MusterStateTable *states;
} MusterSimulation;

/* Returns: (transfer full) */
MusterSimulation *muster_simulation_run (const MusterPathGeometry *geometry,
                                         const MusterSimulationOptions *options);
void muster_simulation_free (MusterSimulation *self);

typedef enum {
  MUSTER_ACTIVITY_MOVING,
  MUSTER_ACTIVITY_WAITING,
  MUSTER_ACTIVITY_BLOCKED,
  MUSTER_ACTIVITY_RESTING, /* parked or finished */
} MusterActivity;

typedef struct {
  MusterPoint position;
  double heading; /* radians from +Z towards +X */
  MusterActivity activity;
  double distance; /* the metres covered since the start of the run */
} MusterAgentPose;

MusterAgentPose muster_simulation_get_pose (const MusterSimulation *self, guint agent, double time);
MusterLeg muster_visit_get_leg (const MusterVisit *self, const MusterPathGeometry *geometry,
                                guint agent);
/* Returns when the last agent finishes or is blocked for good, or the end of the run if one is
 * still going. */
double muster_simulation_get_last_stop (const MusterSimulation *self);
/* Returns the position of the visit that is under way at @time. The journey must have a visit. */
guint muster_journey_find_visit (const MusterJourney *self, double time);
/* Returns: (transfer container): the MusterCondition of @waypoint that do not hold at @time. */
GPtrArray *muster_simulation_list_unmet (const MusterSimulation *self, guint waypoint, double time);
/* Returns the level that the state of @condition has at @time. */
double muster_simulation_get_level (const MusterSimulation *self, const MusterCondition *condition,
                                    double time);
guint muster_simulation_count_blocked (const MusterSimulation *self);
/* Returns: (transfer none) (nullable): the positions (guint) of the cues that set this state. */
const GArray *muster_simulation_list_cues_for (const MusterSimulation *self, const char *agent,
                                               const char *state);

/* Only muster_simulation_run() calls this. */
void muster_simulation_find_deadlocks (MusterSimulation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSimulation, muster_simulation_free)

G_END_DECLS
