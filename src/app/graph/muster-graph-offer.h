/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-diagram.h"

G_BEGIN_DECLS

/* An offer is the menu of what a new arrow between two items can mean. */

/* Each item of the menu activates "graph.connect" with a target "(iuu)": this or a
 * MusterCommandType, and then @from and @to. */
#define MUSTER_OFFER_REQUIREMENT (-1)

/* Returns: (transfer full): the menu, which is empty if nothing fits. */
GMenuModel *muster_graph_offer_new (const MusterDiagram *diagram, guint from, guint to);

G_END_DECLS
