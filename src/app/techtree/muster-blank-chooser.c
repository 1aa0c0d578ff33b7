/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-blank-chooser.h"

#include "muster-maker-chooser.h"
#include "muster-ui.h"

struct _MusterBlankChooser {
  GtkBox parent_instance;

  GtkBox *blanks;
  MusterMakerChooser *maker;

  MusterFaction *faction;
  MusterBlank blank;
};

G_DEFINE_FINAL_TYPE (MusterBlankChooser, muster_blank_chooser, GTK_TYPE_BOX)

static void
on_toggled (MusterBlankChooser *self)
{
  GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->blanks));

  for (MusterBlank blank = 0; blank < MUSTER_N_BLANKS;
       blank++, button = gtk_widget_get_next_sibling (button)) {
    if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)))
      self->blank = blank;
  }
  muster_maker_chooser_offer (self->maker, self->faction, self->blank);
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
  g_type_ensure (MUSTER_TYPE_MAKER_CHOOSER);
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
    muster_maker_chooser_offer (self->maker, self->faction, self->blank);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

gboolean
muster_blank_chooser_create (MusterBlankChooser *self, MusterTreeItem item, GError **error)
{
  return muster_tree_item_create_unit (item, self->blank,
                                       muster_maker_chooser_get_name (self->maker), error);
}
