/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-welcome.h"

#include "muster-context.h"
#include "muster-engine.h"
#include "muster-recent.h"
#include "muster-tree-locate.h"
#include "muster-ui.h"

struct _MusterWelcome {
  AdwBin parent_instance;

  AdwStatusPage *status;
  GtkWidget *recent_group;
  GtkListBox *recent_list, *mod_list, *game_list;
};

G_DEFINE_FINAL_TYPE (MusterWelcome, muster_welcome, ADW_TYPE_BIN)

static GtkWidget *
add_row (GtkListBox *list, const char *title, const char *subtitle, const char *icon)
{
  /* Turn markup off before setting the texts, since they come from the user's file names. */
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "subtitle-lines", 1, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle, "icon-name", icon, NULL);
  gtk_list_box_append (list, row);
  return row;
}

static void
list_paths (GtkListBox *list, GStrv paths)
{
  GtkListBoxRow *old;

  while ((old = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (old));
  for (char **path = paths; path != NULL && *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *place = muster_recent_describe_place (*path);
    GtkWidget *row = add_row (list, name, place,
                              g_file_test (*path, G_FILE_TEST_IS_DIR) ? "folder-symbolic"
                                                                      : "text-x-generic-symbolic");

    g_object_set (row, "action-target", g_variant_new_bytestring (*path), "action-name",
                  "win.open-path", NULL);
  }
}

/* @folder is nullable. */
static void
list_trees (GtkListBox *list, const char *folder)
{
  g_auto (GStrv) paths = folder != NULL ? muster_tree_list_installed (folder) : NULL;

  list_paths (list, paths);
  if (paths == NULL || paths[0] == NULL)
    gtk_actionable_set_action_name (
      GTK_ACTIONABLE (add_row (list, _ ("None Found"), _ ("Choose the folder in Preferences"),
                               "emblem-system-symbolic")),
      "app.preferences");
}

static void
fill (MusterWelcome *self)
{
  g_auto (GStrv) recent = muster_recent_list ();
  g_autofree char *mods = muster_engine_dup_mod_folder ();
  g_autofree char *game = muster_engine_dup_data_folder ();

  list_paths (self->recent_list, recent);
  gtk_widget_set_visible (self->recent_group, recent[0] != NULL);
  list_trees (self->mod_list, mods);
  list_trees (self->game_list, game);
}

/* GTK finds no way from the buttons down to the lists, so Up and Down follow the order of Tab. */
static gboolean
muster_welcome_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (direction == GTK_DIR_DOWN || direction == GTK_DIR_UP)
    direction = direction == GTK_DIR_DOWN ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD;
  return GTK_WIDGET_CLASS (muster_welcome_parent_class)->focus (widget, direction);
}

static gboolean
on_list_left (GtkWidget *self, GtkDirectionType direction)
{
  return gtk_widget_child_focus (self, direction);
}

static void
muster_welcome_class_init (MusterWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->focus = muster_welcome_focus;
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("window/welcome"));
  gtk_widget_class_bind_template_child (widget_class, MusterWelcome, status);
  gtk_widget_class_bind_template_child (widget_class, MusterWelcome, recent_group);
  gtk_widget_class_bind_template_child (widget_class, MusterWelcome, recent_list);
  gtk_widget_class_bind_template_child (widget_class, MusterWelcome, mod_list);
  gtk_widget_class_bind_template_child (widget_class, MusterWelcome, game_list);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, on_list_left);
}

static void
muster_welcome_init (MusterWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_status_page_set_icon_name (self->status, APP_ID);
  /* Connect after MusterContext's handler, which puts a newly chosen folder into effect. */
  g_signal_connect_object (muster_get_preferences (), "changed::mod-folder", G_CALLBACK (fill),
                           self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (muster_get_preferences (), "changed::game-folder", G_CALLBACK (fill),
                           self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
