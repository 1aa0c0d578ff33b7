/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-preferences.h"

#include "muster-context.h"
#include "muster-engine.h"
#include "muster-portal.h"
#include "muster-ui.h"

struct _MusterPreferences {
  AdwPreferencesWindow parent_instance;

  AdwActionRow *game_row, *mod_row;
  GtkWidget *game_reset, *mod_reset;
};

G_DEFINE_FINAL_TYPE (MusterPreferences, muster_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void
show_folder (AdwActionRow *row, GtkWidget *reset, const char *key, const char *folder)
{
  g_autoptr (GVariant) choice = g_settings_get_user_value (muster_get_preferences (), key);
  g_autofree char *name = folder != NULL ? muster_portal_describe (folder) : NULL;

  adw_action_row_set_subtitle (row, name != NULL ? name : _ ("Not found"));
  gtk_widget_set_visible (reset, choice != NULL);
}

static void
update (MusterPreferences *self)
{
  g_autofree char *game = muster_engine_dup_data_folder ();
  g_autofree char *mods = muster_engine_dup_mod_folder ();

  show_folder (self->game_row, self->game_reset, "game-folder", game);
  show_folder (self->mod_row, self->mod_reset, "mod-folder", mods);
}

static void
on_game_chosen (gpointer self, const char *path)
{
  g_settings_set (muster_get_preferences (), "game-folder", "^ay", path);
}

static void
on_mods_chosen (gpointer self, const char *path)
{
  g_settings_set (muster_get_preferences (), "mod-folder", "^ay", path);
}

static void
on_choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const gboolean is_game = g_str_equal (action, "folders.choose-game");

  muster_ui_choose_file (widget,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                          .title = is_game ? _ ("Choose the Game’s Data")
                                                           : _ ("Choose the Mod Folder") },
                         is_game ? on_game_chosen : on_mods_chosen);
}

static void
on_reset (GtkWidget *widget, const char *action, GVariant *key)
{
  g_settings_reset (muster_get_preferences (), g_variant_get_string (key, NULL));
}

static void
muster_preferences_class_init (MusterPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("window/preferences"));
  gtk_widget_class_bind_template_child (widget_class, MusterPreferences, game_row);
  gtk_widget_class_bind_template_child (widget_class, MusterPreferences, mod_row);
  gtk_widget_class_bind_template_child (widget_class, MusterPreferences, game_reset);
  gtk_widget_class_bind_template_child (widget_class, MusterPreferences, mod_reset);
  gtk_widget_class_install_action (widget_class, "folders.choose-game", NULL, on_choose);
  gtk_widget_class_install_action (widget_class, "folders.choose-mods", NULL, on_choose);
  gtk_widget_class_install_action (widget_class, "folders.reset", "s", on_reset);
}

static void
muster_preferences_init (MusterPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  /* Connect after MusterContext's handler, which puts a newly chosen folder into effect. */
  g_signal_connect_object (muster_get_preferences (), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  update (self);
}
