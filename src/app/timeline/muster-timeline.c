/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file keeps MusterTimeline's state. Its input is in muster-timeline-input.c, and its drawing
 * in muster-lanes.c. */

#include "muster-timeline-private.h"

#include <math.h>

#include "muster-compat.h"
#include "muster-property.h"
#include "muster-text.h"

#define MIN_SPAN_SECONDS 0.05
/* The time range is stretched by this factor to leave room for a mark at the very end. */
#define END_MARGIN 1.01

G_DEFINE_FINAL_TYPE (MusterTimeline, muster_timeline, ADW_TYPE_BIN)

/* Chooses the first mark at the end of the timeline that has an offer (an edit that the model
 * suggests), so that the offer's button shows although the user has chosen no mark. */
static void
choose_offer (MusterTimeline *self)
{
  const double end = muster_timeline_model_get_duration (self->timeline_model) * (1 - 1e-9);
  const guint count = muster_timeline_model_get_n_lanes (self->timeline_model);

  for (guint lane = 0;
       lane < count && MUSTER_TIMELINE_MODEL_GET_CLASS (self->timeline_model)->accept_offer != NULL;
       lane++) {
    g_autoptr (GArray) marks =
      muster_timeline_model_list_marks (self->timeline_model, lane, end, end);

    for (guint i = 0; i < marks->len; i++) {
      const MusterMark *mark = &g_array_index (marks, MusterMark, i);

      if (mark->offer != NULL) {
        self->lanes.chosen = (MusterChosenMark){
          .exists = TRUE, .lane = lane, .kind = mark->kind, .id = mark->id, .start = mark->start
        };
        return;
      }
    }
  }
}

static const char *
get_hint (MusterTimeline *self)
{
  if (muster_timeline_model_get_n_lanes (self->timeline_model) == 0)
    return "";
  return muster_timeline_model_has_movable_marks (self->timeline_model)
           ? _ ("Drag to scrub, or drag a mark to retime it.")
           : _ ("Drag to scrub.");
}

/* Returns the time that the status line shows for the chosen @mark. */
static double
get_shown_time (MusterTimeline *self, const MusterMark *mark)
{
  if (self->dragging_mark)
    return self->lanes.chosen.start;
  return mark->kind == MUSTER_MARK_ALARM ? mark->climax : mark->start;
}

static void
update_status (MusterTimeline *self)
{
  const MusterMark *mark = NULL;
  g_autoptr (GArray) marks = muster_timeline_find_chosen (self, &mark);
  g_autofree char *lane =
    marks != NULL
      ? muster_timeline_model_dup_lane_label (self->timeline_model, self->lanes.chosen.lane)
      : NULL;
  g_autofree char *text = marks != NULL
                            ? g_strdup_printf (_ ("%s: %s, at %.2f s"), lane,
                                               mark->label != NULL ? mark->label : _ ("Moving"),
                                               get_shown_time (self, mark))
                            : NULL;
  const char *message = self->remark != NULL ? self->remark : text;
  g_autofree char *printable = message != NULL ? muster_text_printable (message) : NULL;

  muster_ui_show_text (self->status, printable != NULL ? printable : get_hint (self));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), printable);
  muster_ui_set_class (self->status, "accent", self->remark != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->surface),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (self->status), -1);
  gtk_widget_set_visible (self->remove_button, marks != NULL && mark->removable);
  gtk_widget_set_visible (GTK_WIDGET (self->offer_button), marks != NULL && mark->offer != NULL);
  if (marks != NULL && mark->offer != NULL)
    gtk_button_set_label (self->offer_button, mark->offer);
}

static void
configure (MusterTimeline *self)
{
  const double duration =
    MAX (muster_timeline_model_get_duration (self->timeline_model), 0.1) * END_MARGIN;
  const double wanted =
    self->span > 0 ? self->span
                   : muster_timeline_model_get_opening_span (self->timeline_model) * END_MARGIN;
  const double span = CLAMP (wanted, MIN_SPAN_SECONDS, duration);
  const double height =
    MAX (gtk_widget_get_height (GTK_WIDGET (self->surface)) - MUSTER_RULER_HEIGHT, 1);
  const guint count = muster_timeline_model_get_n_lanes (self->timeline_model);

  self->lanes.lane_height = CLAMP (floor (height / MAX (count, 1)), 20, 40);
  gtk_adjustment_configure (self->across, gtk_adjustment_get_value (self->across), 0, duration,
                            span / 10, span, span);
  gtk_adjustment_configure (self->down, gtk_adjustment_get_value (self->down), 0,
                            MAX (count * self->lanes.lane_height, height), self->lanes.lane_height,
                            height, height);
  gtk_widget_set_opacity (self->across_bar, span < duration ? 1 : 0);
  gtk_widget_set_visible (self->down_bar, count * self->lanes.lane_height > height);
  muster_timeline_redraw (self);
}

static void
reveal_lane (MusterTimeline *self)
{
  guint lane;

  self->reveals_lane = FALSE;
  if (!muster_timeline_model_get_selected_lane (self->timeline_model, &lane))
    return;
  gtk_adjustment_clamp_page (self->down, lane * self->lanes.lane_height,
                             (lane + 1) * self->lanes.lane_height);
  /* Keyboard navigation continues from the selected lane. */
  if (!self->lanes.chosen.exists)
    self->lanes.chosen.lane = lane;
}

static void
update (gpointer data)
{
  MusterTimeline *self = data;
  const MusterMark *mark = NULL;
  g_autoptr (GArray) marks = muster_timeline_find_chosen (self, &mark);

  if (marks == NULL) {
    self->lanes.chosen.exists = self->dragging_mark = FALSE;
    choose_offer (self);
  } else if (!self->dragging_mark) {
    self->lanes.chosen.start = mark->start;
  }
  configure (self);
  if (self->reveals_lane && gtk_widget_get_height (GTK_WIDGET (self->surface)) > 0)
    reveal_lane (self);
  update_status (self);
}

static void
queue_update (MusterTimeline *self)
{
  if (self->timeline_model != NULL)
    muster_ui_queue (&self->update_source, update, self);
}

static void
on_changed (MusterTimeline *self)
{
  g_clear_pointer (&self->remark, g_free);
  queue_update (self);
}

/* Shows the model's remark in the status line. A toast would cover the lanes, where the next drag
 * starts, so one is used only while the timeline is hidden. */
static void
on_remarked (MusterTimeline *self, const char *text)
{
  g_free (self->remark);
  self->remark = g_strdup (text);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    muster_ui_toast (GTK_WIDGET (self), text);
  queue_update (self);
}

static void
on_selection_changed (MusterTimeline *self)
{
  self->reveals_lane = TRUE;
  self->starts_at_selection = !muster_ui_has_focus_within (self);
  queue_update (self);
}

static void
on_draw (MusterTimeline *self, GtkSnapshot *snapshot)
{
  MusterLanes *lanes = &self->lanes;
  const graphene_rect_t bounds =
    GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (GTK_WIDGET (self->surface)),
                        (float) gtk_widget_get_height (GTK_WIDGET (self->surface)));
  GdkRGBA ink;
  double x;

  ink = muster_compat_get_color (GTK_WIDGET (self->surface));
  if (self->still == NULL || !gdk_rgba_equal (&ink, &lanes->ink) ||
      lanes->width != bounds.size.width || lanes->height != bounds.size.height) {
    cairo_t *cr;

    g_clear_pointer (&self->still, gsk_render_node_unref);
    *lanes = (MusterLanes){ .timeline_model = self->timeline_model,
                            .width = bounds.size.width,
                            .height = bounds.size.height,
                            .start = gtk_adjustment_get_value (self->across),
                            .span = MAX (gtk_adjustment_get_page_size (self->across), 1e-6),
                            .scroll = gtk_adjustment_get_value (self->down),
                            .lane_height = lanes->lane_height,
                            .ink = ink,
                            .chosen = lanes->chosen };
    self->still = gsk_cairo_node_new (&bounds);
    cr = gsk_cairo_node_get_draw_context (self->still);
    muster_lanes_draw (lanes, cr, GTK_WIDGET (self->surface));
    cairo_destroy (cr);
  }
  gtk_snapshot_append_node (snapshot, self->still);
  x = muster_lanes_get_x (lanes, muster_playback_get_time (self->playback));
  if (x >= MUSTER_GUTTER_WIDTH && muster_timeline_model_get_n_lanes (self->timeline_model) > 0) {
    gtk_snapshot_append_color (
      snapshot, &(GdkRGBA){ 0.88F, 0.11F, 0.14F, 1 },
      &GRAPHENE_RECT_INIT ((float) round (x) - 1, 0, 2, bounds.size.height));
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0.88F, 0.11F, 0.14F, 1 },
                               &GRAPHENE_RECT_INIT ((float) round (x) - 4, 0, 8, 7));
  }
}

static void
on_moved (MusterTimeline *self)
{
  const double time = muster_playback_get_time (self->playback),
               start = gtk_adjustment_get_value (self->across);

  if (time < start || time > start + gtk_adjustment_get_page_size (self->across))
    gtk_adjustment_set_value (self->across,
                              time - gtk_adjustment_get_page_size (self->across) / 10);
  gtk_widget_queue_draw (GTK_WIDGET (self->surface));
}

static void
on_offer_clicked (MusterTimeline *self)
{
  const MusterMark *mark = NULL;
  g_autoptr (GArray) marks = muster_timeline_find_chosen (self, &mark);
  g_autoptr (GError) error = NULL;

  gtk_widget_grab_focus (GTK_WIDGET (self->surface));
  if (marks != NULL && mark->offer != NULL &&
      !muster_timeline_model_accept_offer (self->timeline_model, self->lanes.chosen.lane, mark,
                                           &error))
    muster_ui_toast (GTK_WIDGET (self), error->message);
}

static void
on_remove_clicked (MusterTimeline *self)
{
  const MusterMark *mark = NULL;
  g_autoptr (GArray) marks = muster_timeline_find_chosen (self, &mark);

  gtk_widget_grab_focus (GTK_WIDGET (self->surface));
  self->lanes.chosen.exists = FALSE;
  if (marks != NULL && mark->removable)
    muster_timeline_model_remove (self->timeline_model, self->lanes.chosen.lane, mark);
  queue_update (self);
}

static void
muster_timeline_dispose (GObject *object)
{
  MusterTimeline *self = MUSTER_TIMELINE (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_pointer (&self->still, gsk_render_node_unref);
  g_clear_object (&self->timeline_model);
  g_clear_object (&self->playback);
  g_clear_pointer (&self->remark, g_free);
  G_OBJECT_CLASS (muster_timeline_parent_class)->dispose (object);
}

static void
set_model (MusterTimeline *self, MusterTimelineModel *model)
{
  if (self->timeline_model != NULL)
    g_signal_handlers_disconnect_by_data (self->timeline_model, self);
  g_set_object (&self->timeline_model, model);
  self->lanes.timeline_model = model;
  self->lanes.chosen.exists = FALSE;
  g_signal_connect_object (model, "remarked", G_CALLBACK (on_remarked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  queue_update (self);
}

static void
set_playback (MusterTimeline *self, MusterPlayback *playback)
{
  g_return_if_fail (self->playback == NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
}

static void
set_controls (MusterTimeline *self, GtkWidget *controls)
{
  adw_bin_set_child (self->controls, controls);
}

static void
muster_timeline_class_init (MusterTimelineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_timeline_dispose;
  muster_property_install (object_class, "model", MUSTER_TYPE_TIMELINE_MODEL, MusterTimeline,
                           timeline_model, set_model);
  muster_property_install (object_class, "playback", MUSTER_TYPE_PLAYBACK, MusterTimeline, playback,
                           set_playback);
  muster_property_install_setter (object_class, "controls", GTK_TYPE_WIDGET, set_controls);

  g_type_ensure (MUSTER_TYPE_SURFACE);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("timeline/timeline"));
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, surface);
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, across);
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, down);
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, across_bar);
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, down_bar);
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, remove_button);
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, status);
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, offer_button);
  gtk_widget_class_bind_template_child (widget_class, MusterTimeline, controls);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, queue_update);
  gtk_widget_class_bind_template_callback (widget_class, on_offer_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
  gtk_widget_class_bind_template_callback (widget_class, muster_timeline_redraw);
}

static void
muster_timeline_init (MusterTimeline *self)
{
  self->lanes.lane_height = 1;
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_timeline_connect_input (self);
}

void
muster_timeline_zoom_at (MusterTimeline *self, double factor, double time)
{
  const double share = (time - gtk_adjustment_get_value (self->across)) /
                       MAX (gtk_adjustment_get_page_size (self->across), 1e-6);

  self->span = gtk_adjustment_get_page_size (self->across) / factor;
  configure (self);
  gtk_adjustment_set_value (self->across,
                            time - share * gtk_adjustment_get_page_size (self->across));
}

void
muster_timeline_zoom (MusterTimeline *self, double factor)
{
  muster_timeline_zoom_at (self, factor, muster_playback_get_time (self->playback));
}

void
muster_timeline_reset_view (MusterTimeline *self)
{
  self->span = 0;
  self->lanes.chosen.exists = FALSE;
  gtk_adjustment_set_value (self->across, 0);
  queue_update (self);
}

GArray *
muster_timeline_find_chosen (MusterTimeline *self, const MusterMark **mark)
{
  const MusterChosenMark *chosen = &self->lanes.chosen;
  g_autoptr (GArray) marks =
    chosen->exists && chosen->lane < muster_timeline_model_get_n_lanes (self->timeline_model)
      ? muster_timeline_model_list_marks (self->timeline_model, chosen->lane, 0,
                                          muster_timeline_model_get_duration (self->timeline_model))
      : NULL;

  for (guint i = 0; marks != NULL && i < marks->len; i++) {
    *mark = &g_array_index (marks, MusterMark, i);
    if ((*mark)->kind == chosen->kind && (*mark)->id == chosen->id)
      return g_steal_pointer (&marks);
  }
  return NULL;
}

void
muster_timeline_choose (MusterTimeline *self, guint lane, const MusterMark *mark)
{
  self->lanes.chosen = mark != NULL ? (MusterChosenMark){ .exists = TRUE,
                                                          .lane = lane,
                                                          .kind = mark->kind,
                                                          .id = mark->id,
                                                          .start = mark->start }
                                    : (MusterChosenMark){ .lane = lane };
  self->starts_at_selection = FALSE;
  g_clear_pointer (&self->remark, g_free);
  queue_update (self);
}

void
muster_timeline_redraw (MusterTimeline *self)
{
  const double start = gtk_adjustment_get_value (self->across);

  g_clear_pointer (&self->still, gsk_render_node_unref);
  if (self->timeline_model == NULL)
    return;
  if (self->playback != NULL)
    muster_playback_set_visible_stretch (self->playback, start,
                                         start + gtk_adjustment_get_page_size (self->across));
  if (self->dragging_mark)
    update_status (self);
  gtk_widget_queue_draw (GTK_WIDGET (self->surface));
}
