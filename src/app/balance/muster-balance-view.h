/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-forecast.h"

G_BEGIN_DECLS

/* MusterBalanceView is a table of all skills or units in a tree, to sort, filter, edit and
 * export. */
#define MUSTER_TYPE_BALANCE_VIEW (muster_balance_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterBalanceView, muster_balance_view, MUSTER, BALANCE_VIEW, AdwBin)

typedef enum {
  MUSTER_ROWS_SKILLS,
  MUSTER_ROWS_UNITS,
} MusterBalanceRows;

/* The view starts filtered to @faction (nullable), or with all factions for NULL. */
GtkWidget *muster_balance_view_new (MusterForecast *forecast, MusterBalanceRows rows,
                                    const MusterFaction *faction);

G_END_DECLS
