/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-diagram-words.h"

#include <glib/gi18n.h>

#include "muster-describe.h"
#include "muster-text.h"

static char *
dup_name (const MusterDiagram *self, guint item)
{
  return muster_text_printable (muster_diagram_get_item (self, item)->name);
}

char *
muster_diagram_describe_making (const MusterDiagram *self, MusterCommandType type, guint maker,
                                guint product)
{
  g_autofree char *from = dup_name (self, maker);
  g_autofree char *to = dup_name (self, product);

  if (type == MUSTER_COMMAND_BUILD)
    return g_strdup_printf (_ ("“%s” builds “%s”"), from, to);
  if (type == MUSTER_COMMAND_UPGRADE)
    return g_strdup_printf (_ ("“%s” researches “%s”"), from, to);
  if (muster_command_type_get_kin (type) == MUSTER_COMMAND_MORPH)
    return g_strdup_printf (_ ("“%s” morphs into “%s”"), from, to);
  return g_strdup_printf (_ ("“%s” produces “%s”"), from, to);
}

char *
muster_diagram_describe_arrow (const MusterDiagram *self, const MusterArrow *arrow)
{
  g_autofree char *from = dup_name (self, arrow->from);
  g_autofree char *to = dup_name (self, arrow->to);
  g_autofree char *maker = NULL;

  if (arrow->kind == MUSTER_ARROW_MAKES)
    return muster_diagram_describe_making (
      self,
      muster_item_find_recipe (muster_diagram_get_item (self, arrow->to), arrow->from)
        ->command->type,
      arrow->from, arrow->to);
  if (arrow->kind == MUSTER_ARROW_SPAWNS)
    return g_strdup_printf (_ ("“%s” spawns “%s”"), from, to);
  if (arrow->kind == MUSTER_ARROW_REQUIRED)
    return g_strdup_printf (_ ("“%s” requires “%s”"), to, from);
  maker = dup_name (self, arrow->maker);
  return g_strdup_printf (_ ("The command of “%s” that makes “%s” requires “%s”"), maker, to, from);
}

char *
muster_diagram_name (const MusterDiagram *self, MusterGraphSpot spot)
{
  return spot.arrow == MUSTER_NO_ARROW
           ? dup_name (self, spot.item)
           : muster_diagram_describe_arrow (self, muster_graph_get_arrow (self->graph, spot.arrow));
}

char *
muster_diagram_caption (const MusterDiagram *self, guint item)
{
  const MusterProspect *prospect = muster_diagram_get_prospect (self, item);

  if (muster_diagram_get_item (self, item)->path == NULL)
    return g_strdup (_ ("Does not exist"));
  if (muster_diagram_get_item (self, item)->at_start > 0)
    return g_strdup (_ ("At the start"));
  if (muster_diagram_is_out_of_reach (self, item))
    return g_strdup (_ ("Never"));
  if (g_array_index (self->graph->routes, MusterRoute, item).is_spawned)
    return g_strdup (_ ("After a fight"));
  if (prospect == NULL)
    return g_strdup ("…");
  return prospect->earliest == MUSTER_NEVER ? g_strdup (_ ("No opening"))
                                            : muster_format_clock (prospect->earliest);
}

char *
muster_diagram_describe_prospect (const MusterDiagram *self, guint item)
{
  const MusterProspect *prospect = muster_diagram_get_prospect (self, item);
  g_autofree char *text = NULL;

  if (muster_diagram_get_item (self, item)->at_start > 0)
    return g_strdup (_ ("The faction starts with it."));
  if (muster_diagram_is_out_of_reach (self, item)) {
    g_autofree char *reason =
      muster_routes_explain (self->graph->routes, self->graph->catalog, item);

    text = g_strdup_printf (_ ("It can never be had. %s."), reason);
  } else if (prospect == NULL) {
    return g_strdup (_ ("Playing openings…"));
  } else if (prospect->earliest == MUSTER_NEVER) {
    text = g_strdup_printf (_ ("No opening was found. %s."), prospect->reason);
  } else {
    g_autofree char *time = muster_format_clock (prospect->earliest);
    g_autofree char *cost =
      muster_catalog_describe_amounts (self->graph->catalog, prospect->total_cost);

    text = g_strdup_printf (_ ("Earliest at %s, by the best opening found. Total cost: %s."), time,
                            cost);
  }
  return muster_text_printable (text);
}

/* Returns: (transfer full) (nullable): the names at the far ends of the item's arrows. */
static char *
list_neighbours (const MusterDiagram *self, guint item, gboolean is_outgoing, gboolean are_required)
{
  const GArray *arrows = (is_outgoing ? self->graph->outgoing : self->graph->incoming)->pdata[item];
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < arrows->len; i++) {
    const MusterArrow *arrow =
      muster_graph_get_arrow (self->graph, g_array_index (arrows, guint, i));
    const guint other = is_outgoing ? arrow->to : arrow->from;
    g_autofree char *name = dup_name (self, other);

    if ((is_outgoing || muster_arrow_is_requirement (arrow) == are_required) &&
        g_hash_table_add (listed, GUINT_TO_POINTER (other + 1)))
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", name);
  }
  return g_string_free (names, names->len == 0);
}

char *
muster_diagram_describe_neighbours (const MusterDiagram *self, guint item)
{
  g_autofree char *makers = list_neighbours (self, item, FALSE, FALSE);
  g_autofree char *required = list_neighbours (self, item, FALSE, TRUE);
  g_autofree char *unlocked = list_neighbours (self, item, TRUE, FALSE);
  GString *text = g_string_new (NULL);

  if (makers != NULL)
    g_string_append_printf (text, _ ("Made by %s."), makers);
  if (required != NULL)
    g_string_append_printf (g_string_append (text, makers != NULL ? " " : ""), _ ("Requires %s."),
                            required);
  if (unlocked != NULL)
    g_string_append_printf (g_string_append (text, text->len > 0 ? " " : ""), _ ("Unlocks %s."),
                            unlocked);
  return g_string_free (text, FALSE);
}
