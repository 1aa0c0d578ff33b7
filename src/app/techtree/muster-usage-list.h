/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-uses.h"

G_BEGIN_DECLS

/* MusterUsageList lists the places that refer to a tree item.
 *
 * Signal "chosen" (MusterUsage *): the user clicked a usage that is in a file of the tree. */
#define MUSTER_TYPE_USAGE_LIST (muster_usage_list_get_type ())
G_DECLARE_FINAL_TYPE (MusterUsageList, muster_usage_list, MUSTER, USAGE_LIST, AdwBin)

/* @usages is an array of MusterUsage. */
void muster_usage_list_show (MusterUsageList *self, MusterTree *tree, const GPtrArray *usages);

/* Shows the place of @usage in the tree page that contains @near. */
void muster_usage_show_in_page (GtkWidget *near, MusterUsage *usage);

G_END_DECLS
