/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-arrival-list.h"

#include <math.h>

#include "muster-text.h"
#include "muster-ui.h"
#include "muster-value-entry.h"

#define MAX_ROWS 12

typedef struct {
  GtkWidget *widget;
  MusterValueEntry *entry;
  guint agent;
} Row;

struct _MusterArrivalList {
  GtkBox parent_instance;

  GtkListBox *rows;
  GtkWidget *more;

  MusterWaypointFile *file;
  MusterAgentTimeline *timeline;
  guint waypoint;
  Row shown[MAX_ROWS]; /* each is made when it is first needed, and then kept */
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterArrivalList, muster_arrival_list, GTK_TYPE_BOX)

static gboolean
on_entered (MusterArrivalList *self, const char *text, MusterValueEntry *entry)
{
  const MusterPathGeometry *geometry =
    self->file != NULL ? muster_waypoint_file_get_geometry (self->file) : NULL;
  MusterArrival arrival = { .agent = MUSTER_NONE, .waypoint = self->waypoint };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < MAX_ROWS; i++) {
    if (self->shown[i].entry == entry)
      arrival.agent = self->shown[i].agent;
  }
  if (geometry == NULL || arrival.agent >= geometry->n_agents ||
      arrival.waypoint >= geometry->n_waypoints)
    return TRUE;
  if (!muster_value_entry_read_number (entry, 0, &arrival.time))
    return FALSE;
  if (!muster_agent_timeline_retime (self->timeline, arrival, &error))
    muster_ui_toast (GTK_WIDGET (self), error->message);
  return error == NULL;
}

static void
make_row (MusterArrivalList *self, Row *row)
{
  row->widget = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 0, NULL);
  row->entry = g_object_new (MUSTER_TYPE_VALUE_ENTRY, "placeholder-text", _ ("never"), NULL);
  g_signal_connect_swapped (row->entry, "entered", G_CALLBACK (on_entered), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row->widget), GTK_WIDGET (row->entry));
  gtk_list_box_append (self->rows, row->widget);
}

static void
show_row (MusterArrivalList *self, Row *row, guint agent, guint n_legs)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self->file);
  const GArray *visits = simulation->journeys[agent].visits;
  g_autofree char *name = muster_text_printable (simulation->geometry->agents[agent].name);
  g_autofree char *title = g_strdup_printf (_ ("Arrival of %s, in Seconds"), name);

  if (row->widget == NULL)
    make_row (self, row);
  row->agent = agent;
  g_object_set (row->widget, "title", title, "visible", TRUE, NULL);
  muster_ui_name (row->entry, title);
  muster_value_entry_show_number (
    row->entry,
    n_legs < visits->len ? g_array_index (visits, MusterVisit, n_legs).arrive : INFINITY, 2);
}

static void
update (gpointer data)
{
  MusterArrivalList *self = data;
  MusterDocument *document = muster_waypoint_file_get_document (self->file);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  guint count = 0;

  self->waypoint =
    muster_document_get_selection (document)->len == 1
      ? muster_path_geometry_waypoint_of (geometry, muster_document_get_selected (document))
      : MUSTER_NONE;
  for (guint agent = 0; self->waypoint != MUSTER_NONE && agent < geometry->n_agents; agent++) {
    const guint n_legs = muster_path_geometry_count_legs (geometry, agent, self->waypoint);

    if (n_legs == MUSTER_NONE)
      continue;
    if (count < MAX_ROWS)
      show_row (self, &self->shown[count], agent, n_legs);
    count++;
  }
  for (guint i = count; i < MAX_ROWS && self->shown[i].widget != NULL; i++)
    gtk_widget_set_visible (self->shown[i].widget, FALSE);
  gtk_widget_set_visible (self->more, count > MAX_ROWS);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
}

static void
queue_update (MusterArrivalList *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
muster_arrival_list_dispose (GObject *object)
{
  MusterArrivalList *self = MUSTER_ARRIVAL_LIST (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->timeline);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_arrival_list_parent_class)->dispose (object);
}

static void
muster_arrival_list_class_init (MusterArrivalListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_arrival_list_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/arrival-list"));
  gtk_widget_class_bind_template_child (widget_class, MusterArrivalList, rows);
  gtk_widget_class_bind_template_child (widget_class, MusterArrivalList, more);
}

static void
muster_arrival_list_init (MusterArrivalList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_arrival_list_follow (MusterArrivalList *self, MusterWaypointFile *file,
                            MusterAgentTimeline *timeline)
{
  self->file = g_object_ref (file);
  self->timeline = g_object_ref (timeline);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
}
