/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-new-tree-dialog.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-item-actions.h"
#include "muster-name-entry.h"
#include "muster-portal.h"
#include "muster-tree-locate.h"
#include "muster-ui.h"

struct _MusterNewTreeDialog {
  MusterDialog parent_instance;

  MusterNameEntry *name;
  GtkLabel *parent_label;

  char *parent; /* the folder that the tree goes into */
};

G_DEFINE_FINAL_TYPE (MusterNewTreeDialog, muster_new_tree_dialog, MUSTER_TYPE_DIALOG)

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
on_changed (MusterNewTreeDialog *self)
{
  const char *name = muster_name_entry_get_text (self->name);
  g_autofree char *folder = muster_new_tree_dialog_dup_folder (self);
  g_autoptr (GError) error = NULL;
  const gboolean is_free = muster_check_folder_name (name, &error) &&
                           muster_tree_check_creatable (folder, &error) &&
                           check_not_shipped (name, &error);

  muster_dialog_set_acceptable (self, is_free);
  muster_name_entry_show_refusal (self->name, error);
}

static void
set_parent (gpointer data, const char *path)
{
  MusterNewTreeDialog *self = data;
  g_autofree char *shown = muster_portal_describe (path);

  g_free (self->parent);
  self->parent = g_strdup (path);
  gtk_label_set_text (self->parent_label, shown);
  on_changed (self);
}

static void
on_choose_clicked (MusterNewTreeDialog *self)
{
  muster_ui_choose_file (GTK_WIDGET (self),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                          .title = _ ("Choose Another Folder"),
                                          .folder = self->parent },
                         set_parent);
}

static void
on_accepted (gpointer window, gpointer data)
{
  MusterNewTreeDialog *self = data;
  g_autofree char *folder = muster_new_tree_dialog_dup_folder (self);
  g_autoptr (GError) error = NULL;

  if (muster_tree_create (folder, NULL, NULL, &error))
    gtk_widget_activate_action (window, "win.open-path", "^ay", folder);
  else
    muster_ui_alert (window, _ ("Could Not Create It"), error->message);
}

static void
muster_new_tree_dialog_finalize (GObject *object)
{
  MusterNewTreeDialog *self = MUSTER_NEW_TREE_DIALOG (object);

  g_free (self->parent);
  G_OBJECT_CLASS (muster_new_tree_dialog_parent_class)->finalize (object);
}

static void
muster_new_tree_dialog_class_init (MusterNewTreeDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_new_tree_dialog_finalize;
  g_type_ensure (MUSTER_TYPE_NAME_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("window/new-tree-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterNewTreeDialog, name);
  gtk_widget_class_bind_template_child (widget_class, MusterNewTreeDialog, parent_label);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_clicked);
}

static void
muster_new_tree_dialog_init (MusterNewTreeDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
}

static void
present (MusterNewTreeDialog *self, const char *name, const char *label, MusterAcceptFunc handler)
{
  g_autofree char *mods = muster_engine_dup_mod_folder ();
  g_autofree char *techs = muster_tree_dup_techs_folder (mods);

  muster_dialog_ask (self, label, ADW_RESPONSE_SUGGESTED, handler);
  set_parent (self, techs);
  muster_name_entry_set_text (self->name, name);
  muster_dialog_present (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
}

void
muster_new_tree_dialog_show (GtkWidget *window)
{
  present (
    muster_dialog_new (
      MUSTER_TYPE_NEW_TREE_DIALOG, window, _ ("New Tech Tree"),
      _ ("It starts with one faction, one unit and one resource, and loads in the game as it is.")),
    "", _ ("C_reate"), on_accepted);
}

void
muster_copy_tree_dialog_show (GtkWidget *window, const char *original, MusterAcceptFunc handler)
{
  g_autofree char *old_name = g_filename_display_basename (original);
  g_autofree char *name = g_strconcat ("my_", old_name, NULL);
  MusterNewTreeDialog *self = muster_dialog_new (
    MUSTER_TYPE_NEW_TREE_DIALOG, window, _ ("Copy Tech Tree"),
    _ (
      "The copy needs a name of its own, because the game plays an installed tree in place of any other of that name."));

  present (self, name, _ ("C_opy"), handler);
}

char *
muster_new_tree_dialog_dup_folder (MusterNewTreeDialog *self)
{
  return g_build_filename (self->parent, muster_name_entry_get_text (self->name), NULL);
}
