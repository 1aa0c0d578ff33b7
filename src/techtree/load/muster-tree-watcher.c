/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-watcher.h"

#include "muster-tree-loader.h"
#include "muster-watch.h"

/* Particle files are read a few at a time, and not before the window has settled. */
#define PARTICLES_DELAY_MS 1000
#define PARTICLES_PAUSE_MS 25
#define PARTICLES_SLICE (5 * G_TIME_SPAN_MILLISECOND)

struct _MusterTreeWatcher {
  MusterTree *tree;
  MusterWatch *watch;
  GHashTable *unread; /* of MusterTreeFile: those whose particle files may be new */
  guint particles_source;
};

static void
add_folder (GArray *sources, const char *parent, const char *name)
{
  g_autofree char *path = g_build_filename (parent, name, NULL);

  muster_sources_add (sources, path);
}

/* Watches the folders in which a new or deleted entry changes the tree's list of files. */
static void
watch_folders (MusterTreeWatcher *self)
{
  const GPtrArray *factions = muster_tree_get_factions (self->tree);
  const GPtrArray *files = muster_tree_get_files (self->tree);
  g_autoptr (GArray) sources = muster_sources_new ();

  if (muster_tree_get_layout (self->tree) == MUSTER_TREE_WHOLE) {
    add_folder (sources, muster_tree_get_folder (self->tree), "factions");
    add_folder (sources, muster_tree_get_folder (self->tree), "resources");
  }
  for (guint i = 0; i < factions->len; i++) {
    const MusterFaction *faction = g_ptr_array_index (factions, i);

    if (faction->home != NULL) {
      add_folder (sources, faction->home, "units");
      add_folder (sources, faction->home, "upgrades");
    }
  }
  for (guint i = 0; i < files->len; i++) {
    if (muster_tree_file_get_failure (g_ptr_array_index (files, i)) != NULL)
      add_folder (sources, muster_tree_file_get_folder (g_ptr_array_index (files, i)), NULL);
  }
  muster_watch_set_sources (self->watch, sources);
}

static void
read_particles (gpointer data)
{
  MusterTreeWatcher *self = data;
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
queue_particles (MusterTreeWatcher *self, MusterTreeFile *file)
{
  g_hash_table_add (self->unread, g_object_ref (file));
  if (self->particles_source == 0)
    self->particles_source = g_timeout_add_once (PARTICLES_DELAY_MS, read_particles, self);
}

static void
on_tree_changed (MusterTreeWatcher *self)
{
  const GPtrArray *files = muster_tree_get_files (self->tree);

  watch_folders (self);
  for (guint i = 0; i < files->len; i++)
    queue_particles (self, g_ptr_array_index (files, i));
}

static void
on_file_changed (MusterTreeWatcher *self, MusterTreeFile *file)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  const gboolean can_leave =
    muster_tree_get_layout (self->tree) != MUSTER_TREE_LOOSE || !MUSTER_IS_UNIT (file);

  if (muster_document_is_modified (document))
    queue_particles (self, file);
  else if (can_leave && muster_document_is_abandoned (document))
    muster_watch_trigger (self->watch);
}

MusterTreeWatcher *
muster_tree_watcher_new (MusterTree *tree)
{
  MusterTreeWatcher *self = g_new0 (MusterTreeWatcher, 1);

  self->tree = g_object_ref (tree);
  self->watch = muster_watch_new ((GSourceOnceFunc) muster_tree_refresh_folders, tree);
  self->unread = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (on_tree_changed), self);
  g_signal_connect_swapped (tree, "file-added", G_CALLBACK (queue_particles), self);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (on_file_changed), self);
  on_tree_changed (self);
  return self;
}

void
muster_tree_watcher_queue_refresh (MusterTreeWatcher *self)
{
  muster_watch_trigger (self->watch);
}

void
muster_tree_watcher_free (MusterTreeWatcher *self)
{
  g_signal_handlers_disconnect_by_data (self->tree, self);
  g_clear_handle_id (&self->particles_source, g_source_remove);
  muster_watch_free (self->watch);
  g_hash_table_unref (self->unread);
  g_object_unref (self->tree);
  g_free (self);
}
