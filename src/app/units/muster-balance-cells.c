/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-balance-cells.h"

#include "muster-ui.h"
#include "muster-value.h"

/* A cell is a bin with a label, or with an entry while it is edited. */

static MusterBalanceColumn
column_of (AdwBin *cell)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (cell), "column"));
}

static MusterElement *
skill_of (AdwBin *cell)
{
  return g_object_get_data (G_OBJECT (cell), "skill");
}

static void
show_value (AdwBin *cell)
{
  g_autofree char *text =
    skill_of (cell) != NULL ? muster_balance_dup_text (skill_of (cell), column_of (cell)) : NULL;

  if (!GTK_IS_LABEL (adw_bin_get_child (cell)))
    adw_bin_set_child (cell,
                       g_object_new (GTK_TYPE_LABEL, "xalign",
                                     column_of (cell) > MUSTER_BALANCE_TYPE ? 1.0 : 0.0, NULL));
  muster_ui_show_text (GTK_LABEL (adw_bin_get_child (cell)), text != NULL ? text : "");
}

static void
end_editing (AdwBin *cell)
{
  gtk_widget_grab_focus (gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (cell))));
  show_value (cell);
}

static void
on_entered (AdwBin *cell, GtkEditable *entry)
{
  g_autofree char *value = muster_number_from_input (gtk_editable_get_text (entry));
  g_autoptr (GPtrArray) skills = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;

  g_ptr_array_add (skills, skill_of (cell));
  if (value[0] == '\0' ||
      muster_balance_assign (skills,
                             &(MusterAssignment){ muster_balance_get_key (column_of (cell)),
                                                  MUSTER_OPERATION_SET, value },
                             &error))
    end_editing (cell);
  else
    muster_ui_toast (GTK_WIDGET (cell), error->message);
}

static gboolean
on_key_pressed (AdwBin *cell, guint key)
{
  if (key == GDK_KEY_Escape)
    end_editing (cell);
  return key == GDK_KEY_Escape;
}

static void
on_pressed (AdwBin *cell, int n_presses, double x, double y, GtkGesture *gesture)
{
  g_autofree char *text = n_presses == 2 && GTK_IS_LABEL (adw_bin_get_child (cell))
                            ? muster_balance_dup_text (skill_of (cell), column_of (cell))
                            : NULL;
  GtkWidget *entry;

  if (text == NULL)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  muster_balance_cells_refresh (gtk_widget_get_ancestor (GTK_WIDGET (cell), GTK_TYPE_COLUMN_VIEW));
  entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "width-chars", 4, "max-width-chars", 4,
                        "xalign", 1.0, NULL);
  muster_ui_name (entry, muster_balance_get_label (column_of (cell)));
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_entered), cell);
  muster_ui_add_controller (entry, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), cell);
  adw_bin_set_child (cell, entry);
  gtk_widget_grab_focus (entry);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  GtkWidget *cell = adw_bin_new ();

  g_object_set_data (G_OBJECT (cell), "column", column);
  if (muster_balance_get_key (GPOINTER_TO_UINT (column)) != NULL) {
    gtk_widget_add_css_class (cell, "accent");
    muster_ui_add_controller (cell, gtk_gesture_click_new (), "released", G_CALLBACK (on_pressed),
                              cell);
  }
  gtk_list_item_set_child (item, cell);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), "skill",
                     gtk_list_item_get_item (item));
  show_value (ADW_BIN (gtk_list_item_get_child (item)));
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *item)
{
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), "skill", NULL);
}

static char *
get_text_key (MusterElement *skill, gpointer column)
{
  return muster_balance_dup_text (skill, GPOINTER_TO_UINT (column));
}

static double
get_number_key (MusterElement *skill, gpointer column)
{
  return muster_balance_get_rank (skill, GPOINTER_TO_UINT (column));
}

GtkColumnViewColumn *
muster_balance_column_new (MusterBalanceColumn column)
{
  const gboolean is_text = column <= MUSTER_BALANCE_TYPE;
  GtkExpression *key =
    gtk_cclosure_expression_new (is_text ? G_TYPE_STRING : G_TYPE_DOUBLE, NULL, 0, NULL,
                                 is_text ? G_CALLBACK (get_text_key) : G_CALLBACK (get_number_key),
                                 GUINT_TO_POINTER (column), NULL);
  g_autoptr (GtkSorter) sorter =
    is_text ? GTK_SORTER (gtk_string_sorter_new (key)) : GTK_SORTER (gtk_numeric_sorter_new (key));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkColumnViewColumn *self;

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), GUINT_TO_POINTER (column));
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  self = gtk_column_view_column_new (muster_balance_get_label (column), factory);
  gtk_column_view_column_set_sorter (self, sorter);
  return self;
}

void
muster_balance_cells_refresh (GtkWidget *view)
{
  if (ADW_IS_BIN (view)) {
    show_value (ADW_BIN (view));
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (view); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    muster_balance_cells_refresh (child);
}
