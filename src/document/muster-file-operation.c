/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-operation.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "muster-error.h"
#include "muster-folder.h"

#define VERSION 2
#define HEADER "Plan"

/* The key that holds an operation's path also tells its kind. */
static const char *const kind_keys[] = {
  [MUSTER_FILE_CREATE] = "Create",          [MUSTER_FILE_MOVE] = "Move",
  [MUSTER_FILE_DELETE] = "Delete",          [MUSTER_FILE_COPY] = "Copy",
  [MUSTER_FILE_MAKE_FOLDER] = "MakeFolder", [MUSTER_FILE_RELINK] = "Relink"
};

static gboolean
has_destination (MusterFileOperationKind kind)
{
  return kind == MUSTER_FILE_MOVE || kind == MUSTER_FILE_COPY;
}

static void
operation_clear (gpointer data)
{
  MusterFileOperation *self = data;

  g_free (self->path);
  g_free (self->destination);
  g_free (self->link);
  g_free (self->former_link);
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

/* A link may hold any bytes. */
static void
write_link (GKeyFile *keys, const char *group, const char *key, const char *link)
{
  g_autofree char *escaped = link != NULL ? g_uri_escape_string (link, "/", FALSE) : NULL;

  if (escaped != NULL)
    g_key_file_set_string (keys, group, key, escaped);
}

static char *
read_link (GKeyFile *keys, const char *group, const char *key)
{
  g_autofree char *escaped = g_key_file_get_string (keys, group, key, NULL);

  return g_uri_unescape_string (escaped, NULL);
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
  g_autofree char *link = read_link (keys, group, "Link");
  g_autofree char *former_link = read_link (keys, group, "FormerLink");
  g_autoptr (MusterDocument) document = read_contents (keys, group);

  for (MusterFileOperationKind kind = 0; kind < G_N_ELEMENTS (kind_keys); kind++) {
    g_autofree char *path = read_path (keys, group, kind_keys[kind]);

    if (path == NULL)
      continue;
    if (kind == MUSTER_FILE_RELINK)
      return link != NULL || former_link != NULL
               ? muster_file_operation_new_relink (path, former_link, link)
               : NULL;
    if ((!has_destination (kind) || destination != NULL) &&
        (kind != MUSTER_FILE_CREATE || document != NULL))
      return muster_file_operation_new (kind, path, destination, document);
  }
  return NULL;
}

static gboolean
carry_out (MusterFileOperation *self, MusterDeletion deletion, GError **error)
{
  switch (self->kind) {
  case MUSTER_FILE_CREATE:
    return create (self, error);
  case MUSTER_FILE_MOVE:
    return muster_file_move (self->path, self->destination, error);
  case MUSTER_FILE_COPY:
    return muster_file_copy (self->path, self->destination, NULL, error);
  case MUSTER_FILE_MAKE_FOLDER:
    return muster_folder_make (self->path, error);
  case MUSTER_FILE_RELINK:
    return muster_file_relink (self->path, self->former_link, self->link, error);
  case MUSTER_FILE_DELETE:
  default:
    if (!is_on_disk (self->path))
      return TRUE;
    return deletion == MUSTER_DELETE_TO_TRASH ? muster_file_trash (self->path, error)
                                              : muster_file_delete (self->path, error);
  }
}

MusterFileOperation *
muster_file_operation_new (MusterFileOperationKind kind, const char *path, const char *destination,
                           MusterDocument *document)
{
  MusterFileOperation *self = g_rc_box_new0 (MusterFileOperation);

  self->kind = kind;
  self->path = g_canonicalize_filename (path, NULL);
  if (has_destination (kind))
    self->destination = g_canonicalize_filename (destination, NULL);
  if (kind == MUSTER_FILE_CREATE)
    self->document = g_object_ref (document);
  return self;
}

MusterFileOperation *
muster_file_operation_new_relink (const char *path, const char *former_link, const char *link)
{
  MusterFileOperation *self = muster_file_operation_new (MUSTER_FILE_RELINK, path, NULL, NULL);

  self->link = g_strdup (link);
  self->former_link = g_strdup (former_link);
  return self;
}

MusterFileOperation *
muster_file_operation_new_opposite (const MusterFileOperation *self)
{
  if (self->kind == MUSTER_FILE_MOVE)
    return muster_file_operation_new (MUSTER_FILE_MOVE, self->destination, self->path, NULL);
  if (self->kind == MUSTER_FILE_RELINK)
    return muster_file_operation_new_relink (self->path, self->link, self->former_link);
  return muster_file_operation_new (MUSTER_FILE_DELETE, muster_file_operation_get_target (self),
                                    NULL, NULL);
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

const char *
muster_file_operation_get_target (const MusterFileOperation *self)
{
  const gboolean makes_link = self->kind == MUSTER_FILE_RELINK && self->former_link == NULL;

  return self->kind == MUSTER_FILE_CREATE || self->kind == MUSTER_FILE_MAKE_FOLDER || makes_link
           ? self->path
           : self->destination;
}

gboolean
muster_file_operation_carry_out (MusterFileOperation *self, MusterDeletion deletion, GError **error)
{
  self->is_done = carry_out (self, deletion, error);
  return self->is_done;
}

gboolean
muster_file_operation_looks_done (const MusterFileOperation *self)
{
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *link = NULL;

  switch (self->kind) {
  case MUSTER_FILE_CREATE:
    contents = muster_document_encode (self->document, NULL);
    return contents != NULL && muster_file_has_contents (self->path, contents);
  case MUSTER_FILE_MOVE:
    return !is_on_disk (self->path) && is_on_disk (self->destination);
  case MUSTER_FILE_DELETE:
    return !is_on_disk (self->path);
  case MUSTER_FILE_RELINK:
    link = g_file_read_link (self->path, NULL);
    return g_strcmp0 (link, self->link) == 0;
  case MUSTER_FILE_COPY:
  case MUSTER_FILE_MAKE_FOLDER:
  default:
    return is_on_disk (muster_file_operation_get_target (self));
  }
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
    write_link (keys, group, "Link", operation->link);
    write_link (keys, group, "FormerLink", operation->former_link);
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
