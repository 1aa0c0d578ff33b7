/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opening files and folders: one after the other, in a thread, with progress if it takes long. */

#include "muster-window-private.h"

#include "muster-author.h"
#include "muster-error.h"
#include "muster-kind.h"
#include "muster-new-tree-dialog.h"
#include "muster-recent.h"
#include "muster-tree-loader.h"
#include "muster-tree-page.h"
#include "muster-unfinished-save.h"
#include "muster-waypoint-page.h"

#define PROGRESS_DELAY_MS 400
#define PROGRESS_INTERVAL_MS 100

typedef struct {
  char *path;
  char *copy_from; /* nullable: what is first copied to @path */
  char *open_path; /* nullable: what to open after that, if not @path itself */
  MusterRecovery *recovery;
  MusterProgress progress; /* owns its cancellable */
  gint64 start_time;
  gboolean has_tree;   /* a tab has its tree already */
  gboolean reuses_tab; /* show it in a tab that has its tree, instead of a new tab */

  /* The thread fills in the members below. */
  GString *notes; /* about saves that were cut short */
  MusterDocument *document;
  MusterTree *tree;
  gboolean is_other_file; /* @path is a file of a tree, but not a unit */
  GPtrArray *others;      /* the trees and waypoint files in a folder that is not a tree */
} Opening;

static void start_next (MusterWindow *self);

static void
opening_free (Opening *self)
{
  g_free (self->path);
  g_free (self->copy_from);
  g_free (self->open_path);
  g_clear_pointer (&self->recovery, muster_recovery_free);
  g_clear_object (&self->progress.cancellable);
  g_string_free (self->notes, TRUE);
  g_clear_object (&self->document);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->others, g_ptr_array_unref);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Opening, opening_free)

/* Reads a folder that is not a tree. Each tree and waypoint file in it gets a tab, and units
 * outside any tree share one. */
static gboolean
read_plain_folder (Opening *self, const MusterTreeOptions *options, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  gboolean has_units = FALSE;

  self->others = g_ptr_array_new_with_free_func (g_free);
  muster_tree_search (self->path, self->others, files);
  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (self->progress.cancellable);
       i++) {
    g_autoptr (MusterDocument) document = muster_document_load (g_ptr_array_index (files, i), NULL);
    const MusterKind kind =
      document != NULL ? muster_kind_detect (document, NULL) : MUSTER_KIND_UNKNOWN;

    has_units |= kind == MUSTER_KIND_UNIT;
    if (kind == MUSTER_KIND_WAYPOINTS)
      g_ptr_array_add (self->others, g_strdup (g_ptr_array_index (files, i)));
  }
  if (has_units)
    self->tree = muster_tree_open (self->path, NULL, options, error);
  return has_units
           ? self->tree != NULL
           : self->others->len > 0 ||
               muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND,
                            _ ("The folder holds no tech tree, unit file or waypoint file"));
}

/* A file that is neither a unit nor a waypoint file may still be one of a tree's other files. */
static gboolean
read_tree_around (Opening *self, const MusterTreeOptions *options)
{
  g_autofree char *folder = muster_tree_locate_around (self->path);

  self->tree = folder != NULL ? muster_tree_open (folder, NULL, options, NULL) : NULL;
  self->is_other_file =
    self->tree != NULL && muster_tree_ensure_file (self->tree, self->path, NULL) != NULL;
  return self->is_other_file;
}

/* A copy of a whole tree includes the files that the tree borrows from others. */
static gboolean
make_copy (const Opening *self, GError **error)
{
  g_autofree char *factions = g_build_filename (self->copy_from, "factions", NULL);
  const MusterSaveOptions options = { .should_stop = (MusterStopFunc) g_cancellable_is_cancelled,
                                      .stop_data = self->progress.cancellable };

  if (g_file_test (factions, G_FILE_TEST_IS_DIR))
    return muster_tree_create (self->path, self->copy_from, &options, error);
  return muster_save_copy (self->copy_from, self->path, self->progress.cancellable, error);
}

static gboolean
read_path (Opening *self, GError **error)
{
  /* A folder opens showing its problems, so it is checked first. A single unit opens without
   * waiting for the other files to be checked. */
  const MusterTreeOptions options = { .check = g_file_test (self->path, G_FILE_TEST_IS_DIR),
                                      .progress = &self->progress };
  g_autofree char *tree_folder = NULL;
  g_autoptr (GError) unsettled = NULL;

  if (!muster_unfinished_saves_settle_around (self->path, self->notes, &unsettled))
    g_string_append_printf (self->notes, "%s\n", unsettled->message);
  if (self->copy_from != NULL && !make_copy (self, error))
    return FALSE;
  if (self->open_path != NULL) {
    g_free (self->path);
    self->path = g_steal_pointer (&self->open_path);
  }
  if (!g_file_test (self->path, G_FILE_TEST_IS_DIR)) {
    MusterKind kind;

    self->document = muster_document_load (self->path, error);
    kind =
      self->document != NULL ? muster_kind_detect (self->document, error) : MUSTER_KIND_UNKNOWN;
    if (kind == MUSTER_KIND_UNKNOWN && self->document != NULL &&
        read_tree_around (self, &options)) {
      g_clear_error (error);
      return TRUE;
    }
    if (kind != MUSTER_KIND_UNIT)
      return kind == MUSTER_KIND_WAYPOINTS;
  }
  tree_folder = muster_tree_locate (self->path);
  if (self->document == NULL && tree_folder == NULL)
    return read_plain_folder (self, &options, error);
  if (!self->has_tree)
    self->tree = muster_tree_open (self->path, self->document, &options, error);
  return self->has_tree || self->tree != NULL;
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Opening *opening = data;
  GError *error = NULL;

  if (!read_path (opening, &error)) {
    g_task_return_error (task, error);
    return;
  }
  if (opening->tree != NULL)
    muster_tree_warm_up (opening->tree);
  g_task_return_boolean (task, TRUE);
}

static MusterTree *
find_open_tree (MusterWindow *self, const char *path)
{
  g_autofree char *folder = muster_tree_locate (path);
  g_autofree char *real = folder != NULL ? muster_file_resolve (folder) : NULL;
  MusterPage *page;

  for (int i = 0; real != NULL && (page = muster_window_get_nth_page (self, i)) != NULL; i++) {
    MusterTree *tree = muster_window_get_tree_of (page);
    g_autofree char *other =
      tree != NULL ? muster_file_resolve (muster_tree_get_folder (tree)) : NULL;

    if (g_strcmp0 (real, other) == 0)
      return tree;
  }
  return NULL;
}

/* Switches to the tab that shows exactly this file or folder. Returns FALSE if there is none. */
static gboolean
show_open_path (MusterWindow *self, const char *path)
{
  MusterDocument *document = muster_store_lookup (muster_get_store (), path);
  MusterPage *page;

  for (int i = 0; (page = muster_window_get_nth_page (self, i)) != NULL; i++) {
    if (document != NULL ? muster_page_get_document (page) == document
                         : g_strcmp0 (muster_page_get_path (page), path) == 0) {
      adw_tab_view_set_selected_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, i));
      return TRUE;
    }
  }
  return FALSE;
}

/* Switches to a tab of @tree, unless the current tab is one. Returns FALSE if there is none. */
static gboolean
go_to_tree (MusterWindow *self, MusterTree *tree)
{
  MusterPage *page = muster_window_get_page (self);

  if (page != NULL && muster_window_get_tree_of (page) == tree)
    return TRUE;
  for (int i = 0; (page = muster_window_get_nth_page (self, i)) != NULL; i++) {
    if (muster_window_get_tree_of (page) == tree) {
      adw_tab_view_set_selected_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, i));
      return TRUE;
    }
  }
  return FALSE;
}

/* Shows @file in a tab of its tree, preferring the current tab. Returns FALSE if no tab has it. */
static gboolean
show_in_tab_of_tree (MusterWindow *self, MusterTreeFile *file)
{
  MusterPage *page = muster_window_get_page (self);

  if (page == NULL || muster_window_get_tree_of (page) != muster_tree_of (file))
    return muster_window_show_document (self, muster_tree_file_get_document (file));
  muster_page_show_document (page, muster_tree_file_get_document (file));
  return TRUE;
}

static gboolean
add_tabs (MusterWindow *self, Opening *opening, GError **error)
{
  MusterTree *tree = find_open_tree (
    self, opening->is_other_file ? muster_tree_get_folder (opening->tree) : opening->path);
  MusterTreeFile *file = NULL;

  if (tree == NULL)
    tree = opening->tree;

  for (guint i = 0; opening->others != NULL && i < opening->others->len; i++)
    muster_window_open (self, g_ptr_array_index (opening->others, i));
  if (show_open_path (self, opening->path))
    return TRUE;
  if (opening->document != NULL &&
      muster_kind_detect (opening->document, NULL) == MUSTER_KIND_WAYPOINTS) {
    g_autoptr (MusterDocument) document = muster_store_add (muster_get_store (), opening->document);

    muster_window_add_page (self, muster_waypoint_page_new (document));
  } else if (tree != NULL) {
    if (tree == opening->tree)
      muster_tree_join_store (tree, muster_get_store ());
    if (opening->document != NULL &&
        (file = muster_tree_ensure_file (tree, opening->path, error)) == NULL)
      return FALSE;
    if (!opening->reuses_tab ||
        !(file != NULL ? show_in_tab_of_tree (self, file) : go_to_tree (self, tree)))
      muster_window_add_page (self, muster_tree_page_new (tree, opening->path, file));
  } else if (opening->has_tree) {
    /* The tab that had the tree was closed meanwhile. */
    muster_window_open (self, opening->path);
  }
  return TRUE;
}

static void
show_first_time (MusterWindow *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  gtk_window_present (GTK_WINDOW (self));
  muster_window_offer_recovery (self);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  MusterWindow *self = MUSTER_WINDOW (source);
  g_autoptr (Opening) opening = data;
  g_autoptr (GError) error = NULL;
  gboolean opened;

  if (self->tabs == NULL)
    return;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  gtk_widget_set_visible (self->progress_bar, FALSE);
  /* A bar that has pulsed keeps the frame clock running, even while it is hidden. */
  gtk_progress_bar_set_fraction (self->progress, 0);
  opened = g_task_propagate_boolean (G_TASK (result), &error) && add_tabs (self, opening, &error);
  g_queue_pop_head (&self->openings);
  if (opened)
    muster_recent_add (opening->path);
  show_first_time (self);
  muster_window_tell_of_earlier_saves (self, opening->notes->str);
  if (opening->recovery != NULL) {
    muster_window_apply_recovery (self, g_steal_pointer (&opening->recovery), opened);
  } else if (!opened && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_autofree char *name = g_filename_display_basename (opening->path);
    g_autofree char *heading = g_strdup_printf (_ ("Could Not Open “%s”"), name);

    muster_ui_alert (GTK_WIDGET (self), heading, error->message);
  }
  muster_window_queue_update (self);
  start_next (self);
}

static gboolean
show_progress (gpointer data)
{
  MusterWindow *self = data;
  Opening *opening = g_queue_peek_head (&self->openings);
  const int done = g_atomic_int_get (&opening->progress.done),
            total = g_atomic_int_get (&opening->progress.total);

  gtk_widget_set_visible (self->progress_bar, g_get_monotonic_time () - opening->start_time >
                                                PROGRESS_DELAY_MS * G_TIME_SPAN_MILLISECOND);
  if (gtk_widget_get_visible (self->progress_bar))
    show_first_time (self);
  if (done > 0 && total > 0)
    gtk_progress_bar_set_fraction (self->progress, MIN ((double) done / total, 1));
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
start_next (MusterWindow *self)
{
  Opening *opening = g_queue_peek_head (&self->openings);
  g_autofree char *name = NULL;
  g_autofree char *label = NULL;
  g_autoptr (GTask) task = NULL;

  if (opening == NULL)
    return;
  name = g_filename_display_basename (opening->path);
  label =
    g_strdup_printf (opening->copy_from != NULL ? _ ("Copying “%s”…") : _ ("Opening “%s”…"), name);
  gtk_label_set_text (self->progress_label, label);
  opening->has_tree = find_open_tree (self, opening->path) != NULL;
  opening->progress.cancellable = g_cancellable_new ();
  opening->start_time = g_get_monotonic_time ();
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  task = g_task_new (self, opening->progress.cancellable, on_read, opening);
  g_task_set_task_data (task, opening, NULL);
  g_task_run_in_thread (task, read_in_thread);
}

static void
enqueue (MusterWindow *self, Opening opening)
{
  opening.notes = g_string_new (NULL);
  g_queue_push_tail (&self->openings, g_memdup2 (&opening, sizeof opening));
  if (self->openings.length == 1)
    start_next (self);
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
  muster_window_open (MUSTER_WINDOW (widget), g_variant_get_bytestring (parameter));
}

static void
on_show_path (GtkWidget *widget, const char *action, GVariant *parameter)
{
  enqueue (MUSTER_WINDOW (widget),
           (Opening){ .path = g_canonicalize_filename (g_variant_get_bytestring (parameter), NULL),
                      .reuses_tab = TRUE });
}

static void
on_new (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_window_add_new_page (MUSTER_WINDOW (widget));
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
  g_autofree char *copy = g_build_filename (copies, name, NULL);

  copy_companions (examples, copies, name);
  muster_window_copy_and_open (
    MUSTER_WINDOW (widget),
    g_file_test (copy, G_FILE_TEST_EXISTS) ? NULL : g_build_filename (examples, name, NULL), copy,
    NULL);
}

static void
on_cancel_opening (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_window_cancel_openings (MUSTER_WINDOW (widget));
}

void
muster_window_install_open_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "win.new", NULL, on_new);
  gtk_widget_class_install_action (klass, "win.new-tree", NULL, on_new_tree);
  gtk_widget_class_install_action (klass, "win.open", NULL, on_open);
  gtk_widget_class_install_action (klass, "win.open-folder", NULL, on_open);
  gtk_widget_class_install_action (klass, "win.open-path", "ay", on_open_path);
  gtk_widget_class_install_action (klass, "win.show-path", "ay", on_show_path);
  gtk_widget_class_install_action (klass, "win.open-example", "s", on_open_example);
  gtk_widget_class_install_action (klass, "win.cancel-opening", NULL, on_cancel_opening);
}

void
muster_window_copy_and_open (MusterWindow *self, char *source, const char *destination,
                             const char *path)
{
  enqueue (
    self,
    (Opening){ .path = g_strdup (destination), .copy_from = source, .open_path = g_strdup (path) });
}

void
muster_window_open_and_recover (MusterWindow *self, const char *path, MusterRecovery *recovery)
{
  enqueue (self, (Opening){ .path = g_canonicalize_filename (path, NULL),
                            .recovery = recovery,
                            .reuses_tab = recovery != NULL });
}

void
muster_window_open (MusterWindow *self, const char *path)
{
  muster_window_open_and_recover (self, path, NULL);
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

MusterPage *
muster_window_add_new_page (MusterWindow *self)
{
  g_autoptr (MusterDocument) created = muster_document_new (MUSTER_EMPTY_WAYPOINT_FILE);
  g_autoptr (MusterDocument) document = muster_store_add (muster_get_store (), created);
  MusterPage *page = muster_waypoint_page_new (document);

  muster_window_add_page (self, page);
  return page;
}

/* The opening that is under way is only cancelled here, and is freed when its thread has ended. */
void
muster_window_cancel_openings (MusterWindow *self)
{
  while (self->openings.length > 1)
    opening_free (g_queue_pop_tail (&self->openings));
  if (self->openings.length > 0)
    g_cancellable_cancel (((Opening *) g_queue_peek_head (&self->openings))->progress.cancellable);
  g_clear_handle_id (&self->progress_source, g_source_remove);
}

void
muster_window_present_when_ready (MusterWindow *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_window_present (GTK_WINDOW (self));
  else if (g_queue_is_empty (&self->openings))
    show_first_time (self);
  else
    gtk_widget_realize (GTK_WIDGET (self));
}
