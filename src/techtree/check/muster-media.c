/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-media.h"

#include "muster-file.h"
#include "muster-image-writer.h"
#include "muster-import.h"
#include "muster-sound-writer.h"

gboolean
muster_field_names_media (const MusterField *field)
{
  return field->role == MUSTER_ROLE_SOUND || field->role == MUSTER_ROLE_IMAGE;
}

MusterMediaKind
muster_media_get_kind (const MusterField *field, const MusterNode *node, const char *key)
{
  if (field->role == MUSTER_ROLE_IMAGE)
    return g_str_has_prefix (field->name + (field->name[0] == '@'), "image") ? MUSTER_MEDIA_ICON
                                                                             : MUSTER_MEDIA_TEXTURE;
  return strstr (key, "music") != NULL || muster_node_is (node, "music") ? MUSTER_MEDIA_MUSIC
                                                                         : MUSTER_MEDIA_SOUND;
}

const char *
muster_media_get_suffix (MusterMediaKind kind)
{
  return kind == MUSTER_MEDIA_SOUND ? "wav" : kind == MUSTER_MEDIA_MUSIC ? "ogg" : "png";
}

static gboolean
is_audible (MusterMediaKind kind)
{
  return kind == MUSTER_MEDIA_SOUND || kind == MUSTER_MEDIA_MUSIC;
}

const char *
muster_media_get_folder (MusterMediaKind kind)
{
  return is_audible (kind) ? "sounds" : "images";
}

gboolean
muster_media_can_convert (MusterRole role, const char *path)
{
  int width = 0, height = 0;

  if (role == MUSTER_ROLE_SOUND)
    return muster_sound_can_convert (path);
  return gdk_pixbuf_get_file_info (path, &width, &height) != NULL && MIN (width, height) > 0 &&
         MAX (width, height) <= MUSTER_IMAGE_MAX_SIDE;
}

GBytes *
muster_media_convert (MusterMediaKind kind, MusterEngine engine, const char *path,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (GdkPixbuf) image = NULL;
  g_autoptr (GdkPixbuf) fitted = NULL;

  if (is_audible (kind))
    return muster_sound_convert (path, muster_media_get_suffix (kind), cancellable, error);
  image = muster_image_load_source (path, error);
  if (image == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (kind == MUSTER_MEDIA_ICON)
    fitted = muster_image_make_icon (image);
  else if (engine == MUSTER_ENGINE_GAE)
    fitted = muster_image_fit_powers_of_two (image);
  return muster_image_encode (fitted != NULL ? fitted : image, muster_media_get_suffix (kind),
                              error);
}

char *
muster_media_store (MusterWorkspace *workspace, const char *folder, const char *like,
                    const char *suffix, GBytes *contents, GError **error)
{
  const MusterFileView *view = muster_workspace_get_view (workspace);
  g_autofree char *allowed = muster_import_dup_allowed_name (like);
  char *stem = allowed + strspn (allowed, ".");

  if (strrchr (stem, '.') != NULL)
    *strrchr (stem, '.') = '\0';
  for (guint number = 1;; number++) {
    g_autofree char *name = number == 1 && stem[0] != '\0'
                              ? g_strdup_printf ("%s.%s", stem, suffix)
                              : g_strdup_printf ("%s_%u.%s", stem, number, suffix);
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autofree char *on_disk = NULL;

    if (!muster_file_view_exists (view, path))
      return muster_workspace_write (workspace, path, contents, error) ? g_steal_pointer (&name)
                                                                       : NULL;
    on_disk = muster_file_view_locate (view, path);
    if (on_disk != NULL && muster_file_has_contents (on_disk, contents))
      return g_steal_pointer (&name);
  }
}
