/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-store.h"

#include "muster-watch.h"

typedef struct {
  MusterStore *store;
  MusterDocument *document; /* weak */
  char *target;             /* the path with its links resolved */
  MusterWatch *watch;       /* nullable */
} Entry;

struct _MusterStore {
  GObject parent_instance;

  GHashTable *entries;   /* MusterDocument → Entry */
  GHashTable *by_target; /* Entry.target → Entry */
};

G_DEFINE_FINAL_TYPE (MusterStore, muster_store, G_TYPE_OBJECT)

static guint added_signal;

static void
stop_watching (Entry *entry)
{
  g_clear_pointer (&entry->watch, muster_watch_free);
  if (entry->target != NULL &&
      g_hash_table_lookup (entry->store->by_target, entry->target) == entry)
    g_hash_table_remove (entry->store->by_target, entry->target);
  g_clear_pointer (&entry->target, g_free);
}

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  stop_watching (entry);
  g_free (entry);
}

static void update_target (Entry *entry);

static void
on_file_changed_on_disk (gpointer data)
{
  Entry *entry = data;

  muster_document_check_disk (entry->document);
  update_target (entry);
}

static void
update_target (Entry *entry)
{
  const char *target = muster_document_get_target (entry->document);
  g_autoptr (GArray) sources = NULL;

  if (g_strcmp0 (target, entry->target) == 0)
    return;
  stop_watching (entry);
  if (target == NULL)
    return;
  entry->target = g_strdup (target);
  g_hash_table_replace (entry->store->by_target, entry->target, entry);
  /* If the file cannot be monitored, a save still compares it with what was read. */
  sources = muster_sources_new ();
  g_array_append_val (
    sources, ((MusterSource){ g_strdup (target), *muster_document_get_stamp (entry->document) }));
  entry->watch = muster_watch_new (on_file_changed_on_disk, entry);
  muster_watch_set_sources (entry->watch, sources);
}

static void
on_document_gone (gpointer data, GObject *document)
{
  g_hash_table_remove (MUSTER_STORE (data)->entries, document);
}

/* A document whose file was deleted has nothing to do with a later file of that name. */
static MusterDocument *
lookup_target (MusterStore *self, const char *target)
{
  const Entry *entry = target != NULL ? g_hash_table_lookup (self->by_target, target) : NULL;

  return entry != NULL && !muster_document_is_abandoned (entry->document) ? entry->document : NULL;
}

static void
muster_store_finalize (GObject *object)
{
  MusterStore *self = MUSTER_STORE (object);
  GHashTableIter iter;
  gpointer document, entry;

  g_hash_table_iter_init (&iter, self->entries);
  while (g_hash_table_iter_next (&iter, &document, &entry)) {
    g_object_weak_unref (document, on_document_gone, self);
    g_signal_handlers_disconnect_by_data (document, entry);
  }
  g_hash_table_unref (self->entries);
  g_hash_table_unref (self->by_target);
  G_OBJECT_CLASS (muster_store_parent_class)->finalize (object);
}

static void
muster_store_class_init (MusterStoreClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_store_finalize;
  added_signal = g_signal_new ("added", MUSTER_TYPE_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, MUSTER_TYPE_DOCUMENT);
}

static void
muster_store_init (MusterStore *self)
{
  self->entries = g_hash_table_new_full (NULL, NULL, NULL, entry_free);
  self->by_target = g_hash_table_new (g_str_hash, g_str_equal);
}

MusterStore *
muster_store_new (void)
{
  return g_object_new (MUSTER_TYPE_STORE, NULL);
}

MusterDocument *
muster_store_lookup (MusterStore *self, const char *path)
{
  g_autofree char *target = NULL;
  MusterStamp stamp;

  g_return_val_if_fail (MUSTER_IS_STORE (self) && path != NULL, NULL);

  target = muster_file_resolve (path);
  return muster_file_stamp (path, &stamp) ? lookup_target (self, target) : NULL;
}

MusterDocument *
muster_store_add (MusterStore *self, MusterDocument *document)
{
  MusterDocument *open;

  g_return_val_if_fail (MUSTER_IS_STORE (self) && MUSTER_IS_DOCUMENT (document), NULL);

  open = g_hash_table_contains (self->entries, document)
           ? NULL
           : lookup_target (self, muster_document_get_target (document));
  if (open == NULL) {
    muster_store_adopt (self, document);
    return g_object_ref (document);
  }
  muster_document_prefer_path_of (open, document);
  muster_document_check_stamp (open);
  return g_object_ref (open);
}

void
muster_store_adopt (MusterStore *self, MusterDocument *document)
{
  Entry *entry;

  if (g_hash_table_contains (self->entries, document))
    return;
  entry = g_new0 (Entry, 1);
  entry->store = self;
  entry->document = document;
  g_hash_table_insert (self->entries, document, entry);
  g_object_weak_ref (G_OBJECT (document), on_document_gone, self);
  g_signal_connect_swapped (document, "file-changed", G_CALLBACK (update_target), entry);
  update_target (entry);
  g_signal_emit (self, added_signal, 0, document);
}

void
muster_store_check_files (MusterStore *self)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  GHashTableIter iter;
  gpointer document;

  /* Work on a copy of the list, since signal handlers may close or open documents. */
  g_hash_table_iter_init (&iter, self->entries);
  while (g_hash_table_iter_next (&iter, &document, NULL))
    g_ptr_array_add (documents, g_object_ref (document));
  for (guint i = 0; i < documents->len; i++) {
    if (muster_document_check_stamp (g_ptr_array_index (documents, i)))
      update_target (g_hash_table_lookup (self->entries, g_ptr_array_index (documents, i)));
  }
}
