/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-view.h"

#include "muster-context-menu.h"
#include "muster-diagram-words.h"
#include "muster-graph-edit.h"
#include "muster-graph-export.h"
#include "muster-graph-input.h"
#include "muster-graph-offer.h"
#include "muster-property.h"
#include "muster-ui.h"

struct _MusterGraphView {
  AdwBin parent_instance;

  MusterGraphCanvas *canvas;
  GtkEditable *search;
  GtkLabel *title, *prospect, *neighbours;
  GMenuModel *menu;
  GtkWidget *offer; /* nullable; a child of the view */

  MusterForecast *forecast;
  MusterFaction *faction;
};

G_DEFINE_FINAL_TYPE (MusterGraphView, muster_graph_view, ADW_TYPE_BIN)

static const MusterDiagram *
get_diagram (MusterGraphView *self)
{
  return muster_graph_canvas_get_diagram (self->canvas);
}

/* Returns: (nullable): NULL unless an item is selected. */
static const MusterItem *
get_item (MusterGraphView *self)
{
  const MusterGraphSpot spot = muster_graph_canvas_get_selected (self->canvas);

  return spot.item != MUSTER_NO_ITEM && spot.arrow == MUSTER_NO_ARROW
           ? muster_diagram_get_item (get_diagram (self), spot.item)
           : NULL;
}

static void
drop_offer (MusterGraphView *self)
{
  g_clear_pointer (&self->offer, gtk_widget_unparent);
}

/* Openings are planned only for a graph that is in view. */
static void
update (MusterGraphView *self)
{
  const MusterOutlook *outlook;

  if (self->faction == NULL || self->faction->tree == NULL ||
      !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  outlook = muster_forecast_get (self->forecast, self->faction);
  /* An open offer names its items by their positions in the old catalog. */
  if (self->offer != NULL && get_diagram (self) != NULL &&
      get_diagram (self)->graph->catalog != outlook->catalog)
    gtk_popover_popdown (GTK_POPOVER (self->offer));
  muster_graph_canvas_show (self->canvas, outlook->catalog, outlook->prospects);
}

static void
on_map (MusterGraphView *self)
{
  muster_diagram_painter_forget_icons (muster_graph_canvas_get_painter (self->canvas));
  update (self);
}

static const char *
choose_hint (MusterGraphView *self)
{
  if (muster_graph_canvas_get_source (self->canvas) != MUSTER_NO_ITEM)
    return _ ("Choose the item that the new arrow leads to. Escape cancels.");
  if (muster_graph_canvas_get_selected (self->canvas).arrow != MUSTER_NO_ARROW)
    return _ ("The Delete key removes this arrow.");
  if (get_diagram (self) != NULL && get_diagram (self)->graph->n_items == 0)
    return _ ("This faction has no units or upgrades.");
  return _ (
    "Select an item, or drag from one to another. Solid arrows make, and dashed ones are requirements.");
}

static void
on_canvas_changed (MusterGraphView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const MusterDiagram *diagram = get_diagram (self);
  const MusterGraphSpot spot = muster_graph_canvas_get_selected (self->canvas);
  const MusterItem *item = get_item (self);
  const gboolean is_drawing = muster_graph_canvas_get_source (self->canvas) != MUSTER_NO_ITEM;
  const gboolean has_file = item != NULL && item->path != NULL;
  g_autofree char *title = spot.item != MUSTER_NO_ITEM ? muster_diagram_name (diagram, spot)
                                                       : g_strdup (_ ("Nothing Selected"));
  g_autofree char *prospect = item != NULL && !is_drawing
                                ? muster_diagram_describe_prospect (diagram, spot.item)
                                : g_strdup (choose_hint (self));
  g_autofree char *neighbours =
    item != NULL ? muster_diagram_describe_neighbours (diagram, spot.item) : g_strdup ("");
  g_autofree char *description = g_strjoin (" ", prospect, neighbours, NULL);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->prospect, prospect);
  gtk_label_set_text (self->neighbours, neighbours);
  gtk_widget_set_tooltip_text (gtk_widget_get_parent (GTK_WIDGET (self->title)), description);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  gtk_widget_action_set_enabled (widget, "graph.open", has_file || is_drawing);
  gtk_widget_action_set_enabled (widget, "graph.draw", has_file);
  gtk_widget_action_set_enabled (widget, "graph.play",
                                 has_file && !muster_diagram_is_out_of_reach (diagram, spot.item));
  gtk_widget_action_set_enabled (widget, "graph.delete", spot.arrow != MUSTER_NO_ARROW);
}

static void
focus_canvas (MusterGraphView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
show_offer (MusterGraphView *self, guint from, guint to)
{
  g_autoptr (GMenuModel) menu = muster_graph_offer_new (get_diagram (self), from, to);
  GdkRectangle place = muster_graph_canvas_locate (self->canvas);
  graphene_point_t corner;

  if (g_menu_model_get_n_items (menu) == 0) {
    muster_ui_toast (GTK_WIDGET (self), _ ("No further arrow fits between these two"));
    return;
  }
  if (!gtk_widget_compute_point (GTK_WIDGET (self->canvas), GTK_WIDGET (self),
                                 graphene_point_zero (), &corner))
    return;
  place.x += (int) corner.x;
  place.y += (int) corner.y;
  drop_offer (self);
  self->offer = gtk_popover_menu_new_from_model (menu);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->offer), &place);
  g_signal_connect_swapped (self->offer, "closed", G_CALLBACK (focus_canvas), self);
  gtk_widget_set_parent (self->offer, GTK_WIDGET (self));
  gtk_popover_popup (GTK_POPOVER (self->offer));
}

/* Ends the new arrow at the selected item, or else opens that item. */
static void
on_open (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterGraphView *self = MUSTER_GRAPH_VIEW (widget);
  const guint from = muster_graph_canvas_get_source (self->canvas);
  const guint to = muster_graph_canvas_get_selected (self->canvas).item;

  muster_graph_canvas_set_source (self->canvas, MUSTER_NO_ITEM);
  if (from == MUSTER_NO_ITEM)
    gtk_widget_activate_action (widget, "tree.show-file", "^ay", get_item (self)->path);
  else if (from != to && to != MUSTER_NO_ITEM)
    show_offer (self, from, to);
}

static void
on_play (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "tree.play-opening", "^ay",
                              get_item (MUSTER_GRAPH_VIEW (widget))->path);
}

static void
on_draw (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterGraphView *self = MUSTER_GRAPH_VIEW (widget);

  muster_graph_canvas_set_source (self->canvas,
                                  muster_graph_canvas_get_selected (self->canvas).item);
  focus_canvas (self);
}

static void
on_connect (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterGraphView *self = MUSTER_GRAPH_VIEW (widget);
  MusterTree *tree = muster_forecast_get_tree (self->forecast);
  const MusterDiagram *diagram = get_diagram (self);
  g_autoptr (GError) error = NULL;
  int type;
  guint from, to;

  g_variant_get (parameter, "(iuu)", &type, &from, &to);
  if (diagram == NULL || MAX (from, to) >= diagram->graph->n_items)
    return;
  if (type == MUSTER_OFFER_REQUIREMENT)
    muster_graph_add_requirement (diagram->graph, tree, from, to, &error);
  else
    muster_graph_add_making (diagram->graph, tree, type, from, to, &error);
  if (error != NULL)
    muster_ui_toast (widget, error->message);
}

static void
on_delete (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterGraphView *self = MUSTER_GRAPH_VIEW (widget);
  g_autoptr (GError) error = NULL;

  focus_canvas (self);
  if (!muster_graph_remove_arrow (get_diagram (self)->graph,
                                  muster_forecast_get_tree (self->forecast),
                                  muster_graph_canvas_get_selected (self->canvas).arrow, &error))
    muster_ui_toast (widget, error->message);
}

static void
on_zoom (GtkWidget *widget, const char *action, GVariant *way)
{
  MusterGraphCanvas *canvas = MUSTER_GRAPH_VIEW (widget)->canvas;
  const GdkRectangle place = muster_graph_canvas_locate (canvas);

  if (g_variant_get_int32 (way) == 0)
    muster_graph_canvas_fit (canvas);
  else
    muster_graph_canvas_zoom (
      canvas, g_variant_get_int32 (way) > 0 ? MUSTER_GRAPH_ZOOM_STEP : 1 / MUSTER_GRAPH_ZOOM_STEP,
      CLAMP (place.x + place.width / 2, 0, gtk_widget_get_width (GTK_WIDGET (canvas))),
      CLAMP (place.y + place.height / 2, 0, gtk_widget_get_height (GTK_WIDGET (canvas))));
}

static void
find_after (MusterGraphView *self, guint after)
{
  const char *text = gtk_editable_get_text (self->search);
  const guint item = get_diagram (self) != NULL
                       ? muster_diagram_search (get_diagram (self), text, after)
                       : MUSTER_NO_ITEM;

  muster_ui_set_class (self->search, "error", item == MUSTER_NO_ITEM && text[0] != '\0');
  if (item == MUSTER_NO_ITEM)
    return;
  muster_graph_canvas_select (self->canvas, (MusterGraphSpot){ item, MUSTER_NO_ARROW });
  muster_graph_canvas_reveal (self->canvas, TRUE);
}

static void
on_search_changed (MusterGraphView *self)
{
  find_after (self, MUSTER_NO_ITEM);
}

static void
on_next_match (MusterGraphView *self)
{
  find_after (self, muster_graph_canvas_get_selected (self->canvas).item);
}

static void
on_search_ended (MusterGraphView *self)
{
  gtk_editable_set_text (self->search, "");
  focus_canvas (self);
}

static void
on_find (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_ui_start_search (MUSTER_GRAPH_VIEW (widget)->search);
}

static GMenuModel *
choose_menu (gpointer data, const MusterMenuRequest *request)
{
  MusterGraphView *self = data;

  muster_graph_canvas_set_source (self->canvas, MUSTER_NO_ITEM);
  if (!request->is_by_key)
    muster_graph_canvas_select (self->canvas,
                                muster_graph_canvas_pick (self->canvas, request->x, request->y));
  return muster_graph_canvas_get_selected (self->canvas).item != MUSTER_NO_ITEM ? self->menu : NULL;
}

static void
set_forecast (MusterGraphView *self, MusterForecast *forecast)
{
  g_set_object (&self->forecast, forecast);
  g_signal_connect_object (forecast, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
set_faction (MusterGraphView *self, MusterFaction *faction)
{
  if (!g_set_object (&self->faction, faction))
    return;
  muster_graph_canvas_show (self->canvas, NULL, NULL);
  update (self);
}

static void
on_export (GtkWidget *widget, const char *action, GVariant *suffix)
{
  MusterGraphView *self = MUSTER_GRAPH_VIEW (widget);

  muster_graph_export_ask (self->canvas, g_variant_get_string (suffix, NULL));
}

static void
muster_graph_view_dispose (GObject *object)
{
  MusterGraphView *self = MUSTER_GRAPH_VIEW (object);

  drop_offer (self);
  g_clear_object (&self->faction);
  g_clear_object (&self->forecast);
  G_OBJECT_CLASS (muster_graph_view_parent_class)->dispose (object);
}

static void
muster_graph_view_class_init (MusterGraphViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_graph_view_dispose;
  muster_property_install (object_class, "forecast", MUSTER_TYPE_FORECAST, MusterGraphView,
                           forecast, set_forecast);
  muster_property_install (object_class, "faction", MUSTER_TYPE_FACTION, MusterGraphView, faction,
                           set_faction);
  g_type_ensure (MUSTER_TYPE_GRAPH_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("graph/graph-view"));
  gtk_widget_class_bind_template_child (widget_class, MusterGraphView, canvas);
  gtk_widget_class_bind_template_child (widget_class, MusterGraphView, search);
  gtk_widget_class_bind_template_child (widget_class, MusterGraphView, title);
  gtk_widget_class_bind_template_child (widget_class, MusterGraphView, prospect);
  gtk_widget_class_bind_template_child (widget_class, MusterGraphView, neighbours);
  gtk_widget_class_bind_template_child (widget_class, MusterGraphView, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_map);
  gtk_widget_class_bind_template_callback (widget_class, drop_offer);
  gtk_widget_class_bind_template_callback (widget_class, on_canvas_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_ended);
  gtk_widget_class_bind_template_callback (widget_class, on_next_match);
  gtk_widget_class_install_action (widget_class, "graph.open", NULL, on_open);
  gtk_widget_class_install_action (widget_class, "graph.play", NULL, on_play);
  gtk_widget_class_install_action (widget_class, "graph.draw", NULL, on_draw);
  gtk_widget_class_install_action (widget_class, "graph.connect", "(iuu)", on_connect);
  gtk_widget_class_install_action (widget_class, "graph.delete", NULL, on_delete);
  gtk_widget_class_install_action (widget_class, "graph.zoom", "i", on_zoom);
  gtk_widget_class_install_action (widget_class, "graph.find", NULL, on_find);
  gtk_widget_class_install_action (widget_class, "graph.export", "s", on_export);
}

static void
muster_graph_view_init (MusterGraphView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  muster_graph_input_install (self->canvas);
  muster_context_menu_install (GTK_WIDGET (self->canvas), self, choose_menu);
  on_canvas_changed (self);
}

void
muster_graph_view_take_focus (MusterGraphView *self)
{
  focus_canvas (self);
}
