/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-column.h"

G_BEGIN_DECLS

/* The skill columns make up the balance table that compares skills. */

/* Returns: (transfer full): of MusterColumn, for a table whose rows are MusterSkill. A CSV
 * export has the columns in this order. */
GPtrArray *muster_list_skill_columns (void);

G_END_DECLS
