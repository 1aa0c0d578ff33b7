/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-save.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-folder.h"
#include "muster-unfinished-save.h"

typedef struct {
  MusterDocument *document;
  gboolean is_saved_as;

  /* The members below say what the save does to the document. */
  char *path, *target; /* where it will be, as given and resolved; NULL if it is deleted */
  gboolean is_written, is_moved, is_left_out;
} Item;

struct _MusterSave {
  GPtrArray *items;
  GHashTable *by_document;
  GHashTable *contents; /* the real path of each edited file → its GBytes */
  GPtrArray *workspaces, *homes;
  MusterTransaction *transaction;
  MusterDocument *obstacle; /* unowned */

  MusterSaveOptions options;
  gboolean puts_back; /* the save recreates a file that another program has deleted */
};

static void
item_free (gpointer data)
{
  Item *self = data;

  g_object_unref (self->document);
  g_free (self->path);
  g_free (self->target);
  g_free (self);
}

/* Returns: (transfer none) */
static Item *
ensure_item (MusterSave *self, MusterDocument *document)
{
  Item *item = g_hash_table_lookup (self->by_document, document);

  if (item == NULL) {
    item = g_new0 (Item, 1);
    item->document = g_object_ref (document);
    g_ptr_array_add (self->items, item);
    g_hash_table_insert (self->by_document, document, item);
  }
  return item;
}

static const MusterFileView *
get_view (const MusterSave *self, guint position)
{
  return muster_workspace_get_view (g_ptr_array_index (self->workspaces, position));
}

/* Calls @ask with each workspace's view, and returns the first result that differs from @path,
 * or else @path made canonical.
 * Returns: (transfer full) (nullable) */
static char *
ask_workspaces (const MusterSave *self, char *(*ask) (const MusterFileView *, const char *),
                const char *path)
{
  g_autofree char *plain = g_canonicalize_filename (path, NULL);

  for (guint i = 0; i < self->workspaces->len; i++) {
    g_autofree char *answer = ask (get_view (self, i), plain);

    if (g_strcmp0 (answer, plain) != 0)
      return g_steal_pointer (&answer);
  }
  return g_steal_pointer (&plain);
}

/* Makes the folders around the real @path anew, if another program has deleted them. */
static void
add_lost_folders (MusterSave *self, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *on_disk = ask_workspaces (self, muster_file_view_locate, parent);

  if (on_disk == NULL || g_file_test (on_disk, G_FILE_TEST_EXISTS))
    return;
  add_lost_folders (self, parent);
  muster_transaction_add_folder (self->transaction, parent);
}

static gboolean
refuse (GError **error, const char *path, const char *reason)
{
  g_autoptr (GError) cause =
    g_error_new_literal (MUSTER_ERROR, MUSTER_ERROR_CHANGED_ON_DISK, reason);

  return muster_fail_to_save (error, path, cause);
}

static gboolean
add_text (MusterSave *self, Item *item, const char *target, GError **error)
{
  MusterDocument *document = item->document;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) bytes = item->is_saved_as ? muster_document_encode (document, &cause)
                                               : muster_document_prepare_save (document, &cause);

  if (bytes == NULL) {
    self->obstacle = document;
    return muster_fail_to_save (
      error, item->is_saved_as ? item->path : muster_document_get_path (document), cause);
  }
  item->is_written = TRUE;
  /* Without a store, two trees that share a file each have a document of it. */
  if (g_hash_table_contains (self->contents, target))
    return g_bytes_equal (g_hash_table_lookup (self->contents, target), bytes) ||
           refuse (error, target, _ ("It has been edited in two different ways"));
  g_hash_table_insert (self->contents, g_strdup (target), g_bytes_ref (bytes));
  if (item->is_saved_as) {
    muster_transaction_write (self->transaction, target, bytes);
  } else if (muster_document_get_stamp (document)->inode != 0) {
    muster_transaction_replace (self->transaction, muster_document_get_target (document), bytes,
                                muster_document_get_stamp (document));
  } else {
    if (muster_document_is_revived (document))
      add_lost_folders (self, target);
    muster_transaction_add_file (self->transaction, target, bytes);
  }
  return TRUE;
}

static gboolean
add_item (MusterSave *self, Item *item, GError **error)
{
  const char *path = muster_document_get_path (item->document);
  g_autofree char *target = NULL;
  g_autofree char *plain = NULL;

  if (item->is_saved_as) {
    target = muster_file_resolve (item->path);
    return add_text (self, item, target, error);
  }
  if (path == NULL)
    return TRUE;
  target =
    ask_workspaces (self, muster_file_view_follow, muster_document_get_target (item->document));
  item->is_moved = g_strcmp0 (target, muster_document_get_target (item->document)) != 0;
  if (target == NULL)
    return TRUE;
  item->target = g_strdup (target);
  item->path = ask_workspaces (self, muster_file_view_follow, path);
  if (item->path == NULL)
    item->path = g_strdup (target);
  plain = g_canonicalize_filename (path, NULL);
  item->is_moved |= !g_str_equal (item->path, plain);
  return item->is_left_out || !muster_document_is_modified (item->document) ||
         add_text (self, item, target, error);
}

/* Returns: (transfer full): the path of @change, with a number appended if that path will be in
 * use after the save. */
static char *
dup_trash_origin (const MusterFileView *view, const MusterFileChange *change)
{
  char *path = g_strdup (change->path);

  for (guint number = 1; muster_file_view_exists (view, path); number++) {
    g_free (path);
    path = g_strdup_printf ("%s.%u", change->path, number);
  }
  return path;
}

static gboolean
add_deletion (MusterSave *self, const MusterFileView *view, const MusterFileChange *change,
              GError **error)
{
  g_autofree char *origin = dup_trash_origin (view, change);
  g_autoptr (GError) cause = NULL;

  if (muster_file_check_trash (change->on_disk, &cause))
    muster_transaction_trash (self->transaction, change->on_disk, origin);
  else if (g_error_matches (cause, MUSTER_ERROR, MUSTER_ERROR_NO_TRASH) &&
           self->options.deletion == MUSTER_DELETE_FOR_GOOD)
    muster_transaction_remove (self->transaction, change->on_disk);
  else if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return muster_fail_to_save (error, change->shown_path, cause);
  return TRUE;
}

static gboolean
add_relink (MusterSave *self, const MusterFileChange *change, GError **error)
{
  g_autofree char *link = change->on_disk != NULL ? g_file_read_link (change->on_disk, NULL) : NULL;

  if (g_strcmp0 (link, change->former_link) == 0 && link != NULL)
    muster_transaction_remove (self->transaction, change->on_disk);
  else if (change->on_disk != NULL &&
           g_file_test (change->on_disk, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return refuse (error, change->shown_path, _ ("Another program has changed this link"));
  if (change->link != NULL)
    muster_transaction_add_link (self->transaction, change->path, change->link);
  return TRUE;
}

static GBytes *
read_bytes (const char *path, GError **error)
{
  gsize length = 0;
  char *data = muster_file_read (path, &length, NULL, error);

  return data != NULL ? g_bytes_new_take (data, length) : NULL;
}

static gboolean
add_replacement (MusterSave *self, const MusterFileChange *change, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) former = read_bytes (change->former_bytes_path, &cause);
  g_autoptr (GBytes) bytes = former != NULL ? read_bytes (change->bytes_path, &cause) : NULL;
  MusterStamp stamp;

  if (bytes == NULL)
    return muster_fail_to_save (error, change->shown_path, cause);
  if (!muster_file_stamp (change->on_disk, &stamp))
    muster_transaction_add_file (self->transaction, change->path, bytes);
  else if (muster_file_has_contents (change->on_disk, former))
    muster_transaction_replace (self->transaction, change->on_disk, bytes, &stamp);
  else
    return refuse (error, change->shown_path, _ ("Another program has changed it"));
  return TRUE;
}

static gboolean
add_created (MusterSave *self, const MusterFileChange *change, GError **error)
{
  Item *item = ensure_item (self, change->document);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) bytes = muster_document_encode (change->document, &cause);

  if (bytes == NULL) {
    self->obstacle = change->document;
    return muster_fail_to_save (error, change->shown_path, cause);
  }
  muster_transaction_add_file (self->transaction, change->path, bytes);
  item->path = g_strdup (change->shown_path);
  item->is_written = TRUE;
  return TRUE;
}

static gboolean
add_change (MusterSave *self, const MusterFileView *view, const MusterFileChange *change,
            GError **error)
{
  if (muster_file_change_adds (change) && !change->is_in_new_folder)
    add_lost_folders (self, change->path);
  switch (change->kind) {
  case MUSTER_FILE_CREATE:
    return add_created (self, change, error);
  case MUSTER_FILE_COPY:
    muster_transaction_add_copy (self->transaction, change->path, change->bytes_path);
    return TRUE;
  case MUSTER_FILE_MAKE_FOLDER:
    muster_transaction_add_folder (self->transaction, change->path);
    return TRUE;
  case MUSTER_FILE_RELINK:
    return add_relink (self, change, error);
  case MUSTER_FILE_REPLACE:
    return add_replacement (self, change, error);
  case MUSTER_FILE_MOVE:
    if (!g_file_test (change->on_disk, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
      return self->puts_back ||
             refuse (error, change->on_disk, _ ("Another program has deleted or moved it"));
    muster_transaction_move (self->transaction, change->on_disk, change->path);
    return TRUE;
  case MUSTER_FILE_DELETE:
  default:
    return add_deletion (self, view, change, error);
  }
}

static gboolean
add_workspace (MusterSave *self, MusterWorkspace *workspace, GError **error)
{
  g_autoptr (GPtrArray) changes = muster_workspace_list_changes (workspace);

  g_ptr_array_sort (changes, muster_file_change_compare);
  for (guint i = 0; i < changes->len; i++) {
    const MusterFileChange *change = g_ptr_array_index (changes, i);

    if (!add_change (self, muster_workspace_get_view (workspace), change, error))
      return FALSE;
  }
  return TRUE;
}

static void
add_journal_entry (MusterSave *self, gpointer subject)
{
  const char *entry = muster_journal_get_entry (self->options.journal, subject);

  if (entry != NULL)
    muster_transaction_add_journal_entry (self->transaction, entry);
}

/* Flushes the journal, so that it has all the work if the save is killed and rolled back. Then
 * adds the saved entries to the transaction, so that none is offered for recovery after the
 * commit. */
static void
tie_to_journal (MusterSave *self)
{
  muster_journal_flush (self->options.journal);
  for (guint i = 0; i < self->workspaces->len; i++)
    add_journal_entry (self, g_ptr_array_index (self->workspaces, i));
  for (guint i = 0; i < self->items->len; i++) {
    const Item *item = g_ptr_array_index (self->items, i);

    if (item->is_written || (item->is_moved && item->path == NULL))
      add_journal_entry (self, item->document);
  }
}

static gboolean
prepare (MusterSave *self, GError **error)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  const guint n_documents = self->items->len;

  for (guint i = 0; i < self->homes->len; i++) {
    if (!muster_unfinished_saves_settle (self->homes->pdata[i], MUSTER_DELETE_TO_TRASH, notes,
                                         error))
      return FALSE;
    muster_transaction_add_home (self->transaction, self->homes->pdata[i]);
  }
  for (guint i = 0; i < n_documents; i++)
    self->puts_back |= muster_document_is_revived (((Item *) self->items->pdata[i])->document);
  for (guint i = 0; i < self->workspaces->len; i++) {
    if (!add_workspace (self, g_ptr_array_index (self->workspaces, i), error))
      return FALSE;
  }
  for (guint i = 0; i < n_documents; i++) {
    if (!add_item (self, g_ptr_array_index (self->items, i), error))
      return FALSE;
  }
  if (self->options.journal != NULL)
    tie_to_journal (self);
  return TRUE;
}

/* Returns the document's path after the save: the real path, if a move has broken a link in the
 * path by which it was opened. */
static const char *
choose_path (const Item *item)
{
  g_autofree char *real = item->is_moved ? muster_file_resolve (item->path) : NULL;

  return real == NULL || g_str_equal (real, item->target) ? item->path : item->target;
}

static void
announce (MusterSave *self)
{
  for (guint i = 0; i < self->items->len; i++) {
    const Item *item = g_ptr_array_index (self->items, i);

    if (item->is_written)
      muster_document_mark_saved (item->document, choose_path (item));
    else if (item->is_moved && item->path != NULL)
      muster_document_follow_move (item->document, choose_path (item));
    else if (item->is_moved)
      muster_document_mark_deleted (item->document);
  }
  for (guint i = 0; i < self->workspaces->len; i++)
    muster_workspace_mark_saved (g_ptr_array_index (self->workspaces, i));
  for (guint i = 0; i < self->workspaces->len; i++)
    muster_workspace_announce (g_ptr_array_index (self->workspaces, i));
  if (self->options.journal != NULL)
    muster_journal_flush (self->options.journal);
}

MusterSave *
muster_save_new (void)
{
  MusterSave *self = g_new (MusterSave, 1);

  *self = (MusterSave){ .items = g_ptr_array_new_with_free_func (item_free),
                        .by_document = g_hash_table_new (NULL, NULL),
                        .contents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                           (GDestroyNotify) g_bytes_unref),
                        .workspaces = g_ptr_array_new_with_free_func (g_object_unref),
                        .homes = g_ptr_array_new_with_free_func (g_free),
                        .transaction = muster_transaction_new () };
  return self;
}

void
muster_save_free (MusterSave *self)
{
  muster_transaction_free (self->transaction);
  g_ptr_array_unref (self->homes);
  g_ptr_array_unref (self->workspaces);
  g_hash_table_unref (self->contents);
  g_hash_table_unref (self->by_document);
  g_ptr_array_unref (self->items);
  g_free (self);
}

void
muster_save_add_document (MusterSave *self, MusterDocument *document)
{
  ensure_item (self, document);
}

void
muster_save_add_document_as (MusterSave *self, MusterDocument *document, const char *path)
{
  Item *item = ensure_item (self, document);

  g_free (item->path);
  item->path = g_strdup (path);
  item->is_saved_as = TRUE;
}

void
muster_save_add_workspace (MusterSave *self, MusterWorkspace *workspace)
{
  if (g_ptr_array_find (self->workspaces, workspace, NULL))
    return;
  g_ptr_array_add (self->workspaces, g_object_ref (workspace));
  muster_save_add_home (self, muster_workspace_get_folder (workspace));
}

void
muster_save_add_home (MusterSave *self, const char *folder)
{
  if (!g_ptr_array_find_with_equal_func (self->homes, folder, g_str_equal, NULL))
    g_ptr_array_add (self->homes, g_strdup (folder));
}

GPtrArray *
muster_save_take_gone (MusterSave *self)
{
  GPtrArray *gone = g_ptr_array_new ();

  for (guint i = 0; i < self->items->len; i++) {
    Item *item = g_ptr_array_index (self->items, i);
    g_autofree char *target = NULL;

    if (muster_document_is_modified (item->document) &&
        muster_document_get_path (item->document) != NULL)
      target =
        ask_workspaces (self, muster_file_view_follow, muster_document_get_target (item->document));
    if (target == NULL)
      continue;
    muster_document_check_stamp (item->document);
    item->is_left_out = muster_document_get_disk_state (item->document) == MUSTER_DISK_GONE;
    if (item->is_left_out)
      g_ptr_array_add (gone, item->document);
  }
  return gone;
}

gboolean
muster_save_run (MusterSave *self, const MusterSaveOptions *options, GError **error)
{
  if (options != NULL)
    self->options = *options;
  if (!prepare (self, error) ||
      !muster_transaction_commit (self->transaction, self->options.should_stop,
                                  self->options.stop_data, error))
    return FALSE;
  if (self->options.notes != NULL)
    g_string_append (self->options.notes, muster_transaction_get_notes (self->transaction));
  announce (self);
  return TRUE;
}

MusterDocument *
muster_save_get_obstacle (MusterSave *self)
{
  return self->obstacle;
}
