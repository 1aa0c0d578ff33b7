/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* Retiming solves for the speeds or the wait that make an agent arrive at a given time. */

typedef enum {
  MUSTER_RETIME_BY_SPEED, /* scales all speeds on the way there by one factor */
  MUSTER_RETIME_BY_WAIT,  /* changes the wait at the waypoint before */
} MusterRetimeMeans;

/* An agent's first arrival at a waypoint. */
typedef struct {
  guint agent, waypoint;
  double time;
} MusterArrival;

/* Returns the position, among the agent's visits, of its first visit to @waypoint, or MUSTER_NONE
 * if it never heads there. */
guint muster_path_geometry_count_legs (const MusterPathGeometry *self, guint agent, guint waypoint);

/* Edits the file, as one undo step, so that @arrival happens at its time. If that is impossible,
 * the error says why, or which time can be reached. */
gboolean muster_waypoints_retime (MusterWaypointFile *self, MusterArrival arrival,
                                  MusterRetimeMeans means, GError **error);

/* Returns: (transfer full): the names of the agents, other than @except, whose times differ between
 * two simulations of the same paths. */
GStrv muster_simulation_list_moved (const MusterSimulation *before, const MusterSimulation *after,
                                    guint except);

G_END_DECLS
