/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-save-dialogs.h"

#include "muster-context.h"
#include "muster-diff-view.h"
#include "muster-diff.h"
#include "muster-recent.h"
#include "muster-saver.h"
#include "muster-sharing-dialog.h"
#include "muster-ui.h"
#include "muster-unfinished-save.h"

/* A save that the user has asked for. It pauses for each question to the user, and resumes after
 * the answer. */
typedef struct {
  gboolean is_pending;
  gboolean takes_all;
  MusterPage *page; /* weak: the tab to save, unless @takes_all is set */
  MusterAfterSaving then;
  gboolean may_delete_for_good, may_break_others;
} SaveRequest;

struct _MusterSaveDialogs {
  GObject parent_instance;

  AdwTabView *tabs; /* unowned */
  MusterSaver *saver;
  SaveRequest request;
  guint save_source;
  MusterDocument *asked_about; /* while a dialog asks about its changed or missing file */

  /* These members belong to Save As. */
  SaveRequest after_naming; /* parked, since the chooser does not report a cancel */
  MusterPage *named_page;   /* weak */
  char *new_path;
};

G_DEFINE_FINAL_TYPE (MusterSaveDialogs, muster_save_dialogs, G_TYPE_OBJECT)

static void ask_about_gone (MusterSaveDialogs *self, MusterDocument *document);
static void go_on_saving (gpointer data);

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

/* The save is queued, since the dialog that was answered must be gone before the window can
 * close. */
static void
resume (MusterSaveDialogs *self)
{
  if (self->request.is_pending)
    muster_ui_queue (&self->save_source, go_on_saving, self);
}

static void
cancel (MusterSaveDialogs *self)
{
  g_clear_handle_id (&self->save_source, g_source_remove);
  move_request (&self->request, &(SaveRequest){ 0 });
  move_request (&self->after_naming, &(SaveRequest){ 0 });
}

static void
resume_or_cancel (gpointer self, gboolean goes_on)
{
  if (goes_on)
    resume (self);
  else
    cancel (self);
}

static void ask_to_replace_companion (MusterSaveDialogs *self, const char *cause);

/* Saves the page that is being named under its new path. */
static void
write_under_name (MusterSaveDialogs *self, gboolean replace_companion)
{
  MusterPage *page = self->named_page;
  g_autoptr (GError) error = NULL;

  if (muster_page_save_as (page, self->new_path, replace_companion, &error)) {
    muster_recent_add (self->new_path);
    muster_page_changed (page);
    move_request (&self->request, &self->after_naming);
    resume (self);
  } else if (!replace_companion && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS)) {
    ask_to_replace_companion (self, error->message);
  } else {
    muster_ui_alert (GTK_WIDGET (self->tabs), _ ("Could Not Save"), error->message);
  }
}

/* Asks a question whose answer "cancel" ends the save, and whose "accept" calls @handler. */
static void
ask (MusterSaveDialogs *self, const char *heading, const char *body, const char *accept_label,
     void (*handler) (MusterSaveDialogs *self))
{
  MusterDialog *dialog =
    muster_dialog_new (MUSTER_TYPE_DIALOG, GTK_WIDGET (self->tabs), heading, body);

  muster_dialog_ask (dialog, accept_label, ADW_RESPONSE_DESTRUCTIVE, NULL);
  g_signal_connect_object (dialog, "response::accept", G_CALLBACK (handler), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "response::cancel", G_CALLBACK (cancel), self,
                           G_CONNECT_SWAPPED);
  muster_dialog_present (dialog);
}

static void
on_replace_accepted (MusterSaveDialogs *self)
{
  if (self->named_page != NULL)
    write_under_name (self, TRUE);
}

static void
ask_to_replace_companion (MusterSaveDialogs *self, const char *cause)
{
  ask (self, _ ("Replace Preview Settings?"), cause, _ ("_Replace"), on_replace_accepted);
}

static void
on_name_chosen (gpointer data, const char *path)
{
  MusterSaveDialogs *self = data;
  MusterDocument *other = muster_store_lookup (muster_get_store (), path);

  if (self->named_page == NULL || muster_page_get_document (self->named_page) == NULL)
    return;
  g_free (self->new_path);
  self->new_path = g_strdup (path);
  if (other == muster_page_get_document (self->named_page))
    gtk_widget_activate_action (GTK_WIDGET (self->tabs), "win.save", NULL);
  else if (other != NULL && muster_document_is_modified (other))
    muster_ui_alert (GTK_WIDGET (self->tabs), _ ("Could Not Save"),
                     _ ("That file is open, and has unsaved changes of its own"));
  else
    write_under_name (self, FALSE);
}

/* Asks for a name for the current file, and then resumes the save, if one is under way. */
static void
ask_for_name (MusterSaveDialogs *self)
{
  MusterPage *page = muster_tabs_get_current (self->tabs);
  g_autofree char *folder =
    is_unnamed (page) ? NULL : g_path_get_dirname (muster_page_get_path (page));
  g_autofree char *name =
    is_unnamed (page) ? g_strdup ("waypoints.xml") : muster_page_dup_title (page);

  g_set_weak_pointer (&self->named_page, page);
  move_request (&self->after_naming, &self->request);
  muster_ui_choose_file (GTK_WIDGET (page),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                          .title = _ ("Save As"),
                                          .folder = folder,
                                          .name = name,
                                          .owner = self },
                         on_name_chosen);
}

static void
on_conflict_answered (MusterSaveDialogs *self, const char *response, MusterDialog *dialog)
{
  g_autoptr (MusterDocument) document = g_steal_pointer (&self->asked_about);

  if (g_str_equal (response, "close")) {
    cancel (self);
    return;
  }
  if (muster_document_get_disk_state (document) == MUSTER_DISK_CHANGED)
    muster_document_resolve_conflict (document, g_str_equal (response, "theirs"));
  resume (self);
}

static void
ask_about_next_gone (MusterSaveDialogs *self)
{
  MusterPage *page;

  for (int i = 0; (page = muster_tabs_get_nth (self->tabs, i)) != NULL; i++) {
    g_autoptr (GPtrArray) documents = muster_page_list_documents (page);

    for (guint d = 0; d < documents->len; d++) {
      if (muster_document_is_modified (documents->pdata[d]) &&
          muster_document_get_disk_state (documents->pdata[d]) == MUSTER_DISK_GONE)
        ask_about_gone (self, documents->pdata[d]);
    }
  }
}

static void
on_gone_answered (MusterSaveDialogs *self, const char *response, MusterDialog *dialog)
{
  g_autoptr (MusterDocument) document = g_steal_pointer (&self->asked_about);

  g_signal_handlers_disconnect_by_data (document, dialog);
  if (muster_document_get_disk_state (document) != MUSTER_DISK_GONE) {
    resume (self);
  } else if (g_str_equal (response, "close") || !muster_tabs_show_document (self->tabs, document)) {
    cancel (self);
  } else if (g_str_equal (response, "save-as")) {
    ask_for_name (self);
  } else if (g_str_equal (response, "discard")) {
    muster_document_revert (document);
    resume (self);
    ask_about_next_gone (self);
  } else {
    muster_document_revive (document);
    if (self->request.is_pending)
      resume (self);
    else
      muster_save_dialogs_save (self, muster_tabs_get_current (self->tabs), MUSTER_THEN_NOTHING);
  }
}

/* Closes the dialog if the file comes back while it is open, as after a checkout. */
static void
close_unless_gone (MusterDialog *dialog, MusterDocument *document)
{
  if (muster_document_get_disk_state (document) != MUSTER_DISK_GONE)
    muster_dialog_close (dialog);
}

void
muster_save_dialogs_ask_about_conflict (MusterSaveDialogs *self, MusterDocument *document)
{
  g_autofree char *diff = NULL;
  g_autofree char *body = NULL;
  MusterDialog *dialog;

  if (self->asked_about != NULL || muster_document_get_disk_text (document) == NULL ||
      !muster_tabs_show_document (self->tabs, document))
    return;
  diff = muster_diff_unified (muster_document_get_index (document)->text,
                              muster_document_get_disk_text (document), _ ("yours"), _ ("on disk"));
  body = g_strdup_printf (
    _ (
      "“%s” has changed on disk, and you have unsaved changes in it. If you take the file on disk, Undo brings yours back. If you keep yours, the next save overwrites that file."),
    muster_document_get_display_name (document));
  dialog = muster_dialog_new (MUSTER_TYPE_DIALOG, GTK_WIDGET (self->tabs),
                              _ ("Changed by Another Program"), body);
  muster_dialog_set_child (dialog, muster_diff_view_new_card (diff));
  muster_dialog_add_response (dialog, "close", _ ("Decide _Later"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "theirs", _ ("_Take File on Disk"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "ours", _ ("_Keep Mine"), ADW_RESPONSE_DEFAULT);
  self->asked_about = g_object_ref (document);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_conflict_answered), self,
                           G_CONNECT_SWAPPED);
  muster_dialog_present (dialog);
}

static void
ask_about_gone (MusterSaveDialogs *self, MusterDocument *document)
{
  g_autofree char *body = NULL;
  MusterDialog *dialog;

  if (self->asked_about != NULL || !muster_tabs_show_document (self->tabs, document))
    return;
  body = g_strdup_printf (
    _ ("Another program has deleted or moved “%s”, and you have unsaved changes in it."),
    muster_document_get_display_name (document));
  dialog =
    muster_dialog_new (MUSTER_TYPE_DIALOG, GTK_WIDGET (self->tabs), _ ("No Longer on Disk"), body);
  muster_dialog_add_response (dialog, "close", _ ("Decide _Later"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  muster_dialog_add_response (dialog, "save-as", _ ("Save _As…"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "put-back", _ ("_Put It Back"), ADW_RESPONSE_DEFAULT);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_gone_answered), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "file-changed", G_CALLBACK (close_unless_gone), dialog,
                           G_CONNECT_SWAPPED);
  self->asked_about = g_object_ref (document);
  muster_dialog_present (dialog);
}

static void
on_deletion_accepted (MusterSaveDialogs *self)
{
  self->request.may_delete_for_good = TRUE;
  resume (self);
}

static void
on_breakage_accepted (MusterSaveDialogs *self)
{
  self->request.may_break_others = TRUE;
  resume (self);
}

static void
on_leftovers_accepted (MusterSaveDialogs *self)
{
  g_autoptr (GPtrArray) trees = muster_tabs_list_trees (self->tabs);
  g_autoptr (GString) notes = g_string_new (NULL);

  for (guint i = 0; i < trees->len; i++)
    muster_unfinished_saves_settle (muster_tree_get_folder (g_ptr_array_index (trees, i)),
                                    MUSTER_DELETE_FOR_GOOD, notes, NULL);
  if (notes->len > 0)
    muster_ui_alert (GTK_WIDGET (self->tabs), _ ("Could Not Delete It"), g_strchomp (notes->str));
  resume (self);
}

static void
offer_to_delete_leftovers (MusterSaveDialogs *self, const char *notes)
{
  g_autofree char *body = g_strdup_printf (
    _ ("All changes are saved, but some hidden files could not be cleared away.\n\n%s"), notes);

  ask (self, _ ("Delete Leftovers for Good?"), g_strchomp (body), _ ("_Delete for Good"),
       on_leftovers_accepted);
}

static void
follow_up (MusterSaveDialogs *self, const MusterSaverResult *result)
{
  switch (result->outcome) {
  case MUSTER_SAVER_CHANGES_OTHER:
    muster_ask_about_sharing (self->tabs, result->tree, result->contacts, resume_or_cancel, self);
    break;
  case MUSTER_SAVER_BREAKS_OTHER:
    ask (self, _ ("Break Another Tech Tree?"), result->text, _ ("_Save Anyway"),
         on_breakage_accepted);
    break;
  case MUSTER_SAVER_LACKS_TRASH:
    ask (self, _ ("Delete for Good?"), result->text, _ ("_Delete for Good"), on_deletion_accepted);
    break;
  case MUSTER_SAVER_HAS_LEFTOVERS:
    offer_to_delete_leftovers (self, result->text);
    break;
  case MUSTER_SAVER_CONFLICT:
    muster_save_dialogs_ask_about_conflict (self, result->document);
    break;
  case MUSTER_SAVER_GONE:
    ask_about_gone (self, result->document);
    break;
  case MUSTER_SAVER_FAILED:
    if (result->document != NULL)
      muster_tabs_show_document (self->tabs, result->document);
    cancel (self);
    muster_ui_alert (GTK_WIDGET (self->tabs), _ ("Could Not Save"), result->text);
    break;
  case MUSTER_SAVER_DONE:
  default:
    break;
  }
}

/* Returns whether all is saved. If not, the user is shown the reason or asked a question. */
static gboolean
save_pages (MusterSaveDialogs *self, const GPtrArray *pages)
{
  g_autoptr (GPtrArray) trees = muster_pages_list_trees (pages);
  g_autoptr (GPtrArray) documents = g_ptr_array_new ();
  g_autoptr (GPtrArray) open_trees = muster_tabs_list_trees (self->tabs);
  g_auto (MusterSaverResult) result = { 0 };

  for (guint i = 0; i < pages->len; i++)
    g_ptr_array_extend_and_steal (documents, muster_page_list_documents (pages->pdata[i]));
  result = muster_saver_run (
    self->saver, &(MusterSaveJob){ .trees = trees,
                                   .documents = documents,
                                   .open_trees = open_trees,
                                   .may_delete_for_good = self->request.may_delete_for_good,
                                   .may_break_others = self->request.may_break_others });
  if (result.shared != NULL && result.shared[0] != '\0')
    muster_ui_toast (GTK_WIDGET (self->tabs), g_strdelimit (result.shared, "\n", ' '));
  follow_up (self, &result);
  return result.outcome == MUSTER_SAVER_DONE;
}

/* Asks for a file name for the first modified page of @pages that has none. Returns whether it
 * asked. */
static gboolean
ask_about_unnamed (MusterSaveDialogs *self, const GPtrArray *pages)
{
  for (guint i = 0; i < pages->len; i++) {
    MusterPage *page = g_ptr_array_index (pages, i);

    if (is_unnamed (page) && muster_page_is_modified (page)) {
      muster_tabs_select (self->tabs, page);
      ask_for_name (self);
      return TRUE;
    }
  }
  return FALSE;
}

static void
go_on_saving (gpointer data)
{
  MusterSaveDialogs *self = data;
  const SaveRequest request = self->request;
  g_autoptr (GPtrArray) pages = NULL;

  if (!request.is_pending || (!request.takes_all && request.page == NULL))
    return;
  pages = muster_tabs_list_saved_with (self->tabs, request.page);
  if (!save_pages (self, pages) || ask_about_unnamed (self, pages))
    return;
  cancel (self);
  if (request.then == MUSTER_THEN_CLOSE_TAB)
    adw_tab_view_close_page (self->tabs,
                             adw_tab_view_get_page (self->tabs, GTK_WIDGET (request.page)));
  else if (request.then == MUSTER_THEN_CLOSE_WINDOW)
    gtk_window_close (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->tabs))));
}

static void
on_file_changed (MusterSaveDialogs *self, MusterDocument *document)
{
  if (self->tabs == NULL)
    return;
  if (muster_document_get_disk_state (document) == MUSTER_DISK_CHANGED)
    muster_save_dialogs_ask_about_conflict (self, document);
  else if (muster_document_get_disk_state (document) == MUSTER_DISK_GONE &&
           muster_document_is_modified (document))
    ask_about_gone (self, document);
}

static void
on_text_changed (MusterDocument *document, gconstpointer edit, MusterSaveDialogs *self)
{
  if (self->tabs != NULL)
    muster_saver_note_edit (self->saver, document,
                            muster_tree_of_page (muster_tabs_get_current (self->tabs)));
}

static void
on_document_added (MusterSaveDialogs *self, MusterDocument *document)
{
  g_signal_connect_object (document, "file-changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_text_changed), self, 0);
}

static void
muster_save_dialogs_dispose (GObject *object)
{
  MusterSaveDialogs *self = MUSTER_SAVE_DIALOGS (object);

  cancel (self);
  self->tabs = NULL;
  g_clear_weak_pointer (&self->named_page);
  g_clear_pointer (&self->new_path, g_free);
  g_clear_object (&self->asked_about);
  g_clear_pointer (&self->saver, muster_saver_free);
  G_OBJECT_CLASS (muster_save_dialogs_parent_class)->dispose (object);
}

static void
muster_save_dialogs_class_init (MusterSaveDialogsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = muster_save_dialogs_dispose;
}

static void
muster_save_dialogs_init (MusterSaveDialogs *self)
{
  self->saver = muster_saver_new (muster_get_journal ());
  g_signal_connect_object (muster_get_store (), "added", G_CALLBACK (on_document_added), self,
                           G_CONNECT_SWAPPED);
}

MusterSaveDialogs *
muster_save_dialogs_new (AdwTabView *tabs)
{
  MusterSaveDialogs *self = g_object_new (MUSTER_TYPE_SAVE_DIALOGS, NULL);

  self->tabs = tabs;
  return self;
}

void
muster_save_dialogs_save (MusterSaveDialogs *self, MusterPage *page, MusterAfterSaving then)
{
  cancel (self);
  self->request = (SaveRequest){ .is_pending = TRUE, .takes_all = page == NULL, .then = then };
  g_set_weak_pointer (&self->request.page, page);
  if (then == MUSTER_THEN_NOTHING)
    go_on_saving (self);
  else
    resume (self);
}

void
muster_save_dialogs_save_as (MusterSaveDialogs *self)
{
  cancel (self);
  ask_for_name (self);
}
