/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-watch.h"

/* This delay lets an exporter finish writing before the file is read. */
#define SETTLE_MS 150
/* A watch monitors at most this many folders. Changes in the others trigger no check, and wait
 * for one such as muster_watches_check(). */
#define MAX_MONITORS 100

struct _MusterWatch {
  GArray *sources;
  GSourceOnceFunc func;
  gpointer data;
  GPtrArray *monitors;
  guint settle_source;
};

static GHashTable *all_watches; /* a set */

static void
source_clear (gpointer source)
{
  g_free (((MusterSource *) source)->path);
}

static gboolean
is_out_of_date (const MusterSource *source)
{
  MusterStamp stamp;

  muster_file_stamp (source->path, &stamp);
  return !muster_stamp_equal (&stamp, &source->stamp);
}

static void
check (gpointer data)
{
  MusterWatch *self = data;

  self->settle_source = 0;
  for (guint i = 0; i < self->sources->len; i++) {
    if (is_out_of_date (&g_array_index (self->sources, MusterSource, i))) {
      self->func (self->data);
      return;
    }
  }
}

static void
queue_check (MusterWatch *self)
{
  /* Further events do not restart the timer, or a busy log in the folder would delay it for
   * ever. */
  if (self->settle_source == 0)
    self->settle_source = g_timeout_add_once (SETTLE_MS, check, self);
}

static void
monitor_folder (MusterWatch *self, const char *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (queue_check), self);
  g_ptr_array_add (self->monitors, monitor);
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
muster_watch_new (GArray *sources, GSourceOnceFunc func, gpointer data)
{
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  MusterWatch *self = g_new (MusterWatch, 1);

  *self = (MusterWatch){ .sources = g_array_ref (sources),
                         .func = func,
                         .data = data,
                         .monitors = g_ptr_array_new_with_free_func (g_object_unref) };
  for (guint i = 0; i < sources->len && self->monitors->len < MAX_MONITORS; i++) {
    const MusterSource *source = &g_array_index (sources, MusterSource, i);
    g_autofree char *target =
      source->stamp.inode != 0 ? muster_file_resolve (source->path) : g_strdup (source->path);
    char *folder = g_path_get_dirname (target);

    if (g_hash_table_add (folders, folder))
      monitor_folder (self, folder);
  }
  if (all_watches == NULL)
    all_watches = g_hash_table_new (NULL, NULL);
  g_hash_table_add (all_watches, self);
  /* A file may have changed while it was read. */
  queue_check (self);
  return self;
}

void
muster_watch_free (MusterWatch *self)
{
  g_hash_table_remove (all_watches, self);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  for (guint i = 0; i < self->monitors->len; i++) {
    g_signal_handlers_disconnect_by_data (g_ptr_array_index (self->monitors, i), self);
    g_file_monitor_cancel (g_ptr_array_index (self->monitors, i));
  }
  g_ptr_array_unref (self->monitors);
  g_array_unref (self->sources);
  g_free (self);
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
    queue_check (watch);
}
