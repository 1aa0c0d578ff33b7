/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-forecast.h"

typedef struct {
  MusterOutlook outlook;
  GPtrArray *texts; /* of MusterIndex: those that the catalog was read from */
  GCancellable *cancellable;
} Entry;

struct _MusterForecast {
  GObject parent_instance;

  MusterTree *tree;
  GHashTable *entries; /* a MusterFaction → its Entry */
  guint check_source;
};

G_DEFINE_FINAL_TYPE (MusterForecast, muster_forecast, G_TYPE_OBJECT)

static guint changed_signal;

static void
entry_free (gpointer data)
{
  Entry *self = data;

  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_ptr_array_unref (self->texts);
  muster_catalog_unref (self->outlook.catalog);
  g_clear_pointer (&self->outlook.prospects, g_array_unref);
  g_free (self);
}

/* Returns: (transfer full): the text of each file that the faction's catalog depends on. */
static GPtrArray *
list_texts (MusterTree *tree, const MusterFaction *faction)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  GPtrArray *texts = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_index_unref);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    const MusterTreeFileKind kind = muster_tree_file_get_kind (file);

    if (kind == MUSTER_TREE_FILE_RESOURCE ||
        (muster_tree_file_has_own_place (file) && muster_faction_of (file) == faction))
      g_ptr_array_add (
        texts, muster_index_ref (muster_document_get_index (muster_tree_file_get_document (file))));
  }
  return texts;
}

static gboolean
has_same_paths (MusterTree *tree, const MusterCatalog *catalog)
{
  for (guint i = 0; i < catalog->items->len; i++) {
    const char *path = muster_catalog_get_item (catalog, i)->path;

    if (path != NULL && muster_tree_find_file (tree, path) == NULL)
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_outdated (gpointer faction, gpointer value, gpointer tree)
{
  const Entry *entry = value;
  g_autoptr (GPtrArray) texts = list_texts (tree, faction);

  return entry->outlook.catalog->engine != muster_tree_get_engine (tree) ||
         texts->len != entry->texts->len ||
         (texts->len > 0 &&
          memcmp (texts->pdata, entry->texts->pdata, texts->len * sizeof (gpointer)) != 0) ||
         !has_same_paths (tree, entry->outlook.catalog);
}

static gboolean
check (gpointer data)
{
  MusterForecast *self = data;

  self->check_source = 0;
  if (g_hash_table_foreach_remove (self->entries, is_outdated, self->tree) > 0)
    g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

/* The tree also signals when only a file's problems have changed, which outdates nothing. */
static void
queue_check (MusterForecast *self)
{
  if (self->check_source == 0 && g_hash_table_size (self->entries) > 0)
    self->check_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, check, self, NULL);
}

static void
plan_in_thread (GTask *task, gpointer source, gpointer catalog, GCancellable *cancellable)
{
  g_task_return_pointer (task, muster_plan_openings (catalog, cancellable),
                         (GDestroyNotify) g_array_unref);
}

static gboolean
has_cancellable (gpointer faction, gpointer entry, gpointer cancellable)
{
  return ((Entry *) entry)->cancellable == cancellable;
}

static void
on_planned (GObject *source, GAsyncResult *result, gpointer data)
{
  GArray *prospects = g_task_propagate_pointer (G_TASK (result), NULL);
  MusterForecast *self = data;
  Entry *entry;

  /* The task was cancelled with its entry, and the forecast may be gone too. */
  if (prospects == NULL)
    return;
  entry =
    g_hash_table_find (self->entries, has_cancellable, g_task_get_cancellable (G_TASK (result)));
  entry->outlook.prospects = prospects;
  g_signal_emit (self, changed_signal, 0);
}

static void
muster_forecast_finalize (GObject *object)
{
  MusterForecast *self = MUSTER_FORECAST (object);

  g_clear_handle_id (&self->check_source, g_source_remove);
  g_hash_table_unref (self->entries);
  g_object_unref (self->tree);
  G_OBJECT_CLASS (muster_forecast_parent_class)->finalize (object);
}

static void
muster_forecast_class_init (MusterForecastClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_forecast_finalize;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_FORECAST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
muster_forecast_init (MusterForecast *self)
{
  self->entries = g_hash_table_new_full (NULL, NULL, g_object_unref, entry_free);
}

MusterForecast *
muster_forecast_new (MusterTree *tree)
{
  static const char *const signals[] = { "changed", "file-changed", "file-added", "file-removed" };
  MusterForecast *self = g_object_new (MUSTER_TYPE_FORECAST, NULL);

  self->tree = g_object_ref (tree);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (tree, signals[i], G_CALLBACK (queue_check), self, G_CONNECT_SWAPPED);
  return self;
}

MusterTree *
muster_forecast_get_tree (MusterForecast *self)
{
  return self->tree;
}

const MusterOutlook *
muster_forecast_get (MusterForecast *self, MusterFaction *faction)
{
  Entry *entry = g_hash_table_lookup (self->entries, faction);
  g_autoptr (GTask) task = NULL;

  if (entry != NULL)
    return &entry->outlook;
  entry = g_new (Entry, 1);
  *entry = (Entry){ .outlook = { .catalog = muster_catalog_read (self->tree, faction) },
                    .texts = list_texts (self->tree, faction),
                    .cancellable = g_cancellable_new () };
  g_hash_table_insert (self->entries, g_object_ref (faction), entry);
  task = g_task_new (NULL, entry->cancellable, on_planned, self);
  g_task_set_task_data (task, muster_catalog_ref (entry->outlook.catalog),
                        (GDestroyNotify) muster_catalog_unref);
  g_task_run_in_thread (task, plan_in_thread);
  return &entry->outlook;
}

const MusterProspect *
muster_outlook_find (const MusterOutlook *self, MusterRole role, const char *name)
{
  const guint item =
    self->prospects != NULL ? muster_catalog_find (self->catalog, role, name) : MUSTER_NO_ITEM;

  return item != MUSTER_NO_ITEM ? &g_array_index (self->prospects, MusterProspect, item) : NULL;
}
