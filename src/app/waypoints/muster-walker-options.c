/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-walker-options.h"

#include "muster-preview-edit.h"
#include "muster-property.h"
#include "muster-ui.h"
#include "muster-value-entry.h"

struct _MusterWalkerOptions {
  AdwBin parent_instance;

  GtkSwitch *flies;
  MusterValueEntry *height, *radius, *step, *slope;

  MusterWaypointFile *file;
  gboolean is_showing;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterWalkerOptions, muster_walker_options, ADW_TYPE_BIN)

static MusterValueEntry *
get_entry (MusterWalkerOptions *self, MusterWalkerFigure figure)
{
  MusterValueEntry *const entries[MUSTER_N_WALKER_FIGURES] = { self->height, self->radius,
                                                               self->step, self->slope };

  return entries[figure];
}

static void
update (gpointer data)
{
  MusterWalkerOptions *self = data;
  g_auto (MusterSharedSettings) settings = muster_shared_settings_read (self->file);

  gtk_widget_set_visible (data, settings.n_paths > 0 &&
                                  muster_waypoint_file_get_world (self->file)->scene_name != NULL);
  self->is_showing = TRUE;
  gtk_switch_set_active (self->flies, settings.flies);
  self->is_showing = FALSE;
  for (MusterWalkerFigure figure = 0; figure < MUSTER_N_WALKER_FIGURES; figure++) {
    const double value = *muster_walker_find_figure (&settings.walker, figure);

    muster_value_entry_show_number (get_entry (self, figure), value, 3);
    gtk_entry_set_placeholder_text (GTK_ENTRY (get_entry (self, figure)),
                                    isnan (value) ? _ ("mixed") : NULL);
  }
}

static void
queue_update (MusterWalkerOptions *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
on_flies_switched (MusterWalkerOptions *self)
{
  g_autoptr (GError) error = NULL;

  if (!self->is_showing &&
      !muster_selected_paths_set_flag (self->file, MUSTER_PATH_FLIES,
                                       gtk_switch_get_active (self->flies), &error))
    muster_ui_toast (GTK_WIDGET (self), error->message);
}

/* An empty entry gives the figure its default again. */
static gboolean
on_figure_entered (MusterWalkerOptions *self, const char *text, MusterValueEntry *entry)
{
  g_autoptr (GError) error = NULL;
  MusterWalkerFigure figure = 0;
  double value = NAN;

  if (self->file == NULL)
    return TRUE;
  if (text[0] != '\0' && !muster_value_entry_read_number (entry, 0, &value))
    return FALSE;
  while (figure + 1 < MUSTER_N_WALKER_FIGURES && get_entry (self, figure) != entry)
    figure++;
  if (!muster_selected_paths_set_figure (self->file, figure, value, &error))
    muster_ui_toast (GTK_WIDGET (self), error->message);
  queue_update (self);
  return error == NULL;
}

static void
set_file (MusterWalkerOptions *self, MusterWaypointFile *file)
{
  g_return_if_fail (self->file == NULL);

  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "world-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
}

static void
muster_walker_options_dispose (GObject *object)
{
  MusterWalkerOptions *self = MUSTER_WALKER_OPTIONS (object);

  if (self->file != NULL) {
    g_signal_handlers_disconnect_by_data (self->file, self);
    g_signal_handlers_disconnect_by_data (muster_waypoint_file_get_document (self->file), self);
  }
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_walker_options_parent_class)->dispose (object);
}

static void
muster_walker_options_class_init (MusterWalkerOptionsClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_walker_options_dispose;
  muster_property_install (object_class, "file", MUSTER_TYPE_WAYPOINT_FILE, MusterWalkerOptions,
                           file, set_file);
  g_type_ensure (MUSTER_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/walker-options"));
  gtk_widget_class_bind_template_child (widget_class, MusterWalkerOptions, flies);
  gtk_widget_class_bind_template_child (widget_class, MusterWalkerOptions, height);
  gtk_widget_class_bind_template_child (widget_class, MusterWalkerOptions, radius);
  gtk_widget_class_bind_template_child (widget_class, MusterWalkerOptions, step);
  gtk_widget_class_bind_template_child (widget_class, MusterWalkerOptions, slope);
  gtk_widget_class_bind_template_callback (widget_class, on_flies_switched);
  gtk_widget_class_bind_template_callback (widget_class, on_figure_entered);
}

static void
muster_walker_options_init (MusterWalkerOptions *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
}
