/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-walker.h"

#include <glib/gi18n.h>

#include "muster-error.h"

/* A face that slopes by the limit itself is a wall, however its corners were rounded. */
#define ROUNDING 1e-6

double *
muster_walker_find_figure (MusterWalker *self, MusterWalkerFigure figure)
{
  double *const members[MUSTER_N_WALKER_FIGURES] = { &self->height, &self->radius, &self->step,
                                                     &self->slope };

  return members[figure];
}

gboolean
muster_walker_figure_check (MusterWalkerFigure figure, double value, GError **error)
{
  static const double least[MUSTER_N_WALKER_FIGURES] = { 0.1, 0, 0, 1 },
                      most[MUSTER_N_WALKER_FIGURES] = { 100, 100, 10, 80 };

  return (value >= least[figure] && value <= most[figure]) ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It must be a number from %g to %g"),
                      least[figure], most[figure]);
}

gboolean
muster_walker_equal (const MusterWalker *a, const MusterWalker *b)
{
  return a->height == b->height && a->radius == b->radius && a->step == b->step &&
         a->slope == b->slope;
}

double
muster_walker_get_least_upness (const MusterWalker *self)
{
  return cos (self->slope * G_PI / 180) + ROUNDING;
}
