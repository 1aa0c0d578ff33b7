/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-watcher.h"

#include "muster-tree-loader.h"

/* A refresh waits this long, so that another program can finish moving files. */
#define SETTLE_MS 200
/* Particle files are read a few at a time, and not before the window has settled. */
#define PARTICLES_DELAY_MS 1000
#define PARTICLES_PAUSE_MS 25
#define PARTICLES_SLICE (5 * G_TIME_SPAN_MILLISECOND)
#define WATCHER_KEY "muster-tree-watcher"

typedef struct {
  MusterTree *tree;    /* owns us */
  GPtrArray *monitors; /* of GFileMonitor */
  GHashTable *unread;  /* of MusterTreeFile: those whose particle files may be new */
  guint refresh_source, particles_source;
} Watcher;

static void
watcher_free (gpointer data)
{
  Watcher *self = data;

  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_handle_id (&self->particles_source, g_source_remove);
  g_hash_table_unref (self->unread);
  g_ptr_array_unref (self->monitors);
  g_free (self);
}

static void
release_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
on_folder_changed (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                   MusterTree *tree)
{
  if (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_DELETED)
    muster_tree_queue_refresh (tree);
}

static void
watch_folder (Watcher *self, const char *parent, const char *name)
{
  g_autoptr (GFile) folder = g_file_new_build_filename (parent, name, NULL);
  GFileMonitor *monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_object (monitor, "changed", G_CALLBACK (on_folder_changed), self->tree, 0);
  g_ptr_array_add (self->monitors, monitor);
}

/* Watches the folders in which a new or deleted entry changes the tree's list of files. */
static void
watch_folders (Watcher *self)
{
  const GPtrArray *factions = muster_tree_get_factions (self->tree);
  const GPtrArray *files = muster_tree_get_files (self->tree);

  g_ptr_array_set_size (self->monitors, 0);
  if (muster_tree_get_layout (self->tree) == MUSTER_TREE_WHOLE) {
    watch_folder (self, muster_tree_get_folder (self->tree), "factions");
    watch_folder (self, muster_tree_get_folder (self->tree), "resources");
  }
  for (guint i = 0; i < factions->len; i++) {
    const MusterFaction *faction = g_ptr_array_index (factions, i);

    if (faction->home != NULL) {
      watch_folder (self, faction->home, "units");
      watch_folder (self, faction->home, "upgrades");
    }
  }
  for (guint i = 0; i < files->len; i++) {
    if (muster_tree_file_get_failure (g_ptr_array_index (files, i)) != NULL)
      watch_folder (self, muster_tree_file_get_folder (g_ptr_array_index (files, i)), NULL);
  }
}

static void
read_particles (gpointer data)
{
  Watcher *self = data;
  const gint64 deadline = g_get_monotonic_time () + PARTICLES_SLICE;

  while (g_hash_table_size (self->unread) > 0 && g_get_monotonic_time () < deadline) {
    g_autoptr (MusterTreeFile) file = NULL;
    GHashTableIter iter;

    g_hash_table_iter_init (&iter, self->unread);
    g_hash_table_iter_next (&iter, (gpointer *) &file, NULL);
    g_hash_table_iter_steal (&iter);
    if (muster_tree_of (file) != NULL)
      muster_tree_add_particle_files (self->tree, file);
  }
  self->particles_source = g_hash_table_size (self->unread) > 0
                             ? g_timeout_add_once (PARTICLES_PAUSE_MS, read_particles, self)
                             : 0;
}

static void
queue_particles (Watcher *self, MusterTreeFile *file)
{
  g_hash_table_add (self->unread, g_object_ref (file));
  if (self->particles_source == 0)
    self->particles_source = g_timeout_add_once (PARTICLES_DELAY_MS, read_particles, self);
}

static void
on_tree_changed (Watcher *self)
{
  const GPtrArray *files = muster_tree_get_files (self->tree);

  watch_folders (self);
  for (guint i = 0; i < files->len; i++)
    queue_particles (self, g_ptr_array_index (files, i));
}

static void
refresh (gpointer data)
{
  Watcher *self = data;

  self->refresh_source = 0;
  muster_tree_refresh_folders (self->tree);
}

static void
on_file_changed (Watcher *self, MusterTreeFile *file)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  const gboolean can_leave =
    muster_tree_get_layout (self->tree) != MUSTER_TREE_LOOSE || !MUSTER_IS_UNIT (file);

  if (muster_document_is_modified (document))
    queue_particles (self, file);
  else if (can_leave && muster_document_is_abandoned (document))
    muster_tree_queue_refresh (self->tree);
}

void
muster_tree_watch (MusterTree *tree)
{
  Watcher *self;

  if (g_object_get_data (G_OBJECT (tree), WATCHER_KEY) != NULL)
    return;

  self = g_new0 (Watcher, 1);
  self->tree = tree;
  self->monitors = g_ptr_array_new_with_free_func (release_monitor);
  g_object_set_data_full (G_OBJECT (tree), WATCHER_KEY, self, watcher_free);
  self->unread = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (on_tree_changed), self);
  g_signal_connect_swapped (tree, "file-added", G_CALLBACK (queue_particles), self);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (on_file_changed), self);
  on_tree_changed (self);
}

void
muster_tree_queue_refresh (MusterTree *tree)
{
  Watcher *self = g_object_get_data (G_OBJECT (tree), WATCHER_KEY);

  g_return_if_fail (self != NULL);

  g_clear_handle_id (&self->refresh_source, g_source_remove);
  self->refresh_source = g_timeout_add_once (SETTLE_MS, refresh, self);
}
