/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-view-aids.h"

G_BEGIN_DECLS

/* MusterResultsPane shows how a site performs, as a table with bars for its agents and one for its
 * waypoints. While it is on the screen, the canvas shows where time is lost. */
#define MUSTER_TYPE_RESULTS_PANE (muster_results_pane_get_type ())
G_DECLARE_FINAL_TYPE (MusterResultsPane, muster_results_pane, MUSTER, RESULTS_PANE, GtkBox)

MusterResultsPane *muster_results_pane_new (MusterWaypointFile *file, MusterViewAids *aids);
/* Returns both tables, with the changes while the user compares. */
char *muster_results_pane_dup_csv (MusterResultsPane *self);

G_END_DECLS
