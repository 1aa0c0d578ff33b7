/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Saving, with the questions that come before it. */

#include "muster-window-private.h"

#include "muster-error.h"
#include "muster-other-trees.h"
#include "muster-recent.h"
#include "muster-tree-save.h"
#include "muster-typing.h"
#include "muster-unfinished-save.h"

static gboolean
is_unnamed (MusterPage *page)
{
  return muster_page_get_path (page) == NULL;
}

static void
move_request (SaveRequest *to, SaveRequest *from)
{
  MusterPage *page = from->page;

  g_clear_weak_pointer (&to->page);
  g_clear_weak_pointer (&from->page);
  *to = *from;
  g_set_weak_pointer (&to->page, page);
  *from = (SaveRequest){ 0 };
}

static void
finish_save_as (MusterWindow *self, const char *path)
{
  muster_recent_add (path);
  muster_window_queue_update (self);
  move_request (&self->save_request, &self->after_naming);
  muster_window_resume_saving (self);
}

static void
on_replace_accepted (gpointer page, MusterDialog *dialog)
{
  const char *path = g_object_get_data (G_OBJECT (dialog), "path");
  g_autoptr (GError) error = NULL;

  if (muster_page_save_as (page, path, TRUE, &error))
    finish_save_as (MUSTER_WINDOW (gtk_widget_get_root (page)), path);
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
    finish_save_as (self, path);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    ask_to_replace_companion (page, path, error->message);
  else
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Save"), error->message);
}

static void
on_deletion_accepted (gpointer self, MusterDialog *dialog)
{
  MUSTER_WINDOW (self)->save_request.may_delete_for_good = TRUE;
  muster_window_resume_saving (self);
}

static void
on_breakage_accepted (gpointer self, MusterDialog *dialog)
{
  MUSTER_WINDOW (self)->save_request.may_break_others = TRUE;
  muster_window_resume_saving (self);
}

static void
ask (MusterWindow *self, const char *heading, const char *body, const char *accept_label,
     MusterAcceptFunc handler)
{
  MusterDialog *dialog =
    muster_dialog_warn (GTK_WIDGET (self), heading, body, accept_label, handler);

  g_signal_connect_object (dialog, "response::cancel", G_CALLBACK (muster_window_cancel_saving),
                           self, G_CONNECT_SWAPPED);
  muster_dialog_present (dialog);
}

/* Returns: (transfer container): the trees of @pages, each once. */
static GPtrArray *
list_trees (const GPtrArray *pages)
{
  GPtrArray *trees = g_ptr_array_new ();

  for (guint i = 0; i < pages->len; i++) {
    MusterTree *tree = muster_window_get_tree_of (g_ptr_array_index (pages, i));

    if (tree != NULL && !g_ptr_array_find (trees, tree, NULL))
      g_ptr_array_add (trees, tree);
  }
  return trees;
}

static GPtrArray *
list_open_trees (MusterWindow *self)
{
  g_autoptr (GPtrArray) pages = muster_window_list_saved_pages (self, NULL);

  return list_trees (pages);
}

static void
on_leftovers_accepted (gpointer self, MusterDialog *dialog)
{
  g_autoptr (GPtrArray) trees = list_open_trees (self);
  g_autoptr (GString) notes = g_string_new (NULL);

  for (guint i = 0; i < trees->len; i++)
    muster_unfinished_saves_settle (muster_tree_get_folder (g_ptr_array_index (trees, i)),
                                    MUSTER_DELETE_FOR_GOOD, notes, NULL);
  if (notes->len > 0)
    muster_ui_alert (self, _ ("Could Not Delete It"), g_strchomp (notes->str));
  muster_window_resume_saving (self);
}

static void
offer_to_delete_leftovers (MusterWindow *self, const char *notes)
{
  g_autofree char *body = g_strdup_printf (
    _ ("All changes are saved, but some hidden files could not be cleared away.\n\n%s"), notes);

  ask (self, _ ("Delete Leftovers for Good?"), g_strchomp (body), _ ("_Delete for Good"),
       on_leftovers_accepted);
}

static void
report_failure (MusterWindow *self, MusterDocument *obstacle, const GError *error)
{
  if (g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_NO_TRASH)) {
    ask (self, _ ("Delete for Good?"), error->message, _ ("_Delete for Good"),
         on_deletion_accepted);
  } else if (obstacle != NULL && muster_document_get_disk_state (obstacle) == MUSTER_DISK_CHANGED) {
    muster_window_ask_about_conflict (self, obstacle);
  } else if (obstacle != NULL && muster_document_get_disk_state (obstacle) == MUSTER_DISK_GONE) {
    muster_window_ask_about_gone (self, obstacle);
  } else {
    if (obstacle != NULL)
      muster_window_show_document (self, obstacle);
    muster_window_cancel_saving (self);
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Save"), error->message);
  }
}

static void
add_page (MusterSave *save, MusterPage *page)
{
  g_autoptr (GPtrArray) documents = muster_page_list_documents (page);

  if (muster_window_get_tree_of (page) != NULL)
    muster_tree_add_to_save (muster_window_get_tree_of (page), save);
  for (guint i = 0; i < documents->len; i++)
    muster_save_add_document (save, g_ptr_array_index (documents, i));
}

/* Returns whether all is saved, and nothing is being asked. */
static gboolean
write_pages (MusterWindow *self, const GPtrArray *pages, const MusterSaveImpact *impact)
{
  g_autoptr (MusterSave) save = muster_save_new ();
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autofree char *shared = muster_save_impact_describe_shared (impact);
  g_autoptr (GPtrArray) gone = NULL;
  g_autoptr (GError) error = NULL;
  const MusterSaveOptions options = { .journal = muster_get_journal (),
                                      .deletion = self->save_request.may_delete_for_good
                                                    ? MUSTER_DELETE_FOR_GOOD
                                                    : MUSTER_DELETE_TO_TRASH,
                                      .notes = notes };

  for (guint i = 0; i < pages->len; i++)
    add_page (save, g_ptr_array_index (pages, i));
  gone = muster_save_take_gone (save);
  if (!muster_save_run (save, &options, &error)) {
    /* A rename fails if its folder is gone from disk. Putting the missing file back recreates the
     * folder, so the user is asked about that file. */
    report_failure (self,
                    muster_save_get_obstacle (save) == NULL && gone->len > 0 &&
                        g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_CHANGED_ON_DISK)
                      ? g_ptr_array_index (gone, 0)
                      : muster_save_get_obstacle (save),
                    error);
    return FALSE;
  }
  if (shared[0] != '\0')
    muster_ui_toast (GTK_WIDGET (self), g_strdelimit (shared, "\n", ' '));
  if (notes->len > 0)
    offer_to_delete_leftovers (self, notes->str);
  else if (gone->len > 0)
    muster_window_ask_about_gone (self, g_ptr_array_index (gone, 0));
  return notes->len == 0 && gone->len == 0;
}

/* Returns whether all is saved. If not, the user is shown the reason or asked a question. */
static gboolean
save_pages (MusterWindow *self, const GPtrArray *pages)
{
  g_autoptr (GPtrArray) trees = list_trees (pages);
  g_autoptr (GPtrArray) open = list_open_trees (self);
  g_auto (MusterSaveImpact) impact = { 0 };

  if (muster_window_ask_about_foreign_changes (self, trees))
    return FALSE;
  impact = muster_save_impact_measure (trees, open);
  if (impact.broken->len > 0 && !self->save_request.may_break_others) {
    g_autofree char *lines = muster_save_impact_describe_broken (&impact);

    ask (self, _ ("Break Another Tech Tree?"), lines, _ ("_Save Anyway"), on_breakage_accepted);
    return FALSE;
  }
  return write_pages (self, pages, &impact);
}

/* Asks for a file name for the first modified page of @pages that has none. Returns whether it
 * asked. */
static gboolean
ask_for_name (MusterWindow *self, const GPtrArray *pages)
{
  for (guint i = 0; i < pages->len; i++) {
    MusterPage *page = g_ptr_array_index (pages, i);

    if (is_unnamed (page) && muster_page_is_modified (page)) {
      adw_tab_view_set_selected_page (self->tabs,
                                      adw_tab_view_get_page (self->tabs, GTK_WIDGET (page)));
      muster_window_save_as (self);
      return TRUE;
    }
  }
  return FALSE;
}

static void
go_on_saving (gpointer data)
{
  MusterWindow *self = data;
  const SaveRequest request = self->save_request;
  g_autoptr (GPtrArray) pages = NULL;

  if (!request.is_pending || (!request.takes_all && request.page == NULL))
    return;
  pages = muster_window_list_saved_pages (self, request.page);
  if (!save_pages (self, pages) || ask_for_name (self, pages))
    return;
  muster_window_cancel_saving (self);
  if (request.then == THEN_CLOSE_TAB)
    adw_tab_view_close_page (self->tabs,
                             adw_tab_view_get_page (self->tabs, GTK_WIDGET (request.page)));
  else if (request.then == THEN_CLOSE_WINDOW)
    gtk_window_close (GTK_WINDOW (self));
}

static void
on_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterWindow *self = MUSTER_WINDOW (widget);
  MusterPage *page = muster_window_get_page (self);

  if (!muster_typing_confirm_focused (GTK_ROOT (self)))
    return;
  muster_window_cancel_saving (self);
  if (g_str_equal (action, "win.save-all"))
    muster_window_save (self, NULL, THEN_NOTHING);
  else if (g_str_equal (action, "win.save-as") || is_unnamed (page))
    muster_window_save_as (self);
  else
    muster_window_save (self, page, THEN_NOTHING);
}

void
muster_window_install_save_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "win.save", NULL, on_save);
  gtk_widget_class_install_action (klass, "win.save-as", NULL, on_save);
  gtk_widget_class_install_action (klass, "win.save-all", NULL, on_save);
}

void
muster_window_save (MusterWindow *self, MusterPage *page, AfterSaving then)
{
  muster_window_cancel_saving (self);
  self->save_request = (SaveRequest){ .is_pending = TRUE, .takes_all = page == NULL, .then = then };
  g_set_weak_pointer (&self->save_request.page, page);
  if (then == THEN_NOTHING)
    go_on_saving (self);
  else
    muster_window_resume_saving (self);
}

void
muster_window_save_as (MusterWindow *self)
{
  MusterPage *page = muster_window_get_page (self);
  g_autofree char *folder =
    is_unnamed (page) ? NULL : g_path_get_dirname (muster_page_get_path (page));
  g_autofree char *name =
    is_unnamed (page) ? g_strdup ("waypoints.xml") : muster_page_dup_title (page);

  move_request (&self->after_naming, &self->save_request);
  muster_ui_choose_file (GTK_WIDGET (page),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                          .title = _ ("Save As"),
                                          .folder = folder,
                                          .name = name },
                         on_name_chosen);
}

/* The save is queued, since the dialog that was answered must be gone before the window can
 * close. */
void
muster_window_resume_saving (MusterWindow *self)
{
  if (self->save_request.is_pending)
    muster_ui_queue (&self->save_source, go_on_saving, self);
}

void
muster_window_cancel_saving (MusterWindow *self)
{
  g_clear_handle_id (&self->save_source, g_source_remove);
  move_request (&self->save_request, &(SaveRequest){ 0 });
  move_request (&self->after_naming, &(SaveRequest){ 0 });
}

GPtrArray *
muster_window_list_saved_pages (MusterWindow *self, MusterPage *page)
{
  MusterTree *tree = muster_window_get_tree_of (page);
  g_autoptr (GPtrArray) open = tree != NULL ? list_open_trees (self) : NULL;
  g_autoptr (GPtrArray) trees = tree != NULL ? muster_tree_list_saved_together (tree, open) : NULL;
  GPtrArray *pages = g_ptr_array_new ();
  MusterPage *other;

  for (int i = 0; (other = muster_window_get_nth_page (self, i)) != NULL; i++) {
    if (page == NULL || other == page ||
        (trees != NULL && g_ptr_array_find (trees, muster_window_get_tree_of (other), NULL)))
      g_ptr_array_insert (pages, other == page ? 0 : -1, other);
  }
  return pages;
}
