/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-cell-grid.h"

#include <glib/gi18n.h>

#include "muster-cellmap.h"
#include "muster-ui.h"

#define MAX_SIDE_PIXELS 250
#define MAX_CELL_PIXELS 28

struct _MusterCellGrid {
  GtkGrid parent_instance;

  MusterUnit *unit;
  guint size;
};

G_DEFINE_FINAL_TYPE (MusterCellGrid, muster_cell_grid, GTK_TYPE_GRID)

static void
on_clicked (MusterCellGrid *self, GtkToggleButton *button)
{
  const MusterNode *cellmap =
    muster_node_child (muster_unit_get_section (self->unit, "parameters"), "cellmap");
  int column, row;

  gtk_grid_query_child (GTK_GRID (self), GTK_WIDGET (button), &column, &row, NULL, NULL);
  if (muster_cellmap_get_size (cellmap) == self->size)
    muster_unit_set_cell (self->unit, (guint) column, (guint) row,
                          gtk_toggle_button_get_active (button));
}

static void
add_cell (MusterCellGrid *self, guint column, guint row)
{
  const int side = (int) MIN (MAX_SIDE_PIXELS / self->size, MAX_CELL_PIXELS);
  g_autofree char *name = g_strdup_printf (_ ("Cell %u of row %u is blocked"), column + 1, row + 1);
  GtkWidget *button =
    g_object_new (GTK_TYPE_TOGGLE_BUTTON, "width-request", side, "height-request", side, NULL);

  muster_ui_name (button, name);
  g_signal_connect_data (button, "clicked", G_CALLBACK (on_clicked), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_grid_attach (GTK_GRID (self), button, (int) column, (int) row, 1, 1);
}

static void
resize (MusterCellGrid *self, guint size)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_grid_remove (GTK_GRID (self), child);
  self->size = size;
  for (guint i = 0; i < size * size; i++)
    add_cell (self, i % size, i / size);
}

static void
muster_cell_grid_finalize (GObject *object)
{
  g_clear_object (&MUSTER_CELL_GRID (object)->unit);
  G_OBJECT_CLASS (muster_cell_grid_parent_class)->finalize (object);
}

static void
muster_cell_grid_class_init (MusterCellGridClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_cell_grid_finalize;
}

static void
muster_cell_grid_init (MusterCellGrid *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "cells");
}

void
muster_cell_grid_show (MusterCellGrid *self, MusterUnit *unit, const MusterNode *cellmap)
{
  g_set_object (&self->unit, unit);
  if (muster_cellmap_get_size (cellmap) != self->size)
    resize (self, muster_cellmap_get_size (cellmap));
  gtk_widget_set_visible (GTK_WIDGET (self), self->size > 0);
  for (guint row = 0; row < self->size; row++) {
    for (guint column = 0; column < self->size; column++)
      gtk_toggle_button_set_active (
        GTK_TOGGLE_BUTTON (gtk_grid_get_child_at (GTK_GRID (self), (int) column, (int) row)),
        muster_cellmap_is_blocked (cellmap, column, row));
  }
}
