/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "muster-context.h"
#include "muster-engine.h"
#include "muster-tree-watcher.h"

struct _MusterContext {
  GObject parent_instance;

  MusterStore *store;
  MusterJournal *journal;
  GSettings *preferences;
  GListStore *trees;
  GPtrArray *watchers; /* a MusterTreeWatcher for each of @trees */
};

G_DEFINE_FINAL_TYPE (MusterContext, muster_context, G_TYPE_OBJECT)

static MusterContext *default_context; /* weak */

static GSettings *
open_preferences (void)
{
  GSettingsSchemaSource *installed = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchema) schema =
    installed != NULL ? g_settings_schema_source_lookup (installed, APP_ID, TRUE) : NULL;

  /* GSettings finds no schema when Muster runs from a build folder or from a prefix that is not on
   * the search path. Load the copy in the data folder instead. */
  if (schema == NULL) {
    g_autofree char *folder = muster_dup_data_folder ();
    GSettingsSchemaSource *own =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

    if (own == NULL)
      return g_settings_new (APP_ID);
    schema = g_settings_schema_source_lookup (own, APP_ID, FALSE);
    g_settings_schema_source_unref (own);
  }
  return g_settings_new_full (schema, NULL, NULL);
}

static void
on_folders_changed (MusterContext *self)
{
  g_autoptr (GVariant) mods = g_settings_get_value (self->preferences, "mod-folder");
  g_autoptr (GVariant) game = g_settings_get_value (self->preferences, "game-folder");

  muster_engine_choose_folders (g_variant_get_bytestring (mods), g_variant_get_bytestring (game));
}

static void
muster_context_finalize (GObject *object)
{
  MusterContext *self = MUSTER_CONTEXT (object);

  g_ptr_array_unref (self->watchers);
  g_object_unref (self->trees);
  g_object_unref (self->journal);
  g_object_unref (self->store);
  g_object_unref (self->preferences);
  G_OBJECT_CLASS (muster_context_parent_class)->finalize (object);
}

static void
muster_context_class_init (MusterContextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_context_finalize;
}

static void
muster_context_init (MusterContext *self)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "muster", "recovery", NULL);

  self->store = muster_store_new ();
  self->journal = muster_journal_new (folder);
  self->preferences = open_preferences ();
  self->trees = g_list_store_new (MUSTER_TYPE_TREE);
  self->watchers = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_tree_watcher_free);
  g_signal_connect_object (self->store, "added", G_CALLBACK (muster_journal_watch), self->journal,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preferences, "changed::mod-folder",
                           G_CALLBACK (on_folders_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preferences, "changed::game-folder",
                           G_CALLBACK (on_folders_changed), self, G_CONNECT_SWAPPED);
  on_folders_changed (self);
}

MusterContext *
muster_context_new (void)
{
  MusterContext *self = g_object_new (MUSTER_TYPE_CONTEXT, NULL);

  g_set_weak_pointer (&default_context, self);
  return self;
}

MusterContext *
muster_context_get_default (void)
{
  return default_context;
}

GListModel *
muster_context_get_trees (MusterContext *self)
{
  return G_LIST_MODEL (self->trees);
}

void
muster_context_set_trees (MusterContext *self, GPtrArray *trees)
{
  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (self->trees)); i > 0; i--) {
    g_autoptr (MusterTree) tree = g_list_model_get_item (G_LIST_MODEL (self->trees), i - 1);

    if (!g_ptr_array_find (trees, tree, NULL)) {
      g_ptr_array_remove_index (self->watchers, i - 1);
      g_list_store_remove (self->trees, i - 1);
    }
  }
  for (guint i = 0; i < trees->len; i++) {
    if (!g_list_store_find (self->trees, g_ptr_array_index (trees, i), NULL)) {
      g_ptr_array_add (self->watchers, muster_tree_watcher_new (g_ptr_array_index (trees, i)));
      g_list_store_append (self->trees, g_ptr_array_index (trees, i));
    }
  }
}

void
muster_context_refresh_trees (MusterContext *self)
{
  for (guint i = 0; i < self->watchers->len; i++)
    muster_tree_watcher_queue_refresh (g_ptr_array_index (self->watchers, i));
}

GPtrArray *
muster_context_list_units (MusterContext *self)
{
  GPtrArray *units = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->trees)); i++) {
    g_autoptr (MusterTree) tree = g_list_model_get_item (G_LIST_MODEL (self->trees), i);

    g_ptr_array_extend_and_steal (units, muster_tree_list_units (tree, NULL));
  }
  return units;
}

MusterStore *
muster_get_store (void)
{
  return default_context->store;
}

MusterJournal *
muster_get_journal (void)
{
  return default_context->journal;
}

GSettings *
muster_get_preferences (void)
{
  return default_context->preferences;
}

char *
muster_dup_data_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = program != NULL ? g_path_get_dirname (program) : NULL;
  const char *const ways[] = { "../share/muster", "../../data", NULL };

  if (g_getenv ("MUSTER_DATA_DIR") != NULL)
    return g_strdup (g_getenv ("MUSTER_DATA_DIR"));
  for (const char *const *way = ways; beside != NULL && *way != NULL; way++) {
    g_autofree char *folder = g_canonicalize_filename (*way, beside);
    g_autofree char *schemas = g_build_filename (folder, "gschemas.compiled", NULL);

    if (g_file_test (schemas, G_FILE_TEST_EXISTS))
      return g_steal_pointer (&folder);
  }
  return g_strdup (PKGDATADIR);
}
