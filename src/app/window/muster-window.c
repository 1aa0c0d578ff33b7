/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window's tabs, title and undo. Opening, saving and notices have files of their own. */

#include "muster-window-private.h"

#include "muster-engine-button.h"
#include "muster-focus.h"
#include "muster-recent.h"
#include "muster-tree-page.h"
#include "muster-tree-watcher.h"
#include "muster-typing.h"
#include "muster-watch.h"
#include "muster-welcome.h"

G_DEFINE_FINAL_TYPE (MusterWindow, muster_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_tab (AdwTabPage *tab)
{
  MusterPage *page = MUSTER_PAGE (adw_tab_page_get_child (tab));
  g_autofree char *name = muster_page_dup_title (page);
  g_autofree char *title = g_strconcat (muster_page_is_modified (page) ? "• " : "", name, NULL);

  adw_tab_page_set_title (tab, title);
}

static void
update_title (MusterWindow *self, MusterPage *page)
{
  const char *title =
    page != NULL ? adw_tab_page_get_title (adw_tab_view_get_selected_page (self->tabs)) : "Muster";
  g_autofree char *folder = page != NULL && muster_page_get_path (page) != NULL
                              ? muster_recent_describe_place (muster_page_get_path (page))
                              : NULL;
  g_autofree char *full = page != NULL ? g_strdup_printf ("%s – Muster", title) : g_strdup (title);

  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, folder != NULL ? folder : "");
  gtk_window_set_title (GTK_WINDOW (self), full);
}

static void
update_open_trees (MusterWindow *self)
{
  g_autoptr (GPtrArray) trees = g_ptr_array_new ();
  MusterPage *page;

  for (int i = 0; self->tabs != NULL && (page = muster_window_get_nth_page (self, i)) != NULL;
       i++) {
    if (MUSTER_IS_TREE_PAGE (page))
      g_ptr_array_add (trees, muster_tree_page_get_tree (MUSTER_TREE_PAGE (page)));
  }
  muster_context_set_trees (muster_context_get_default (), trees);
}

static void
update (gpointer data)
{
  MusterWindow *self = data;
  GtkWidget *widget = data;
  MusterPage *page = muster_window_get_page (self);
  const gboolean welcomes = page == NULL && g_queue_is_empty (&self->openings);
  const gboolean was_welcoming =
    gtk_stack_get_visible_child (self->content) == GTK_WIDGET (self->welcome);

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    update_tab (adw_tab_view_get_nth_page (self->tabs, i));
  update_title (self, page);
  update_open_trees (self);
  if (welcomes && adw_bin_get_child (self->welcome) == NULL)
    adw_bin_set_child (self->welcome, g_object_new (MUSTER_TYPE_WELCOME, NULL));
  gtk_stack_set_visible_child (self->content,
                               welcomes ? GTK_WIDGET (self->welcome) : GTK_WIDGET (self->tabs));
  /* Else the focus would stay in the tab that was closed. */
  if (welcomes && !was_welcoming)
    muster_focus_park (GTK_WIDGET (self->welcome));
  muster_engine_button_set_tree (MUSTER_ENGINE_BUTTON (self->engine_button),
                                 muster_window_get_tree_of (page));
  gtk_widget_set_visible (self->editing_buttons, page != NULL);
  gtk_widget_set_visible (self->save_button, page != NULL);
  gtk_widget_action_set_enabled (
    widget, "win.undo", page != NULL && muster_history_can_undo (muster_page_get_history (page)));
  gtk_widget_action_set_enabled (
    widget, "win.redo", page != NULL && muster_history_can_redo (muster_page_get_history (page)));
  gtk_widget_action_set_enabled (widget, "win.save", page != NULL);
  gtk_widget_action_set_enabled (widget, "win.save-all", page != NULL);
  gtk_widget_action_set_enabled (widget, "win.close-tab", page != NULL);
  gtk_widget_action_set_enabled (widget, "win.save-as",
                                 page != NULL && muster_page_get_model (page) != NULL);
  muster_window_update_notice (self);
}

static void
on_file_changed (MusterWindow *self, MusterDocument *document)
{
  muster_window_queue_update (self);
  if (muster_document_get_disk_state (document) == MUSTER_DISK_CHANGED)
    muster_window_ask_about_conflict (self, document);
  else if (muster_document_get_disk_state (document) == MUSTER_DISK_GONE &&
           muster_document_is_modified (document))
    muster_window_ask_about_gone (self, document);
}

static void
on_text_changed (MusterDocument *document, gconstpointer edit, MusterWindow *self)
{
  if (self->tabs != NULL)
    muster_window_note_editor (self, document);
}

static void
on_document_added (MusterWindow *self, MusterDocument *document)
{
  g_signal_connect_object (document, "file-changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_text_changed), self, 0);
}

/* Checks the files when the window regains the focus, since another program may have changed them.
 * File monitors do not report changes to files that came through the document portal. */
static void
on_active_changed (MusterWindow *self)
{
  GListModel *trees = muster_context_get_trees (muster_context_get_default ());

  if (self->tabs == NULL || !gtk_window_is_active (GTK_WINDOW (self)))
    return;
  if (!self->was_active) {
    self->was_active = TRUE;
    return;
  }
  muster_store_check_files (muster_get_store ());
  muster_watches_check ();
  for (guint i = 0; i < g_list_model_get_n_items (trees); i++) {
    g_autoptr (MusterTree) tree = g_list_model_get_item (trees, i);

    muster_tree_queue_refresh (tree);
  }
}

static gboolean
on_drop (MusterWindow *self, const GValue *value)
{
  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    muster_window_open_file (self, file->data);
  return TRUE;
}

static void
on_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterPage *page = muster_window_get_page (MUSTER_WINDOW (widget));

  MusterDocument *changed;

  muster_typing_confirm_focused (GTK_ROOT (widget));
  changed = (g_str_equal (action, "win.undo") ? muster_history_undo : muster_history_redo) (
    muster_page_get_history (page), muster_page_get_document (page));
  if (changed != NULL)
    muster_page_show_change (page, changed);
}

static void
on_close_tab (GtkWidget *widget, const char *action, GVariant *parameter)
{
  AdwTabView *tabs = MUSTER_WINDOW (widget)->tabs;

  if (adw_tab_view_get_selected_page (tabs) != NULL)
    adw_tab_view_close_page (tabs, adw_tab_view_get_selected_page (tabs));
}

static void
on_toast_dismissed (MusterWindow *self)
{
  g_clear_weak_pointer (&self->toast);
}

static void
on_toast (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterWindow *self = MUSTER_WINDOW (widget);
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (parameter, NULL), -1);

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, adw_toast_new (markup));
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

static void
on_recent_changed (MusterWindow *self)
{
  muster_recent_fill_menu (self->recent_menu);
}

static gboolean
muster_window_close_request (GtkWindow *window)
{
  MusterWindow *self = MUSTER_WINDOW (window);

  return !muster_window_confirm_closing (self) ||
         GTK_WINDOW_CLASS (muster_window_parent_class)->close_request (window);
}

static void
muster_window_dispose (GObject *object)
{
  MusterWindow *self = MUSTER_WINDOW (object);

  if (self->tabs != NULL)
    muster_window_cancel_openings (self);
  g_queue_clear (&self->openings);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_weak_pointer (&self->toast);
  g_clear_weak_pointer (&self->conflict_dialog);
  muster_window_cancel_saving (self);
  g_clear_pointer (&self->borrowed_edits, g_hash_table_unref);
  g_clear_pointer (&self->recoveries, g_ptr_array_unref);
  self->tabs = NULL;
  if (muster_context_get_default () != NULL)
    update_open_trees (self);
  G_OBJECT_CLASS (muster_window_parent_class)->dispose (object);
}

static void
muster_window_class_init (MusterWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = muster_window_close_request;

  g_type_ensure (MUSTER_TYPE_ENGINE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("window/window"));
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, title);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, content);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, engine_button);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, editing_buttons);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, save_button);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, progress_label);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_active_changed);
  gtk_widget_class_bind_template_callback (widget_class, muster_window_queue_update);
  gtk_widget_class_bind_template_callback (widget_class, muster_window_confirm_closing_tab);

  gtk_widget_class_install_action (widget_class, "win.undo", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "win.redo", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "win.close-tab", NULL, on_close_tab);
  gtk_widget_class_install_action (widget_class, "win.toast", "s", on_toast);
  muster_window_install_open_actions (widget_class);
  muster_window_install_save_actions (widget_class);
  muster_window_install_notice_actions (widget_class);
  muster_window_install_sharing_actions (widget_class);
}

static void
muster_window_init (MusterWindow *self)
{
  GSettings *preferences = muster_get_preferences ();
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->borrowed_edits = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  g_settings_bind (preferences, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (preferences, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (preferences, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (preferences, "changed::recent-files", G_CALLBACK (on_recent_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_get_store (), "added", G_CALLBACK (on_document_added), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drop), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
  on_recent_changed (self);
  muster_window_queue_update (self);
}

MusterWindow *
muster_window_new (GtkApplication *application)
{
  return g_object_new (MUSTER_TYPE_WINDOW, "application", application, NULL);
}

MusterPage *
muster_window_get_page (MusterWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  return tab != NULL ? MUSTER_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

MusterPage *
muster_window_get_nth_page (MusterWindow *self, int position)
{
  return position < adw_tab_view_get_n_pages (self->tabs)
           ? MUSTER_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, position)))
           : NULL;
}

MusterTree *
muster_window_get_tree_of (MusterPage *page)
{
  return MUSTER_IS_TREE_PAGE (page) ? muster_tree_page_get_tree (MUSTER_TREE_PAGE (page)) : NULL;
}

void
muster_window_add_page (MusterWindow *self, MusterPage *page)
{
  if (muster_page_get_workspace (page) != NULL)
    muster_journal_watch_workspace (muster_get_journal (), muster_page_get_workspace (page));
  g_signal_connect_object (page, "changed", G_CALLBACK (muster_window_queue_update), self,
                           G_CONNECT_SWAPPED);
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, GTK_WIDGET (page)));
  update (self);
  muster_page_take_focus (page);
}

gboolean
muster_window_show_document (MusterWindow *self, MusterDocument *document)
{
  MusterPage *found = NULL, *page;

  for (int i = 0; (page = muster_window_get_nth_page (self, i)) != NULL; i++) {
    g_autoptr (GPtrArray) documents = muster_page_list_documents (page);

    if (muster_page_get_document (page) == document ||
        (found == NULL && g_ptr_array_find (documents, document, NULL)))
      found = page;
  }
  if (found == NULL)
    return FALSE;
  adw_tab_view_set_selected_page (self->tabs,
                                  adw_tab_view_get_page (self->tabs, GTK_WIDGET (found)));
  muster_page_show_document (found, document);
  return TRUE;
}

void
muster_window_queue_update (MusterWindow *self)
{
  if (self->tabs != NULL)
    muster_ui_queue (&self->update_source, update, self);
}
