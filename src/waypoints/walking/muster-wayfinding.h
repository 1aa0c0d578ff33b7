/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "muster-surfaces.h"
#include "muster-walker.h"

G_BEGIN_DECLS

/* Wayfinding leads a walker round the obstacles of a scene. */

typedef struct {
  MusterWalker walker;
  MusterPoint from, to;
  /* If set, the way may end on any ground above or below @to that is up to @ceiling, as a click on
   * the plan does not say which. The nearest in height to @to is tried first. */
  gboolean ends_on_any_floor;
  double ceiling;
} MusterWayRequest;

/* Finds a short way between the ground at both ends. This can take seconds, and any thread may call
 * it. @surfaces and @cancellable are nullable.
 * Returns: (transfer full): of MusterPoint: its waypoints after the start, with the end. */
GArray *muster_way_find (const MusterSurfaces *surfaces, const MusterWayRequest *request,
                         GCancellable *cancellable, GError **error);

G_END_DECLS
