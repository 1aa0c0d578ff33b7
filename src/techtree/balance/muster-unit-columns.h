/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-column.h"

G_BEGIN_DECLS

/* Returns: (transfer full): of MusterColumn, for a table whose rows are the <parameters> of the
 * units of @tree. It has one for each resource. */
GPtrArray *muster_list_unit_columns (MusterTree *tree);

/* The sum of its costs in resources that are gathered. Food and housing do not count. */
double muster_unit_get_price (MusterUnit *unit);

G_END_DECLS
