/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-welcome.h"

#include "muster-recent.h"
#include "muster-ui.h"

struct _MusterWelcome {
  AdwBin parent_instance;

  AdwStatusPage *status;
  GtkWidget *recent_group;
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE (MusterWelcome, muster_welcome, ADW_TYPE_BIN)

static void
muster_welcome_map (GtkWidget *widget)
{
  MusterWelcome *self = MUSTER_WELCOME (widget);
  g_auto (GStrv) paths = muster_recent_list ();
  GtkListBoxRow *old;

  while ((old = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (old));
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *place = muster_recent_describe_place (*path);
    GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                   "action-target", g_variant_new_bytestring (*path), NULL);

    g_object_set (
      row, "title", name, "subtitle", place, "action-name", "win.open-path", "icon-name",
      g_file_test (*path, G_FILE_TEST_IS_DIR) ? "folder-symbolic" : "text-x-generic-symbolic",
      NULL);
    gtk_list_box_append (self->recent_list, row);
  }
  gtk_widget_set_visible (self->recent_group, paths[0] != NULL);
  GTK_WIDGET_CLASS (muster_welcome_parent_class)->map (widget);
}

static void
muster_welcome_class_init (MusterWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = muster_welcome_map;
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("window/welcome"));
  gtk_widget_class_bind_template_child (widget_class, MusterWelcome, status);
  gtk_widget_class_bind_template_child (widget_class, MusterWelcome, recent_group);
  gtk_widget_class_bind_template_child (widget_class, MusterWelcome, recent_list);
}

static void
muster_welcome_init (MusterWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_status_page_set_icon_name (self->status, APP_ID);
}
