/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-source-watch.h"

#include "muster-art-record.h"
#include "muster-reimport-job.h"
#include "muster-tree.h"
#include "muster-ui.h"

struct _MusterSourceWatch {
  GObject parent_instance;

  MusterPage *page; /* unowned */
  GSignalGroup *window_signals;
  MusterUnit *unit;          /* nullable */
  char *checksums;           /* nullable: those in the record that was last looked at */
  GPtrArray *stale;          /* of MusterModelOrigin; NULL if there are none */
  GCancellable *cancellable; /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterSourceWatch, muster_source_watch, G_TYPE_OBJECT)

/* A model that the user has deleted is not to come back.
 * Returns: (transfer full) (nullable): of MusterModelOrigin. */
static GPtrArray *
read_origins (MusterUnit *unit)
{
  MusterTree *tree = unit != NULL ? muster_tree_of (unit) : NULL;
  const char *folder = tree != NULL ? muster_tree_file_get_folder (MUSTER_TREE_FILE (unit)) : NULL;
  GPtrArray *origins =
    tree != NULL ? muster_art_record_read (muster_tree_get_view (tree), folder, NULL) : NULL;

  for (guint i = origins != NULL ? origins->len : 0; i > 0; i--) {
    g_autofree char *path =
      g_canonicalize_filename (((const MusterModelOrigin *) origins->pdata[i - 1])->model, folder);

    if (!muster_file_view_exists (muster_tree_get_view (tree), path))
      g_ptr_array_remove_index (origins, i - 1);
  }
  return origins;
}

/* Takes ownership of @stale, which is nullable. */
static void
set_stale (MusterSourceWatch *self, GPtrArray *stale)
{
  g_autoptr (GPtrArray) before = self->stale;

  self->stale = stale;
  if (stale != before)
    muster_page_changed (self->page);
}

static void
keep_stale_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  GPtrArray *origins = data;

  for (guint i = origins->len; i > 0 && !g_cancellable_is_cancelled (cancellable); i--) {
    if (!muster_model_origin_is_stale (origins->pdata[i - 1]))
      g_ptr_array_remove_index (origins, i - 1);
  }
  g_task_return_boolean (task, TRUE);
}

static void
on_looked (GObject *object, GAsyncResult *result, gpointer self)
{
  GPtrArray *stale = g_task_get_task_data (G_TASK (result));

  /* After a cancellation the watch may be gone, so it must not be touched. */
  if (g_task_propagate_boolean (G_TASK (result), NULL))
    set_stale (self, stale->len > 0 ? g_ptr_array_ref (stale) : NULL);
}

/* @origins is nullable. */
static void
look_at (MusterSourceWatch *self, GPtrArray *origins)
{
  g_autoptr (GTask) task = NULL;

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  if (origins == NULL || origins->len == 0) {
    set_stale (self, NULL);
    return;
  }
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_looked, self);
  g_task_set_task_data (task, g_ptr_array_ref (origins), (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, keep_stale_in_thread);
}

static void
on_active_changed (MusterSourceWatch *self, GParamSpec *property, GtkWindow *window)
{
  g_autoptr (GPtrArray) origins = NULL;

  if (!gtk_window_is_active (window))
    return;
  origins = read_origins (self->unit);
  look_at (self, origins);
}

static void
on_root_changed (MusterSourceWatch *self)
{
  g_signal_group_set_target (self->window_signals, gtk_widget_get_root (GTK_WIDGET (self->page)));
}

static void
on_import_again (MusterSourceWatch *self)
{
  if (self->stale != NULL)
    muster_reimport_job_run (GTK_WIDGET (self->page), self->unit, self->stale);
}

static void
muster_source_watch_finalize (GObject *object)
{
  MusterSourceWatch *self = MUSTER_SOURCE_WATCH (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->window_signals);
  g_clear_object (&self->unit);
  g_clear_pointer (&self->stale, g_ptr_array_unref);
  g_free (self->checksums);
  G_OBJECT_CLASS (muster_source_watch_parent_class)->finalize (object);
}

static void
muster_source_watch_class_init (MusterSourceWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_source_watch_finalize;
}

static void
muster_source_watch_init (MusterSourceWatch *self)
{
  self->window_signals = muster_ui_new_signal_group (GTK_TYPE_WINDOW);
  g_signal_group_connect_swapped (self->window_signals, "notify::is-active",
                                  G_CALLBACK (on_active_changed), self);
}

MusterSourceWatch *
muster_source_watch_new (MusterPage *page)
{
  MusterSourceWatch *self = g_object_new (MUSTER_TYPE_SOURCE_WATCH, NULL);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) action = g_simple_action_new ("import-again", NULL);

  self->page = page;
  g_signal_connect_object (page, "notify::root", G_CALLBACK (on_root_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (action, "activate", G_CALLBACK (on_import_again), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  gtk_widget_insert_action_group (GTK_WIDGET (page), "art", G_ACTION_GROUP (actions));
  return self;
}

/* Reading the sources takes long, so an edit that leaves the record alone does not do it. */
void
muster_source_watch_follow (MusterSourceWatch *self, MusterUnit *unit)
{
  g_autoptr (GPtrArray) origins = read_origins (unit);
  g_autoptr (GString) checksums = g_string_new (NULL);

  for (guint i = 0; origins != NULL && i < origins->len; i++)
    g_string_append (checksums, ((const MusterModelOrigin *) origins->pdata[i])->checksum);
  if (!g_set_object (&self->unit, unit) && g_strcmp0 (checksums->str, self->checksums) == 0)
    return;
  g_free (self->checksums);
  self->checksums = g_strdup (checksums->str);
  set_stale (self, NULL);
  look_at (self, origins);
}

MusterNotice
muster_source_watch_get_notice (MusterSourceWatch *self)
{
  g_autofree char *name = NULL;

  if (self->stale == NULL)
    return (MusterNotice){ 0 };
  name =
    g_filename_display_basename (((const MusterModelOrigin *) self->stale->pdata[0])->sources[0]);
  return (MusterNotice){ .text =
                           g_strdup_printf (_ ("“%s” has changed since it was imported."), name),
                         .labels = { _ ("Import Again") },
                         .actions = { "art.import-again" } };
}
