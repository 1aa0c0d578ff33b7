/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The file side of MusterDocument: loading, recording a save, and noticing other programs'
 * writes. */

#include "muster-document-private.h"

#include <glib/gi18n.h>

#include "muster-diff.h"
#include "muster-error.h"
#include "muster-memory.h"
#include "muster-syntax.h"

/* Estimates of the memory that checking and editing need beyond the index: two more copies of
 * the text, and data about each element. */
#define WORKING_COPIES 2
#define WORKING_BYTES_PER_ELEMENT 200

static gboolean
read_contents (const char *path, MusterContents *contents, MusterStamp *stamp, GError **error)
{
  gsize length = 0;
  char *text = muster_file_read (path, &length, stamp, error);
  g_autoptr (MusterIndex) index = NULL;

  if (text != NULL)
    text = muster_encoding_decode (text, &length, &contents->encoding, error);
  if (text == NULL)
    return FALSE;

  index = muster_index_new_take (text, length);
  if (index->fault.kind == MUSTER_FAULT_TOO_DEEP || index->fault.kind == MUSTER_FAULT_TOO_MANY) {
    g_autofree char *cause = muster_syntax_describe_fault (index);

    return muster_fail (error, MUSTER_ERROR_LIMIT, "%s", cause);
  }
  if (!muster_memory_check_available ((guint64) index->length * WORKING_COPIES +
                                        (guint64) index->n_nodes * WORKING_BYTES_PER_ELEMENT,
                                      error))
    return FALSE;

  contents->index = g_steal_pointer (&index);
  return TRUE;
}

static void
set_path (MusterDocument *self, const char *path)
{
  char *copy = g_strdup (path);

  g_free (self->path);
  g_free (self->display_name);
  g_clear_pointer (&self->target, g_free);
  self->path = copy;
  self->display_name = copy != NULL ? g_filename_display_basename (copy) : NULL;
}

static void
set_disk_state (MusterDocument *self, MusterDiskState state)
{
  if (self->disk_state == state && state != MUSTER_DISK_CHANGED)
    return;
  if (state != MUSTER_DISK_CHANGED)
    g_clear_pointer (&self->on_disk.index, muster_index_unref);
  self->disk_state = state;
  g_signal_emit_by_name (self, "file-changed");
}

/* Checks whether the file still has the bytes last read or written. That is far cheaper than
 * indexing it. */
static gboolean
disk_is_as_saved (MusterDocument *self)
{
  g_autoptr (GBytes) expected =
    muster_encoding_encode (self->saved_encoding, self->saved_text, NULL);

  return expected != NULL && muster_file_has_contents (self->path, expected);
}

/* Compares contents, since a stamp can stay the same over two quick writes. */
static void
compare_with_disk (MusterDocument *self)
{
  MusterContents contents = { 0 };

  if (!read_contents (self->path, &contents, &self->stamp, NULL)) {
    if (self->stamp.inode != 0)
      set_disk_state (self, MUSTER_DISK_GONE);
    return;
  }
  g_clear_pointer (&self->on_disk.index, muster_index_unref);
  self->on_disk = contents;
  if (disk_is_as_saved (self))
    set_disk_state (self, MUSTER_DISK_IN_STEP);
  else if (!self->modified || g_bytes_equal (contents.index->bytes, self->current.index->bytes))
    muster_document_resolve_conflict (self, TRUE);
  else
    set_disk_state (self, MUSTER_DISK_CHANGED);
  if (self->disk_state != MUSTER_DISK_CHANGED)
    g_clear_pointer (&self->on_disk.index, muster_index_unref);
}

MusterDocument *
muster_document_new_for_path (const char *path)
{
  MusterDocument *self = muster_document_new ("");

  set_path (self, path);
  /* If an unreadable file is already there, a save must not overwrite it without asking. */
  muster_file_stamp (path, &self->stamp);
  return self;
}

MusterDocument *
muster_document_new_from_bytes (GBytes *bytes, GError **error)
{
  gsize length = g_bytes_get_size (bytes);
  GString *copy = g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) length);
  MusterContents contents = { 0 };
  char *text =
    muster_encoding_decode (g_string_free (copy, FALSE), &length, &contents.encoding, error);

  if (text == NULL)
    return NULL;
  contents.index = muster_index_new_take (text, length);
  return muster_document_new_take (contents);
}

GBytes *
muster_document_encode (MusterDocument *self, GError **error)
{
  return muster_encoding_encode (self->current.encoding, self->current.index->bytes, error);
}

MusterDocument *
muster_document_load (const char *path, GError **error)
{
  MusterContents contents = { 0 };
  MusterDocument *self;
  MusterStamp stamp;

  g_return_val_if_fail (path != NULL, NULL);

  if (!read_contents (path, &contents, &stamp, error))
    return NULL;
  self = muster_document_new_take (contents);
  self->stamp = stamp;
  set_path (self, path);
  return self;
}

const char *
muster_document_get_path (MusterDocument *self)
{
  return self->path;
}

const char *
muster_document_get_display_name (MusterDocument *self)
{
  return self->display_name != NULL ? self->display_name : _ ("Untitled");
}

const MusterStamp *
muster_document_get_stamp (MusterDocument *self)
{
  return &self->stamp;
}

GBytes *
muster_document_get_saved_text (MusterDocument *self)
{
  return self->saved_text;
}

gboolean
muster_document_is_modified (MusterDocument *self)
{
  return self->modified || self->disk_state == MUSTER_DISK_CHANGED;
}

MusterDiskState
muster_document_get_disk_state (MusterDocument *self)
{
  return self->disk_state;
}

void
muster_document_check_disk (MusterDocument *self)
{
  g_return_if_fail (MUSTER_IS_DOCUMENT (self));

  if (self->path == NULL)
    return;
  if (self->disk_state == MUSTER_DISK_IN_STEP && disk_is_as_saved (self))
    muster_file_stamp (self->path, &self->stamp);
  else
    compare_with_disk (self);
}

const char *
muster_document_get_target (MusterDocument *self)
{
  if (self->path != NULL &&
      (self->target == NULL || !muster_stamp_equal (&self->target_stamp, &self->stamp))) {
    g_free (self->target);
    self->target = muster_file_resolve (self->path);
    self->target_stamp = self->stamp;
  }
  return self->target;
}

gboolean
muster_document_is_at (MusterDocument *self, const char *real)
{
  g_autofree char *own = self->path != NULL ? muster_file_resolve (self->path) : NULL;

  return g_strcmp0 (own, real) == 0;
}

gboolean
muster_document_check_stamp (MusterDocument *self)
{
  MusterStamp stamp;

  if (self->path == NULL)
    return FALSE;
  muster_file_stamp (self->path, &stamp);
  if (muster_stamp_equal (&stamp, &self->stamp))
    return FALSE;
  muster_document_check_disk (self);
  return TRUE;
}

gboolean
muster_document_is_abandoned (MusterDocument *self)
{
  return self->disk_state == MUSTER_DISK_GONE && !self->modified &&
         !muster_history_can_redo_in (self->history, MUSTER_UNDOABLE (self));
}

void
muster_document_follow_move (MusterDocument *self, const char *path)
{
  set_path (self, path);
  g_signal_emit_by_name (self, "file-changed");
}

/* Returns the length of the ending that the path shares with the real path. The fewer links
 * there are on the path, the longer that is. */
static gsize
measure_directness (MusterDocument *self)
{
  const char *target = muster_document_get_target (self);
  const char *a = self->path + strlen (self->path), *b = target + strlen (target);

  if (g_file_test (self->path, G_FILE_TEST_IS_SYMLINK))
    return 0;
  while (a > self->path && b > target && a[-1] == b[-1]) {
    a--;
    b--;
  }
  return strlen (a);
}

void
muster_document_prefer_path_of (MusterDocument *self, MusterDocument *twin)
{
  if (measure_directness (twin) > measure_directness (self)) {
    set_path (self, twin->path);
    g_signal_emit_by_name (self, "file-changed");
  }
}

void
muster_document_revive (MusterDocument *self)
{
  g_autoptr (MusterIndex) nothing = muster_index_new ("");

  self->revived = TRUE;
  self->stamp = (MusterStamp){ 0 };
  muster_document_set_saved (self, (MusterContents){ nothing, self->current.encoding });
  g_signal_emit_by_name (self, "file-changed");
}

gboolean
muster_document_is_revived (MusterDocument *self)
{
  return self->revived;
}

const char *
muster_document_get_disk_text (MusterDocument *self)
{
  return self->on_disk.index != NULL ? self->on_disk.index->text : NULL;
}

void
muster_document_resolve_conflict (MusterDocument *self, gboolean take_disk)
{
  const MusterContents theirs = self->on_disk;
  g_autoptr (MusterIndex) index = g_steal_pointer (&self->on_disk.index);

  if (index == NULL)
    return;
  muster_document_set_saved (self, theirs);
  if (take_disk) {
    g_autoptr (MusterEdit) edit =
      muster_edit_new_from_diff (self->current.index->text, index->text);

    if (!muster_encoding_equal (theirs.encoding, self->current.encoding))
      edit->encoding = theirs.encoding;
    muster_document_apply (self, edit);
  }
  g_signal_emit_by_name (self, "file-changed");
}

static gboolean
check_writable (MusterDocument *self, GError **error)
{
  if (self->path == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It has no file name yet"));
  muster_document_check_disk (self);
  if (self->disk_state == MUSTER_DISK_CHANGED)
    return muster_fail (error, MUSTER_ERROR_CHANGED_ON_DISK, _ ("Another program has changed it"));
  if (self->disk_state == MUSTER_DISK_GONE)
    return muster_fail (error, MUSTER_ERROR_CHANGED_ON_DISK,
                        g_file_test (self->path, G_FILE_TEST_EXISTS)
                          ? _ ("Another program has replaced it with something that cannot be read")
                          : _ ("Another program has deleted or moved it"));
  return !muster_file_is_read_only (self->path) ||
         muster_fail (error, MUSTER_ERROR_READ_ONLY, _ ("It is read-only"));
}

GBytes *
muster_document_prepare_save (MusterDocument *self, GError **error)
{
  g_return_val_if_fail (MUSTER_IS_DOCUMENT (self), NULL);

  return check_writable (self, error) ? muster_document_encode (self, error) : NULL;
}

void
muster_document_mark_saved (MusterDocument *self, const char *path)
{
  self->revived = FALSE;
  set_path (self, path);
  muster_file_stamp (self->path, &self->stamp);
  muster_document_set_saved (self, self->current);
  muster_history_seal (self->history);
  g_signal_emit_by_name (self, "file-changed");
}

/* The path is cleared, so that the document is never matched with a later file of the same name. */
void
muster_document_mark_deleted (MusterDocument *self)
{
  set_path (self, NULL);
  self->stamp = (MusterStamp){ 0 };
  muster_history_forget (self->history, MUSTER_UNDOABLE (self));
  muster_document_set_saved (self, self->current);
  set_disk_state (self, MUSTER_DISK_GONE);
}
