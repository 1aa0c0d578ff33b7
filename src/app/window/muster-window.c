/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-window.h"

#include "muster-close-guard.h"
#include "muster-compat.h"
#include "muster-context.h"
#include "muster-engine-button.h"
#include "muster-file-notices.h"
#include "muster-focus.h"
#include "muster-media-field.h"
#include "muster-model-drop.h"
#include "muster-new-tree-dialog.h"
#include "muster-recent.h"
#include "muster-recovery-dialogs.h"
#include "muster-tabs.h"
#include "muster-transaction.h"
#include "muster-typing.h"
#include "muster-ui.h"
#include "muster-watch.h"
#include "muster-welcome.h"

struct _MusterWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  AdwTabView *tabs; /* NULL once the window is disposed of */
  GtkStack *content;
  AdwBin *welcome;
  GMenu *recent_menu;
  GtkWidget *engine_button, *editing_buttons, *save_button;
  MusterOpener *opener;
  GtkMenuButton *menu_button;
  GMenu *main_menu;

  MusterSaveDialogs *saves;
  MusterCloseGuard close_guard;
  MusterFileNotices notices;
  gboolean was_active; /* the window has had the focus before */
  AdwToast *toast;     /* weak */
  guint update_source;
};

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
  g_autoptr (GPtrArray) trees =
    self->tabs != NULL ? muster_tabs_list_trees (self->tabs) : g_ptr_array_new ();

  muster_context_set_trees (muster_context_get_default (), trees);
}

static void
update (gpointer data)
{
  MusterWindow *self = data;
  GtkWidget *widget = data;
  MusterPage *page = muster_window_get_page (self);
  const gboolean welcomes = page == NULL && !muster_opener_is_busy (self->opener);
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
                                 muster_tree_of_page (page));
  gtk_widget_set_visible (self->editing_buttons, page != NULL);
  gtk_widget_set_visible (self->save_button, page != NULL);
  gtk_widget_action_set_enabled (
    widget, "win.undo", page != NULL && muster_history_can_undo (muster_page_get_history (page)));
  gtk_widget_action_set_enabled (
    widget, "win.redo", page != NULL && muster_history_can_redo (muster_page_get_history (page)));
  gtk_widget_action_set_enabled (widget, "win.save", page != NULL);
  gtk_widget_action_set_enabled (widget, "win.save-all", page != NULL);
  gtk_widget_action_set_enabled (widget, "win.pack", muster_tree_of_page (page) != NULL);
  gtk_widget_action_set_enabled (widget, "win.close-tab", page != NULL);
  gtk_widget_action_set_enabled (widget, "win.save-as",
                                 page != NULL && muster_page_get_model (page) != NULL);
  muster_file_notices_update (&self->notices);
}

static void
queue_update (MusterWindow *self)
{
  if (self->tabs != NULL)
    muster_ui_queue (&self->update_source, update, self);
}

static void
on_document_added (MusterWindow *self, MusterDocument *document)
{
  g_signal_connect_object (document, "file-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
}

static void
on_page_added (MusterWindow *self, MusterPage *page)
{
  g_signal_connect_object (page, "changed", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
show_first_time (MusterWindow *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  gtk_window_present (GTK_WINDOW (self));
  muster_offer_recovery (self->opener);
}

static void
on_opener_progressed (MusterWindow *self)
{
  show_first_time (self);
  queue_update (self);
}

static gboolean
on_close_page (MusterWindow *self, AdwTabPage *tab)
{
  muster_close_guard_confirm_tab (&self->close_guard, tab);
  return GDK_EVENT_STOP;
}

/* Checks the files when the window regains the focus, since another program may have changed them.
 * File monitors do not report changes to files that came through the document portal. */
static void
on_active_changed (MusterWindow *self)
{
  if (self->tabs == NULL || !gtk_window_is_active (GTK_WINDOW (self)))
    return;
  if (!self->was_active) {
    self->was_active = TRUE;
    return;
  }
  muster_store_check_files (muster_get_store ());
  muster_watches_check ();
  muster_context_refresh_trees (muster_context_get_default ());
}

static gboolean
on_drop (MusterWindow *self, const GValue *value, double x, double y)
{
  const GSList *files = g_value_get_boxed (value);

  /* An asset pack's model is often dropped together with its textures, which it finds by itself. */
  for (const GSList *file = files; file != NULL; file = file->next) {
    if (muster_drop_model (gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT), file->data))
      return TRUE;
  }
  if (files != NULL && muster_media_field_drop (GTK_WIDGET (self), x, y, files->data))
    return TRUE;
  for (const GSList *file = files; file != NULL; file = file->next)
    muster_window_open_file (self, file->data);
  return TRUE;
}

static void
open_chosen (gpointer self, const char *path)
{
  muster_window_open (self, path);
}

static void
on_open (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterPage *page = muster_window_get_page (MUSTER_WINDOW (widget));
  g_autofree char *folder = page != NULL && muster_page_get_path (page) != NULL
                              ? g_path_get_dirname (muster_page_get_path (page))
                              : NULL;

  if (g_str_equal (action, "win.open"))
    muster_ui_choose_file (widget,
                           (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                            .title = _ ("Open File"),
                                            .folder = folder,
                                            .name = NULL,
                                            .kind = _ ("Units and Waypoint Files"),
                                            .suffixes = "xml waypoint waypoints" },
                           open_chosen);
  else
    muster_ui_choose_file (widget,
                           (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                            .title = _ ("Open Folder"),
                                            .folder = folder },
                           open_chosen);
}

static void
on_open_path (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_opener_enqueue (
    MUSTER_WINDOW (widget)->opener,
    (MusterOpenRequest){ .path = g_variant_get_bytestring (parameter),
                         .reuses_tab = g_str_equal (action, "win.show-path") });
}

static void
on_new (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_opener_add_new_page (MUSTER_WINDOW (widget)->opener);
}

static void
on_new_tree (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_new_tree_dialog_show (widget);
}

/* For the example NAME.xml, copies the scene's folder NAME and the sidecar NAME.muster. Both are
 * small, so this needs no thread. */
static void
copy_companions (const char *examples, const char *copies, const char *name)
{
  static const char *const suffixes[] = { "", ".muster" };

  for (gsize i = 0; g_str_has_suffix (name, ".xml") && i < G_N_ELEMENTS (suffixes); i++) {
    g_autofree char *companion =
      g_strdup_printf ("%.*s%s", (int) (strlen (name) - strlen (".xml")), name, suffixes[i]);
    g_autofree char *source = g_build_filename (examples, companion, NULL);
    g_autofree char *copy = g_build_filename (copies, companion, NULL);

    /* Errors are ignored here: the copy of the example itself then fails too, and reports why. */
    if (!g_file_test (copy, G_FILE_TEST_EXISTS))
      muster_save_copy (source, copy, NULL, NULL);
  }
}

/* Opens the user's copy of an example. The copy is made only once, so that it keeps their
 * changes. */
static void
on_open_example (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *name = g_variant_get_string (parameter, NULL);
  g_autofree char *data = muster_dup_data_folder ();
  g_autofree char *examples = g_build_filename (data, "examples", NULL);
  g_autofree char *copies = g_build_filename (g_get_user_data_dir (), "muster", "examples", NULL);
  g_autofree char *original = g_build_filename (examples, name, NULL);
  g_autofree char *copy = g_build_filename (copies, name, NULL);

  copy_companions (examples, copies, name);
  muster_opener_enqueue (
    MUSTER_WINDOW (widget)->opener,
    (MusterOpenRequest){ .path = copy,
                         .copy_from = g_file_test (copy, G_FILE_TEST_EXISTS) ? NULL : original });
}

static void
on_pack (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (GTK_WIDGET (muster_window_get_page (MUSTER_WINDOW (widget))),
                              "handover.pack", NULL);
}

static void
on_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterWindow *self = MUSTER_WINDOW (widget);
  MusterPage *page = muster_window_get_page (self);

  if (!muster_typing_confirm_focused (GTK_ROOT (self)))
    return;
  if (g_str_equal (action, "win.save-all"))
    muster_save_dialogs_save (self->saves, NULL, MUSTER_THEN_NOTHING);
  else if (g_str_equal (action, "win.save-as") || muster_page_get_path (page) == NULL)
    muster_save_dialogs_save_as (self->saves);
  else
    muster_save_dialogs_save (self->saves, page, MUSTER_THEN_NOTHING);
}

static void
on_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterPage *page = muster_window_get_page (MUSTER_WINDOW (widget));
  MusterDocument *changed;

  muster_typing_confirm_focused (GTK_ROOT (widget));
  changed = (g_str_equal (action, "win.undo") ? muster_history_undo : muster_history_redo) (
    muster_page_get_history (page), muster_page_get_document (page));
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
show_toast (MusterWindow *self, const char *message, GVariant *path)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, adw_toast_new (markup));
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  if (path != NULL)
    g_object_set (self->toast, "button-label", _ ("_Open"), "action-name", "win.launch-file",
                  "action-target", path, NULL);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

static void
on_toast (GtkWidget *widget, const char *action, GVariant *message)
{
  show_toast (MUSTER_WINDOW (widget), g_variant_get_string (message, NULL), NULL);
}

static void
on_toast_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GVariant) path = NULL;
  const char *message;

  g_variant_get (parameter, "(&s@ay)", &message, &path);
  show_toast (MUSTER_WINDOW (widget), message, path);
}

static void
on_launch_file (GtkWidget *widget, const char *action, GVariant *path)
{
  muster_compat_launch_file (widget, g_variant_get_bytestring (path));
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

  return !muster_close_guard_confirm_window (&self->close_guard) ||
         GTK_WINDOW_CLASS (muster_window_parent_class)->close_request (window);
}

static void
muster_window_dispose (GObject *object)
{
  MusterWindow *self = MUSTER_WINDOW (object);

  if (self->tabs != NULL) {
    muster_opener_cancel (self->opener);
    g_object_run_dispose (G_OBJECT (self->saves));
  }
  g_clear_object (&self->saves);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_weak_pointer (&self->toast);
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
  g_type_ensure (MUSTER_TYPE_OPENER);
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
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, opener);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, MusterWindow, main_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_page_added);
  gtk_widget_class_bind_template_callback (widget_class, on_opener_progressed);
  gtk_widget_class_bind_template_callback (widget_class, on_active_changed);
  gtk_widget_class_bind_template_callback (widget_class, queue_update);
  gtk_widget_class_bind_template_callback (widget_class, on_close_page);

  gtk_widget_class_install_action (widget_class, "win.undo", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "win.redo", NULL, on_step);
  gtk_widget_class_install_action (widget_class, "win.close-tab", NULL, on_close_tab);
  gtk_widget_class_install_action (widget_class, "win.toast", "s", on_toast);
  gtk_widget_class_install_action (widget_class, "win.toast-file", "(say)", on_toast_file);
  gtk_widget_class_install_action (widget_class, "win.launch-file", "ay", on_launch_file);
  gtk_widget_class_install_action (widget_class, "win.new", NULL, on_new);
  gtk_widget_class_install_action (widget_class, "win.new-tree", NULL, on_new_tree);
  gtk_widget_class_install_action (widget_class, "win.open", NULL, on_open);
  gtk_widget_class_install_action (widget_class, "win.open-folder", NULL, on_open);
  gtk_widget_class_install_action (widget_class, "win.open-path", "ay", on_open_path);
  gtk_widget_class_install_action (widget_class, "win.show-path", "ay", on_open_path);
  gtk_widget_class_install_action (widget_class, "win.open-example", "s", on_open_example);
  gtk_widget_class_install_action (widget_class, "win.save", NULL, on_save);
  gtk_widget_class_install_action (widget_class, "win.save-as", NULL, on_save);
  gtk_widget_class_install_action (widget_class, "win.pack", NULL, on_pack);
  gtk_widget_class_install_action (widget_class, "win.save-all", NULL, on_save);
}

static void
muster_window_init (MusterWindow *self)
{
  GSettings *preferences = muster_get_preferences ();
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_defer_menu (self->menu_button, self->main_menu);
  self->saves = muster_save_dialogs_new (self->tabs);
  self->close_guard = (MusterCloseGuard){ .tabs = self->tabs, .saves = self->saves };
  self->notices =
    (MusterFileNotices){ .tabs = self->tabs, .opener = self->opener, .saves = self->saves };
  muster_file_notices_add_actions (&self->notices, GTK_WIDGET (self));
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
  queue_update (self);
}

MusterWindow *
muster_window_new (GtkApplication *application)
{
  return g_object_new (MUSTER_TYPE_WINDOW, "application", application, NULL);
}

MusterPage *
muster_window_get_page (MusterWindow *self)
{
  return muster_tabs_get_current (self->tabs);
}

void
muster_window_open (MusterWindow *self, const char *path)
{
  muster_opener_open (self->opener, path);
}

void
muster_window_open_file (MusterWindow *self, GFile *file)
{
  if (g_file_peek_path (file) != NULL)
    muster_window_open (self, g_file_peek_path (file));
  else
    muster_ui_alert (GTK_WIDGET (self), _ ("Not a Local File"),
                     _ ("Muster works only on files that have a path on this computer."));
}

void
muster_window_present_when_ready (MusterWindow *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_window_present (GTK_WINDOW (self));
  else if (!muster_opener_is_busy (self->opener))
    show_first_time (self);
  else
    gtk_widget_realize (GTK_WIDGET (self));
}
