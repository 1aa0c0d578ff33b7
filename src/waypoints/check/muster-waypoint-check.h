/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-encoding.h"
#include "muster-problem.h"
#include "muster-simulation.h"
#include "muster-waypoint-file.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* The waypoint check finds a waypoint file's problems. These rules are for such files only. */
typedef enum {
  MUSTER_RULE_DUPLICATE_NODE_NAME,
  MUSTER_RULE_DUPLICATE_AGENT_NAME,
  MUSTER_RULE_UNKNOWN_WAYPOINT,
  MUSTER_RULE_EMPTY_PATH,
  MUSTER_RULE_ZERO_SPEED,
  MUSTER_RULE_NEGATIVE_VALUE,
  MUSTER_RULE_EXTREME_VALUE,
  MUSTER_RULE_UNKNOWN_AGENT,
  MUSTER_RULE_CONFLICTING_LEVELS,
  MUSTER_RULE_MISSING_TEMPLATE,
  MUSTER_RULE_SPAWN_CONFLICT,
  MUSTER_RULE_DUPLICATE_OBJECT_NAME,
  MUSTER_RULE_DEADLOCK,
  MUSTER_RULE_TOO_NEAR,
  MUSTER_RULE_BAD_SETTINGS,
  MUSTER_N_WAYPOINT_RULES
} MusterWaypointRule;

extern const MusterRule muster_waypoint_rules[MUSTER_N_WAYPOINT_RULES];

/* A MusterWaypointSubject holds all that a check reads, so that the check can run in a thread. */
typedef struct {
  MusterWaypointFile *file; /* unowned, and only for fixes to come back to */
  MusterPathGeometry *geometry;
  MusterSimulationOptions preview; /* with the cues */
  MusterWorld *world;
  GHashTable *costumes;  /* nullable */
  GError *sidecar_error; /* nullable */
  MusterEncoding encoding;
  char *path;
} MusterWaypointSubject;

/* Returns: (transfer full): of MusterProblem. */
GPtrArray *muster_waypoints_check (const MusterWaypointSubject *subject);

G_END_DECLS
