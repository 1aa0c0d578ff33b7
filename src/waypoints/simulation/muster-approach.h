/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"

G_BEGIN_DECLS

/* When two agents are nearer than a clearance. It follows their motions, and takes no samples. */

/* A stretch of time in which they are. */
typedef struct {
  guint agents[2]; /* the lower first */
  double from, to;
  double time, distance; /* of the nearest approach */
} MusterConflict;

typedef struct {
  const MusterSimulation *simulation;
  guint agents[2];
  double clearance;
  GArray *conflicts; /* of MusterConflict: receives theirs */
  guint latest;      /* the position of their latest one there, or MUSTER_NONE */
} MusterApproach;

/* Adds the conflicts between @from and @to. One that goes on from the latest lengthens that. */
void muster_approach_search (MusterApproach *self, double from, double to);

G_END_DECLS
