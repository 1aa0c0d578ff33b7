/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-inspector.h"

#include <math.h>

#include "muster-changes-pane.h"
#include "muster-focus.h"
#include "muster-problem-list.h"
#include "muster-property.h"
#include "muster-source-pane.h"
#include "muster-timeline.h"
#include "muster-ui.h"

/* One tick advances the playback by at most this much, so that it does not jump after a stall. */
#define MAX_TICK_SECONDS 0.25

struct _MusterInspector {
  AdwBin parent_instance;

  GtkStack *stack;
  gboolean has_left_timeline; /* the timeline tab was hidden while current; return to it later */
  GtkWidget *switcher, *transport;
  GtkStackPage *timeline_page, *problems_page, *changes_page;
  MusterTimeline *timeline;
  MusterProblemList *problems;
  MusterSourcePane *source;
  MusterChangesPane *changes;
  GtkButton *play_button;
  GtkLabel *time_label;
  GtkWidget *loop_button, *mute_button;
  GtkMenuButton *rate_button;
  GMenu *rates;

  MusterPage *page; /* unowned */
  MusterTimelineModel *timeline_model;
  MusterPlayback *playback;
  guint tick_id;
  gint64 last_tick;
  guint idle_source; /* set from a step of the playback until the main loop has been idle */
  guint duration_source, dot_source;
};

G_DEFINE_FINAL_TYPE (MusterInspector, muster_inspector, ADW_TYPE_BIN)

static guint summoned_signal;

static void
on_idle (gpointer data)
{
  MusterInspector *self = data;

  self->idle_source = 0;
}

/* Frames have a higher priority than idle callbacks. If drawing takes longer than a frame,
 * advancing in every frame would starve idle work, such as GTK's registering with screen readers.
 * So we skip frames until the main loop has been idle. */
static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MusterInspector *self = data;
  const gint64 now = gdk_frame_clock_get_frame_time (clock), before = self->last_tick;

  if (self->idle_source != 0)
    return G_SOURCE_CONTINUE;
  self->idle_source = g_idle_add_once (on_idle, self);
  self->last_tick = now;
  if (before != 0)
    muster_playback_advance (self->playback,
                             MIN ((double) (now - before) / G_USEC_PER_SEC, MAX_TICK_SECONDS));
  return G_SOURCE_CONTINUE;
}

static void
update_ticking (MusterInspector *self)
{
  const gboolean playing = muster_playback_is_playing (self->playback);
  const gboolean ticks = playing && gtk_widget_get_mapped (GTK_WIDGET (self->page));

  if (ticks && self->tick_id == 0) {
    self->last_tick = 0;
    self->tick_id = gtk_widget_add_tick_callback (GTK_WIDGET (self->page), on_tick, self, NULL);
  } else if (!ticks && self->tick_id != 0) {
    gtk_widget_remove_tick_callback (GTK_WIDGET (self->page), self->tick_id);
    self->tick_id = 0;
  }
  gtk_button_set_icon_name (self->play_button, playing ? "media-playback-pause-symbolic"
                                                       : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play_button), playing ? _ ("Pause") : _ ("Play"));
  muster_ui_name (self->play_button, playing ? _ ("Pause") : _ ("Play"));
}

static void
show_time (MusterInspector *self)
{
  const double time = muster_playback_get_time (self->playback);
  const guint rate = muster_timeline_model_get_frame_rate (self->timeline_model);
  g_autofree char *text =
    rate > 0 ? g_strdup_printf (_ ("%.2f s · frame %d"), time, (int) (time * rate + 1e-6))
             : g_strdup_printf (_ ("%.2f s · estimated"), time);

  muster_ui_show_text (self->time_label, text);
}

static void
show_rate (MusterInspector *self)
{
  g_autofree char *text = g_strdup_printf ("%g×", muster_playback_get_rate (self->playback));

  gtk_menu_button_set_label (self->rate_button, text);
}

static void
follow_duration (gpointer data)
{
  muster_playback_set_duration (
    MUSTER_INSPECTOR (data)->playback,
    muster_timeline_model_get_duration (MUSTER_INSPECTOR (data)->timeline_model));
}

static void
on_timeline_changed (MusterInspector *self)
{
  muster_ui_queue (&self->duration_source, follow_duration, self);
}

static void
on_counted (MusterInspector *self, guint count)
{
  g_autofree char *title =
    count > 0 ? g_strdup_printf (_ ("Problems (%u)"), count) : g_strdup (_ ("Problems"));

  gtk_stack_page_set_title (self->problems_page, title);
}

static void
on_play (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  MusterPlayback *playback = MUSTER_INSPECTOR (self)->playback;

  muster_playback_set_playing (playback, !muster_playback_is_playing (playback));
}

static void
on_rewind (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  muster_playback_seek (MUSTER_INSPECTOR (self)->playback, 0);
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterInspector *self = data;
  const double rate = muster_timeline_model_get_frame_rate (self->timeline_model) > 0
                        ? muster_timeline_model_get_frame_rate (self->timeline_model)
                        : 10;

  muster_playback_set_playing (self->playback, FALSE);
  muster_playback_seek (self->playback,
                        CLAMP ((floor (muster_playback_get_time (self->playback) * rate + 1e-6) +
                                g_variant_get_int32 (parameter)) /
                                 rate,
                               0, muster_playback_get_duration (self->playback)));
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  muster_timeline_zoom (MUSTER_INSPECTOR (self)->timeline, g_variant_get_double (parameter));
}

/* Cancels the automatic return to the timeline tab, so that a user who opens a file from the list
 * of problems stays in that list. */
static void
on_stay (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  MUSTER_INSPECTOR (self)->has_left_timeline = FALSE;
}

static void
on_show (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GtkStack *stack = MUSTER_INSPECTOR (data)->stack;

  g_signal_emit (data, summoned_signal, 0);
  MUSTER_INSPECTOR (data)->has_left_timeline = FALSE;
  gtk_stack_set_visible_child_name (stack, g_variant_get_string (parameter, NULL));
  if (gtk_widget_get_root (data) == NULL)
    return;
  /* Clear the focus first, so that the tab's first control gets it even if a later one had it. */
  gtk_root_set_focus (gtk_widget_get_root (data), NULL);
  muster_focus_move (gtk_stack_get_visible_child (stack), GTK_DIR_TAB_FORWARD,
                     gtk_widget_child_focus);
}

static void
on_show_source (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterInspector *self = data;

  g_signal_emit (self, summoned_signal, 0);
  gtk_stack_set_visible_child_name (self->stack, "source");
  muster_source_pane_go_to (self->source, g_variant_get_uint32 (parameter));
}

/* The actions are inserted on the page, so that the page's shortcuts can reach them. */
static void
add_actions (MusterInspector *self)
{
  static const GActionEntry entries[] = { { "play", on_play },
                                          { "rewind", on_rewind },
                                          { "step", on_step, "i" },
                                          { "zoom", on_zoom, "d" },
                                          { "show", on_show, "s" },
                                          { "stay", on_stay },
                                          { "show-source", on_show_source, "u" } };
  static const char *const playback_properties[] = { "loop", "muted", "silent", "rate" };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  for (gsize i = 0; i < G_N_ELEMENTS (playback_properties); i++) {
    g_autoptr (GPropertyAction) action =
      g_property_action_new (playback_properties[i], self->playback, playback_properties[i]);

    g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  }
  gtk_widget_insert_action_group (GTK_WIDGET (self->page), "inspector", G_ACTION_GROUP (actions));
}

static void
show_dot (gpointer data)
{
  MusterInspector *self = data;

  gtk_stack_page_set_needs_attention (self->changes_page, muster_page_is_modified (self->page));
}

static void
on_page_changed (MusterInspector *self)
{
  muster_source_pane_set_model (self->source, muster_page_get_model (self->page));
  muster_ui_queue (&self->dot_source, show_dot, self);
}

static void
muster_inspector_dispose (GObject *object)
{
  MusterInspector *self = MUSTER_INSPECTOR (object);

  g_clear_handle_id (&self->duration_source, g_source_remove);
  g_clear_handle_id (&self->dot_source, g_source_remove);
  g_clear_handle_id (&self->idle_source, g_source_remove);
  if (self->tick_id != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self->page), self->tick_id);
  self->tick_id = 0;
  if (self->timeline_model != NULL)
    g_signal_handlers_disconnect_by_data (self->timeline_model, self);
  g_clear_object (&self->timeline_model);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (muster_inspector_parent_class)->dispose (object);
}

static void
set_page (MusterInspector *self, MusterPage *page)
{
  g_return_if_fail (self->page == NULL);

  self->page = page;
  add_actions (self);
  g_object_set (self->problems, "page", page, NULL);
  g_object_set (self->changes, "page", page, NULL);
  g_signal_connect_object (page, "changed", G_CALLBACK (on_page_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "map", G_CALLBACK (update_ticking), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (page, "unmap", G_CALLBACK (update_ticking), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  on_page_changed (self);
}

static void
set_timeline_model (MusterInspector *self, MusterTimelineModel *timeline_model)
{
  if (self->timeline_model != NULL)
    g_signal_handlers_disconnect_by_data (self->timeline_model, self);
  else
    g_object_set (self->timeline, "playback", self->playback, NULL);
  g_set_object (&self->timeline_model, timeline_model);

  /* A timeline without a frame rate is a waypoint file's. It has no sounds to mute, and the loop
   * button changes the file's own loop setting. */
  gtk_widget_set_visible (self->mute_button,
                          muster_timeline_model_get_frame_rate (timeline_model) > 0);
  if (muster_timeline_model_get_frame_rate (timeline_model) == 0)
    gtk_actionable_set_action_name (GTK_ACTIONABLE (self->loop_button), "paths.loop");

  g_signal_connect_swapped (timeline_model, "changed", G_CALLBACK (on_timeline_changed), self);
  g_object_set (self->timeline, "model", timeline_model, NULL);
  on_timeline_changed (self);
  show_time (self);
}

static void
muster_inspector_class_init (MusterInspectorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_inspector_dispose;
  muster_property_install (object_class, "page", MUSTER_TYPE_PAGE, MusterInspector, page, set_page);
  muster_property_install (object_class, "timeline-model", MUSTER_TYPE_TIMELINE_MODEL,
                           MusterInspector, timeline_model, set_timeline_model);

  summoned_signal = g_signal_new ("summoned", MUSTER_TYPE_INSPECTOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (MUSTER_TYPE_TIMELINE);
  g_type_ensure (MUSTER_TYPE_PROBLEM_LIST);
  g_type_ensure (MUSTER_TYPE_SOURCE_PANE);
  g_type_ensure (MUSTER_TYPE_CHANGES_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("page/inspector"));
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, problems_page);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, timeline_page);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, changes_page);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, switcher);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, transport);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, timeline);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, problems);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, source);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, changes);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, play_button);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, time_label);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, loop_button);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, mute_button);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, rate_button);
  gtk_widget_class_bind_template_child (widget_class, MusterInspector, rates);
  gtk_widget_class_bind_template_callback (widget_class, on_counted);
}

static void
muster_inspector_init (MusterInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_defer_menu (self->rate_button, self->rates);
  gtk_box_layout_set_homogeneous (GTK_BOX_LAYOUT (gtk_widget_get_layout_manager (self->switcher)),
                                  FALSE);
  self->playback = muster_playback_new ();
  g_signal_connect_object (self->playback, "notify::playing", G_CALLBACK (update_ticking), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "notify::rate", G_CALLBACK (show_rate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "moved", G_CALLBACK (show_time), self,
                           G_CONNECT_SWAPPED);
  show_rate (self);
}

MusterPlayback *
muster_inspector_get_playback (MusterInspector *self)
{
  return self->playback;
}

void
muster_inspector_add_tab (MusterInspector *self, GtkWidget *pane, const char *name,
                          const char *title)
{
  gtk_stack_add_titled (self->stack, pane, name, title);
}

void
muster_inspector_offer_timeline (MusterInspector *self, gboolean offered)
{
  if (offered == gtk_stack_page_get_visible (self->timeline_page))
    return;
  if (!offered &&
      gtk_stack_get_visible_child (self->stack) == gtk_stack_page_get_child (self->timeline_page)) {
    gtk_stack_set_visible_child_name (self->stack, "problems");
    self->has_left_timeline = TRUE;
  }
  gtk_stack_page_set_visible (self->timeline_page, offered);
  if (offered && self->has_left_timeline)
    gtk_stack_set_visible_child_name (self->stack, "timeline");
  self->has_left_timeline &= !offered;
  gtk_widget_set_visible (self->transport, offered);
}

void
muster_inspector_start_over (MusterInspector *self)
{
  follow_duration (self);
  muster_playback_seek (self->playback, 0);
  muster_timeline_reset_view (self->timeline);
}
