/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-maker-chooser.h"

#include "muster-ui.h"

struct _MusterMakerChooser {
  GtkBox parent_instance;

  GtkDropDown *makers; /* its last item stands for nobody */
};

G_DEFINE_FINAL_TYPE (MusterMakerChooser, muster_maker_chooser, GTK_TYPE_BOX)

static void
muster_maker_chooser_class_init (MusterMakerChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("widgets/maker-chooser"));
  gtk_widget_class_bind_template_child (widget_class, MusterMakerChooser, makers);
}

static void
muster_maker_chooser_init (MusterMakerChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_maker_chooser_offer (MusterMakerChooser *self, const MusterFaction *faction,
                            MusterBlank blank)
{
  g_autoptr (GPtrArray) makers = muster_faction_list_makers (faction, blank);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < makers->len; i++) {
    if (g_utf8_validate (muster_unit_get_name (makers->pdata[i]), -1, NULL))
      gtk_string_list_append (names, muster_unit_get_name (makers->pdata[i]));
  }
  gtk_string_list_append (names, _ ("Nobody Yet"));
  gtk_drop_down_set_model (self->makers, G_LIST_MODEL (names));
}

const char *
muster_maker_chooser_get_name (MusterMakerChooser *self)
{
  GListModel *names = gtk_drop_down_get_model (self->makers);

  if (gtk_drop_down_get_selected (self->makers) + 1 >= g_list_model_get_n_items (names))
    return NULL;
  return gtk_string_object_get_string (gtk_drop_down_get_selected_item (self->makers));
}
