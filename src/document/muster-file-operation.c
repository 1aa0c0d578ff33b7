/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-operation.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "muster-error.h"

#define VERSION 1
#define HEADER "Plan"

/* The key that holds an operation's path also tells its kind. */
static const char *const kind_keys[] = {
  [MUSTER_FILE_CREATE] = "Create", [MUSTER_FILE_MOVE] = "Move", [MUSTER_FILE_DELETE] = "Delete"
};

static void
operation_clear (gpointer data)
{
  MusterFileOperation *self = data;

  g_free (self->path);
  g_free (self->destination);
  g_clear_object (&self->document);
}

static gboolean
is_on_disk (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static gboolean
create (MusterFileOperation *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->path);

  if (is_on_disk (self->path))
    return muster_fail (error, MUSTER_ERROR_CHANGED_ON_DISK,
                        _ ("Another program has made a file of that name"));
  /* If this fails, the save does too, and says why. */
  g_mkdir_with_parents (folder, 0777);
  return muster_document_save_as (self->document, self->path, error);
}

static void
write_path (GKeyFile *keys, const char *group, const char *key, const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  g_key_file_set_string (keys, group, key, uri);
}

static char *
read_path (GKeyFile *keys, const char *group, const char *key)
{
  g_autofree char *uri = g_key_file_get_string (keys, group, key, NULL);

  return uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

static void
write_contents (GKeyFile *keys, const char *group, MusterDocument *document)
{
  g_autoptr (GBytes) encoded = muster_document_encode (document, NULL);
  /* A character that the file's encoding lacks must not cost the whole text. */
  GBytes *bytes = encoded != NULL ? encoded : muster_document_get_index (document)->bytes;
  g_autofree char *text =
    g_base64_encode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_key_file_set_string (keys, group, "Contents", text);
}

static MusterDocument *
read_contents (GKeyFile *keys, const char *group)
{
  g_autofree char *text = g_key_file_get_string (keys, group, "Contents", NULL);
  g_autoptr (GBytes) bytes = NULL;
  guchar *data;
  gsize size;

  if (text == NULL)
    return NULL;
  data = g_base64_decode (text, &size);
  bytes = g_bytes_new_take (data, size);
  return muster_document_new_from_bytes (bytes, NULL);
}

/* Returns: (transfer full) (nullable) */
static MusterFileOperation *
read_operation (GKeyFile *keys, const char *group)
{
  g_autofree char *destination = read_path (keys, group, "To");
  g_autoptr (MusterDocument) document = read_contents (keys, group);

  for (MusterFileOperationKind kind = 0; kind < G_N_ELEMENTS (kind_keys); kind++) {
    g_autofree char *path = read_path (keys, group, kind_keys[kind]);

    if (path != NULL && (kind != MUSTER_FILE_MOVE || destination != NULL) &&
        (kind != MUSTER_FILE_CREATE || document != NULL))
      return muster_file_operation_new (kind, path, destination, document);
  }
  return NULL;
}

MusterFileOperation *
muster_file_operation_new (MusterFileOperationKind kind, const char *path, const char *destination,
                           MusterDocument *document)
{
  MusterFileOperation *self = g_rc_box_new0 (MusterFileOperation);

  self->kind = kind;
  self->path = g_canonicalize_filename (path, NULL);
  if (kind == MUSTER_FILE_MOVE)
    self->destination = g_canonicalize_filename (destination, NULL);
  if (kind == MUSTER_FILE_CREATE)
    self->document = g_object_ref (document);
  return self;
}

MusterFileOperation *
muster_file_operation_ref (MusterFileOperation *self)
{
  return g_rc_box_acquire (self);
}

void
muster_file_operation_unref (MusterFileOperation *self)
{
  g_rc_box_release_full (self, operation_clear);
}

gboolean
muster_file_operation_carry_out (MusterFileOperation *self, GError **error)
{
  if (self->kind == MUSTER_FILE_CREATE)
    self->is_done = create (self, error);
  else if (self->kind == MUSTER_FILE_MOVE)
    self->is_done = muster_file_move (self->path, self->destination, error);
  else
    self->is_done = !is_on_disk (self->path) || muster_file_delete (self->path, error);
  return self->is_done;
}

gboolean
muster_file_operation_looks_done (const MusterFileOperation *self)
{
  g_autoptr (GBytes) contents = NULL;

  if (self->kind != MUSTER_FILE_CREATE)
    return !is_on_disk (self->path) &&
           (self->destination == NULL || is_on_disk (self->destination));
  contents = muster_document_encode (self->document, NULL);
  return contents != NULL && muster_file_has_contents (self->path, contents);
}

char *
muster_file_operations_serialize (const GPtrArray *operations)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  if (operations->len > 0)
    g_key_file_set_integer (keys, HEADER, "Version", VERSION);
  for (guint i = 0; i < operations->len; i++) {
    const MusterFileOperation *operation = g_ptr_array_index (operations, i);
    g_autofree char *group = g_strdup_printf ("Operation %u", i + 1);

    write_path (keys, group, kind_keys[operation->kind], operation->path);
    if (operation->destination != NULL)
      write_path (keys, group, "To", operation->destination);
    if (operation->document != NULL)
      write_contents (keys, group, operation->document);
  }
  return g_key_file_to_data (keys, NULL, NULL);
}

GPtrArray *
muster_file_operations_parse (const char *text, GError **error)
{
  g_autoptr (GPtrArray) operations =
    g_ptr_array_new_with_free_func ((GDestroyNotify) muster_file_operation_unref);
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_auto (GStrv) groups = NULL;

  if (!g_key_file_load_from_data (keys, text, G_MAXSIZE, G_KEY_FILE_NONE, error))
    return NULL;
  if (g_key_file_get_integer (keys, HEADER, "Version", NULL) > VERSION) {
    muster_fail (error, MUSTER_ERROR_NEWER_VERSION,
                 _ ("It was written by a newer version of Muster"));
    return NULL;
  }

  groups = g_key_file_get_groups (keys, NULL);
  for (char **group = groups; *group != NULL; group++) {
    MusterFileOperation *operation;

    if (g_str_equal (*group, HEADER))
      continue;
    operation = read_operation (keys, *group);
    if (operation == NULL) {
      muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged"));
      return NULL;
    }
    g_ptr_array_add (operations, operation);
  }
  return g_steal_pointer (&operations);
}
