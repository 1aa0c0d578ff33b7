/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-source-watch.h"

#include "muster-reimport-job.h"
#include "muster-reimport.h"
#include "muster-tree.h"
#include "muster-ui.h"

struct _MusterSourceWatch {
  GObject parent_instance;

  MusterPage *page;          /* unowned */
  MusterUnit *unit;          /* nullable */
  char *checksums;           /* nullable: those in the record that was last looked at */
  GPtrArray *stale;          /* of MusterModelOrigin; NULL if there are none */
  GCancellable *cancellable; /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterSourceWatch, muster_source_watch, G_TYPE_OBJECT)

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
  origins = muster_reimport_list_origins (self->unit);
  look_at (self, origins);
}

static void
on_root_changed (MusterSourceWatch *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self->page));

  if (root == NULL)
    return;
  g_signal_handlers_disconnect_by_data (root, self);
  g_signal_connect_object (root, "notify::is-active", G_CALLBACK (on_active_changed), self,
                           G_CONNECT_SWAPPED);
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
  g_autoptr (GPtrArray) origins = muster_reimport_list_origins (unit);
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
  GStrv sources;

  if (self->stale == NULL)
    return (MusterNotice){ 0 };
  sources = ((const MusterModelOrigin *) self->stale->pdata[0])->sources;
  name = g_filename_display_basename (sources[0]);
  return (MusterNotice){ .text = g_strdup_printf (
                           sources[1] == NULL
                             ? _ ("“%s” has changed since it was imported.")
                             : _ ("“%s” or one of its files has changed since it was imported."),
                           name),
                         .labels = { _ ("Import Again") },
                         .actions = { "art.import-again" } };
}
