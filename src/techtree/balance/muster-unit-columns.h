/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-column.h"
#include "muster-forecast.h"

G_BEGIN_DECLS

/* The unit columns make up the balance table that compares units. */

/* Returns: (transfer full): of MusterColumn, for a table whose rows are the <parameters> of the
 * units of the tree of @forecast, which must outlast them. There is a cost column for each
 * resource. */
GPtrArray *muster_list_unit_columns (MusterForecast *forecast);

/* Returns the sum of @unit's costs in resources that are gathered. Consumable and static
 * resources, such as food and housing, do not count. */
double muster_unit_get_price (MusterUnit *unit);

G_END_DECLS
