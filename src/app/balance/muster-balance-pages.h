/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-forecast.h"

G_BEGIN_DECLS

/* MusterBalancePages holds a tree's balance tables and charts. Each is made when first shown. */
#define MUSTER_TYPE_BALANCE_PAGES (muster_balance_pages_get_type ())
G_DECLARE_FINAL_TYPE (MusterBalancePages, muster_balance_pages, MUSTER, BALANCE_PAGES, AdwBin)

/* If all units under @path belong to one faction, the pages start with that faction chosen. */
GtkWidget *muster_balance_pages_new (MusterForecast *forecast, const char *path);

G_END_DECLS
