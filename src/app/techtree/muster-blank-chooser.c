/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-blank-chooser.h"

#include "muster-ui.h"

struct _MusterBlankChooser {
  GtkBox parent_instance;

  GtkBox *blanks;
  GtkDropDown *maker; /* its last item stands for nobody */

  MusterFaction *faction;
  MusterBlank blank;
};

G_DEFINE_FINAL_TYPE (MusterBlankChooser, muster_blank_chooser, GTK_TYPE_BOX)

static void
offer_makers (MusterBlankChooser *self)
{
  g_autoptr (GPtrArray) makers = muster_faction_list_makers (self->faction, self->blank);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < makers->len; i++) {
    if (g_utf8_validate (muster_unit_get_name (makers->pdata[i]), -1, NULL))
      gtk_string_list_append (names, muster_unit_get_name (makers->pdata[i]));
  }
  gtk_string_list_append (names, _ ("Nobody Yet"));
  gtk_drop_down_set_model (self->maker, G_LIST_MODEL (names));
}

static void
on_toggled (MusterBlankChooser *self)
{
  GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->blanks));

  for (MusterBlank blank = 0; blank < MUSTER_N_BLANKS;
       blank++, button = gtk_widget_get_next_sibling (button)) {
    if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)))
      self->blank = blank;
  }
  offer_makers (self);
}

static void
muster_blank_chooser_finalize (GObject *object)
{
  g_clear_object (&MUSTER_BLANK_CHOOSER (object)->faction);
  G_OBJECT_CLASS (muster_blank_chooser_parent_class)->finalize (object);
}

static void
muster_blank_chooser_class_init (MusterBlankChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_blank_chooser_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/blank-chooser"));
  gtk_widget_class_bind_template_child (widget_class, MusterBlankChooser, blanks);
  gtk_widget_class_bind_template_child (widget_class, MusterBlankChooser, maker);
}

static void
muster_blank_chooser_init (MusterBlankChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->blank = MUSTER_BLANK_SOLDIER;
  for (MusterBlank blank = 0; blank < MUSTER_N_BLANKS; blank++) {
    GtkWidget *button = g_object_new (
      GTK_TYPE_TOGGLE_BUTTON, "label", muster_blank_get_label (blank), "focus-on-click", FALSE,
      "group", gtk_widget_get_first_child (GTK_WIDGET (self->blanks)), NULL);

    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), blank == self->blank);
    g_signal_connect_object (button, "clicked", G_CALLBACK (on_toggled), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_box_append (self->blanks, button);
  }
}

void
muster_blank_chooser_set_faction (MusterBlankChooser *self, const MusterFaction *faction)
{
  if (g_set_object (&self->faction, (MusterFaction *) faction))
    offer_makers (self);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

gboolean
muster_blank_chooser_create (MusterBlankChooser *self, MusterTreeItem item, GError **error)
{
  const gboolean has_maker = gtk_drop_down_get_selected (self->maker) + 1 <
                             g_list_model_get_n_items (gtk_drop_down_get_model (self->maker));

  return muster_tree_item_create_unit (
    item, self->blank,
    has_maker ? gtk_string_object_get_string (gtk_drop_down_get_selected_item (self->maker)) : NULL,
    error);
}
