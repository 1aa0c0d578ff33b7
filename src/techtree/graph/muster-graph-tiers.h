/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-graph.h"

G_BEGIN_DECLS

/* Tiers are the columns of a graph. An item stands after all that it needs, except where a cycle
 * has to be cut. Cycles are cut at the starting units if possible. */

/* Returns: (transfer full): the tier of each item, from 0. No arrow joins two items of one tier. */
guint *muster_graph_find_tiers (const MusterGraph *graph);

G_END_DECLS
