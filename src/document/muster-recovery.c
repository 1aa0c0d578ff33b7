/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The format of a journal entry: a key file, the line "[Text]", and then the text as it is, so
 * that a person can rescue it with any editor. */

#include "muster-recovery.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "muster-error.h"
#include "muster-folder.h"
#include "muster-workspace-format.h"

#define VERSION 1
#define GROUP "Recovery"
#define SEPARATOR "\n[Text]\n"
#define MAX_HEADER_SIZE ((gsize) 64 * 1024)

static void
set_checksum (GKeyFile *header, const char *key, GBytes *text)
{
  g_autofree char *checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, text);

  g_key_file_set_string (header, GROUP, key, checksum);
}

static gboolean
has_checksum (GKeyFile *header, const char *key, const char *text, gsize length)
{
  g_autofree char *recorded = g_key_file_get_value (header, GROUP, key, NULL);
  g_autofree char *actual =
    g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) text, length);

  return g_strcmp0 (recorded, actual) == 0;
}

static gsize
count_shared_tail (GBytes *a, GBytes *b)
{
  gsize a_length, b_length, count = 0;
  const char *left = g_bytes_get_data (a, &a_length), *right = g_bytes_get_data (b, &b_length);

  while (count < MIN (a_length, b_length) &&
         left[a_length - count - 1] == right[b_length - count - 1])
    count++;
  return count;
}

/* Returns the length of the usable text. A crash can leave a run of NULs, or half a character. */
static gsize
measure_remains (const char *text, gsize length)
{
  const char *last;

  length = strnlen (text, length);
  last = g_utf8_find_prev_char (text, text + length);
  if (last != NULL && !g_utf8_validate_len (last, (gsize) (text + length - last), NULL))
    return (gsize) (last - text);
  return length;
}

GBytes *
muster_recovery_serialize (GKeyFile *header, const char *path, MusterEncoding encoding,
                           GBytes *text, GBytes *saved_text)
{
  g_autofree char *uri = path != NULL ? g_filename_to_uri (path, NULL, NULL) : NULL;
  g_autofree char *keys = NULL;
  GString *entry;

  g_key_file_set_integer (header, GROUP, "Version", VERSION);
  g_key_file_set_string (header, GROUP, "File", uri != NULL ? uri : "");
  muster_encoding_write_keys (encoding, header, GROUP);
  set_checksum (header, "SavedChecksum", saved_text);
  set_checksum (header, "Checksum", text);
  g_key_file_set_uint64 (header, GROUP, "Length", g_bytes_get_size (text));
  g_key_file_set_uint64 (header, GROUP, "SharedTail", count_shared_tail (text, saved_text));

  keys = g_strchomp (g_key_file_to_data (header, NULL, NULL));
  entry = g_string_sized_new (strlen (keys) + sizeof ("\n" SEPARATOR) + g_bytes_get_size (text));
  g_string_append_printf (entry, "%s\n" SEPARATOR, keys);
  g_string_append_len (entry, g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text));
  return g_string_free_to_bytes (entry);
}

MusterRecovery *
muster_recovery_parse (const char *data, gsize size, GError **error)
{
  const char *separator = memmem (data, MIN (size, MAX_HEADER_SIZE), SEPARATOR, strlen (SEPARATOR));
  const gsize header_size =
    separator != NULL ? (gsize) (separator - data) : MIN (size, MAX_HEADER_SIZE);
  g_autoptr (MusterRecovery) self = g_new0 (MusterRecovery, 1);
  g_autofree char *uri = NULL;
  const char *text;
  gsize length;
  gint64 version;

  /* If parsing fails, the key file still has the keys before the damaged line. */
  self->header = g_key_file_new ();
  self->torn = !g_key_file_load_from_data (self->header, data, header_size,
                                           G_KEY_FILE_KEEP_TRANSLATIONS, NULL);
  version = g_key_file_get_int64 (self->header, GROUP, "Version", NULL);
  if (version > VERSION) {
    muster_fail (error, MUSTER_ERROR_NEWER_VERSION,
                 _ ("It was written by a newer version of Muster"));
    return NULL;
  }

  text = separator != NULL ? separator + strlen (SEPARATOR) : data + size;
  length = (gsize) (data + size - text);
  if (version != VERSION || !has_checksum (self->header, "Checksum", text, length) ||
      !g_utf8_validate_len (text, length, NULL))
    self->torn = TRUE;
  if (self->torn)
    length = measure_remains (text, length);
  if (self->torn && length == 0) {
    muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged"));
    return NULL;
  }

  uri = g_key_file_get_value (self->header, GROUP, "File", NULL);
  self->path = uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
  self->text = g_utf8_make_valid (text, (gssize) length);
  self->encoding = muster_encoding_read_keys (self->header, GROUP);
  return g_steal_pointer (&self);
}

gboolean
muster_recovery_is_based_on (const MusterRecovery *self, GBytes *text)
{
  return has_checksum (self->header, "SavedChecksum", g_bytes_get_data (text, NULL),
                       g_bytes_get_size (text));
}

void
muster_recovery_compare (MusterRecovery *self, GBytes *file_text)
{
  gsize size;
  const char *data = g_bytes_get_data (file_text, &size);
  const guint64 length = g_key_file_get_uint64 (self->header, GROUP, "Length", NULL);
  const guint64 shared = g_key_file_get_uint64 (self->header, GROUP, "SharedTail", NULL);
  const gsize remains = strlen (self->text);
  gsize missing;
  char *completed;

  self->file_changed = !muster_recovery_is_based_on (self, file_text);
  if (self->file_changed && size > 0)
    self->file_text = g_strndup (data, size);
  if (!self->torn || self->file_changed || remains >= length || size == 0)
    return;

  /* The text after the last edit is the same in the file, so take the lost end from there. */
  missing = (gsize) MIN (MIN (length - remains, shared), size);
  while (missing > 0 && ((guint8) data[size - missing] & 0xc0) == 0x80)
    missing--;
  completed = g_strdup_printf ("%s%.*s", self->text, (int) missing, data + size - missing);
  g_free (self->text);
  self->text = completed;
}

void
muster_recovery_free (MusterRecovery *self)
{
  g_key_file_unref (self->header);
  g_free (self->entry_path);
  g_free (self->file_text);
  g_free (self->path);
  g_free (self->text);
  g_free (self);
}

gboolean
muster_recovery_is_of_workspace (const MusterRecovery *self)
{
  return self->path != NULL && g_str_has_suffix (self->path, "/" MUSTER_WORKSPACE_NAME);
}

char *
muster_recovery_dup_kept_folder (const char *entry_path)
{
  return g_strconcat (entry_path, MUSTER_KEPT_SUFFIX, NULL);
}

void
muster_recovery_delete_entry (const char *entry_path)
{
  g_autofree char *kept = muster_recovery_dup_kept_folder (entry_path);

  g_unlink (entry_path);
  muster_file_delete (kept, NULL);
}

void
muster_recovery_discard (MusterRecovery *self)
{
  muster_recovery_delete_entry (self->entry_path);
}
