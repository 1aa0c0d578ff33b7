/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-store.h"

#include "muster-file-alarm.h"

/* Lets another program finish writing before the file is read. */
#define SETTLE_MS 100

typedef struct {
  MusterStore *store;
  MusterDocument *document; /* weak */
  char *identity;
  char *target; /* the path with its links resolved */
  MusterFileAlarm *alarm;
  guint settle_id;
} Entry;

struct _MusterStore {
  GObject parent_instance;

  GHashTable *entries;     /* MusterDocument → Entry */
  GHashTable *by_identity; /* Entry.identity → Entry */
  GHashTable *by_target; /* Entry.target → Entry: for when another program has replaced the inode */
};

G_DEFINE_FINAL_TYPE (MusterStore, muster_store, G_TYPE_OBJECT)

static guint added_signal;

static void
forget_identity (Entry *entry)
{
  if (entry->identity != NULL &&
      g_hash_table_lookup (entry->store->by_identity, entry->identity) == entry)
    g_hash_table_remove (entry->store->by_identity, entry->identity);
  g_clear_pointer (&entry->identity, g_free);
}

static void
stop_watching (Entry *entry)
{
  g_clear_pointer (&entry->alarm, muster_file_alarm_free);
  if (entry->target != NULL &&
      g_hash_table_lookup (entry->store->by_target, entry->target) == entry)
    g_hash_table_remove (entry->store->by_target, entry->target);
  g_clear_pointer (&entry->target, g_free);
}

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  forget_identity (entry);
  stop_watching (entry);
  g_clear_handle_id (&entry->settle_id, g_source_remove);
  g_free (entry);
}

/* A save replaces the inode, so the identity is taken anew after each. */
static void
update_identity (Entry *entry)
{
  const MusterStamp *stamp = muster_document_get_stamp (entry->document);

  forget_identity (entry);
  if (stamp->inode == 0)
    return;
  entry->identity = muster_stamp_dup_identity (stamp);
  g_hash_table_replace (entry->store->by_identity, entry->identity, entry);
}

static void
on_settled (gpointer data)
{
  Entry *entry = data;

  entry->settle_id = 0;
  muster_document_check_disk (entry->document);
  update_identity (entry);
}

static void
on_file_event (gpointer data)
{
  Entry *entry = data;

  g_clear_handle_id (&entry->settle_id, g_source_remove);
  entry->settle_id = g_timeout_add_once (SETTLE_MS, on_settled, entry);
}

static void
on_file_changed (Entry *entry)
{
  const char *target = muster_document_get_target (entry->document);

  update_identity (entry);
  if (target == NULL || g_strcmp0 (target, entry->target) == 0)
    return;
  stop_watching (entry);
  entry->target = g_strdup (target);
  g_hash_table_replace (entry->store->by_target, entry->target, entry);
  /* Where it cannot ring, a save still compares the file with what was read. */
  entry->alarm = muster_file_alarm_new (entry->target, muster_document_get_stamp (entry->document),
                                        on_file_event, entry);
}

static void
on_document_gone (gpointer data, GObject *document)
{
  g_hash_table_remove (MUSTER_STORE (data)->entries, document);
}

static MusterDocument *
lookup_stamp (MusterStore *self, const MusterStamp *stamp)
{
  g_autofree char *identity = muster_stamp_dup_identity (stamp);
  const Entry *entry = g_hash_table_lookup (self->by_identity, identity);
  MusterStamp now;

  /* The file system may have given the inode of a deleted file to another. */
  if (entry == NULL || !muster_file_stamp (muster_document_get_path (entry->document), &now) ||
      now.inode != stamp->inode)
    return NULL;
  return entry->document;
}

static MusterDocument *
lookup_file (MusterStore *self, const char *target, const MusterStamp *stamp)
{
  MusterDocument *document = lookup_stamp (self, stamp);
  const Entry *entry =
    document == NULL && target != NULL ? g_hash_table_lookup (self->by_target, target) : NULL;

  return entry != NULL ? entry->document : document;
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
  g_hash_table_unref (self->by_identity);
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
  self->by_identity = g_hash_table_new (g_str_hash, g_str_equal);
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
  return muster_file_stamp (path, &stamp) ? lookup_file (self, target, &stamp) : NULL;
}

MusterDocument *
muster_store_add (MusterStore *self, MusterDocument *document)
{
  MusterDocument *open;
  Entry *entry;

  g_return_val_if_fail (MUSTER_IS_STORE (self) && MUSTER_IS_DOCUMENT (document), NULL);

  open = g_hash_table_contains (self->entries, document)
           ? document
           : lookup_file (self, muster_document_get_target (document),
                          muster_document_get_stamp (document));
  if (open != NULL)
    return g_object_ref (open);

  entry = g_new0 (Entry, 1);
  entry->store = self;
  entry->document = document;
  g_hash_table_insert (self->entries, document, entry);
  g_object_weak_ref (G_OBJECT (document), on_document_gone, self);
  g_signal_connect_swapped (document, "file-changed", G_CALLBACK (on_file_changed), entry);
  on_file_changed (entry);
  g_signal_emit (self, added_signal, 0, document);
  return g_object_ref (document);
}

void
muster_store_check_files (MusterStore *self)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  GHashTableIter iter;
  gpointer document;

  /* Whoever hears of a change may close or open documents. */
  g_hash_table_iter_init (&iter, self->entries);
  while (g_hash_table_iter_next (&iter, &document, NULL))
    g_ptr_array_add (documents, g_object_ref (document));
  for (guint i = 0; i < documents->len; i++) {
    if (muster_document_check_stamp (g_ptr_array_index (documents, i)))
      update_identity (g_hash_table_lookup (self->entries, g_ptr_array_index (documents, i)));
  }
}
