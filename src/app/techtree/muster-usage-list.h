/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-uses.h"

G_BEGIN_DECLS

/* The places that refer to something.
 *
 * Signal "chosen" (MusterUsage *): one that is in a file of the tree was clicked. */
#define MUSTER_TYPE_USAGE_LIST (muster_usage_list_get_type ())
G_DECLARE_FINAL_TYPE (MusterUsageList, muster_usage_list, MUSTER, USAGE_LIST, AdwBin)

/* @usages is of MusterUsage. */
void muster_usage_list_show (MusterUsageList *self, MusterTree *tree, const GPtrArray *usages);

/* Has the page that @near is in go there. */
void muster_usage_show_in_page (GtkWidget *near, MusterUsage *usage);

G_END_DECLS
