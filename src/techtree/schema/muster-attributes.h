/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* These functions read attributes as plain values, where no field table is at hand. They accept a
 * NULL node. */

/* Returns @otherwise if the attribute is missing or is no integer. */
int muster_node_read_int (const MusterNode *node, const char *attribute, int otherwise);
/* Adds the @attribute of each child of @parent that is called @item, or of any child if @item is
 * NULL. */
void muster_node_collect_values (const MusterNode *parent, const char *item, const char *attribute,
                                 GStrvBuilder *values);
/* Returns: (transfer full): what muster_node_collect_values() finds. */
GStrv muster_node_list_values (const MusterNode *parent, const char *item, const char *attribute);

G_END_DECLS
