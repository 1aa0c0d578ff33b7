/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-summary.h"

#include "muster-property.h"
#include "muster-run-totals.h"
#include "muster-text.h"
#include "muster-ui.h"
#include "muster-waypoint-file.h"

#define MAX_LISTED_PATHS 8

struct _MusterFileSummary {
  AdwBin parent_instance;

  GtkLabel *paths, *waypoints, *agents, *cues, *length, *duration, *blocked, *conflicts;
  GtkWidget *path_card;
  GtkGrid *path_grid;

  MusterWaypointFile *file;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterFileSummary, muster_file_summary, ADW_TYPE_BIN)

/* Takes ownership of @text. */
static void
take_text (GtkLabel *label, char *text)
{
  muster_ui_show_text (label, text);
  g_free (text);
}

static void
show_count (GtkLabel *label, guint count)
{
  take_text (label, g_strdup_printf ("%u", count));
}

static void
show_conflicts (MusterFileSummary *self)
{
  const MusterConflicts *conflicts =
    muster_waypoint_preview_get_conflicts (muster_waypoint_file_get_preview (self->file));

  if (!muster_path_geometry_has_radii (muster_waypoint_file_get_geometry (self->file)))
    muster_ui_show_text (self->conflicts, _ ("no agent has a radius"));
  else if (conflicts->cut_short)
    take_text (self->conflicts, g_strdup_printf (_ ("at least %u"), conflicts->list->len));
  else
    show_count (self->conflicts, conflicts->list->len);
}

static void
add_path_row (MusterFileSummary *self, int row, const char *name, const char *figures)
{
  gtk_grid_attach (self->path_grid,
                   g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                 "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                   0, row, 1, 1);
  gtk_grid_attach (self->path_grid,
                   g_object_new (GTK_TYPE_LABEL, "label", figures, "xalign", 1.0, "ellipsize",
                                 PANGO_ELLIPSIZE_END, NULL),
                   1, row, 1, 1);
}

static void
show_paths (MusterFileSummary *self, const MusterPathGeometry *geometry)
{
  GtkWidget *old;

  while ((old = gtk_widget_get_first_child (GTK_WIDGET (self->path_grid))) != NULL)
    gtk_grid_remove (self->path_grid, old);
  for (guint i = 0; i < MIN (geometry->n_paths, MAX_LISTED_PATHS); i++) {
    g_autofree char *name = muster_text_printable (geometry->paths[i].name);
    g_autofree char *figures = NULL;
    double length, duration;

    muster_path_measure (geometry, i, &length, &duration);
    figures = g_strdup_printf (_ ("%.1f m in %.1f s"), length, duration);
    add_path_row (self, (int) i, name, figures);
  }
  if (geometry->n_paths > MAX_LISTED_PATHS) {
    g_autofree char *rest =
      g_strdup_printf (_ ("and %u more"), geometry->n_paths - MAX_LISTED_PATHS);

    add_path_row (self, MAX_LISTED_PATHS, rest, "");
  }
  gtk_widget_set_visible (self->path_card, geometry->n_paths > 0);
}

static void
update (gpointer data)
{
  MusterFileSummary *self = data;
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self->file);
  const MusterRunTotals totals = muster_run_totals_compute (simulation);

  show_count (self->paths, simulation->geometry->n_paths);
  show_count (self->waypoints, simulation->geometry->n_waypoints);
  show_count (self->agents, simulation->geometry->n_agents);
  show_count (self->cues, simulation->cues->len);
  take_text (self->length, g_strdup_printf (_ ("%.1f m"), totals.length));
  take_text (
    self->duration,
    g_strdup_printf (totals.n_running > 0 ? _ ("over %.0f s") : _ ("%.1f s"), totals.duration));
  show_count (self->blocked, totals.n_blocked);
  show_conflicts (self);
  show_paths (self, simulation->geometry);
}

static void
queue_update (MusterFileSummary *self)
{
  if (self->file != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    muster_ui_queue (&self->update_source, update, self);
}

static void
set_file (MusterFileSummary *self, MusterWaypointFile *file)
{
  g_return_if_fail (self->file == NULL);

  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
}

static void
muster_file_summary_dispose (GObject *object)
{
  MusterFileSummary *self = MUSTER_FILE_SUMMARY (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_file_summary_parent_class)->dispose (object);
}

static void
muster_file_summary_class_init (MusterFileSummaryClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_file_summary_dispose;
  muster_property_install (object_class, "file", MUSTER_TYPE_WAYPOINT_FILE, MusterFileSummary, file,
                           set_file);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/file-summary"));
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, paths);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, waypoints);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, agents);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, cues);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, length);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, duration);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, blocked);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, conflicts);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, path_card);
  gtk_widget_class_bind_template_child (widget_class, MusterFileSummary, path_grid);
}

static void
muster_file_summary_init (MusterFileSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (queue_update), NULL);
}
