/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-planner.h"

G_BEGIN_DECLS

/* A MusterForecast keeps the earliest times of a tree's factions. It plans a faction in a thread
 * when it is first asked about it, and forgets that once an edit has outdated it.
 *
 * Signal "changed": an outlook has got its prospects, or is out of date. Ask for it again. */
#define MUSTER_TYPE_FORECAST (muster_forecast_get_type ())
G_DECLARE_FINAL_TYPE (MusterForecast, muster_forecast, MUSTER, FORECAST, GObject)

typedef struct {
  MusterCatalog *catalog;
  GArray *prospects; /* a MusterProspect for each item; NULL while they are being planned */
} MusterOutlook;

MusterForecast *muster_forecast_new (MusterTree *tree);
/* Returns: (transfer none) */
MusterTree *muster_forecast_get_tree (MusterForecast *self);
/* Returns: (transfer none): the outlook of @faction, valid until the next "changed". */
const MusterOutlook *muster_forecast_get (MusterForecast *self, MusterFaction *faction);
/* Returns: (transfer none) (nullable): NULL if there is no such item, or it is not planned yet. */
const MusterProspect *muster_outlook_find (const MusterOutlook *self, MusterRole role,
                                           const char *name);

G_END_DECLS
