/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-engine-button.h"

#include "muster-context.h"
#include "muster-property.h"
#include "muster-ui.h"

struct _MusterEngineButton {
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkLabel *reason;

  MusterTree *tree; /* weak */
  GSimpleAction *choice;
};

G_DEFINE_FINAL_TYPE (MusterEngineButton, muster_engine_button, ADW_TYPE_BIN)

static void
remember_choice (MusterTree *tree, const char *id)
{
  g_autoptr (GVariant) before = g_settings_get_value (muster_get_preferences (), "engines");
  g_autoptr (GVariantDict) choices = g_variant_dict_new (before);
  g_autofree char *uri = g_filename_to_uri (muster_tree_get_folder (tree), NULL, NULL);

  if (muster_tree_get_engine_choice (tree) == MUSTER_ENGINE_AUTOMATIC)
    g_variant_dict_remove (choices, uri);
  else
    g_variant_dict_insert (choices, uri, "s", id);
  g_settings_set_value (muster_get_preferences (), "engines", g_variant_dict_end (choices));
}

static void
on_chosen (MusterEngineButton *self, GVariant *value)
{
  if (self->tree == NULL)
    return;
  muster_tree_choose_engine (self->tree,
                             muster_engine_from_id (g_variant_get_string (value, NULL)));
  remember_choice (self->tree, g_variant_get_string (value, NULL));
}

static void
muster_engine_button_dispose (GObject *object)
{
  g_clear_weak_pointer (&MUSTER_ENGINE_BUTTON (object)->tree);
  g_clear_object (&MUSTER_ENGINE_BUTTON (object)->choice);
  G_OBJECT_CLASS (muster_engine_button_parent_class)->dispose (object);
}

static void
muster_engine_button_class_init (MusterEngineButtonClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_engine_button_dispose;
  muster_property_install (object_class, "tree", MUSTER_TYPE_TREE, MusterEngineButton, tree,
                           muster_engine_button_set_tree);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/engine-button"));
  gtk_widget_class_bind_template_child (widget_class, MusterEngineButton, button);
  gtk_widget_class_bind_template_child (widget_class, MusterEngineButton, reason);
}

static void
muster_engine_button_init (MusterEngineButton *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->choice =
    g_simple_action_new_stateful ("choose", G_VARIANT_TYPE_STRING, g_variant_new_string (""));
  g_signal_connect_swapped (self->choice, "change-state", G_CALLBACK (on_chosen), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->choice));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "engine", G_ACTION_GROUP (actions));
}

void
muster_engine_button_set_tree (MusterEngineButton *self, MusterTree *tree)
{
  g_autofree char *reason = NULL;
  MusterEngine choice;

  g_set_weak_pointer (&self->tree, tree);
  gtk_widget_set_visible (GTK_WIDGET (self), tree != NULL);
  if (tree == NULL)
    return;
  choice = muster_tree_get_engine_choice (tree);
  reason = g_strdup_printf (_ ("Detected: %s. %s."),
                            muster_engine_get_label (muster_tree_get_detected_engine (tree)),
                            muster_tree_get_engine_reason (tree));
  muster_ui_show_text (self->reason, reason);
  if (g_strcmp0 (gtk_menu_button_get_label (self->button),
                 muster_engine_get_label (muster_tree_get_engine (tree))) != 0)
    gtk_menu_button_set_label (self->button,
                               muster_engine_get_label (muster_tree_get_engine (tree)));
  g_simple_action_set_state (self->choice, g_variant_new_string (choice != MUSTER_ENGINE_AUTOMATIC
                                                                   ? muster_engine_get_id (choice)
                                                                   : "automatic"));
}

void
muster_engine_restore_choice (MusterTree *tree)
{
  g_autoptr (GVariant) choices = g_settings_get_value (muster_get_preferences (), "engines");
  g_autofree char *uri = g_filename_to_uri (muster_tree_get_folder (tree), NULL, NULL);
  const char *id;

  if (g_variant_lookup (choices, uri, "&s", &id))
    muster_tree_choose_engine (tree, muster_engine_from_id (id));
}
