/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-operation-list.h"

/* The depth is limited because a loop of links makes a folder endless. */
#define MAX_DEPTH 16

typedef struct {
  GKeyFile *keys;
  const char *group;
  MusterWorkspace *workspace;
  const MusterFileView *view;
  /* Muster 1.0 saved one operation at a time, so after a kill the first may be done already. */
  gboolean is_first;
} Replay;

static char *
read_path (const Replay *self, const char *key)
{
  g_autofree char *uri = g_key_file_get_string (self->keys, self->group, key, NULL);

  return uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

static gboolean
create (const Replay *self, const char *path)
{
  g_autofree char *text = g_key_file_get_string (self->keys, self->group, "Contents", NULL);
  gsize size = 0;
  guchar *data = g_base64_decode (text != NULL ? text : "", &size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  g_autoptr (MusterDocument) document = muster_document_new_from_bytes (bytes, NULL);

  return (self->is_first && muster_file_has_contents (path, bytes)) ||
         (document != NULL && muster_workspace_create (self->workspace, path, document, NULL));
}

static gboolean
copy_below (const Replay *self, const char *source, const char *path, guint depth)
{
  const MusterFileKind kind = muster_file_view_get_kind (self->view, source);
  g_autofree char *bytes_path = muster_file_view_locate (self->view, source);
  g_auto (GStrv) names = NULL;
  gboolean is_whole;

  if (kind == MUSTER_FILE_REGULAR)
    return bytes_path != NULL && muster_workspace_copy (self->workspace, bytes_path, path, NULL);
  if (kind != MUSTER_FILE_FOLDER || depth == MAX_DEPTH)
    return FALSE;
  names = muster_file_view_list (self->view, source);
  is_whole = muster_workspace_make_folder (self->workspace, path, NULL);
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *from = g_build_filename (source, *name, NULL);
    g_autofree char *to = g_build_filename (path, *name, NULL);

    is_whole &= copy_below (self, from, to, depth + 1);
  }
  return is_whole;
}

static gboolean
copy (const Replay *self, const char *path)
{
  g_autofree char *to = read_path (self, "To");

  return to != NULL && ((self->is_first && muster_file_view_exists (self->view, to)) ||
                        copy_below (self, path, to, 0));
}

static gboolean
move (const Replay *self, const char *path)
{
  g_autofree char *to = read_path (self, "To");

  return to != NULL && (muster_workspace_move (self->workspace, path, to, NULL) ||
                        (self->is_first && !muster_file_view_exists (self->view, path) &&
                         muster_file_view_exists (self->view, to)));
}

static gboolean
delete_path (const Replay *self, const char *path)
{
  return !muster_file_view_exists (self->view, path) ||
         muster_workspace_delete (self->workspace, path, NULL);
}

static gboolean
make_folder (const Replay *self, const char *path)
{
  return muster_file_view_get_kind (self->view, path) == MUSTER_FILE_FOLDER ||
         muster_workspace_make_folder (self->workspace, path, NULL);
}

static gboolean
relink (const Replay *self, const char *path)
{
  g_autofree char *escaped = g_key_file_get_string (self->keys, self->group, "Link", NULL);
  g_autofree char *link = g_uri_unescape_string (escaped, NULL);
  g_autofree char *current = muster_file_view_read_link (self->view, path);

  if (g_strcmp0 (link, current) == 0)
    return TRUE;
  return link != NULL ? muster_workspace_link (self->workspace, path, link, NULL)
                      : muster_workspace_delete (self->workspace, path, NULL);
}

/* The key that holds an operation's path also tells its kind. */
static const struct {
  const char *key;
  gboolean (*replay) (const Replay *self, const char *path);
} kinds[] = {
  { "Create", create },          { "Copy", copy },     { "Move", move }, { "Delete", delete_path },
  { "MakeFolder", make_folder }, { "Relink", relink },
};

void
muster_operation_list_replay (GKeyFile *keys, MusterWorkspace *workspace, GString *failures)
{
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);
  Replay replay = { .keys = keys,
                    .workspace = workspace,
                    .view = muster_workspace_get_view (workspace),
                    .is_first = TRUE };

  muster_history_begin (muster_workspace_get_history (workspace), NULL);
  for (char **group = groups; *group != NULL; group++) {
    replay.group = *group;
    for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
      g_autofree char *path = read_path (&replay, kinds[i].key);

      if (path == NULL)
        continue;
      if (!kinds[i].replay (&replay, path) && failures != NULL)
        g_string_append_printf (failures, "%s\n", path);
      replay.is_first = FALSE;
    }
  }
  muster_history_end (muster_workspace_get_history (workspace));
}
