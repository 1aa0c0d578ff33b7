/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-opener.h"

#include "muster-context.h"
#include "muster-file-opening.h"
#include "muster-kind.h"
#include "muster-property.h"
#include "muster-recent.h"
#include "muster-tabs.h"
#include "muster-tree-page.h"
#include "muster-ui.h"
#include "muster-waypoint-page.h"

#define PROGRESS_DELAY_MS 400
#define PROGRESS_INTERVAL_MS 100

typedef struct {
  MusterFileOpening opening;
  MusterOpenRequest request; /* without its strings, of which @opening has copies */
} Job;

struct _MusterOpener {
  GtkBox parent_instance;

  GtkLabel *progress_label;
  GtkProgressBar *progress;

  AdwTabView *tabs;  /* unowned */
  GQueue jobs;       /* the first is under way */
  gint64 start_time; /* of that job */
  guint progress_source;
};

G_DEFINE_FINAL_TYPE (MusterOpener, muster_opener, GTK_TYPE_BOX)

static void start_next (MusterOpener *self);

static void
job_free (Job *self)
{
  if (self->request.data != NULL)
    self->request.free_data (self->request.data);
  muster_file_opening_clear (&self->opening);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

static void
read_in_thread (GTask *task, gpointer source, gpointer opening, GCancellable *cancellable)
{
  GError *error = NULL;

  if (muster_file_opening_read (opening, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static MusterTree *
find_open_tree (MusterOpener *self, const char *path)
{
  g_autofree char *folder = muster_tree_locate (path);
  g_autofree char *real = folder != NULL ? muster_file_resolve (folder) : NULL;
  MusterPage *page;

  for (int i = 0; real != NULL && (page = muster_tabs_get_nth (self->tabs, i)) != NULL; i++) {
    MusterTree *tree = muster_tree_of_page (page);
    g_autofree char *other =
      tree != NULL ? muster_file_resolve (muster_tree_get_folder (tree)) : NULL;

    if (g_strcmp0 (real, other) == 0)
      return tree;
  }
  return NULL;
}

/* Switches to the tab that shows exactly this file or folder. Returns FALSE if there is none. */
static gboolean
show_open_path (MusterOpener *self, const char *path)
{
  MusterDocument *document = muster_store_lookup (muster_get_store (), path);
  MusterPage *page;

  for (int i = 0; (page = muster_tabs_get_nth (self->tabs, i)) != NULL; i++) {
    if (document != NULL ? muster_page_get_document (page) == document
                         : g_strcmp0 (muster_page_get_path (page), path) == 0) {
      muster_tabs_select (self->tabs, page);
      return TRUE;
    }
  }
  return FALSE;
}

/* Switches to a tab of @tree, unless the current tab is one. Returns FALSE if there is none. */
static gboolean
go_to_tree (MusterOpener *self, MusterTree *tree)
{
  MusterPage *page = muster_tabs_get_current (self->tabs);

  if (page != NULL && muster_tree_of_page (page) == tree)
    return TRUE;
  for (int i = 0; (page = muster_tabs_get_nth (self->tabs, i)) != NULL; i++) {
    if (muster_tree_of_page (page) == tree) {
      muster_tabs_select (self->tabs, page);
      return TRUE;
    }
  }
  return FALSE;
}

/* Shows @file in a tab of its tree, preferring the current tab. Returns FALSE if no tab has it. */
static gboolean
show_in_tab_of_tree (MusterOpener *self, MusterTreeFile *file)
{
  MusterPage *page = muster_tabs_get_current (self->tabs);

  if (page == NULL || muster_tree_of_page (page) != muster_tree_of (file))
    return muster_tabs_show_document (self->tabs, muster_tree_file_get_document (file));
  muster_page_show_document (page, muster_tree_file_get_document (file));
  return TRUE;
}

static gboolean
add_tabs (MusterOpener *self, const MusterFileOpening *opening, gboolean reuses_tab, GError **error)
{
  MusterTree *tree = find_open_tree (
    self, opening->is_other_file ? muster_tree_get_folder (opening->tree) : opening->path);
  MusterTreeFile *file = NULL;

  if (tree == NULL)
    tree = opening->tree;

  for (guint i = 0; opening->others != NULL && i < opening->others->len; i++)
    muster_opener_open (self, g_ptr_array_index (opening->others, i));
  if (show_open_path (self, opening->path))
    return TRUE;
  if (opening->document != NULL &&
      muster_kind_detect (opening->document, NULL) == MUSTER_KIND_WAYPOINTS) {
    g_autoptr (MusterDocument) document = muster_store_add (muster_get_store (), opening->document);

    muster_opener_add_page (self, muster_waypoint_page_new (document));
  } else if (tree != NULL) {
    if (tree == opening->tree)
      muster_tree_join_store (tree, muster_get_store ());
    if (opening->document != NULL &&
        (file = muster_tree_ensure_file (tree, opening->path, error)) == NULL)
      return FALSE;
    if (!reuses_tab || !(file != NULL ? show_in_tab_of_tree (self, file) : go_to_tree (self, tree)))
      muster_opener_add_page (self, muster_tree_page_new (tree, opening->path, file));
  } else if (opening->has_tree) {
    /* The tab that had the tree was closed meanwhile. */
    muster_opener_open (self, opening->path);
  }
  return TRUE;
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  MusterOpener *self = MUSTER_OPENER (source);
  g_autoptr (Job) job = data;
  g_autoptr (GError) error = NULL;
  const gboolean has_window = gtk_widget_get_root (GTK_WIDGET (self)) != NULL;
  const gboolean opened = has_window && g_task_propagate_boolean (G_TASK (result), &error) &&
                          add_tabs (self, &job->opening, job->request.reuses_tab, &error);

  g_queue_pop_head (&self->jobs);
  if (!has_window)
    return;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  /* A bar that has pulsed keeps the frame clock running, even while it is hidden. */
  gtk_progress_bar_set_fraction (self->progress, 0);
  if (opened)
    muster_recent_add (job->opening.path);
  g_signal_emit_by_name (self, "progressed");
  muster_opener_tell_of_earlier_saves (self, job->opening.notes->str);
  if (job->request.on_done != NULL) {
    job->request.on_done (self, g_steal_pointer (&job->request.data), opened);
  } else if (!opened && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_autofree char *name = g_filename_display_basename (job->opening.path);
    g_autofree char *heading = g_strdup_printf (_ ("Could Not Open “%s”"), name);

    muster_ui_alert (GTK_WIDGET (self), heading, error->message);
  }
  start_next (self);
}

static gboolean
show_progress (gpointer data)
{
  MusterOpener *self = data;
  Job *job = g_queue_peek_head (&self->jobs);
  const int done = g_atomic_int_get (&job->opening.progress.done),
            total = g_atomic_int_get (&job->opening.progress.total);

  gtk_widget_set_visible (data, g_get_monotonic_time () - self->start_time >
                                  PROGRESS_DELAY_MS * G_TIME_SPAN_MILLISECOND);
  if (gtk_widget_get_visible (data))
    g_signal_emit_by_name (self, "progressed");
  if (done > 0 && total > 0)
    gtk_progress_bar_set_fraction (self->progress, MIN ((double) done / total, 1));
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
start_next (MusterOpener *self)
{
  Job *job = g_queue_peek_head (&self->jobs);
  MusterFileOpening *opening = job != NULL ? &job->opening : NULL;
  g_autofree char *name = NULL;
  g_autofree char *label = NULL;
  g_autoptr (GTask) task = NULL;

  if (opening == NULL || opening->progress.cancellable != NULL)
    return;
  name = g_filename_display_basename (opening->path);
  label =
    g_strdup_printf (opening->copy_from != NULL ? _ ("Copying “%s”…") : _ ("Opening “%s”…"), name);
  gtk_label_set_text (self->progress_label, label);
  opening->has_tree = find_open_tree (self, opening->path) != NULL;
  opening->progress.cancellable = g_cancellable_new ();
  self->start_time = g_get_monotonic_time ();
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  task = g_task_new (self, opening->progress.cancellable, on_read, job);
  g_task_set_task_data (task, opening, NULL);
  g_task_run_in_thread (task, read_in_thread);
}

static void
set_tabs (MusterOpener *self, AdwTabView *tabs)
{
  self->tabs = tabs;
}

static void
muster_opener_class_init (MusterOpenerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  muster_property_install_setter (G_OBJECT_CLASS (klass), "tabs", ADW_TYPE_TAB_VIEW, set_tabs);
  g_signal_new ("page-added", MUSTER_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, MUSTER_TYPE_PAGE);
  g_signal_new ("progressed", MUSTER_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("window/opener"));
  gtk_widget_class_bind_template_child (widget_class, MusterOpener, progress_label);
  gtk_widget_class_bind_template_child (widget_class, MusterOpener, progress);
  gtk_widget_class_bind_template_callback (widget_class, muster_opener_cancel);
}

static void
muster_opener_init (MusterOpener *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_opener_enqueue (MusterOpener *self, MusterOpenRequest request)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ .opening = { .path = g_canonicalize_filename (request.path, NULL),
                             .copy_from = g_strdup (request.copy_from),
                             .open_path = g_strdup (request.open_path) },
                .request = request };
  g_queue_push_tail (&self->jobs, job);
  start_next (self);
}

void
muster_opener_open (MusterOpener *self, const char *path)
{
  muster_opener_enqueue (self, (MusterOpenRequest){ .path = path });
}

/* The job that is under way is only cancelled here, and is freed when its thread has ended. */
void
muster_opener_cancel (MusterOpener *self)
{
  while (self->jobs.length > 1)
    job_free (g_queue_pop_tail (&self->jobs));
  if (self->jobs.length > 0)
    g_cancellable_cancel (((Job *) g_queue_peek_head (&self->jobs))->opening.progress.cancellable);
  g_clear_handle_id (&self->progress_source, g_source_remove);
}

gboolean
muster_opener_is_busy (MusterOpener *self)
{
  return self->jobs.length > 0;
}

AdwTabView *
muster_opener_get_tabs (MusterOpener *self)
{
  return self->tabs;
}

void
muster_opener_add_page (MusterOpener *self, MusterPage *page)
{
  if (muster_page_get_workspace (page) != NULL)
    muster_journal_watch_workspace (muster_get_journal (), muster_page_get_workspace (page));
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, GTK_WIDGET (page)));
  g_signal_emit_by_name (self, "page-added", page);
  muster_page_take_focus (page);
}

MusterPage *
muster_opener_add_new_page (MusterOpener *self)
{
  g_autoptr (MusterDocument) created = muster_document_new (MUSTER_EMPTY_WAYPOINT_FILE);
  g_autoptr (MusterDocument) document = muster_store_add (muster_get_store (), created);
  MusterPage *page = muster_waypoint_page_new (document);

  muster_opener_add_page (self, page);
  return page;
}

void
muster_opener_tell_of_earlier_saves (MusterOpener *self, const char *notes)
{
  g_autofree char *text = g_strchomp (g_utf8_make_valid (notes, -1));

  if (strchr (text, '\n') != NULL)
    muster_ui_alert (GTK_WIDGET (self), _ ("An Earlier Save Did Not Finish"), text);
  else if (text[0] != '\0')
    muster_ui_toast (GTK_WIDGET (self), text);
}
