/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Saving, and the question before unsaved work is closed. */

#include "muster-window-private.h"

#include "muster-error.h"
#include "muster-recent.h"
#include "muster-typing.h"

#define MAX_NAMED_FILES 8

static void save_page_as (MusterWindow *self);

static gboolean
is_unnamed (MusterPage *page)
{
  return muster_page_get_path (page) == NULL;
}

static void
on_deletion_accepted (gpointer self, MusterDialog *dialog)
{
  g_autoptr (GError) error = NULL;

  if (!muster_file_plan_carry_out (g_object_get_data (G_OBJECT (dialog), "plan"),
                                   muster_get_journal (), MUSTER_DELETE_FOR_GOOD, &error))
    muster_ui_alert (self, _ ("Could Not Save"), error->message);
}

static void
ask_to_delete_for_good (MusterWindow *self, MusterFilePlan *plan, const char *cause)
{
  MusterDialog *dialog = muster_dialog_warn (GTK_WIDGET (self), _ ("Delete for Good?"), cause,
                                             _ ("_Delete for Good"), on_deletion_accepted);

  g_object_set_data_full (G_OBJECT (dialog), "plan", g_object_ref (plan), g_object_unref);
  muster_dialog_present (dialog);
}

static gboolean
carry_out (MusterWindow *self, const GPtrArray *plans)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < plans->len && error == NULL; i++) {
    if (muster_file_plan_carry_out (g_ptr_array_index (plans, i), muster_get_journal (),
                                    MUSTER_DELETE_TO_TRASH, &error))
      continue;
    if (g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_NO_TRASH))
      ask_to_delete_for_good (self, g_ptr_array_index (plans, i), error->message);
    else
      muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Save"), error->message);
  }
  return error == NULL;
}

/* Files that are gone are asked about last, so that they hold up no other. */
static gboolean
save_documents (MusterWindow *self, GPtrArray *documents, const GPtrArray *plans)
{
  g_autoptr (GPtrArray) gone = muster_documents_take_gone (documents);
  g_autoptr (GError) error = NULL;
  MusterDocument *failed = NULL;

  /* The journal must have the plans before the texts that count on them are written. */
  if (plans->len > 0)
    muster_journal_flush (muster_get_journal ());
  if (muster_documents_save (documents, &failed, &error)) {
    if (!carry_out (self, plans))
      return FALSE;
    if (gone->len > 0)
      muster_window_ask_about_gone (self, g_ptr_array_index (gone, 0));
    return gone->len == 0;
  }
  if (muster_document_get_disk_state (failed) == MUSTER_DISK_CHANGED) {
    muster_window_ask_about_conflict (self, failed);
  } else {
    muster_window_show_document (self, failed);
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Save"), error->message);
  }
  return FALSE;
}

static gboolean
is_in_another_tab (MusterWindow *self, MusterPage *page, MusterDocument *document)
{
  MusterPage *other;

  for (int i = 0; (other = muster_window_get_nth_page (self, i)) != NULL; i++) {
    g_autoptr (GPtrArray) documents =
      other != page ? muster_page_list_documents (other, TRUE) : NULL;

    if (documents != NULL && g_ptr_array_find (documents, document, NULL))
      return TRUE;
  }
  return FALSE;
}

/* What closing @only, or else the whole window, would leave unsaved. @unnamed receives a page that
 * has no file yet, whose documents are then among them only with @with_unnamed. */
static GPtrArray *
list_unsaved (MusterWindow *self, MusterPage *only, gboolean with_unnamed, MusterPage **unnamed)
{
  GPtrArray *unsaved = g_ptr_array_new ();
  MusterPage *page;

  for (int i = 0; (page = muster_window_get_nth_page (self, i)) != NULL; i++) {
    g_autoptr (GPtrArray) documents =
      only == NULL || page == only ? muster_page_list_documents (page, TRUE) : g_ptr_array_new ();

    for (guint d = 0; d < documents->len; d++) {
      MusterDocument *document = g_ptr_array_index (documents, d);

      if (!muster_document_is_modified (document) || g_ptr_array_find (unsaved, document, NULL) ||
          (only != NULL && document != muster_page_get_document (page) &&
           is_in_another_tab (self, page, document)))
        continue;
      if (is_unnamed (page) && unnamed != NULL)
        *unnamed = page;
      if (!is_unnamed (page) || with_unnamed)
        g_ptr_array_add (unsaved, document);
    }
  }
  return unsaved;
}

/* Returns: (transfer container): the plans that closing @only, or else the whole window, would
 * drop. */
static GPtrArray *
list_unsaved_plans (MusterWindow *self, MusterPage *only)
{
  GPtrArray *plans = g_ptr_array_new ();
  MusterPage *page;

  for (int i = 0; (page = muster_window_get_nth_page (self, i)) != NULL; i++) {
    MusterFilePlan *plan = muster_page_get_plan (page);

    if (plan != NULL && !muster_file_plan_is_empty (plan) && (only == NULL || page == only))
      g_ptr_array_add (plans, plan);
  }
  for (int i = 0; only != NULL && (page = muster_window_get_nth_page (self, i)) != NULL; i++) {
    if (page != only)
      g_ptr_array_remove (plans, muster_page_get_plan (page));
  }
  return plans;
}

/* Returns whether all is saved. If not, the user is told why, or asked for a name. */
static gboolean
save_unsaved (MusterWindow *self, MusterPage *only)
{
  MusterPage *unnamed = NULL;
  g_autoptr (GPtrArray) documents = list_unsaved (self, only, FALSE, &unnamed);
  g_autoptr (GPtrArray) plans = list_unsaved_plans (self, only);

  if (!save_documents (self, documents, plans))
    return FALSE;
  if (unnamed == NULL)
    return TRUE;
  adw_tab_view_set_selected_page (self->tabs,
                                  adw_tab_view_get_page (self->tabs, GTK_WIDGET (unnamed)));
  save_page_as (self);
  return FALSE;
}

static void
go_on_after_save_as (MusterWindow *self, MusterPage *page, const char *path)
{
  const AfterSaving next = self->after_saving;

  muster_recent_add (path);
  muster_window_queue_update (self);
  if (next == THEN_CLOSE_TAB)
    adw_tab_view_close_page (self->tabs, adw_tab_view_get_page (self->tabs, GTK_WIDGET (page)));
  else if (next != THEN_NOTHING && save_unsaved (self, NULL) && next == THEN_CLOSE_WINDOW)
    gtk_window_close (GTK_WINDOW (self));
}

static void
on_replace_accepted (gpointer page, MusterDialog *dialog)
{
  const char *path = g_object_get_data (G_OBJECT (dialog), "path");
  g_autoptr (GError) error = NULL;

  if (muster_page_save_as (page, path, TRUE, &error))
    go_on_after_save_as (MUSTER_WINDOW (gtk_widget_get_root (page)), page, path);
  else
    muster_ui_alert (page, _ ("Could Not Save"), error->message);
}

static void
ask_to_replace_companion (MusterPage *page, const char *path, const char *cause)
{
  MusterDialog *dialog = muster_dialog_warn (GTK_WIDGET (page), _ ("Replace Preview Settings?"),
                                             cause, _ ("_Replace"), on_replace_accepted);

  g_object_set_data_full (G_OBJECT (dialog), "path", g_strdup (path), g_free);
  muster_dialog_present (dialog);
}

static void
on_name_chosen (gpointer near, const char *path)
{
  MusterPage *page = near;
  MusterWindow *self = MUSTER_WINDOW (gtk_widget_get_root (near));
  MusterDocument *other = muster_store_lookup (muster_get_store (), path);
  g_autoptr (GError) error = NULL;

  if (muster_page_get_document (page) == NULL)
    return;
  if (other == muster_page_get_document (page))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.save", NULL);
  else if (other != NULL && muster_document_is_modified (other))
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Save"),
                     _ ("That file is open, and has unsaved changes of its own"));
  else if (muster_page_save_as (page, path, FALSE, &error))
    go_on_after_save_as (self, page, path);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    ask_to_replace_companion (page, path, error->message);
  else
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Save"), error->message);
}

static void
save_page_as (MusterWindow *self)
{
  MusterPage *page = muster_window_get_page (self);
  g_autofree char *folder =
    is_unnamed (page) ? NULL : g_path_get_dirname (muster_page_get_path (page));
  g_autofree char *name =
    is_unnamed (page) ? g_strdup ("waypoints.xml") : muster_page_dup_title (page);

  muster_ui_choose_file (GTK_WIDGET (page),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                          .title = _ ("Save As"),
                                          .folder = folder,
                                          .name = name },
                         on_name_chosen);
}

static void
on_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterWindow *self = MUSTER_WINDOW (widget);
  MusterPage *page = muster_window_get_page (self);
  g_autoptr (GPtrArray) documents = NULL;
  g_autoptr (GPtrArray) plans = g_ptr_array_new ();

  if (!muster_typing_confirm_focused (GTK_ROOT (self)))
    return;
  self->after_saving = g_str_equal (action, "win.save-all") ? THEN_SAVE_THE_REST : THEN_NOTHING;
  documents = muster_page_list_documents (page, FALSE);
  if (muster_page_get_plan (page) != NULL)
    g_ptr_array_add (plans, muster_page_get_plan (page));
  if (self->after_saving == THEN_SAVE_THE_REST)
    save_unsaved (self, NULL);
  else if (g_str_equal (action, "win.save-as") || is_unnamed (page))
    save_page_as (self);
  else
    save_documents (self, documents, plans);
}

/* Other tabs may hold the document, and the journal must let go of it. */
static void
discard (const GPtrArray *documents, const GPtrArray *plans)
{
  for (guint i = 0; i < documents->len; i++)
    muster_document_revert (g_ptr_array_index (documents, i));
  for (guint i = 0; i < plans->len; i++)
    muster_file_plan_discard (g_ptr_array_index (plans, i));
  muster_journal_flush (muster_get_journal ());
}

static void
on_closing_answered (MusterWindow *self, const char *response, MusterDialog *dialog)
{
  g_autoptr (AdwTabPage) tab = g_steal_pointer (&self->closing_tab);
  MusterPage *page = tab != NULL ? MUSTER_PAGE (adw_tab_page_get_child (tab)) : NULL;
  g_autoptr (GPtrArray) unsaved = list_unsaved (self, page, TRUE, NULL);
  g_autoptr (GPtrArray) plans = list_unsaved_plans (self, page);
  gboolean closes = g_str_equal (response, "discard");

  muster_dialog_leave_window (dialog);
  self->after_saving = tab != NULL ? THEN_CLOSE_TAB : THEN_CLOSE_WINDOW;
  if (closes)
    discard (unsaved, plans);
  else if (g_str_equal (response, "save"))
    closes = save_unsaved (self, page);
  if (tab != NULL)
    adw_tab_view_close_page_finish (self->tabs, tab, closes);
  else if (closes)
    gtk_window_destroy (GTK_WINDOW (self));
}

/* Returns whether there is anything to ask about. */
static gboolean
ask_before_closing (MusterWindow *self, MusterPage *page)
{
  g_autoptr (GPtrArray) unsaved = NULL;
  g_autoptr (GPtrArray) plans = list_unsaved_plans (self, page);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *body = NULL;
  MusterDialog *dialog;

  muster_typing_confirm_focused (GTK_ROOT (self));
  unsaved = list_unsaved (self, page, TRUE, NULL);
  if (unsaved->len == 0 && plans->len == 0)
    return FALSE;
  for (guint i = 0; i < MIN (unsaved->len, MAX_NAMED_FILES + 1); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            i < MAX_NAMED_FILES
                              ? muster_document_get_display_name (g_ptr_array_index (unsaved, i))
                              : "…");
  if (plans->len > 0)
    g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", _ ("the tree’s folders"));
  body = g_strdup_printf (
    _ ("There are unsaved changes in %s. Changes that are not saved will be lost."), names->str);
  dialog = muster_dialog_new (GTK_WIDGET (self), _ ("Save Changes?"), body);
  muster_dialog_add_response (dialog, "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  muster_dialog_add_response (dialog, "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_closing_answered), self,
                           G_CONNECT_SWAPPED);
  muster_dialog_present (dialog);
  return TRUE;
}

void
muster_window_install_save_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "win.save", NULL, on_save);
  gtk_widget_class_install_action (klass, "win.save-as", NULL, on_save);
  gtk_widget_class_install_action (klass, "win.save-all", NULL, on_save);
}

gboolean
muster_window_confirm_closing (MusterWindow *self)
{
  return self->closing_tab == NULL && !ask_before_closing (self, NULL);
}

gboolean
muster_window_confirm_closing_tab (MusterWindow *self, AdwTabPage *tab)
{
  if (self->closing_tab != NULL)
    adw_tab_view_close_page_finish (self->tabs, tab, FALSE);
  else if (ask_before_closing (self, MUSTER_PAGE (adw_tab_page_get_child (tab))))
    self->closing_tab = g_object_ref (tab);
  else
    adw_tab_view_close_page_finish (self->tabs, tab, TRUE);
  return GDK_EVENT_STOP;
}
