/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-chart.h"

G_BEGIN_DECLS

/* MusterChartView shows a chart that compares two factions, and updates it after every edit. Its
 * duels are computed off the main thread. */
#define MUSTER_TYPE_CHART_VIEW (muster_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterChartView, muster_chart_view, MUSTER, CHART_VIEW, AdwBin)

/* The chart starts with @faction (nullable) against another faction. */
GtkWidget *muster_chart_view_new (MusterTree *tree, const MusterChartKind *kind,
                                  const MusterFaction *faction);

G_END_DECLS
