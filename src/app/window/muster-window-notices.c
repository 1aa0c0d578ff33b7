/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The notices and dialogs about the current file's state, such as changed on disk, gone or
 * read-only, and the actions that they offer. */

#include "muster-window-private.h"

#include "muster-diff-view.h"
#include "muster-diff.h"
#include "muster-frame.h"
#include "muster-new-tree-dialog.h"
#include "muster-syntax.h"
#include "muster-tree-locate.h"
#include "muster-tree.h"

static MusterNotice
find_notice (MusterWindow *self, MusterPage *page)
{
  MusterDocument *document = muster_page_get_document (page);
  const MusterIndex *index = document != NULL ? muster_document_get_index (document) : NULL;
  const char *path = document != NULL ? muster_document_get_path (document) : NULL;
  MusterModel *model = muster_page_get_model (page);
  MusterNotice sharing;

  if (document == NULL)
    return muster_page_get_notice (page);
  if (muster_document_get_disk_state (document) == MUSTER_DISK_CHANGED)
    return (MusterNotice){ .text = g_strdup (_ ("Another program has changed this file.")),
                           .labels = { _ ("Compare…") },
                           .actions = { "win.compare" } };
  if (muster_index_is_broken (index)) {
    const MusterPosition position = muster_index_locate (index, index->fault.start);
    g_autofree char *cause = muster_syntax_describe_fault (index);

    return (MusterNotice){ .text = g_strdup_printf (_ ("Line %u, column %u: %s"), position.line,
                                                    position.column, cause),
                           .labels = { _ ("Show in Source") },
                           .actions = { "win.show-fault" } };
  }
  if (muster_document_get_disk_state (document) == MUSTER_DISK_GONE)
    return (MusterNotice){ .text = g_strdup (_ ("This file is no longer on disk.")),
                           .labels = { _ ("Save As…"), _ ("Put It Back") },
                           .actions = { "win.save-as", "win.put-back" } };
  sharing = muster_window_find_sharing_notice (self);
  if (sharing.text != NULL)
    return sharing;
  if (path == NULL || !muster_file_is_read_only (path))
    return muster_page_get_notice (page);
  if (!MUSTER_IS_UNIT (model) || muster_faction_of (MUSTER_UNIT (model))->folder == NULL)
    return (MusterNotice){ .text = g_strdup (_ ("This file is read-only.")),
                           .labels = { _ ("Save As…") },
                           .actions = { "win.save-as" } };
  return (MusterNotice){ .text = g_strdup (
                           _ ("This file is read-only. To change it, copy it to your mod folder.")),
                         .labels = { _ ("Copy Unit"), _ ("Copy Tree") },
                         .actions = { "win.copy-unit", "win.copy-tree" } };
}

static void
on_conflict_answered (MusterDialog *dialog, const char *response, MusterDocument *document)
{
  MusterWindow *self = MUSTER_WINDOW (muster_dialog_get_window (dialog));

  if (g_str_equal (response, "close")) {
    muster_window_cancel_saving (self);
    return;
  }
  if (muster_document_get_disk_state (document) == MUSTER_DISK_CHANGED)
    muster_document_resolve_conflict (document, g_str_equal (response, "theirs"));
  muster_window_resume_saving (self);
}

static void
on_put_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterDocument *document =
    muster_page_get_document (muster_window_get_page (MUSTER_WINDOW (widget)));

  if (document == NULL || muster_document_get_disk_state (document) != MUSTER_DISK_GONE)
    return;
  muster_document_revive (document);
  gtk_widget_activate_action (widget, "win.save", NULL);
}

static void
ask_about_next_gone (MusterWindow *self)
{
  MusterPage *page;

  for (int i = 0; (page = muster_window_get_nth_page (self, i)) != NULL; i++) {
    g_autoptr (GPtrArray) documents = muster_page_list_documents (page);

    for (guint d = 0; d < documents->len; d++) {
      if (muster_document_is_modified (documents->pdata[d]) &&
          muster_document_get_disk_state (documents->pdata[d]) == MUSTER_DISK_GONE)
        muster_window_ask_about_gone (self, documents->pdata[d]);
    }
  }
}

static void
on_gone_answered (MusterDialog *dialog, const char *response, MusterDocument *document)
{
  MusterWindow *self = MUSTER_WINDOW (muster_dialog_get_window (dialog));

  g_signal_handlers_disconnect_by_data (document, dialog);
  g_clear_weak_pointer (&self->conflict_dialog);
  if (muster_document_get_disk_state (document) != MUSTER_DISK_GONE) {
    muster_window_resume_saving (self);
  } else if (g_str_equal (response, "close") || !muster_window_show_document (self, document)) {
    muster_window_cancel_saving (self);
  } else if (g_str_equal (response, "save-as")) {
    muster_window_save_as (self);
  } else if (g_str_equal (response, "discard")) {
    muster_document_revert (document);
    muster_window_resume_saving (self);
    ask_about_next_gone (self);
  } else {
    muster_document_revive (document);
    if (self->save_request.is_pending)
      muster_window_resume_saving (self);
    else
      muster_window_save (self, muster_window_get_page (self), THEN_NOTHING);
  }
}

/* Closes the dialog if the file comes back while it is open, as after a checkout. */
static void
close_unless_gone (MusterDialog *dialog, MusterDocument *document)
{
  if (muster_document_get_disk_state (document) != MUSTER_DISK_GONE)
    muster_dialog_close (dialog);
}

static gboolean
is_asking (MusterWindow *self)
{
  return self->conflict_dialog != NULL && gtk_widget_get_visible (self->conflict_dialog);
}

static void
on_compare (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterWindow *self = MUSTER_WINDOW (widget);

  muster_window_ask_about_conflict (self, muster_page_get_document (muster_window_get_page (self)));
}

static void
on_show_fault (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterPage *page = muster_window_get_page (MUSTER_WINDOW (widget));

  gtk_widget_activate_action (
    GTK_WIDGET (page), "inspector.show-source", "u",
    muster_document_get_index (muster_page_get_document (page))->fault.start);
}

/* Returns: (transfer none) (nullable) */
static MusterUnit *
get_unit (MusterWindow *self)
{
  MusterPage *page = muster_window_get_page (self);
  MusterModel *model = page != NULL ? muster_page_get_model (page) : NULL;

  return MUSTER_IS_UNIT (model) && muster_tree_of (model) != NULL ? MUSTER_UNIT (model) : NULL;
}

/* @inside is the path of the unit's file relative to @copy. */
static void
copy_and_show (MusterWindow *self, const char *source, const char *copy, const char *inside)
{
  g_autofree char *file = g_build_filename (copy, inside, NULL);

  if (muster_document_is_modified (muster_unit_get_document (get_unit (self))))
    muster_ui_toast (
      GTK_WIDGET (self),
      _ ("The copy is of the saved files. Use Save As to put your changes into it."));
  muster_window_copy_and_open (self, g_strdup (source), copy, file);
}

/* Copies a unit or a lone faction to "copied-units", outside the folder of tech trees, where the
 * game would take it for a broken tree. The engine finds files by their folder's name, so the copy
 * keeps that name and there can be only one. */
static void
copy_part_to_mods (MusterWindow *self, const char *source)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *mods = muster_tree_dup_user_folder (&error);
  g_autofree char *name = g_path_get_basename (source);
  g_autofree char *inside =
    muster_filename_relative_to (muster_unit_get_path (get_unit (self)), source);
  g_autofree char *copy = mods != NULL ? g_build_filename (mods, "copied-units", name, NULL) : NULL;
  g_autofree char *file = copy != NULL ? g_build_filename (copy, inside, NULL) : NULL;

  if (copy == NULL) {
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Copy the Unit"), error->message);
  } else if (g_file_test (copy, G_FILE_TEST_EXISTS)) {
    muster_ui_toast (GTK_WIDGET (self), _ ("Your mod folder has a copy already"));
    muster_window_open (self, file);
  } else {
    copy_and_show (self, source, copy, inside);
  }
}

static void
on_copy_unit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterUnit *unit = get_unit (MUSTER_WINDOW (widget));

  if (unit != NULL)
    copy_part_to_mods (MUSTER_WINDOW (widget),
                       muster_tree_file_get_folder (MUSTER_TREE_FILE (unit)));
}

/* In the copied tree, a linked faction's files replace the link, so the unit's path is built from
 * the faction's name. */
static void
on_copy_named (gpointer window, MusterDialog *dialog)
{
  MusterUnit *unit = get_unit (window);
  g_autofree char *copy = muster_copy_tree_dialog_dup_folder (dialog);
  g_autofree char *in_faction = NULL;
  g_autofree char *inside = NULL;

  if (unit == NULL)
    return;
  in_faction =
    muster_filename_relative_to (muster_unit_get_path (unit), muster_faction_of (unit)->home);
  inside = g_build_filename ("factions", muster_faction_of (unit)->name, in_faction, NULL);
  copy_and_show (window, muster_tree_get_folder (muster_tree_of (unit)), copy, inside);
}

static void
on_copy_tree (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterUnit *unit = get_unit (MUSTER_WINDOW (widget));
  MusterTree *tree = unit != NULL ? muster_tree_of (unit) : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *mods = muster_tree_dup_mod_folder (&error);

  if (tree == NULL)
    return;
  if (mods == NULL)
    muster_ui_alert (widget, _ ("Could Not Copy the Unit"), error->message);
  else if (muster_tree_get_layout (tree) == MUSTER_TREE_WHOLE)
    muster_copy_tree_dialog_show (widget, muster_tree_get_folder (tree), on_copy_named);
  else
    copy_part_to_mods (MUSTER_WINDOW (widget), muster_faction_of (unit)->home);
}

void
muster_window_install_notice_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "win.compare", NULL, on_compare);
  gtk_widget_class_install_action (klass, "win.put-back", NULL, on_put_back);
  gtk_widget_class_install_action (klass, "win.show-fault", NULL, on_show_fault);
  gtk_widget_class_install_action (klass, "win.copy-unit", NULL, on_copy_unit);
  gtk_widget_class_install_action (klass, "win.copy-tree", NULL, on_copy_tree);
}

void
muster_window_update_notice (MusterWindow *self)
{
  MusterPage *page = muster_window_get_page (self);
  const MusterNotice notice = page != NULL ? find_notice (self, page) : (MusterNotice){ 0 };
  if (page != NULL)
    muster_frame_show_notice (muster_frame_of (page), &notice);
  g_free (notice.text);
}

void
muster_window_ask_about_conflict (MusterWindow *self, MusterDocument *document)
{
  g_autofree char *diff = NULL;
  g_autofree char *body = NULL;
  MusterDialog *dialog;

  if (is_asking (self) || muster_document_get_disk_text (document) == NULL ||
      !muster_window_show_document (self, document))
    return;
  diff = muster_diff_unified (muster_document_get_index (document)->text,
                              muster_document_get_disk_text (document), _ ("yours"), _ ("on disk"));
  body = g_strdup_printf (
    _ (
      "“%s” has changed on disk, and you have unsaved changes in it. If you take the file on disk, Undo brings yours back. If you keep yours, the next save overwrites that file."),
    muster_document_get_display_name (document));
  dialog = muster_dialog_new (GTK_WIDGET (self), _ ("Changed by Another Program"), body);
  muster_dialog_set_child (dialog, muster_diff_view_new_card (diff));
  muster_dialog_add_response (dialog, "close", _ ("Decide _Later"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "theirs", _ ("_Take File on Disk"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "ours", _ ("_Keep Mine"), ADW_RESPONSE_DEFAULT);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_conflict_answered), document, 0);
  g_set_weak_pointer (&self->conflict_dialog, GTK_WIDGET (dialog));
  muster_dialog_present (dialog);
}

void
muster_window_ask_about_gone (MusterWindow *self, MusterDocument *document)
{
  g_autofree char *body = NULL;
  MusterDialog *dialog;

  if (is_asking (self) || !muster_window_show_document (self, document))
    return;
  body = g_strdup_printf (
    _ ("Another program has deleted or moved “%s”, and you have unsaved changes in it."),
    muster_document_get_display_name (document));
  dialog = muster_dialog_new (GTK_WIDGET (self), _ ("No Longer on Disk"), body);
  muster_dialog_add_response (dialog, "close", _ ("Decide _Later"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  muster_dialog_add_response (dialog, "save-as", _ ("Save _As…"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "put-back", _ ("_Put It Back"), ADW_RESPONSE_DEFAULT);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_gone_answered), document, 0);
  g_signal_connect_object (document, "file-changed", G_CALLBACK (close_unless_gone), dialog,
                           G_CONNECT_SWAPPED);
  g_set_weak_pointer (&self->conflict_dialog, GTK_WIDGET (dialog));
  muster_dialog_present (dialog);
}
