/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"

G_BEGIN_DECLS

/* A MusterApproach finds when two agents are nearer to each other than a clearance. It solves their
 * motions instead of sampling them. */

/* A MusterConflict is a span of time in which two agents are too near. */
typedef struct {
  guint agents[2]; /* the lower first */
  double from, to;
  double time, distance; /* of the nearest approach */
} MusterConflict;

typedef struct {
  const MusterSimulation *simulation;
  guint agents[2];
  double clearance;
  GArray *conflicts; /* of MusterConflict: receives the pair's conflicts */
  guint latest;      /* the position of the pair's latest conflict there, or MUSTER_NONE */
} MusterApproach;

/* Adds the conflicts between @from and @to. A conflict that continues the latest one extends it. */
void muster_approach_search (MusterApproach *self, double from, double to);

G_END_DECLS
