/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-workspace-format.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-operation-list.h"

#define VERSION 3
#define HEADER "Plan"
#define TEXT_HEADING "\n[Text of "

#define KIND(name) (1U << MUSTER_FILE_##name)

/* The members of a change that are paths or links, each with the kinds that require it. */
static const struct {
  const char *key;
  glong offset;
  guint needed_by;
} members[] = {
  { "Path", G_STRUCT_OFFSET (MusterFileChange, path), ~0U },
  { "OnDisk", G_STRUCT_OFFSET (MusterFileChange, on_disk),
    KIND (REPLACE) | KIND (MOVE) | KIND (DELETE) },
  { "Bytes", G_STRUCT_OFFSET (MusterFileChange, bytes_path), KIND (COPY) | KIND (REPLACE) },
  { "FormerBytes", G_STRUCT_OFFSET (MusterFileChange, former_bytes_path) },
  { "Link", G_STRUCT_OFFSET (MusterFileChange, link) },
  { "FormerLink", G_STRUCT_OFFSET (MusterFileChange, former_link) },
  { "Shown", G_STRUCT_OFFSET (MusterFileChange, shown_path), ~0U },
  { "Source", G_STRUCT_OFFSET (MusterFileChange, shown_source) },
};

static void
write_text (GKeyFile *keys, const char *group, const MusterFileChange *change, GString *texts)
{
  GBytes *draft = muster_document_get_draft (change->document);
  GBytes *text = draft != NULL ? draft : muster_document_get_index (change->document)->bytes;
  g_autofree char *path = g_key_file_get_string (keys, group, "Shown", NULL);

  muster_encoding_write_keys (muster_document_get_encoding (change->document), keys, group);
  g_key_file_set_uint64 (keys, group, "Length", g_bytes_get_size (text));
  g_string_append_printf (texts, TEXT_HEADING "%s]\n", path);
  g_string_append_len (texts, g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text));
}

/* Moves *@rest past the text. Returns: (transfer full) (nullable) */
static MusterDocument *
read_text (GKeyFile *keys, const char *group, const char **rest)
{
  const guint64 length = g_key_file_get_uint64 (keys, group, "Length", NULL);
  const char *start = g_str_has_prefix (*rest, TEXT_HEADING) ? strchr (*rest + 1, '\n') : NULL;
  g_autofree char *text = NULL;

  if (start == NULL || strnlen (++start, length) < length)
    return NULL;
  text = g_strndup (start, length);
  *rest = start + length;
  return g_utf8_validate (text, -1, NULL)
           ? muster_document_new_encoded (text, muster_encoding_read_keys (keys, group))
           : NULL;
}

static gboolean
read_change (GKeyFile *keys, const char *group, const char **rest, GPtrArray *changes)
{
  g_autofree char *name = g_key_file_get_string (keys, group, "Kind", NULL);
  MusterFileChangeKind kind = 0;
  MusterFileChange *change;

  while (kind < MUSTER_N_FILE_CHANGE_KINDS && g_strcmp0 (name, muster_file_change_ids[kind]) != 0)
    kind++;
  if (kind == MUSTER_N_FILE_CHANGE_KINDS)
    return FALSE;
  change = muster_file_changes_add (changes, kind);
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++) {
    g_autofree char *escaped = g_key_file_get_string (keys, group, members[i].key, NULL);
    char *value = g_uri_unescape_string (escaped, NULL);

    G_STRUCT_MEMBER (char *, change, members[i].offset) = value;
    if ((members[i].needed_by & 1U << kind) != 0 && (value == NULL || value[0] != '/'))
      return FALSE;
  }
  return kind != MUSTER_FILE_CREATE || (change->document = read_text (keys, group, rest)) != NULL;
}

GBytes *
muster_workspace_format (const GPtrArray *changes)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *head = NULL;
  GString *texts = g_string_new (NULL);

  g_key_file_set_integer (keys, HEADER, "Version", VERSION);
  for (guint c = 0; c < changes->len; c++) {
    const MusterFileChange *change = g_ptr_array_index (changes, c);
    g_autofree char *group = g_strdup_printf ("Change %u", c + 1);

    g_key_file_set_string (keys, group, "Kind", muster_file_change_ids[change->kind]);
    for (gsize i = 0; i < G_N_ELEMENTS (members); i++) {
      const char *value = G_STRUCT_MEMBER (char *, change, members[i].offset);
      /* A path may hold any bytes, and a key file holds only text. */
      g_autofree char *escaped = value != NULL ? g_uri_escape_string (value, "/", FALSE) : NULL;

      if (escaped != NULL)
        g_key_file_set_string (keys, group, members[i].key, escaped);
    }
    if (change->document != NULL)
      write_text (keys, group, change, texts);
  }
  head = g_key_file_to_data (keys, NULL, NULL);
  return g_string_free_to_bytes (g_string_prepend (texts, head));
}

gboolean
muster_workspace_restore (MusterWorkspace *workspace, const char *text, GString *failures,
                          GError **error)
{
  const char *heading = strstr (text, TEXT_HEADING);
  const char *rest = heading != NULL ? heading : text + strlen (text);
  g_autoptr (GPtrArray) changes = muster_file_changes_new ();
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  gboolean is_whole =
    g_key_file_load_from_data (keys, text, (gsize) (rest - text), G_KEY_FILE_NONE, NULL);
  const int version = g_key_file_get_integer (keys, HEADER, "Version", NULL);
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  if (version > VERSION)
    return muster_fail (error, MUSTER_ERROR_NEWER_VERSION,
                        _ ("It was written by a newer version of Muster"));
  if (is_whole && version == MUSTER_OPERATION_LIST_VERSION) {
    muster_operation_list_replay (keys, workspace, failures);
    return TRUE;
  }
  for (char **group = groups; *group != NULL && is_whole; group++)
    is_whole = g_str_equal (*group, HEADER) || read_change (keys, *group, &rest, changes);
  if (!is_whole || version != VERSION)
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged"));
  muster_workspace_apply (workspace, changes, failures);
  return TRUE;
}
