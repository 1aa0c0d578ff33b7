/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-results-pane.h"

#include "muster-results-table.h"
#include "muster-ui.h"

struct _MusterResultsPane {
  GtkBox parent_instance;

  GtkToggleButton *shows_agents, *pin;
  GtkLabel *span;
  GtkStack *stack;
  GtkWidget *agents_page, *waypoints_page;
  GtkColumnView *agents, *waypoints;

  MusterResultsTable *tables[MUSTER_N_RESULT_TABLES];
  MusterWaypointFile *file;
  MusterViewAids *aids;
  MusterResults *pinned; /* nullable */
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterResultsPane, muster_results_pane, GTK_TYPE_BOX)

static MusterResultTable
get_shown (MusterResultsPane *self)
{
  return gtk_toggle_button_get_active (self->shows_agents) ? MUSTER_RESULTS_AGENTS
                                                           : MUSTER_RESULTS_WAYPOINTS;
}

static void
update (gpointer data)
{
  MusterResultsPane *self = data;
  MusterResults *results = muster_view_aids_get_results (self->aids);
  g_autofree char *time = muster_result_figure_format (MUSTER_FIGURE_MOVING, results->seconds);
  g_autofree char *span = g_strdup_printf (_ ("%s simulated"), time);

  muster_ui_show_text (self->span, span);
  muster_results_table_show (self->tables[get_shown (self)], results, self->pinned);
}

static void
queue_update (MusterResultsPane *self)
{
  if (self->aids != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    muster_ui_queue (&self->update_source, update, self);
}

static void
on_shown_or_hidden (MusterResultsPane *self)
{
  if (self->aids != NULL)
    g_object_set (self->aids, "shows-results", gtk_widget_get_mapped (GTK_WIDGET (self)), NULL);
  queue_update (self);
}

static void
on_table_chosen (MusterResultsPane *self)
{
  gtk_stack_set_visible_child (self->stack, get_shown (self) == MUSTER_RESULTS_AGENTS
                                              ? self->agents_page
                                              : self->waypoints_page);
  queue_update (self);
}

static void
on_pin_toggled (MusterResultsPane *self)
{
  g_clear_pointer (&self->pinned, muster_results_unref);
  if (gtk_toggle_button_get_active (self->pin))
    self->pinned = muster_results_ref (muster_view_aids_get_results (self->aids));
  queue_update (self);
}

static void
on_row_activated (MusterResultsPane *self, guint line)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  MusterDocument *document = muster_waypoint_file_get_document (self->file);
  const guint position = muster_results_table_get_position (self->tables[get_shown (self)], line);
  const gboolean is_agent = get_shown (self) == MUSTER_RESULTS_AGENTS;

  if (muster_document_get_root (document) != NULL &&
      position < (is_agent ? geometry->n_agents : geometry->n_waypoints))
    muster_document_select (document, is_agent ? geometry->agents[position].node
                                               : geometry->waypoints[position].node);
}

static void
muster_results_pane_dispose (GObject *object)
{
  MusterResultsPane *self = MUSTER_RESULTS_PANE (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_pointer (&self->pinned, muster_results_unref);
  g_clear_object (&self->aids);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_results_pane_parent_class)->dispose (object);
}

static void
muster_results_pane_class_init (MusterResultsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_results_pane_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/results-pane"));
  gtk_widget_class_bind_template_child (widget_class, MusterResultsPane, shows_agents);
  gtk_widget_class_bind_template_child (widget_class, MusterResultsPane, pin);
  gtk_widget_class_bind_template_child (widget_class, MusterResultsPane, span);
  gtk_widget_class_bind_template_child (widget_class, MusterResultsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterResultsPane, agents_page);
  gtk_widget_class_bind_template_child (widget_class, MusterResultsPane, waypoints_page);
  gtk_widget_class_bind_template_child (widget_class, MusterResultsPane, agents);
  gtk_widget_class_bind_template_child (widget_class, MusterResultsPane, waypoints);
  gtk_widget_class_bind_template_callback (widget_class, on_table_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_pin_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
muster_results_pane_init (MusterResultsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  self->tables[MUSTER_RESULTS_AGENTS] =
    muster_results_table_install (self->agents, MUSTER_RESULTS_AGENTS);
  self->tables[MUSTER_RESULTS_WAYPOINTS] =
    muster_results_table_install (self->waypoints, MUSTER_RESULTS_WAYPOINTS);
  g_signal_connect_after (self, "map", G_CALLBACK (on_shown_or_hidden), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (on_shown_or_hidden), NULL);
}

MusterResultsPane *
muster_results_pane_new (MusterWaypointFile *file, MusterViewAids *aids)
{
  MusterResultsPane *self = g_object_new (MUSTER_TYPE_RESULTS_PANE, NULL);

  self->file = g_object_ref (file);
  self->aids = g_object_ref (aids);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  return self;
}

char *
muster_results_pane_dup_csv (MusterResultsPane *self)
{
  return muster_results_to_csv (muster_view_aids_get_results (self->aids), self->pinned);
}
