/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-usage-list.h"

#include <glib/gi18n.h>

#include "muster-icon.h"
#include "muster-row.h"
#include "muster-ui.h"

struct _MusterUsageList {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkListView *view;
  GListStore *usages; /* owned by the view */
  MusterTree *tree;
};

G_DEFINE_FINAL_TYPE (MusterUsageList, muster_usage_list, ADW_TYPE_BIN)

static guint chosen_signal;

static void
set_up_row (MusterRow *row, gpointer self)
{
  gtk_image_set_pixel_size (row->icon, 22);
  gtk_widget_set_visible (GTK_WIDGET (row->icon), TRUE);
  muster_row_stack_detail (row);
  g_object_set (row, "margin-top", 6, "margin-bottom", 6, NULL);
  g_object_set (row->title, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3, NULL);
  /* The end of a place, with the file and its line, says more than its folders. */
  gtk_label_set_ellipsize (row->detail, PANGO_ELLIPSIZE_START);
}

static void
fill_row (MusterRow *row, gpointer data)
{
  MusterUsageList *self = data;
  const MusterUsage *usage = MUSTER_USAGE (row->item);
  MusterTreeFile *file = muster_tree_find_file (self->tree, usage->path);
  g_autofree char *name = g_filename_display_basename (usage->path);
  g_autofree char *path = muster_tree_display_path (self->tree, usage->path);
  g_autofree char *title =
    g_strdup_printf (usage->borrows ? _ ("%s borrows a file · %s") : "%s · %s",
                     file != NULL ? muster_tree_file_get_name (file) : name, usage->text);
  g_autofree char *place = g_strdup_printf (
    usage->kind == MUSTER_USAGE_ELSEWHERE ? _ ("%s:%u, which Muster does not change") : "%s:%u",
    path, usage->position.line);

  muster_row_set_title (row, title);
  muster_ui_show_text (row->detail, usage->kind == MUSTER_USAGE_LINK ? path : place);
  if (file != NULL)
    muster_icon_show_item (row->file_icon, file);
  else
    muster_icon_show_file (row->file_icon, NULL,
                           usage->kind == MUSTER_USAGE_LINK ? "muster-link-symbolic"
                                                            : "text-x-generic-symbolic");
}

static void
on_activate (MusterUsageList *self, guint position)
{
  g_autoptr (MusterUsage) usage = g_list_model_get_item (G_LIST_MODEL (self->usages), position);

  if (usage != NULL && muster_tree_find_file (self->tree, usage->path) != NULL)
    g_signal_emit (self, chosen_signal, 0, usage);
}

static void
muster_usage_list_finalize (GObject *object)
{
  g_clear_object (&MUSTER_USAGE_LIST (object)->tree);
  G_OBJECT_CLASS (muster_usage_list_parent_class)->finalize (object);
}

static void
muster_usage_list_class_init (MusterUsageListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_usage_list_finalize;
  chosen_signal = g_signal_new ("chosen", MUSTER_TYPE_USAGE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, MUSTER_TYPE_USAGE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/usage-list"));
  gtk_widget_class_bind_template_child (widget_class, MusterUsageList, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterUsageList, view);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
muster_usage_list_init (MusterUsageList *self)
{
  g_autoptr (GtkNoSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->usages = g_list_store_new (MUSTER_TYPE_USAGE);
  selection = gtk_no_selection_new (G_LIST_MODEL (self->usages));
  muster_rows_install (self->view, set_up_row, fill_row, self);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
}

void
muster_usage_list_show (MusterUsageList *self, MusterTree *tree, const GPtrArray *usages)
{
  g_set_object (&self->tree, tree);
  g_list_store_splice (self->usages, 0, g_list_model_get_n_items (G_LIST_MODEL (self->usages)),
                       usages->pdata, usages->len);
  gtk_stack_set_visible_child_name (self->stack, usages->len > 0 ? "list" : "empty");
}

void
muster_usage_show_in_page (GtkWidget *near, MusterUsage *usage)
{
  gtk_widget_activate_action (near, "tree.show-place", "(^ayu)", usage->path,
                              usage->position.offset);
}
