/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-balance-cells.h"

#include "muster-typing.h"
#include "muster-ui.h"
#include "muster-value.h"

/* A cell holds a label, or an entry while it is edited. */
#define MUSTER_TYPE_BALANCE_CELL (muster_balance_cell_get_type ())
G_DECLARE_FINAL_TYPE (MusterBalanceCell, muster_balance_cell, MUSTER, BALANCE_CELL, AdwBin)

struct _MusterBalanceCell {
  AdwBin parent_instance;

  const MusterColumn *column;
  GtkListItem *item;  /* unowned */
  MusterElement *row; /* unowned; NULL while the cell is in no row */
  GtkEditable *entry; /* NULL unless it is edited */
};

static void muster_balance_cell_typing_init (MusterTypingInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterBalanceCell, muster_balance_cell, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_TYPING,
                                                      muster_balance_cell_typing_init))

static void
show_value (MusterBalanceCell *self)
{
  AdwBin *bin = ADW_BIN (self);
  g_autofree char *text = NULL;

  if (self->entry != NULL)
    return;
  if (!GTK_IS_LABEL (adw_bin_get_child (bin)))
    adw_bin_set_child (
      bin, g_object_new (GTK_TYPE_LABEL, "xalign",
                         self->column->kind == MUSTER_COLUMN_NUMBER ? 1.0 : 0.0, "ellipsize",
                         self->column->kind == MUSTER_COLUMN_NAME ? PANGO_ELLIPSIZE_END
                                                                  : PANGO_ELLIPSIZE_NONE,
                         NULL));
  if (self->row != NULL)
    text = muster_column_dup_text (self->column, self->row);
  muster_ui_show_text (GTK_LABEL (adw_bin_get_child (bin)), text != NULL ? text : "");
}

static void
stop_editing (MusterBalanceCell *self)
{
  if (self->entry == NULL)
    return;
  self->entry = NULL;
  muster_history_drop_drafts (
    muster_document_get_history (muster_model_get_document (muster_element_get_model (self->row))));
}

/* The focus stays in the row, so that the arrow keys go on from there. */
static void
close_entry (MusterBalanceCell *self)
{
  stop_editing (self);
  gtk_widget_grab_focus (gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (self))));
  show_value (self);
}

static gboolean
assign_typed (MusterBalanceCell *self)
{
  g_autofree char *value = muster_number_from_input (gtk_editable_get_text (self->entry));
  const MusterAssignment assignment = muster_assignment_from_input (NULL, value);
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;

  g_ptr_array_add (rows, self->row);
  if (value[0] == '\0' || muster_column_assign (self->column, rows, assignment, &error))
    return TRUE;
  muster_ui_toast (GTK_WIDGET (self), error->message);
  return FALSE;
}

static gboolean
confirm (MusterTyping *typing)
{
  MusterBalanceCell *self = MUSTER_BALANCE_CELL (typing);

  if (self->entry == NULL)
    return TRUE;
  if (!assign_typed (self))
    return FALSE;
  close_entry (self);
  return TRUE;
}

static void
on_typed (MusterBalanceCell *self, GtkEditable *entry)
{
  g_autofree char *value = muster_number_from_input (gtk_editable_get_text (entry));
  const MusterAssignment assignment = muster_assignment_from_input (NULL, value);
  if (self->entry != NULL)
    muster_column_draft (self->column, self->row, assignment);
}

static gboolean
show_value_later (gpointer self)
{
  show_value (self);
  return G_SOURCE_REMOVE;
}

/* The entry is removed later, because GTK is still moving the focus out of it. */
static void
on_focus_left (MusterBalanceCell *self)
{
  /* Keep editing if it is the whole window that lost the focus, as happens when a menu closes. */
  if (self->entry == NULL ||
      !gtk_window_is_active (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)))))
    return;
  assign_typed (self);
  stop_editing (self);
  g_idle_add_full (G_PRIORITY_DEFAULT, show_value_later, g_object_ref (self), g_object_unref);
}

static gboolean
on_key_pressed (MusterBalanceCell *self, guint key)
{
  if (key == GDK_KEY_Escape)
    close_entry (self);
  return key == GDK_KEY_Escape;
}

/* Claims a double click on an editable cell. Otherwise the row would be activated and open the
 * unit. */
static void
on_pressed (MusterBalanceCell *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  g_autofree char *text =
    self->row != NULL ? muster_column_dup_stored (self->column, self->row) : NULL;

  if (text != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "balance.choose-column", "s",
                                self->column->label);
  if (n_presses == 2 && self->entry == NULL && text != NULL)
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static gboolean
open_entry (MusterBalanceCell *self)
{
  g_autofree char *text =
    self->row != NULL ? muster_column_dup_stored (self->column, self->row) : NULL;
  GtkWidget *entry;

  if (text == NULL || self->entry != NULL)
    return FALSE;

  entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "width-chars", 4, "max-width-chars", 4,
                        "xalign", 1.0, NULL);
  gtk_widget_add_css_class (entry, "in-cell");
  muster_ui_name (entry, self->column->label);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (confirm), self);
  muster_ui_add_controller (entry, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
  muster_ui_add_controller (entry, gtk_event_controller_focus_new (), "leave",
                            G_CALLBACK (on_focus_left), self);
  self->entry = GTK_EDITABLE (entry);
  adw_bin_set_child (ADW_BIN (self), entry);
  gtk_widget_grab_focus (entry);
  return TRUE;
}

/* The entry opens on release, because a row whose label is removed during a press stays pressed. */
static void
on_released (MusterBalanceCell *self, int n_presses)
{
  if (n_presses == 2)
    open_entry (self);
}

static void
muster_balance_cell_typing_init (MusterTypingInterface *iface)
{
  iface->confirm = confirm;
}

static void
muster_balance_cell_class_init (MusterBalanceCellClass *klass)
{
}

static void
muster_balance_cell_init (MusterBalanceCell *self)
{
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  MusterBalanceCell *cell = g_object_new (MUSTER_TYPE_BALANCE_CELL, NULL);

  cell->column = column;
  cell->item = item;
  if (cell->column->find_place != NULL) {
    GtkEventController *click = muster_ui_add_controller (cell, gtk_gesture_click_new (), "pressed",
                                                          G_CALLBACK (on_pressed), cell);

    g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), cell);
    gtk_widget_add_css_class (GTK_WIDGET (cell), "accent");
  }
  gtk_list_item_set_child (item, GTK_WIDGET (cell));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  MusterBalanceCell *cell = MUSTER_BALANCE_CELL (gtk_list_item_get_child (item));

  cell->row = gtk_list_item_get_item (item);
  show_value (cell);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *item)
{
  MusterBalanceCell *cell = MUSTER_BALANCE_CELL (gtk_list_item_get_child (item));

  stop_editing (cell);
  cell->row = NULL;
}

/* A string sorter cannot take NULL. */
static char *
get_text_key (MusterElement *row, gpointer column)
{
  char *text = muster_column_dup_text (column, row);

  return text != NULL ? text : g_strdup ("");
}

static double
get_number_key (MusterElement *row, gpointer column)
{
  return muster_column_get_rank (column, row);
}

GtkColumnViewColumn *
muster_balance_column_new (const MusterColumn *column)
{
  const gboolean is_text = column->kind != MUSTER_COLUMN_NUMBER;
  GtkExpression *key = gtk_cclosure_expression_new (
    is_text ? G_TYPE_STRING : G_TYPE_DOUBLE, NULL, 0, NULL,
    is_text ? G_CALLBACK (get_text_key) : G_CALLBACK (get_number_key), (gpointer) column, NULL);
  g_autoptr (GtkSorter) sorter =
    is_text ? GTK_SORTER (gtk_string_sorter_new (key)) : GTK_SORTER (gtk_numeric_sorter_new (key));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkColumnViewColumn *self;

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), (gpointer) column);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  self = gtk_column_view_column_new (column->label, factory);
  gtk_column_view_column_set_sorter (self, sorter);
  return self;
}

void
muster_balance_cells_refresh (GtkWidget *view)
{
  if (MUSTER_IS_BALANCE_CELL (view)) {
    show_value (MUSTER_BALANCE_CELL (view));
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (view); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    muster_balance_cells_refresh (child);
}

gboolean
muster_balance_cells_edit (GtkWidget *view, MusterElement *row, const MusterColumn *column)
{
  if (MUSTER_IS_BALANCE_CELL (view)) {
    MusterBalanceCell *cell = MUSTER_BALANCE_CELL (view);

    return cell->row == row && cell->column == column && open_entry (cell);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (view); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    if (muster_balance_cells_edit (child, row, column))
      return TRUE;
  }
  return FALSE;
}

GtkListItem *
muster_balance_cell_find (GtkWidget *widget, const MusterColumn **column)
{
  GtkWidget *cell = gtk_widget_get_ancestor (widget, MUSTER_TYPE_BALANCE_CELL);

  for (; cell == NULL && widget != NULL; widget = gtk_widget_get_first_child (widget)) {
    if (MUSTER_IS_BALANCE_CELL (widget))
      cell = widget;
  }
  if (cell == NULL || MUSTER_BALANCE_CELL (cell)->row == NULL)
    return NULL;
  *column = MUSTER_BALANCE_CELL (cell)->column;
  return MUSTER_BALANCE_CELL (cell)->item;
}
