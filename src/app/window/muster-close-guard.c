/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-close-guard.h"

#include "muster-context.h"
#include "muster-tabs.h"
#include "muster-typing.h"
#include "muster-ui.h"

#define MAX_NAMED_FILES 8

/* Returns: (transfer container): the modified documents of @pages, each once. */
static GPtrArray *
list_modified (const GPtrArray *pages)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *modified = g_ptr_array_new ();

  for (guint p = 0; p < pages->len; p++) {
    g_autoptr (GPtrArray) documents = muster_page_list_documents (g_ptr_array_index (pages, p));

    for (guint i = 0; i < documents->len; i++) {
      if (muster_document_is_modified (documents->pdata[i]) &&
          g_hash_table_add (seen, documents->pdata[i]))
        g_ptr_array_add (modified, documents->pdata[i]);
    }
  }
  return modified;
}

static gboolean
has_folder_changes (MusterPage *page)
{
  return muster_page_get_workspace (page) != NULL &&
         !muster_workspace_is_empty (muster_page_get_workspace (page));
}

/* Returns whether other tabs would still hold all the unsaved work of @page after it is closed. */
static gboolean
lives_on (MusterCloseGuard *self, MusterPage *page)
{
  g_autoptr (GPtrArray) others = muster_tabs_list_saved_with (self->tabs, NULL);
  g_autoptr (GPtrArray) in_all = list_modified (others);
  g_autoptr (GPtrArray) in_others = NULL;
  gboolean has_twin = FALSE;

  g_ptr_array_remove (others, page);
  for (guint i = 0; i < others->len; i++)
    has_twin |= muster_page_get_workspace (others->pdata[i]) == muster_page_get_workspace (page);
  in_others = list_modified (others);
  return in_others->len == in_all->len && (has_twin || !has_folder_changes (page));
}

/* Reverts the unsaved work of @pages. Closing them is not enough: other tabs may hold the same
 * documents, and the journal must drop its entries for them. */
static void
discard (const GPtrArray *pages)
{
  g_autoptr (GPtrArray) documents = NULL;

  /* Discard the changes to folders first. That brings back the files that were to be deleted, whose
   * edits must be reverted too. */
  for (guint i = 0; i < pages->len; i++) {
    if (has_folder_changes (pages->pdata[i]))
      muster_workspace_discard (muster_page_get_workspace (pages->pdata[i]));
  }
  documents = list_modified (pages);
  for (guint i = 0; i < documents->len; i++)
    muster_document_revert (g_ptr_array_index (documents, i));
  muster_journal_flush (muster_get_journal ());
}

static void
on_answered (MusterCloseGuard *self, const char *response, MusterDialog *dialog)
{
  g_autoptr (AdwTabPage) tab = g_steal_pointer (&self->closing_tab);
  MusterPage *page = tab != NULL ? MUSTER_PAGE (adw_tab_page_get_child (tab)) : NULL;
  g_autoptr (GPtrArray) pages = muster_tabs_list_saved_with (self->tabs, page);
  const gboolean discards = g_str_equal (response, "discard");

  muster_dialog_leave_window (dialog);
  if (discards)
    discard (pages);
  if (tab != NULL)
    adw_tab_view_close_page_finish (self->tabs, tab, discards);
  if (g_str_equal (response, "save"))
    muster_save_dialogs_save (self->saves, page,
                              tab != NULL ? MUSTER_THEN_CLOSE_TAB : MUSTER_THEN_CLOSE_WINDOW);
  else if (discards && tab == NULL)
    gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->tabs))));
}

/* Returns: (transfer full): the names of what is unsaved in @pages; empty if nothing is. */
static char *
describe_unsaved (const GPtrArray *pages)
{
  g_autoptr (GPtrArray) documents = list_modified (pages);
  GString *names = g_string_new (NULL);
  gboolean changes_folders = FALSE;

  for (guint i = 0; i < MIN (documents->len, MAX_NAMED_FILES + 1); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            i < MAX_NAMED_FILES
                              ? muster_document_get_display_name (g_ptr_array_index (documents, i))
                              : "…");
  for (guint i = 0; i < pages->len; i++)
    changes_folders |= has_folder_changes (g_ptr_array_index (pages, i));
  if (changes_folders)
    g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", _ ("the tree’s folders"));
  return g_string_free (names, FALSE);
}

/* Asks whether to save if closing @page would lose work, and returns whether it asked. @page is
 * NULL for the whole window. */
static gboolean
ask_before_closing (MusterCloseGuard *self, MusterPage *page)
{
  g_autoptr (GPtrArray) pages = NULL;
  g_autofree char *names = NULL;
  g_autofree char *body = NULL;
  MusterDialog *dialog;

  muster_typing_confirm_focused (gtk_widget_get_root (GTK_WIDGET (self->tabs)));
  pages = muster_tabs_list_saved_with (self->tabs, page);
  names = describe_unsaved (pages);
  if (names[0] == '\0' || (page != NULL && lives_on (self, page)))
    return FALSE;
  body = g_strdup_printf (
    _ ("There are unsaved changes in %s. Changes that are not saved will be lost."), names);
  dialog =
    muster_dialog_new (MUSTER_TYPE_DIALOG, GTK_WIDGET (self->tabs), _ ("Save Changes?"), body);
  muster_dialog_add_response (dialog, "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  muster_dialog_add_response (dialog, "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_answered), self);
  muster_dialog_present (dialog);
  return TRUE;
}

gboolean
muster_close_guard_confirm_window (MusterCloseGuard *self)
{
  return self->closing_tab == NULL && !ask_before_closing (self, NULL);
}

void
muster_close_guard_confirm_tab (MusterCloseGuard *self, AdwTabPage *tab)
{
  if (self->closing_tab != NULL)
    adw_tab_view_close_page_finish (self->tabs, tab, FALSE);
  else if (ask_before_closing (self, MUSTER_PAGE (adw_tab_page_get_child (tab))))
    self->closing_tab = g_object_ref (tab);
  else
    adw_tab_view_close_page_finish (self->tabs, tab, TRUE);
}
