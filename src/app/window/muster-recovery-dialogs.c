/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-recovery-dialogs.h"

#include <string.h>

#include "muster-built-in.h"
#include "muster-context.h"
#include "muster-diff-view.h"
#include "muster-diff.h"
#include "muster-folder.h"
#include "muster-kind.h"
#include "muster-portal.h"
#include "muster-tabs.h"
#include "muster-tree-loader.h"
#include "muster-tree-page.h"
#include "muster-ui.h"
#include "muster-waypoint-page.h"

#define MAX_NAMED_FILES 10

static gboolean
is_of_sidecar (const MusterRecovery *recovery)
{
  return recovery->path != NULL ? g_str_has_suffix (recovery->path, ".muster")
                                : strstr (recovery->text, "[Muster]") != NULL &&
                                    strstr (recovery->text, "<waypoints") == NULL;
}

/* Returns the path of the waypoint file that the sidecar belongs to, or NULL. */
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

typedef struct {
  MusterRecovery *recovery;
  MusterDocument *document;
} Clash;

static void
clash_free (gpointer data)
{
  Clash *self = data;

  muster_recovery_free (self->recovery);
  g_object_unref (self->document);
  g_free (self);
}

static void
on_clash_answered (MusterDialog *dialog, const char *response, const Clash *clash)
{
  if (g_str_equal (response, "second"))
    muster_journal_recover_over (muster_get_journal (), clash->recovery, clash->document);
  else if (g_str_equal (response, "first"))
    muster_recovery_discard (clash->recovery);
}

/* Applies @recovery to @document, or asks the user if it clashes with other unsaved changes. Takes
 * ownership of @recovery, whose entry stays in the journal until the user has decided. */
static void
apply_or_ask (MusterOpener *opener, MusterRecovery *recovery, MusterDocument *document)
{
  g_autofree char *diff = NULL;
  g_autofree char *body = NULL;
  MusterDialog *dialog;

  if (muster_journal_recover (muster_get_journal (), recovery, document)) {
    muster_recovery_free (recovery);
    return;
  }

  diff = muster_diff_unified (muster_document_get_index (document)->text, recovery->text,
                              _ ("first"), _ ("second"));
  body = g_strdup_printf (
    _ (
      "Two sets of unsaved changes to “%s” cannot be put together. If you take the second, Undo brings the first back."),
    muster_document_get_display_name (document));
  dialog =
    muster_dialog_new (MUSTER_TYPE_DIALOG, GTK_WIDGET (opener), _ ("Two Unsaved Versions"), body);
  muster_dialog_set_child (dialog, muster_diff_view_new_card (diff));
  muster_dialog_add_response (dialog, "close", _ ("Decide _Later"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "first", _ ("_Keep First"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "second", _ ("_Take Second"), ADW_RESPONSE_DEFAULT);
  muster_dialog_connect (dialog, G_CALLBACK (on_clash_answered),
                         g_memdup2 (&(Clash){ recovery, g_object_ref (document) }, sizeof (Clash)),
                         clash_free);
  muster_dialog_present (dialog);
}

/* Opens the tree for a recovered file that is gone from disk, and sets *@file to that file.
 * Returns: (transfer full) (nullable) */
static MusterTree *
open_tree_with_lost_file (const MusterRecovery *recovery, MusterTreeFile **file)
{
  g_autoptr (MusterDocument) recovered = muster_document_new (recovery->text);
  g_autoptr (MusterDocument) empty = muster_document_new_for_path (recovery->path);
  g_autofree char *folder = muster_tree_locate_around (recovery->path);
  const gboolean is_unit =
    folder == NULL || muster_kind_detect (recovered, NULL) == MUSTER_KIND_UNIT;
  MusterTree *tree = muster_tree_open (is_unit ? recovery->path : folder, is_unit ? empty : NULL,
                                       &(MusterTreeOptions){ 0 }, NULL);

  muster_tree_join_store (tree, muster_get_store ());
  *file = muster_tree_ensure_lost_file (tree, recovery->path);
  return tree;
}

/* Opens a tab for a recovered file that is gone from disk. The next save creates the file again. */
static MusterDocument *
open_lost_file (MusterOpener *opener, const MusterRecovery *recovery)
{
  MusterTreeFile *file = NULL;
  g_autoptr (MusterTree) tree = open_tree_with_lost_file (recovery, &file);

  muster_opener_add_page (opener, muster_tree_page_new (tree, recovery->path, file));
  return muster_tree_file_get_document (file);
}

/* Takes ownership of @recovery. @workspace is NULL if its tree could not be opened. */
static void
restore_workspace (MusterOpener *opener, MusterRecovery *recovery, MusterWorkspace *workspace)
{
  g_autoptr (MusterRecovery) owned = recovery;
  g_autoptr (GString) failures = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  /* Steps in a journal of Muster 1.0 copy built-in files from the cache. Unpack those again, since
   * the cache may have been cleared. */
  g_free (muster_unpack_built_in ("starter", NULL));
  g_free (muster_unpack_built_in ("presets", NULL));
  if (workspace == NULL || !muster_journal_recover_workspace (muster_get_journal (), recovery,
                                                              workspace, failures, &error)) {
    muster_ui_alert (GTK_WIDGET (opener), _ ("Could Not Recover the Changes to Folders"),
                     error != NULL ? error->message : _ ("The tech tree cannot be opened"));
  } else if (failures->len > 0) {
    g_autofree char *names = g_utf8_make_valid (failures->str, -1);
    g_autofree char *body = g_strdup_printf (
      _ ("All else is recovered. These files were to come from others that are gone:\n\n%s"),
      names);

    muster_ui_alert (GTK_WIDGET (opener), _ ("Some Files Are Missing"), g_strchomp (body));
  }
}

/* Restores the work in @data, a MusterRecovery, and takes ownership of it. @opened says whether its
 * file or tree was opened in the current tab. */
static void
apply_recovery (MusterOpener *opener, gpointer data, gboolean opened)
{
  MusterRecovery *recovery = data;
  MusterPage *page = muster_tabs_get_current (muster_opener_get_tabs (opener));
  const gboolean of_sidecar = is_of_sidecar (recovery);

  if (muster_recovery_is_of_workspace (recovery)) {
    restore_workspace (opener, recovery,
                       opened && page != NULL ? muster_page_get_workspace (page) : NULL);
    return;
  }
  if (!opened && !of_sidecar && recovery->path != NULL &&
      strstr (recovery->text, "<waypoints") == NULL) {
    apply_or_ask (opener, recovery, open_lost_file (opener, recovery));
    return;
  }
  if (!opened &&
      !(of_sidecar && MUSTER_IS_WAYPOINT_PAGE (page) && muster_page_get_path (page) == NULL))
    page = muster_opener_add_new_page (opener);
  apply_or_ask (opener, recovery,
                of_sidecar ? muster_waypoint_file_get_sidecar_document (
                               MUSTER_WAYPOINT_FILE (muster_page_get_model (page)))
                           : muster_page_get_document (page));
}

static void
recover (MusterOpener *opener, MusterRecovery *recovery)
{
  g_autofree char *path = NULL;

  if (muster_recovery_is_of_workspace (recovery))
    path = g_path_get_dirname (recovery->path);
  else if (recovery->path != NULL)
    path = is_of_sidecar (recovery) ? find_owner (recovery->path) : g_strdup (recovery->path);

  if (path != NULL)
    muster_opener_enqueue (
      opener, (MusterOpenRequest){ .path = path,
                                   .reuses_tab = TRUE,
                                   .on_done = apply_recovery,
                                   .data = recovery,
                                   .free_data = (GDestroyNotify) muster_recovery_free });
  else
    apply_recovery (opener, recovery, FALSE);
}

/* Returns whether @recovery must be applied after the others. A sidecar needs its waypoint file to
 * be recovered first, and a workspace may move the files that other recoveries refer to. */
static gboolean
must_wait (const MusterRecovery *recovery)
{
  return is_of_sidecar (recovery) || muster_recovery_is_of_workspace (recovery);
}

/* Recovers every item of @recoveries, and leaves the array empty. */
static void
recover_all (MusterOpener *opener, GPtrArray *recoveries)
{
  for (guint i = 0; i < recoveries->len;) {
    if (must_wait (g_ptr_array_index (recoveries, i)))
      i++;
    else
      recover (opener, g_ptr_array_steal_index (recoveries, i));
  }
  while (recoveries->len > 0)
    recover (opener, g_ptr_array_steal_index (recoveries, 0));
}

static void
on_answered (MusterDialog *dialog, const char *response, GPtrArray *recoveries)
{

  if (g_str_equal (response, "recover")) {
    recover_all (MUSTER_OPENER (muster_dialog_get_near (dialog)), recoveries);
  } else if (g_str_equal (response, "discard")) {
    for (guint i = 0; i < recoveries->len; i++)
      muster_recovery_discard (g_ptr_array_index (recoveries, i));
  }
}

static char *
dup_display_name (const MusterRecovery *recovery)
{
  if (muster_recovery_is_of_workspace (recovery))
    return g_strdup (_ ("New, renamed or deleted units and other files"));
  return recovery->path != NULL ? g_filename_display_basename (recovery->path)
                                : g_strdup (_ ("Untitled"));
}

void
muster_offer_recovery (MusterOpener *opener)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (GPtrArray) recoveries = muster_journal_list_recoveries (muster_get_journal (), notes);
  g_autoptr (GString) body = g_string_new (_ ("Muster ended before these changes were saved:"));
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) diffs = g_string_new (NULL);
  MusterDialog *dialog;

  muster_opener_tell_of_earlier_saves (opener, notes->str);
  if (recoveries->len == 0)
    return;
  g_string_append_c (body, '\n');
  for (guint i = 0; i < recoveries->len; i++) {
    const MusterRecovery *recovery = g_ptr_array_index (recoveries, i);
    g_autofree char *name = dup_display_name (recovery);
    const gboolean is_repeat = recovery->path != NULL && !g_hash_table_add (paths, recovery->path);

    if (is_repeat && !recovery->file_changed && !recovery->torn)
      continue;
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
  dialog = muster_dialog_new (MUSTER_TYPE_DIALOG, GTK_WIDGET (opener), _ ("Recover Unsaved Work?"),
                              body->str);
  if (diffs->len > 0)
    muster_dialog_set_child (dialog, muster_diff_view_new_card (diffs->str));
  muster_dialog_add_response (dialog, "close", _ ("Decide _Later"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  muster_dialog_add_response (dialog, "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED);
  muster_dialog_connect (dialog, G_CALLBACK (on_answered), g_steal_pointer (&recoveries),
                         (GDestroyNotify) g_ptr_array_unref);
  muster_dialog_present (dialog);
}
