/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-changes-pane.h"

#include <string.h>

#include "muster-changes.h"
#include "muster-context-menu.h"
#include "muster-diff-view.h"
#include "muster-diff.h"
#include "muster-property.h"
#include "muster-row.h"
#include "muster-ui.h"

struct _MusterChangesPane {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkListView *view;
  MusterDiffView *diff;
  GtkToggleButton *diff_button;
  GMenu *row_menu;

  MusterPage *page;  /* unowned */
  GListStore *store; /* a GtkStringObject for each change to folders, and then MusterChange */
  GArray *positions; /* of guint: each folder row's index in the workspace's changes */
  guint menu_position;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterChangesPane, muster_changes_pane, ADW_TYPE_BIN)

/* Adds the workspace's changes to @items and @diffs. In @items, a new folder is a single row,
 * whatever it contains. */
static void
add_file_changes (MusterChangesPane *self, GPtrArray *items, GString *diffs)
{
  MusterWorkspace *workspace = muster_page_get_workspace (self->page);
  g_autoptr (GPtrArray) changes =
    workspace != NULL ? muster_workspace_list_changes (workspace) : NULL;

  g_array_set_size (self->positions, 0);
  for (guint i = 0; changes != NULL && i < changes->len; i++) {
    const MusterFileChange *change = g_ptr_array_index (changes, i);
    g_autofree char *line =
      muster_file_change_describe (change, muster_workspace_get_folder (workspace));

    g_string_append_printf (diffs, "%s\n", line);
    if (change->is_in_new_folder)
      continue;
    g_ptr_array_add (items, gtk_string_object_new (line));
    g_array_append_val (self->positions, i);
  }
}

static void
add_diff (MusterDocument *document, GString *diffs)
{
  const char *name = muster_document_get_display_name (document);
  g_autofree char *diff =
    muster_diff_unified (g_bytes_get_data (muster_document_get_saved_text (document), NULL),
                         muster_document_get_index (document)->text, name, name);

  if (diff[0] == '\0')
    g_string_append_printf (diffs, _ ("%s: the encoding becomes %s\n"), name,
                            muster_document_get_encoding (document).charset);
  else
    g_string_append (diffs, diff);
}

static void
add_changes (MusterChangesPane *self, MusterDocument *document, GPtrArray *items)
{
  MusterWorkspace *workspace = muster_page_get_workspace (self->page);
  /* An unsaved renaming may have moved the file. */
  g_autofree char *planned =
    workspace != NULL
      ? muster_file_view_follow_document (muster_workspace_get_view (workspace), document)
      : NULL;
  MusterModel *model = muster_page_find_model (
    self->page, planned != NULL ? planned : muster_document_get_path (document));
  g_autofree char *name = planned != NULL ? g_filename_display_basename (planned)
                                          : g_strdup (muster_document_get_display_name (document));

  if (model != NULL && muster_model_get_document (model) != document)
    model = NULL;
  if (g_str_has_suffix (name, ".xml"))
    *strrchr (name, '.') = '\0';
  g_ptr_array_extend_and_steal (items, muster_changes_list (document, model, name));
}

static void
update (gpointer data)
{
  MusterChangesPane *self = data;
  const gboolean shows_diff = gtk_toggle_button_get_active (self->diff_button);
  g_autoptr (GPtrArray) documents = muster_page_list_documents (self->page);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GString) diffs = g_string_new (NULL);

  add_file_changes (self, items, diffs);
  for (guint i = 0; i < documents->len; i++) {
    MusterDocument *document = g_ptr_array_index (documents, i);

    if (muster_document_is_modified (document) && shows_diff)
      add_diff (document, diffs);
    else if (muster_document_is_modified (document))
      add_changes (self, document, items);
  }
  muster_rows_replace (self->store, items, g_direct_equal);
  if (shows_diff)
    muster_diff_view_show (self->diff, diffs->str);
  gtk_stack_set_visible_child_name (self->stack, items->len + diffs->len == 0 ? "empty"
                                                 : shows_diff                 ? "diff"
                                                                              : "list");
}

static void
queue_update (MusterChangesPane *self)
{
  if (self->page != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    muster_ui_queue (&self->update_source, update, self);
}

static void
revert (MusterChangesPane *self, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_object (G_LIST_MODEL (self->store), position);
  g_autoptr (GError) error = NULL;

  if (MUSTER_IS_CHANGE (item))
    muster_change_revert (MUSTER_CHANGE (item), &error);
  else if (item != NULL)
    muster_workspace_revert (muster_page_get_workspace (self->page),
                             g_array_index (self->positions, guint, position), &error);
  if (error != NULL)
    muster_ui_toast (GTK_WIDGET (self), error->message);
}

static void
show_change (MusterChangesPane *self, guint position, gboolean in_source)
{
  g_autoptr (GObject) item = g_list_model_get_object (G_LIST_MODEL (self->store), position);
  MusterDocument *document =
    MUSTER_IS_CHANGE (item) ? muster_change_get_document (MUSTER_CHANGE (item)) : NULL;
  const MusterNode *node;
  guint32 offset;

  if (document == NULL)
    return;
  muster_page_show_document (self->page, document);
  if (muster_page_get_document (self->page) != document)
    return;
  offset = muster_change_get_offset (MUSTER_CHANGE (item));
  node = muster_model_find_item (muster_page_get_model (self->page), offset);
  if (node != NULL)
    muster_document_select (document, node);
  if (in_source)
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.show-source", "u", offset);
}

static void
on_activate (MusterChangesPane *self, guint position)
{
  show_change (self, position, FALSE);
}

static void
on_menu_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterChangesPane *self = MUSTER_CHANGES_PANE (widget);

  if (g_str_equal (action, "changes.revert"))
    revert (self, self->menu_position);
  else
    show_change (self, self->menu_position, TRUE);
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  MusterChangesPane *self = owner;
  const MusterRow *row = muster_row_find (request->target);

  if (row == NULL)
    return NULL;
  self->menu_position = gtk_list_item_get_position (row->list_item);
  gtk_widget_action_set_enabled (owner, "changes.show-source", MUSTER_IS_CHANGE (row->item));
  return G_MENU_MODEL (self->row_menu);
}

static void
on_revert_clicked (MusterRow *row)
{
  revert (
    MUSTER_CHANGES_PANE (gtk_widget_get_ancestor (GTK_WIDGET (row), MUSTER_TYPE_CHANGES_PANE)),
    gtk_list_item_get_position (row->list_item));
}

static void
set_up_row (MusterRow *row, gpointer self)
{
  GtkWidget *button = gtk_button_new_with_label (_ ("Revert"));

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_revert_clicked), row);
  gtk_box_append (GTK_BOX (row), button);
}

static void
fill_row (MusterRow *row, gpointer self)
{
  muster_row_set_title (row, MUSTER_IS_CHANGE (row->item)
                               ? muster_change_get_text (MUSTER_CHANGE (row->item))
                               : gtk_string_object_get_string (GTK_STRING_OBJECT (row->item)));
}

static void
muster_changes_pane_dispose (GObject *object)
{
  MUSTER_CHANGES_PANE (object)->page = NULL;
  g_clear_handle_id (&MUSTER_CHANGES_PANE (object)->update_source, g_source_remove);
  G_OBJECT_CLASS (muster_changes_pane_parent_class)->dispose (object);
}

static void
muster_changes_pane_finalize (GObject *object)
{
  g_array_unref (MUSTER_CHANGES_PANE (object)->positions);
  G_OBJECT_CLASS (muster_changes_pane_parent_class)->finalize (object);
}

static void
set_page (MusterChangesPane *self, MusterPage *page)
{
  g_return_if_fail (self->page == NULL);

  self->page = page;
  g_signal_connect_object (page, "changed", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
}

static void
muster_changes_pane_class_init (MusterChangesPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_changes_pane_dispose;
  object_class->finalize = muster_changes_pane_finalize;
  muster_property_install (object_class, "page", MUSTER_TYPE_PAGE, MusterChangesPane, page,
                           set_page);

  g_type_ensure (MUSTER_TYPE_DIFF_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("page/changes-pane"));
  gtk_widget_class_bind_template_child (widget_class, MusterChangesPane, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterChangesPane, view);
  gtk_widget_class_bind_template_child (widget_class, MusterChangesPane, diff);
  gtk_widget_class_bind_template_child (widget_class, MusterChangesPane, diff_button);
  gtk_widget_class_bind_template_child (widget_class, MusterChangesPane, row_menu);
  gtk_widget_class_bind_template_callback (widget_class, queue_update);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_install_action (widget_class, "changes.revert", NULL, on_menu_action);
  gtk_widget_class_install_action (widget_class, "changes.show-source", NULL, on_menu_action);
}

static void
muster_changes_pane_init (MusterChangesPane *self)
{
  g_autoptr (GtkNoSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->positions = g_array_new (FALSE, FALSE, sizeof (guint));
  self->store = g_list_store_new (G_TYPE_OBJECT);
  selection = gtk_no_selection_new (G_LIST_MODEL (self->store));
  muster_rows_install (self->view, set_up_row, fill_row, self);
  muster_context_menu_install (GTK_WIDGET (self->view), self, prepare_menu);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
  g_signal_connect_after (self, "map", G_CALLBACK (queue_update), NULL);
}
