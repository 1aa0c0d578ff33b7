/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-levy-row.h"

#include "muster-picker.h"
#include "muster-ui.h"

struct _MusterLevyRow {
  GtkBox parent_instance;

  GtkMenuButton *unit_button;
  GtkSpinButton *count;
  GtkWidget *remove_button;

  MusterArmies *armies; /* NULL while the row is being filled */
  guint position;
};

G_DEFINE_FINAL_TYPE (MusterLevyRow, muster_levy_row, GTK_TYPE_BOX)

static MusterLevy
get_levy (MusterLevyRow *self)
{
  return g_array_index (muster_armies_get_levies (self->armies), MusterLevy, self->position);
}

static void
on_picker_opening (MusterLevyRow *self, MusterPicker *picker)
{
  MusterTree *tree = muster_tree_of (get_levy (self).unit);

  muster_picker_set_names (picker, tree != NULL ? muster_tree_list_full_names (tree) : NULL);
}

static void
on_picked (MusterLevyRow *self, const char *name)
{
  MusterLevy levy = get_levy (self);
  MusterTree *tree = muster_tree_of (levy.unit);

  levy.unit = tree != NULL ? muster_tree_find_by_full_name (tree, name) : NULL;
  if (levy.unit != NULL)
    muster_armies_set_levy (self->armies, self->position, levy);
}

static void
on_count_changed (MusterLevyRow *self)
{
  MusterLevy levy;

  if (self->armies == NULL)
    return;
  levy = get_levy (self);
  levy.count = (guint) gtk_spin_button_get_value_as_int (self->count);
  muster_armies_set_levy (self->armies, self->position, levy);
}

static void
on_remove_clicked (MusterLevyRow *self)
{
  muster_armies_remove_levy (self->armies, self->position);
}

static void
muster_levy_row_dispose (GObject *object)
{
  g_clear_object (&MUSTER_LEVY_ROW (object)->armies);
  G_OBJECT_CLASS (muster_levy_row_parent_class)->dispose (object);
}

static void
muster_levy_row_class_init (MusterLevyRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_levy_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("stage/levy-row"));
  gtk_widget_class_bind_template_child (widget_class, MusterLevyRow, unit_button);
  gtk_widget_class_bind_template_child (widget_class, MusterLevyRow, count);
  gtk_widget_class_bind_template_child (widget_class, MusterLevyRow, remove_button);
  gtk_widget_class_bind_template_callback (widget_class, on_count_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
muster_levy_row_init (MusterLevyRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_picker_install (self->unit_button, G_CALLBACK (on_picker_opening), G_CALLBACK (on_picked),
                         self);
}

void
muster_levy_row_show (MusterLevyRow *self, MusterArmies *armies, guint position)
{
  const MusterLevy levy = g_array_index (muster_armies_get_levies (armies), MusterLevy, position);
  g_autofree char *name = g_utf8_make_valid (muster_unit_get_name (levy.unit), -1);
  g_autofree char *count_name = g_strdup_printf (_ ("How Many: %s"), name);
  g_autofree char *removal = g_strdup_printf (_ ("Remove: %s"), name);

  g_clear_object (&self->armies);
  self->position = position;
  muster_picker_show_choice (self->unit_button, name);
  muster_ui_name (self->unit_button,
                  levy.side == 0 ? _ ("Unit of the First Army") : _ ("Unit of the Second Army"));
  muster_ui_name (self->count, count_name);
  muster_ui_name (self->remove_button, removal);
  gtk_spin_button_set_value (self->count, levy.count);
  gtk_widget_set_visible (self->remove_button, muster_armies_count_levies (armies, levy.side) > 1);
  self->armies = g_object_ref (armies);
}
