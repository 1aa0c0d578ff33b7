/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Giving back the unsaved work that a kill or a logout left in the journal. */

#include "muster-window-private.h"

#include <string.h>

#include "muster-changes-pane.h"
#include "muster-diff.h"
#include "muster-kind.h"
#include "muster-portal.h"
#include "muster-tree-page.h"
#include "muster-waypoint-page.h"

#define MAX_NAMED_FILES 10

static gboolean
is_of_sidecar (const MusterRecovery *recovery)
{
  return recovery->path != NULL ? g_str_has_suffix (recovery->path, ".muster")
                                : strstr (recovery->text, "[Muster]") != NULL &&
                                    strstr (recovery->text, "<waypoints") == NULL;
}

/* The waypoint file that these settings belong to, or NULL. */
static char *
find_owner (const char *sidecar_path)
{
  g_autofree char *beside = muster_portal_dup_stood_for (sidecar_path);
  g_autofree char *folder = g_path_get_dirname (beside);
  g_auto (GStrv) names = muster_folder_list (folder);

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_build_filename (folder, *name, NULL);
    g_autofree char *sidecar = muster_sidecar_dup_path (path);
    g_autoptr (MusterDocument) document =
      g_str_equal (sidecar, sidecar_path) ? muster_document_load (path, NULL) : NULL;

    if (document != NULL && muster_kind_detect (document, NULL) == MUSTER_KIND_WAYPOINTS)
      return g_steal_pointer (&path);
  }
  return NULL;
}

static void
recover (MusterWindow *self, MusterRecovery *recovery)
{
  g_autofree char *path = recovery->path != NULL && is_of_sidecar (recovery)
                            ? find_owner (recovery->path)
                            : g_strdup (recovery->path);

  if (path != NULL)
    muster_window_open_and_recover (self, path, recovery);
  else
    muster_window_apply_recovery (self, recovery, FALSE);
}

/* Takes those of @recoveries that are of settings, or else the others. */
static void
recover_all (MusterWindow *self, GPtrArray *recoveries, gboolean of_sidecar)
{
  for (guint i = 0; i < recoveries->len;) {
    if (is_of_sidecar (g_ptr_array_index (recoveries, i)) == of_sidecar)
      recover (self, g_ptr_array_steal_index (recoveries, i));
    else
      i++;
  }
}

static void
on_answered (MusterWindow *self, const char *response)
{
  g_autoptr (GPtrArray) recoveries = g_steal_pointer (&self->recoveries);

  if (g_str_equal (response, "recover")) {
    /* Settings go last, so that the new document that they belong to is there. */
    recover_all (self, recoveries, FALSE);
    recover_all (self, recoveries, TRUE);
  } else if (g_str_equal (response, "discard")) {
    for (guint i = 0; i < recoveries->len; i++)
      muster_recovery_discard (g_ptr_array_index (recoveries, i));
  }
}

static void
on_clash_answered (AdwMessageDialog *dialog, const char *response, MusterDocument *document)
{
  MusterRecovery *recovery = g_object_get_data (G_OBJECT (dialog), "recovery");

  if (g_str_equal (response, "second"))
    muster_journal_recover_over (muster_get_journal (), recovery, document);
  else if (g_str_equal (response, "first"))
    muster_recovery_discard (recovery);
}

/* Takes @recovery, whose entry stays in the journal until the user has decided. */
static void
apply_or_ask (MusterWindow *self, MusterRecovery *recovery, MusterDocument *document)
{
  g_autofree char *diff = NULL;
  AdwMessageDialog *dialog;

  if (muster_journal_recover (muster_get_journal (), recovery, document)) {
    muster_recovery_free (recovery);
    return;
  }

  diff = muster_diff_unified (muster_document_get_index (document)->text, recovery->text,
                              _ ("first"), _ ("second"));
  dialog = ADW_MESSAGE_DIALOG (
    adw_message_dialog_new (GTK_WINDOW (self), _ ("Two Unsaved Versions"), NULL));
  adw_message_dialog_format_body (
    dialog,
    _ (
      "Two sets of unsaved changes to “%s” cannot be put together. If you take the second, Undo brings the first back."),
    muster_document_get_display_name (document));
  adw_message_dialog_set_extra_child (dialog, muster_changes_pane_new_for_diff (diff));
  adw_message_dialog_add_responses (dialog, "close", _ ("Decide _Later"), "first",
                                    _ ("_Keep First"), "second", _ ("_Take Second"), NULL);
  adw_message_dialog_set_default_response (dialog, "close");
  g_object_set_data_full (G_OBJECT (dialog), "recovery", recovery,
                          (GDestroyNotify) muster_recovery_free);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_clash_answered), document, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* A unit whose file is gone comes back as one that the next save makes anew. */
static MusterDocument *
open_lost_unit (MusterWindow *self, const char *path)
{
  g_autoptr (MusterDocument) document = muster_document_new_for_path (path);
  g_autoptr (MusterTree) tree = muster_tree_open (path, document, &(MusterTreeOptions){ 0 }, NULL);
  MusterPage *page;

  muster_document_revive (document);
  muster_tree_join_store (tree, muster_get_store ());
  page = muster_tree_page_new (tree, path, muster_tree_ensure_unit (tree, path, NULL));
  muster_window_add_page (self, page);
  return muster_page_get_document (page);
}

void
muster_window_apply_recovery (MusterWindow *self, MusterRecovery *recovery, gboolean opened)
{

  MusterPage *page = muster_window_get_page (self);
  const gboolean of_sidecar = is_of_sidecar (recovery);

  if (!opened && !of_sidecar && recovery->path != NULL &&
      strstr (recovery->text, "<waypoints") == NULL) {
    apply_or_ask (self, recovery, open_lost_unit (self, recovery->path));
    return;
  }
  if (!opened &&
      !(of_sidecar && MUSTER_IS_WAYPOINT_PAGE (page) && muster_page_get_path (page) == NULL))
    page = muster_window_add_new_page (self);
  apply_or_ask (self, recovery,
                of_sidecar ? muster_waypoint_file_get_sidecar_document (
                               MUSTER_WAYPOINT_FILE (muster_page_get_model (page)))
                           : muster_page_get_document (page));
}

void
muster_window_offer_recovery (MusterWindow *self)
{
  g_autoptr (GPtrArray) recoveries = muster_journal_list_recoveries (muster_get_journal ());
  g_autoptr (GString) body = g_string_new (_ ("Muster ended before these changes were saved:"));
  g_autoptr (GString) diffs = g_string_new (NULL);
  AdwMessageDialog *dialog;

  if (recoveries->len == 0)
    return;
  g_string_append_c (body, '\n');
  for (guint i = 0; i < recoveries->len; i++) {
    const MusterRecovery *recovery = g_ptr_array_index (recoveries, i);
    g_autofree char *name = recovery->path != NULL ? g_filename_display_basename (recovery->path)
                                                   : g_strdup (_ ("Untitled"));

    if (i < MAX_NAMED_FILES || recovery->file_changed || recovery->torn)
      g_string_append_printf (body, "\n%s", name);
    else if (i == MAX_NAMED_FILES)
      g_string_append (body, "\n…");
    if (recovery->file_changed)
      g_string_append_printf (body, " – %s", _ ("the file has changed since"));
    if (recovery->torn)
      g_string_append_printf (body, " – %s", _ ("only a part could be kept"));
    if (recovery->file_text != NULL) {
      g_autofree char *diff =
        muster_diff_unified (recovery->file_text, recovery->text, name, _ ("recovered"));

      g_string_append (diffs, diff);
    }
  }
  self->recoveries = g_steal_pointer (&recoveries);
  dialog = ADW_MESSAGE_DIALOG (
    adw_message_dialog_new (GTK_WINDOW (self), _ ("Recover Unsaved Work?"), body->str));
  if (diffs->len > 0)
    adw_message_dialog_set_extra_child (dialog, muster_changes_pane_new_for_diff (diffs->str));
  adw_message_dialog_add_responses (dialog, "close", _ ("Decide _Later"), "discard", _ ("_Discard"),
                                    "recover", _ ("_Recover"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "recover");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answered), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
