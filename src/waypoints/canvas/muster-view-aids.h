/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-painter.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterViewAids is what a file's views show besides its paths and its scene: the misfits that the
 * check has found, and what the user has switched on. None of it is saved.
 *
 * Properties: "is-cut" and "cut", the height above which the plan is left out; "shows-walkable",
 * the surface of the current path's agents; "shows-results", where time is lost; and "is-busy",
 * which is read-only, while a thread builds that surface. Signal "changed": the views must be
 * painted anew. Signal "failed" (const char *message): the surface cannot be built. */
#define MUSTER_TYPE_VIEW_AIDS (muster_view_aids_get_type ())
G_DECLARE_FINAL_TYPE (MusterViewAids, muster_view_aids, MUSTER, VIEW_AIDS, GObject)

MusterViewAids *muster_view_aids_new (MusterWaypointFile *file);

/* Returns a painting of the file with these aids, which lasts until either changes. The caller adds
 * its view, its selection and its style. */
MusterPainting muster_view_aids_begin_painting (MusterViewAids *self);
/* Returns the height of the cut, or INFINITY. */
double muster_view_aids_get_ceiling (MusterViewAids *self);
/* Returns: (transfer none): those of the file's simulation, valid until its geometry changes. */
MusterResults *muster_view_aids_get_results (MusterViewAids *self);

G_END_DECLS
