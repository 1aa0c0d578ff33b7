/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-canvas.h"

#include <math.h>

#include "muster-diagram-words.h"
#include "muster-ui.h"

#define LEGIBLE_ZOOM 0.7
#define LEAST_ZOOM 0.02
#define MOST_ZOOM 2.5
#define PICK_PIXELS 6
#define REVEAL_MARGIN 24

struct _MusterGraphCanvas {
  GtkWidget parent_instance;

  GtkWidget *marker;             /* lies over the selection, and tells screen readers its place */
  GtkAdjustment *adjustments[2]; /* for each GtkOrientation; nullable */

  MusterDiagram *diagram; /* nullable */
  MusterDiagramPainter *painter;
  MusterDiagramLook look;
  gboolean is_new;   /* the view has yet to go to the first tier */
  int width, height; /* as last allocated */
  double zoom;
  double
    least_fit; /* the zoom follows the widget's size down to this; 0 once the user has zoomed */
};

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterGraphCanvas, muster_graph_canvas, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static guint changed_signal;

static double
get_length (MusterGraphCanvas *self, GtkOrientation axis)
{
  if (self->diagram == NULL)
    return 1;
  return axis == GTK_ORIENTATION_HORIZONTAL ? self->diagram->layout->width
                                            : self->diagram->layout->height;
}

static double
get_room (MusterGraphCanvas *self, GtkOrientation axis)
{
  return gtk_widget_get_size (GTK_WIDGET (self), axis);
}

/* Returns where the diagram begins. One that is smaller than the widget is centred. */
static double
get_origin (MusterGraphCanvas *self, GtkOrientation axis)
{
  const double spare = get_room (self, axis) - get_length (self, axis) * self->zoom;

  return round (spare > 0 || self->adjustments[axis] == NULL
                  ? spare / 2
                  : -gtk_adjustment_get_value (self->adjustments[axis]));
}

static MusterGraphPoint
to_diagram (MusterGraphCanvas *self, double x, double y)
{
  return (MusterGraphPoint){ (x - get_origin (self, GTK_ORIENTATION_HORIZONTAL)) / self->zoom,
                             (y - get_origin (self, GTK_ORIENTATION_VERTICAL)) / self->zoom };
}

static void
configure (MusterGraphCanvas *self)
{
  const double fit = MIN (
    get_room (self, GTK_ORIENTATION_HORIZONTAL) / get_length (self, GTK_ORIENTATION_HORIZONTAL),
    get_room (self, GTK_ORIENTATION_VERTICAL) / get_length (self, GTK_ORIENTATION_VERTICAL));

  if (self->least_fit > 0)
    self->zoom = CLAMP (fit, self->least_fit, 1);
  for (GtkOrientation axis = 0; axis < 2; axis++) {
    const double room = get_room (self, axis);

    if (self->adjustments[axis] != NULL)
      gtk_adjustment_configure (
        self->adjustments[axis], gtk_adjustment_get_value (self->adjustments[axis]), 0,
        MAX (floor (get_length (self, axis) * self->zoom), room), room / 10, room * 0.9, room);
  }
}

static void
redraw (MusterGraphCanvas *self)
{
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
announce (MusterGraphCanvas *self)
{
  const gboolean has_selection = self->look.selected.item != MUSTER_NO_ITEM;
  g_autofree char *name =
    has_selection ? muster_diagram_name (self->diagram, self->look.selected) : g_strdup ("");
  g_autofree char *title = g_strdup_printf (_ ("Tech Graph: %s"), name);

  muster_ui_name (self, has_selection ? title : _ ("Tech Graph"));
  muster_ui_name (self->marker, name);
  gtk_widget_set_visible (self->marker, has_selection);
  redraw (self);
  g_signal_emit (self, changed_signal, 0);
}

/* The corner of a large diagram is mostly empty, so the view starts level with the first item. */
static void
go_to_start (MusterGraphCanvas *self)
{
  const guint first = muster_diagram_move (self->diagram, MUSTER_NO_SPOT, 0, 0).item;
  const MusterGraphPoint middle =
    to_diagram (self, 0, get_room (self, GTK_ORIENTATION_VERTICAL) / 2);

  self->is_new = FALSE;
  if (first != MUSTER_NO_ITEM)
    muster_graph_canvas_scroll (self, -middle.x * self->zoom,
                                (self->diagram->layout->boxes[first].y - middle.y) * self->zoom);
}

static void
muster_graph_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MusterGraphCanvas *self = MUSTER_GRAPH_CANVAS (widget);
  GdkRectangle place;

  configure (self);
  if (self->is_new && self->diagram != NULL)
    go_to_start (self);
  if (width < self->width || height < self->height)
    muster_graph_canvas_reveal (self, FALSE);
  self->width = width;
  self->height = height;
  place = muster_graph_canvas_locate (self);
  gtk_widget_measure (self->marker, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (self->marker, &place, -1);
}

static void
muster_graph_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MusterGraphCanvas *self = MUSTER_GRAPH_CANVAS (widget);
  const graphene_rect_t bounds =
    GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  cairo_t *cr;

  if (self->diagram == NULL)
    return;
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_translate (cr, get_origin (self, GTK_ORIENTATION_HORIZONTAL),
                   get_origin (self, GTK_ORIENTATION_VERTICAL));
  cairo_scale (cr, self->zoom, self->zoom);
  self->look.is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  muster_diagram_painter_paint (self->painter, cr, self->diagram, self->look);
  cairo_destroy (cr);
}

static void
set_adjustment (MusterGraphCanvas *self, GtkOrientation axis, GtkAdjustment *adjustment)
{
  if (self->adjustments[axis] != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustments[axis], self);
  g_clear_object (&self->adjustments[axis]);
  if (adjustment == NULL)
    return;
  self->adjustments[axis] = g_object_ref_sink (adjustment);
  g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (redraw), self);
}

static void
muster_graph_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, MUSTER_GRAPH_CANVAS (object)->adjustments[id == PROP_VADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
muster_graph_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    set_adjustment (MUSTER_GRAPH_CANVAS (object), id == PROP_VADJUSTMENT,
                    g_value_get_object (value));
}

static void
muster_graph_canvas_dispose (GObject *object)
{
  MusterGraphCanvas *self = MUSTER_GRAPH_CANVAS (object);

  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  g_clear_pointer (&self->marker, gtk_widget_unparent);
  g_clear_pointer (&self->diagram, muster_diagram_free);
  g_clear_pointer (&self->painter, muster_diagram_painter_free);
  G_OBJECT_CLASS (muster_graph_canvas_parent_class)->dispose (object);
}

static void
muster_graph_canvas_class_init (MusterGraphCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = muster_graph_canvas_get_property;
  object_class->set_property = muster_graph_canvas_set_property;
  object_class->dispose = muster_graph_canvas_dispose;
  widget_class->size_allocate = muster_graph_canvas_size_allocate;
  widget_class->snapshot = muster_graph_canvas_snapshot;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_GRAPH_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
muster_graph_canvas_init (MusterGraphCanvas *self)
{
  self->painter = muster_diagram_painter_new ();
  self->look = (MusterDiagramLook){ .selected = MUSTER_NO_SPOT, .source = MUSTER_NO_ITEM };
  self->zoom = 1;
  self->marker = g_object_new (ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                               "can-target", FALSE, "visible", FALSE, NULL);
  gtk_widget_set_parent (self->marker, GTK_WIDGET (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (redraw),
                           self, G_CONNECT_SWAPPED);
}

static void
replace_diagram (MusterGraphCanvas *self, MusterCatalog *catalog)
{
  g_autoptr (MusterDiagram) old = self->diagram;

  self->diagram = catalog != NULL ? muster_diagram_new (catalog) : NULL;
  self->look.source = MUSTER_NO_ITEM;
  self->look.selected =
    old != NULL && catalog != NULL
      ? muster_graph_find_again (self->diagram->graph, old->graph, self->look.selected)
      : MUSTER_NO_SPOT;
  if (old == NULL) {
    self->least_fit = LEGIBLE_ZOOM;
    self->is_new = TRUE;
  }
  configure (self);
  muster_graph_canvas_reveal (self, FALSE);
}

void
muster_graph_canvas_show (MusterGraphCanvas *self, MusterCatalog *catalog, GArray *prospects)
{
  if (self->diagram == NULL || self->diagram->graph->catalog != catalog)
    replace_diagram (self, catalog);
  if (self->diagram != NULL)
    muster_diagram_set_prospects (self->diagram, prospects);
  announce (self);
}

const MusterDiagram *
muster_graph_canvas_get_diagram (MusterGraphCanvas *self)
{
  return self->diagram;
}

MusterDiagramPainter *
muster_graph_canvas_get_painter (MusterGraphCanvas *self)
{
  return self->painter;
}

MusterGraphSpot
muster_graph_canvas_get_selected (MusterGraphCanvas *self)
{
  return self->look.selected;
}

void
muster_graph_canvas_select (MusterGraphCanvas *self, MusterGraphSpot spot)
{
  self->look.selected = spot;
  if (spot.item != MUSTER_NO_ITEM) {
    const MusterGraphBox box = muster_graph_layout_locate (self->diagram->layout, spot);

    self->look.pointer =
      (MusterGraphPoint){ box.x + (spot.item == self->look.source ? box.width * 1.25 : 0),
                          box.y + box.height / 2 };
  }
  announce (self);
}

/* Returns how far to scroll, so that a stretch of the widget comes into its @room. */
static double
measure_overhang (double start, double length, double room)
{
  if (start >= 0 && start + length <= room)
    return 0;
  return MIN (start - REVEAL_MARGIN, MAX (start + length + REVEAL_MARGIN - room, 0));
}

void
muster_graph_canvas_reveal (MusterGraphCanvas *self, gboolean legibly)
{
  const double width = get_room (self, GTK_ORIENTATION_HORIZONTAL),
               height = get_room (self, GTK_ORIENTATION_VERTICAL);
  GdkRectangle place;

  if (self->look.selected.item == MUSTER_NO_ITEM || width == 0)
    return;
  if (legibly && self->zoom < LEGIBLE_ZOOM)
    muster_graph_canvas_zoom (self, LEGIBLE_ZOOM / self->zoom, 0, 0);
  place = muster_graph_canvas_locate (self);
  if (legibly)
    muster_graph_canvas_scroll (self, place.x + (place.width - width) / 2,
                                place.y + (place.height - height) / 2);
  else
    muster_graph_canvas_scroll (self, measure_overhang (place.x, place.width, width),
                                measure_overhang (place.y, place.height, height));
}

MusterGraphSpot
muster_graph_canvas_pick (MusterGraphCanvas *self, double x, double y)
{
  return self->diagram != NULL
           ? muster_diagram_pick (self->diagram, to_diagram (self, x, y), PICK_PIXELS / self->zoom)
           : MUSTER_NO_SPOT;
}

GdkRectangle
muster_graph_canvas_locate (MusterGraphCanvas *self)
{
  MusterGraphBox box;

  if (self->diagram == NULL || self->look.selected.item == MUSTER_NO_ITEM)
    return (GdkRectangle){ .x = gtk_widget_get_width (GTK_WIDGET (self)) / 2,
                           .y = gtk_widget_get_height (GTK_WIDGET (self)) / 2 };
  box = muster_graph_layout_locate (self->diagram->layout, self->look.selected);
  return (GdkRectangle){
    .x = (int) round (get_origin (self, GTK_ORIENTATION_HORIZONTAL) + box.x * self->zoom),
    .y = (int) round (get_origin (self, GTK_ORIENTATION_VERTICAL) + box.y * self->zoom),
    .width = (int) ceil (box.width * self->zoom),
    .height = (int) ceil (box.height * self->zoom)
  };
}

guint
muster_graph_canvas_get_source (MusterGraphCanvas *self)
{
  return self->look.source;
}

void
muster_graph_canvas_set_source (MusterGraphCanvas *self, guint item)
{
  self->look.source = item;
  muster_graph_canvas_select (self, self->look.selected);
}

void
muster_graph_canvas_aim (MusterGraphCanvas *self, double x, double y)
{
  self->look.pointer = to_diagram (self, x, y);
  redraw (self);
}

void
muster_graph_canvas_scroll (MusterGraphCanvas *self, double dx, double dy)
{
  for (GtkOrientation axis = 0; axis < 2; axis++) {
    if (self->adjustments[axis] != NULL)
      gtk_adjustment_set_value (self->adjustments[axis],
                                gtk_adjustment_get_value (self->adjustments[axis]) +
                                  (axis == GTK_ORIENTATION_HORIZONTAL ? dx : dy));
  }
}

void
muster_graph_canvas_zoom (MusterGraphCanvas *self, double factor, double x, double y)
{
  const MusterGraphPoint fixed = to_diagram (self, x, y);
  MusterGraphPoint moved;

  self->least_fit = 0;
  self->zoom = CLAMP (self->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
  configure (self);
  moved = to_diagram (self, x, y);
  muster_graph_canvas_scroll (self, (fixed.x - moved.x) * self->zoom,
                              (fixed.y - moved.y) * self->zoom);
  redraw (self);
}

void
muster_graph_canvas_fit (MusterGraphCanvas *self)
{
  self->least_fit = LEAST_ZOOM;
  configure (self);
  redraw (self);
}
