/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* A MusterBlank is one of the built-in units that a new one starts as. */
typedef enum {
  MUSTER_BLANK_WORKER,
  MUSTER_BLANK_BUILDING,
  MUSTER_BLANK_SOLDIER,
  MUSTER_BLANK_ARCHER,
  MUSTER_BLANK_RECRUIT, /* it only stands, walks and dies */
  MUSTER_N_BLANKS
} MusterBlank;

/* Returns its word on the command line. */
const char *muster_blank_get_id (MusterBlank self);
const char *muster_blank_get_label (MusterBlank self);

/* Returns: (transfer container): the units that could make @blank, the likeliest first. */
GPtrArray *muster_faction_list_makers (const MusterFaction *faction, MusterBlank blank);

/* Makes a unit that works with the resources and the buildings around it, and gives the unit called
 * @maker (nullable) a command that makes it. It is one undo step, and changes nothing if it fails.
 */
gboolean muster_tree_item_create_unit (MusterTreeItem self, MusterBlank blank, const char *maker,
                                       GError **error);

G_END_DECLS
