/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-offer.h"

#include "muster-diagram-words.h"
#include "muster-graph-edit.h"
#include "muster-ui.h"

/* Takes @text. */
static void
append (GMenu *menu, char *text, GVariant *target)
{
  g_autofree char *label = text;

  muster_ui_append_item (menu, label, "graph.connect", target);
}

GMenuModel *
muster_graph_offer_new (const MusterDiagram *diagram, guint from, guint to)
{
  static const MusterCommandType types[] = { MUSTER_COMMAND_BUILD, MUSTER_COMMAND_PRODUCE,
                                             MUSTER_COMMAND_UPGRADE, MUSTER_COMMAND_MORPH };
  const MusterArrow requirement = { .kind = MUSTER_ARROW_REQUIRED, .from = from, .to = to };
  GMenu *menu = g_menu_new ();

  if (muster_graph_can_require (diagram->graph, from, to))
    append (menu, muster_diagram_describe_arrow (diagram, &requirement),
            g_variant_new ("(iuu)", MUSTER_OFFER_REQUIREMENT, from, to));
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++) {
    if (muster_graph_can_make (diagram->graph, types[i], from, to))
      append (menu, muster_diagram_describe_making (diagram, types[i], from, to),
              g_variant_new ("(iuu)", types[i], from, to));
  }
  return G_MENU_MODEL (menu);
}
