/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-watch.h"

/* This delay lets another program finish writing or moving files before they are read. */
#define SETTLE_MS 150

/* Each GFileMonitor slows every turn of the main loop that it is made in, and there may be
 * thousands. So they live in a worker thread, which holds references to the watches too. */
struct _MusterWatch {
  GArray *sources;
  GSourceOnceFunc func; /* NULL once the watch is freed */
  gpointer data;
  guint settle_source;
  GPtrArray *monitors; /* nullable; the only member that the worker uses */
};

/* A message to the worker. */
typedef struct {
  MusterWatch *watch;
  GStrv paths;
} Order;

static GHashTable *all_watches; /* a set */

static void
source_clear (gpointer source)
{
  g_free (((MusterSource *) source)->path);
}

static gpointer
run_worker (gpointer context)
{
  g_main_context_push_thread_default (context);
  for (;;)
    g_main_context_iteration (context, TRUE);
  return NULL;
}

static GMainContext *
get_worker (void)
{
  static GMainContext *context;

  if (context == NULL) {
    context = g_main_context_new ();
    g_thread_unref (g_thread_new ("muster-watches", run_worker, context));
  }
  return context;
}

/* Queues a call of @func in @context, or in the main loop if @context is NULL. */
static void
run_in (GMainContext *context, GSourceFunc func, gpointer data, GDestroyNotify free_data)
{
  g_autoptr (GSource) source = g_idle_source_new ();

  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, func, data, free_data);
  g_source_attach (source, context);
}

/* Renews the stamps of the sources, and returns whether any was out of date. */
static gboolean
renew_stamps (MusterWatch *self)
{
  gboolean any_changed = FALSE;

  for (guint i = 0; i < self->sources->len; i++) {
    MusterSource *source = &g_array_index (self->sources, MusterSource, i);
    const MusterStamp before = source->stamp;

    muster_file_stamp (source->path, &source->stamp);
    any_changed |= !muster_stamp_equal (&before, &source->stamp);
  }
  return any_changed;
}

static void
on_settled (gpointer data)
{
  MusterWatch *self = data;

  self->settle_source = 0;
  renew_stamps (self);
  self->func (self->data);
}

static gboolean
on_event (gpointer data)
{
  if (((MusterWatch *) data)->func != NULL)
    muster_watch_trigger (data);
  return G_SOURCE_REMOVE;
}

static gboolean
check_stamps (gpointer data)
{
  if (((MusterWatch *) data)->func != NULL && renew_stamps (data))
    muster_watch_trigger (data);
  return G_SOURCE_REMOVE;
}

static void
on_file_changed (MusterWatch *self)
{
  run_in (NULL, on_event, g_atomic_rc_box_acquire (self), g_atomic_rc_box_release);
}

static void
on_folder_changed (MusterWatch *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_DELETED)
    on_file_changed (self);
}

static void
release_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
add_monitor (MusterWatch *self, const char *path)
{
  g_autofree char *target = muster_file_resolve (path);
  g_autoptr (GFile) file = g_file_new_for_path (target);
  const gboolean is_folder = g_file_test (target, G_FILE_TEST_IS_DIR);
  GFileMonitor *monitor = (is_folder ? g_file_monitor_directory
                                     : g_file_monitor_file) (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_swapped (
    monitor, "changed", is_folder ? G_CALLBACK (on_folder_changed) : G_CALLBACK (on_file_changed),
    self);
  g_ptr_array_add (self->monitors, monitor);
}

static gboolean
replace_monitors (gpointer data)
{
  Order *order = data;
  MusterWatch *self = order->watch;
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->monitors);

  if (order->paths[0] != NULL)
    self->monitors = g_ptr_array_new_with_free_func (release_monitor);
  for (char **path = order->paths; *path != NULL; path++)
    add_monitor (self, *path);
  for (guint i = 0; old != NULL && i < old->len; i++)
    g_signal_handlers_disconnect_by_data (g_ptr_array_index (old, i), self);
  /* A file may have changed before its monitor began. This passes on the order's reference. */
  run_in (NULL, check_stamps, self, g_atomic_rc_box_release);
  g_strfreev (order->paths);
  return G_SOURCE_REMOVE;
}

GArray *
muster_sources_new (void)
{
  GArray *sources = g_array_new (FALSE, FALSE, sizeof (MusterSource));

  g_array_set_clear_func (sources, source_clear);
  return sources;
}

const MusterStamp *
muster_sources_add (GArray *sources, const char *path)
{
  MusterSource source = { .path = g_strdup (path) };

  muster_file_stamp (path, &source.stamp);
  g_array_append_val (sources, source);
  return &g_array_index (sources, MusterSource, sources->len - 1).stamp;
}

MusterWatch *
muster_watch_new (GSourceOnceFunc func, gpointer data)
{
  MusterWatch *self = g_atomic_rc_box_new (MusterWatch);

  *self = (MusterWatch){ .sources = muster_sources_new (), .func = func, .data = data };
  if (all_watches == NULL)
    all_watches = g_hash_table_new (NULL, NULL);
  g_hash_table_add (all_watches, self);
  return self;
}

void
muster_watch_set_sources (MusterWatch *self, const GArray *sources)
{
  const guint count = sources != NULL ? sources->len : 0;
  const Order order = { .watch = g_atomic_rc_box_acquire (self),
                        .paths = g_new0 (char *, count + 1) };

  g_array_set_size (self->sources, 0);
  for (guint i = 0; i < count; i++) {
    MusterSource source = g_array_index (sources, MusterSource, i);

    order.paths[i] = g_strdup (source.path);
    source.path = g_strdup (source.path);
    g_array_append_val (self->sources, source);
  }
  run_in (get_worker (), replace_monitors, g_memdup2 (&order, sizeof order), g_free);
}

void
muster_watch_trigger (MusterWatch *self)
{
  g_clear_handle_id (&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add_once (SETTLE_MS, on_settled, self);
}

void
muster_watch_free (MusterWatch *self)
{
  g_hash_table_remove (all_watches, self);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  muster_watch_set_sources (self, NULL);
  g_array_unref (self->sources);
  self->func = NULL;
  g_atomic_rc_box_release (self);
}

void
muster_watches_check (void)
{
  GHashTableIter iter;
  gpointer watch;

  if (all_watches == NULL)
    return;
  g_hash_table_iter_init (&iter, all_watches);
  while (g_hash_table_iter_next (&iter, &watch, NULL))
    check_stamps (watch);
}
