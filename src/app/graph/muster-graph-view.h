/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-forecast.h"

G_BEGIN_DECLS

/* MusterGraphView is the stage of a faction: its tech graph, with a toolbar, the facts about the
 * selection, and the "graph" actions. It needs the actions "tree.show-file", "tree.play-opening"
 * and "tree.faction-form".
 *
 * Properties: "forecast" and "faction". Setting the same faction again keeps the selection. */
#define MUSTER_TYPE_GRAPH_VIEW (muster_graph_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterGraphView, muster_graph_view, MUSTER, GRAPH_VIEW, AdwBin)

void muster_graph_view_take_focus (MusterGraphView *self);

G_END_DECLS
