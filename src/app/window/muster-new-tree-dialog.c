/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-new-tree-dialog.h"

#include <glib/gi18n.h>

#include "muster-author.h"
#include "muster-error.h"
#include "muster-portal.h"
#include "muster-tree-locate.h"
#include "muster-ui.h"

#define PARENT_KEY "parent"

static const char *
get_name (MusterDialog *dialog)
{
  return gtk_editable_get_text (muster_dialog_find (dialog, "name"));
}

static char *
dup_folder (MusterDialog *dialog)
{
  return g_build_filename (g_object_get_data (G_OBJECT (dialog), PARENT_KEY), get_name (dialog),
                           NULL);
}

/* Refuses the name of a tree that ships with the game. MegaGlest would silently load its own tree
 * instead of the user's. */
static gboolean
check_not_shipped (const char *name, GError **error)
{
  g_autofree char *shipped = muster_tree_locate_shipped (name);

  return shipped == NULL ||
         muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("The game has a tree of this name, and would ignore yours"));
}

static void
on_changed (MusterDialog *dialog)
{
  g_autofree char *folder = dup_folder (dialog);
  g_autoptr (GError) error = NULL;
  const gboolean is_free = muster_check_folder_name (get_name (dialog), &error) &&
                           muster_tree_check_creatable (folder, &error) &&
                           check_not_shipped (get_name (dialog), &error);
  g_autofree char *reason =
    g_utf8_make_valid (is_free || get_name (dialog)[0] == '\0' ? "" : error->message, -1);

  muster_dialog_set_acceptable (dialog, is_free);
  gtk_label_set_text (muster_dialog_find (dialog, "refusal"), reason);
}

static void
set_parent (gpointer dialog, const char *path)
{
  g_autofree char *shown = muster_portal_describe (path);

  g_object_set_data_full (dialog, PARENT_KEY, g_strdup (path), g_free);
  gtk_label_set_text (muster_dialog_find (dialog, "parent"), shown);
  on_changed (dialog);
}

static void
on_choose_clicked (GtkWidget *dialog)
{
  muster_ui_choose_file (
    dialog,
    (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                     .title = _ ("Choose Another Folder"),
                     .folder = g_object_get_data (G_OBJECT (dialog), PARENT_KEY) },
    set_parent);
}

static void
on_accepted (gpointer window, MusterDialog *dialog)
{
  g_autofree char *folder = dup_folder (dialog);
  g_autoptr (GError) error = NULL;

  if (muster_tree_create (folder, NULL, NULL, &error))
    gtk_widget_activate_action (window, "win.open-path", "^ay", folder);
  else
    muster_ui_alert (window, _ ("Could Not Create It"), error->message);
}

static void
present (MusterDialog *dialog, const char *name)
{
  g_autofree char *mods = muster_engine_dup_mod_folder ();
  g_autofree char *techs = muster_tree_dup_techs_folder (mods);

  muster_dialog_fill (dialog, MUSTER_TEMPLATE ("window/new-tree-dialog"));
  muster_ui_name_by_tooltips (GTK_WIDGET (dialog));
  gtk_editable_set_text (muster_dialog_find (dialog, "name"), name);
  g_signal_connect_object (muster_dialog_find (dialog, "name"), "changed", G_CALLBACK (on_changed),
                           dialog, G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_dialog_find (dialog, "choose_button"), "clicked",
                           G_CALLBACK (on_choose_clicked), dialog, G_CONNECT_SWAPPED);
  set_parent (dialog, techs);
  muster_dialog_present (dialog);
  gtk_widget_grab_focus (muster_dialog_find (dialog, "name"));
}

void
muster_new_tree_dialog_show (GtkWidget *window)
{
  present (
    muster_dialog_ask (
      window, _ ("New Tech Tree"),
      _ ("It starts with one faction, one unit and one resource, and loads in the game as it is."),
      _ ("C_reate"), on_accepted),
    "");
}

void
muster_copy_tree_dialog_show (GtkWidget *window, const char *original, MusterAcceptFunc handler)
{
  g_autofree char *old_name = g_filename_display_basename (original);
  g_autofree char *name = g_strconcat ("my_", old_name, NULL);
  MusterDialog *dialog = muster_dialog_ask (
    window, _ ("Copy Tech Tree"),
    _ (
      "The copy needs a name of its own, because the game plays an installed tree in place of any other of that name."),
    _ ("C_opy"), handler);

  present (dialog, name);
}

char *
muster_copy_tree_dialog_dup_folder (MusterDialog *dialog)
{
  return dup_folder (dialog);
}
