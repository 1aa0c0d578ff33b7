/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

G_BEGIN_DECLS

/* A MusterWalker is the size of a path's agents and what they can climb. It decides which parts of
 * a scene are ground to them, and which are wall. */

typedef enum {
  MUSTER_WALKER_HEIGHT,
  MUSTER_WALKER_RADIUS,
  MUSTER_WALKER_STEP,
  MUSTER_WALKER_SLOPE, /* in degrees; the others are in metres */
  MUSTER_N_WALKER_FIGURES
} MusterWalkerFigure;

typedef struct {
  double height, radius, step, slope;
} MusterWalker;

/* In metres: a leg may be this far above or below the ground. */
#define MUSTER_GROUND_TOLERANCE 0.5

#define MUSTER_USUAL_WALKER                                                                        \
  ((MusterWalker){ .height = 1.8, .radius = 0.3, .step = 0.3, .slope = 45 })
/* A walker whose figures are all left to their defaults. */
#define MUSTER_UNSET_WALKER ((MusterWalker){ NAN, NAN, NAN, NAN })

/* Returns: (transfer none): the member of @self for @figure. */
double *muster_walker_find_figure (MusterWalker *self, MusterWalkerFigure figure);
gboolean muster_walker_figure_check (MusterWalkerFigure figure, double value, GError **error);
gboolean muster_walker_equal (const MusterWalker *a, const MusterWalker *b);
/* Returns the Y component that the normal of a face must exceed for that to be ground. */
double muster_walker_get_least_upness (const MusterWalker *self);

G_END_DECLS
