/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-art-record.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-bake.h"
#include "muster-error.h"
#include "muster-file.h"

#define HEADER_GROUP "Muster Art"
#define VERSION 1

/* A key file holds only UTF-8, and a path may be any bytes, so paths are escaped as in a URI. */
static GStrv
read_paths (GKeyFile *file, const char *group, const char *folder)
{
  g_auto (GStrv) written = g_key_file_get_string_list (file, group, "Sources", NULL, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (char **item = written; item != NULL && *item != NULL; item++) {
    g_autofree char *plain = g_uri_unescape_string (*item, NULL);
    g_autofree char *path = g_canonicalize_filename (plain != NULL ? plain : *item, folder);

    g_strv_builder_add (paths, path);
  }
  return g_strv_builder_end (paths);
}

static void
write_paths (GKeyFile *file, const MusterModelOrigin *origin, const char *folder,
             const char *tree_folder)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new_with_free_func (g_free);

  for (char **path = origin->sources; *path != NULL; path++) {
    g_autofree char *seen = muster_filename_is_within (*path, tree_folder)
                              ? muster_filename_relative_to (*path, folder)
                              : g_strdup (*path);

    g_ptr_array_add (written, g_uri_escape_string (seen, "/ ", TRUE));
  }
  g_key_file_set_string_list (file, origin->model, "Sources", (const char *const *) written->pdata,
                              written->len);
}

static void
write_list (GKeyFile *file, const char *group, const char *key, GStrv list)
{
  if (list != NULL && list[0] != NULL)
    g_key_file_set_string_list (file, group, key, (const char *const *) list, g_strv_length (list));
  else
    g_key_file_remove_key (file, group, key, NULL);
}

static void
write_text (GKeyFile *file, const char *group, const char *key, const char *text)
{
  if (text != NULL)
    g_key_file_set_string (file, group, key, text);
  else
    g_key_file_remove_key (file, group, key, NULL);
}

/* The record may come with somebody else's mod, so its model must lie in the unit's folder.
 * Returns: (transfer full) (nullable): NULL if the group makes no sense. */
static MusterModelOrigin *
read_origin (GKeyFile *file, const char *group, const char *folder)
{
  g_autofree char *path = g_canonicalize_filename (group, folder);
  const int n_frames = g_key_file_get_integer (file, group, "Frames", NULL);
  MusterModelOrigin *self = g_new (MusterModelOrigin, 1);

  *self = (MusterModelOrigin){
    .model = g_strdup (group),
    .sources = read_paths (file, group, folder),
    .checksum = g_key_file_get_string (file, group, "Checksum", NULL),
    .look = { .height = g_key_file_get_double (file, group, "Height", NULL),
              .turn = g_key_file_get_double (file, group, "Turn", NULL),
              .hidden = g_key_file_get_string_list (file, group, "Hidden", NULL, NULL),
              .team = g_key_file_get_string (file, group, "Team", NULL) },
    .clip = g_key_file_get_string (file, group, "Clip", NULL),
    .n_frames = (guint) MAX (n_frames, 0),
    .is_once = g_key_file_get_boolean (file, group, "Once", NULL),
    .anim_speed = g_key_file_get_integer (file, group, "AnimSpeed", NULL),
    .made = g_key_file_get_string_list (file, group, "Made", NULL, NULL),
  };
  if (self->sources[0] == NULL || self->checksum == NULL || self->made == NULL ||
      !g_str_has_suffix (group, ".g3d") || !muster_filename_is_within (path, folder) ||
      !(self->look.height >= 0 && self->look.height <= MUSTER_MAX_BAKED_HEIGHT) ||
      !isfinite (self->look.turn))
    g_clear_pointer (&self, muster_model_origin_free);
  return self;
}

static gboolean
load (GKeyFile *file, const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gsize size;
  g_autofree char *text = muster_file_read (path, &size, NULL, error);
  const gsize skipped = text != NULL && g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0;

  if (text == NULL)
    return FALSE;
  if (!g_key_file_load_from_data (file, text + skipped, size - skipped,
                                  G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS,
                                  &cause) ||
      g_key_file_get_integer (file, HEADER_GROUP, "Version", &cause) < 1)
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("“%s” is damaged: %s"), MUSTER_ART_RECORD,
                        cause != NULL ? cause->message : _ ("it has no version"));
  return g_key_file_get_integer (file, HEADER_GROUP, "Version", NULL) == VERSION ||
         muster_fail (error, MUSTER_ERROR_NEWER_VERSION, _ ("“%s” is from a newer Muster"),
                      MUSTER_ART_RECORD);
}

MusterModelLook
muster_model_look_copy (const MusterModelLook *self)
{
  return (MusterModelLook){ .height = self->height,
                            .turn = self->turn,
                            .hidden = g_strdupv (self->hidden),
                            .team = g_strdup (self->team) };
}

void
muster_model_look_clear (MusterModelLook *self)
{
  g_clear_pointer (&self->hidden, g_strfreev);
  g_clear_pointer (&self->team, g_free);
}

void
muster_model_origin_free (MusterModelOrigin *self)
{
  g_free (self->model);
  g_strfreev (self->sources);
  g_free (self->checksum);
  muster_model_look_clear (&self->look);
  g_free (self->clip);
  g_strfreev (self->made);
  g_free (self);
}

GPtrArray *
muster_art_record_read (const MusterFileView *view, const char *folder, GError **error)
{
  g_autofree char *planned = g_build_filename (folder, MUSTER_ART_RECORD, NULL);
  g_autofree char *path =
    muster_file_view_exists (view, planned) ? muster_file_view_locate (view, planned) : NULL;
  g_autoptr (GPtrArray) origins =
    g_ptr_array_new_with_free_func ((GDestroyNotify) muster_model_origin_free);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_auto (GStrv) groups = NULL;

  if (path != NULL && !load (file, path, error))
    return NULL;
  groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; *group != NULL; group++) {
    MusterModelOrigin *origin;

    if (g_str_equal (*group, HEADER_GROUP))
      continue;
    origin = read_origin (file, *group, folder);
    if (origin == NULL) {
      muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("“%s” is damaged at [%s]"), MUSTER_ART_RECORD,
                   *group);
      return NULL;
    }
    g_ptr_array_add (origins, origin);
  }
  return g_steal_pointer (&origins);
}

GBytes *
muster_art_record_write (const GPtrArray *origins, const char *previous, const char *folder,
                         const char *tree_folder, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  gsize size;
  char *text;

  if (previous != NULL && !load (file, previous, error))
    return NULL;
  g_key_file_set_integer (file, HEADER_GROUP, "Version", VERSION);
  for (guint i = 0; i < origins->len; i++) {
    const MusterModelOrigin *origin = g_ptr_array_index (origins, i);

    write_paths (file, origin, folder, tree_folder);
    write_text (file, origin->model, "Checksum", origin->checksum);
    write_text (file, origin->model, "Clip", origin->clip);
    g_key_file_set_integer (file, origin->model, "Frames", (int) origin->n_frames);
    g_key_file_set_boolean (file, origin->model, "Once", origin->is_once);
    g_key_file_set_integer (file, origin->model, "AnimSpeed", origin->anim_speed);
    g_key_file_set_double (file, origin->model, "Height", origin->look.height);
    g_key_file_set_double (file, origin->model, "Turn", origin->look.turn);
    write_list (file, origin->model, "Hidden", origin->look.hidden);
    write_text (file, origin->model, "Team", origin->look.team);
    write_list (file, origin->model, "Made", origin->made);
  }
  text = g_key_file_to_data (file, &size, NULL);
  return g_bytes_new_take (text, size);
}

gboolean
muster_model_origin_is_stale (const MusterModelOrigin *self)
{
  g_autofree char *checksum = muster_compute_files_checksum ((const char *const *) self->sources);

  return checksum != NULL && !g_str_equal (checksum, self->checksum);
}
