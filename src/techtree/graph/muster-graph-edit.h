/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-graph.h"

G_BEGIN_DECLS

/* These functions add and remove a graph's arrows in the files of its tree. Each call is one undo
 * step in one file, and outdates the graph. On failure nothing changes. */

/* Checks whether the item @to could be given the new requirement @from. */
gboolean muster_graph_can_require (const MusterGraph *graph, guint from, guint to);
/* Checks whether a command of @type suits the two items, and @maker has none such yet. */
gboolean muster_graph_can_make (const MusterGraph *graph, MusterCommandType type, guint maker,
                                guint product);

gboolean muster_graph_add_requirement (const MusterGraph *graph, MusterTree *tree, guint from,
                                       guint to, GError **error);
/* Adds a command with the skills that it needs, or adds a building to the maker's build command. */
gboolean muster_graph_add_making (const MusterGraph *graph, MusterTree *tree,
                                  MusterCommandType type, guint maker, guint product,
                                  GError **error);
/* Removes a requirement or a product, and any command that is left without a product. */
gboolean muster_graph_remove_arrow (const MusterGraph *graph, MusterTree *tree, guint position,
                                    GError **error);

G_END_DECLS
