/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-watcher.h"

/* Lets another program finish moving files about. */
#define SETTLE_MS 200
#define WATCHER_KEY "muster-tree-watcher"

typedef struct {
  MusterTree *tree;    /* owns us */
  GPtrArray *monitors; /* of GFileMonitor */
  guint refresh_source;
} Watcher;

static void
watcher_free (gpointer data)
{
  Watcher *self = data;

  g_clear_handle_id (&self->refresh_source, g_source_remove);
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
watch_folders (Watcher *self)
{
  g_auto (GStrv) folders = muster_tree_list_changing_folders (self->tree);

  g_ptr_array_set_size (self->monitors, 0);
  for (char **folder = folders; *folder != NULL; folder++) {
    g_autoptr (GFile) file = g_file_new_for_path (*folder);
    GFileMonitor *monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);

    if (monitor == NULL)
      continue;
    g_signal_connect_object (monitor, "changed", G_CALLBACK (on_folder_changed), self->tree, 0);
    g_ptr_array_add (self->monitors, monitor);
  }
}

static void
refresh (gpointer data)
{
  Watcher *self = data;

  self->refresh_source = 0;
  muster_tree_refresh (self->tree);
  watch_folders (self);
}

static void
on_unit_changed (MusterTree *tree, MusterUnit *unit)
{
  if (muster_document_is_abandoned (muster_unit_get_document (unit)) &&
      muster_faction_of (unit)->folder != NULL)
    muster_tree_queue_refresh (tree);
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
  g_signal_connect (tree, "unit-changed", G_CALLBACK (on_unit_changed), NULL);
  watch_folders (self);
}

void
muster_tree_queue_refresh (MusterTree *tree)
{
  Watcher *self = g_object_get_data (G_OBJECT (tree), WATCHER_KEY);

  g_return_if_fail (self != NULL);

  g_clear_handle_id (&self->refresh_source, g_source_remove);
  self->refresh_source = g_timeout_add_once (SETTLE_MS, refresh, self);
}
