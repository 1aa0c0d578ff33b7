/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-balance-table.h"

#include "muster-balance-cells.h"
#include "muster-context-menu.h"
#include "muster-ui.h"

/* GTK cannot freeze a column, so the table is two column views that share one selection and scroll
 * together. */
struct _MusterBalanceTable {
  GtkBox parent_instance;

  GtkColumnView *names, *values;
  GtkAdjustment *names_down, *values_down;
  GMenu *row_menu;

  GtkSelectionModel *selection; /* owned by the views */
  GPtrArray *columns;           /* of MusterColumn */
  GPtrArray *view_columns;      /* of GtkColumnViewColumn, parallel to @columns */
  const MusterColumn *chosen_column;
  const MusterColumn *menu_column; /* the cell that the context menu or F2 is for */
  guint menu_position;
  gboolean is_unsorting;
  double scrolled_to;
  guint refresh_source, scroll_source;
};

G_DEFINE_FINAL_TYPE (MusterBalanceTable, muster_balance_table, GTK_TYPE_BOX)

static const int name_widths[] = { 90, 130, 150 };

static guint activated_signal;

static void
refresh (gpointer data)
{
  MusterBalanceTable *self = data;

  for (guint i = 0; i < self->columns->len; i++) {
    const MusterColumn *column = g_ptr_array_index (self->columns, i);

    if (column->kind == MUSTER_COLUMN_NUMBER)
      gtk_column_view_column_set_visible (
        g_ptr_array_index (self->view_columns, i),
        !muster_column_is_empty (column, G_LIST_MODEL (self->selection)));
  }
  muster_balance_cells_refresh (data);
}

/* Checks whether @down is within a pixel of the shared position. Lists round to whole pixels. */
static gboolean
is_in_step (MusterBalanceTable *self, GtkAdjustment *down)
{
  return ABS (gtk_adjustment_get_value (down) - self->scrolled_to) < 1;
}

static void
scroll_in_step (gpointer data)
{
  MusterBalanceTable *self = data;

  if (!is_in_step (self, self->names_down))
    gtk_adjustment_set_value (self->names_down, self->scrolled_to);
  if (!is_in_step (self, self->values_down))
    gtk_adjustment_set_value (self->values_down, self->scrolled_to);
}

/* The two views cannot share an adjustment: a list changes it while being allocated, and the other
 * list, which is allocated already, would then not be drawn. */
static void
on_scrolled (MusterBalanceTable *self, GtkAdjustment *down)
{
  if (self->selection == NULL || is_in_step (self, down))
    return;
  self->scrolled_to = gtk_adjustment_get_value (down);
  muster_ui_queue (&self->scroll_source, scroll_in_step, self);
}

/* Sorting by a column in one view clears the sort column of the other view. */
static void
on_sorted (MusterBalanceTable *self, GtkSorterChange change, GtkSorter *sorter)
{
  if (self->is_unsorting)
    return;
  self->is_unsorting = TRUE;
  gtk_column_view_sort_by_column (sorter == gtk_column_view_get_sorter (self->names) ? self->values
                                                                                     : self->names,
                                  NULL, GTK_SORT_ASCENDING);
  self->is_unsorting = FALSE;
}

static void
on_activate (MusterBalanceTable *self, guint position)
{
  g_autoptr (MusterElement) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  if (row != NULL)
    g_signal_emit (self, activated_signal, 0, row);
}

static gboolean
aim_at (MusterBalanceTable *self, GtkWidget *widget)
{
  GtkListItem *item = muster_balance_cell_find (widget, &self->menu_column);

  if (item == NULL)
    return FALSE;
  if (self->menu_column->find_place == NULL)
    self->menu_column = self->chosen_column;
  self->menu_position = gtk_list_item_get_position (item);
  if (!gtk_list_item_get_selected (item))
    gtk_selection_model_select_item (self->selection, self->menu_position, TRUE);
  return TRUE;
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  return aim_at (owner, request->target) ? G_MENU_MODEL (MUSTER_BALANCE_TABLE (owner)->row_menu)
                                         : NULL;
}

static void
on_edit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterBalanceTable *self = MUSTER_BALANCE_TABLE (widget);
  g_autoptr (MusterElement) row = NULL;

  if (g_str_equal (action, "balance.edit-focused") &&
      !aim_at (self, gtk_root_get_focus (gtk_widget_get_root (widget))))
    return;
  row = g_list_model_get_item (G_LIST_MODEL (self->selection), self->menu_position);
  if (row != NULL && !muster_balance_cells_edit (widget, row, self->menu_column))
    muster_ui_toast (widget, _ ("This row has no such value"));
}

static void
on_open (GtkWidget *widget, const char *action, GVariant *parameter)
{
  on_activate (MUSTER_BALANCE_TABLE (widget), MUSTER_BALANCE_TABLE (widget)->menu_position);
}

static void
muster_balance_table_dispose (GObject *object)
{
  MusterBalanceTable *self = MUSTER_BALANCE_TABLE (object);

  self->selection = NULL;
  self->is_unsorting = TRUE;
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_handle_id (&self->scroll_source, g_source_remove);
  G_OBJECT_CLASS (muster_balance_table_parent_class)->dispose (object);
}

static void
muster_balance_table_finalize (GObject *object)
{
  MusterBalanceTable *self = MUSTER_BALANCE_TABLE (object);

  g_ptr_array_unref (self->view_columns);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  G_OBJECT_CLASS (muster_balance_table_parent_class)->finalize (object);
}

static void
muster_balance_table_class_init (MusterBalanceTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_balance_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = muster_balance_table_finalize;
  activated_signal = g_signal_new ("activated", MUSTER_TYPE_BALANCE_TABLE, G_SIGNAL_RUN_LAST, 0,
                                   NULL, NULL, NULL, G_TYPE_NONE, 1, MUSTER_TYPE_ELEMENT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("balance/balance-table"));
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceTable, names);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceTable, values);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceTable, names_down);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceTable, values_down);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceTable, row_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
  gtk_widget_class_bind_template_callback (widget_class, muster_balance_table_refresh);
  gtk_widget_class_install_action (widget_class, "balance.edit", NULL, on_edit);
  gtk_widget_class_install_action (widget_class, "balance.edit-focused", NULL, on_edit);
  gtk_widget_class_install_action (widget_class, "balance.open", NULL, on_open);
}

static void
muster_balance_table_init (MusterBalanceTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view_columns = g_ptr_array_new ();
  muster_context_menu_install (GTK_WIDGET (self->names), self, prepare_menu);
  muster_context_menu_install (GTK_WIDGET (self->values), self, prepare_menu);
}

static guint
find_position (GtkColumnView *view, const GtkColumnViewColumn *wanted)
{
  GListModel *columns = gtk_column_view_get_columns (view);
  guint position = 0;

  for (;; position++) {
    g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, position);

    if (column == wanted || column == NULL)
      return position;
  }
}

static void
add_columns (MusterBalanceTable *self)
{
  guint n_leading = 0;

  for (guint i = 0; i < self->columns->len; i++) {
    const MusterColumn *column = g_ptr_array_index (self->columns, i);
    g_autoptr (GtkColumnViewColumn) view_column = muster_balance_column_new (column);

    if (column->kind == MUSTER_COLUMN_NAME && i < G_N_ELEMENTS (name_widths)) {
      g_object_set (view_column, "fixed-width", name_widths[i], "resizable", TRUE, NULL);
      gtk_column_view_append_column (self->names, view_column);
    } else if (column->leads) {
      gtk_column_view_insert_column (self->values, n_leading++, view_column);
    } else if (column->follows > 0) {
      gtk_column_view_insert_column (
        self->values, find_position (self->values, self->view_columns->pdata[column->follows]) + 1,
        view_column);
    } else {
      gtk_column_view_append_column (self->values, view_column);
    }
    g_ptr_array_add (self->view_columns, view_column);
  }
}

GtkSelectionModel *
muster_balance_table_show (MusterBalanceTable *self, GPtrArray *columns, GListModel *rows)
{
  GtkColumnView *const views[] = { self->names, self->values };
  GtkMultiSorter *sorter = gtk_multi_sorter_new ();
  g_autoptr (GtkMultiSelection) selection =
    gtk_multi_selection_new (G_LIST_MODEL (gtk_sort_list_model_new (rows, GTK_SORTER (sorter))));

  self->selection = GTK_SELECTION_MODEL (selection);
  self->columns = g_ptr_array_ref (columns);
  add_columns (self);
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++) {
    g_signal_connect_object (gtk_column_view_get_sorter (views[i]), "changed",
                             G_CALLBACK (on_sorted), self, G_CONNECT_SWAPPED);
    gtk_multi_sorter_append (sorter, g_object_ref (gtk_column_view_get_sorter (views[i])));
    gtk_column_view_set_model (views[i], self->selection);
  }
  g_signal_connect_object (selection, "items-changed", G_CALLBACK (muster_balance_table_refresh),
                           self, G_CONNECT_SWAPPED);
  return self->selection;
}

void
muster_balance_table_refresh (MusterBalanceTable *self)
{
  if (self->selection != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    muster_ui_queue (&self->refresh_source, refresh, self);
}

void
muster_balance_table_choose_column (MusterBalanceTable *self, const MusterColumn *column)
{
  self->chosen_column = column;
}
