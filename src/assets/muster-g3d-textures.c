/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Changes which textures a G3D file names, and leaves all its other bytes as they are. */

#include "muster-g3d.h"

#include <string.h>

static MusterG3d *
parse (GBytes *contents, MusterG3dDialect dialect)
{
  return g_bytes_get_size (contents) > 0
           ? muster_g3d_parse (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents),
                               dialect, NULL)
           : NULL;
}

gboolean
muster_g3d_names_texture (GBytes *contents, MusterG3dDialect dialect, const char *name)
{
  g_autoptr (MusterG3d) model = parse (contents, dialect);

  for (guint i = 0; model != NULL && i < model->meshes->len; i++) {
    if (g_strcmp0 (g_array_index (model->meshes, MusterMesh, i).texture, name) == 0)
      return TRUE;
  }
  return FALSE;
}

GBytes *
muster_g3d_rename_texture (GBytes *contents, MusterG3dDialect dialect, const char *name,
                           const char *new_name)
{
  g_autoptr (MusterG3d) model = parse (contents, dialect);
  char padded[MUSTER_G3D_NAME_SIZE] = { 0 };
  guint8 *bytes;

  if (model == NULL || g_strlcpy (padded, new_name, sizeof padded) >= sizeof padded)
    return NULL;
  bytes = g_memdup2 (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));
  for (guint i = 0; i < model->meshes->len; i++) {
    const MusterMesh *mesh = &g_array_index (model->meshes, MusterMesh, i);

    if (g_strcmp0 (mesh->texture, name) == 0)
      memcpy (bytes + mesh->texture_offset, padded, sizeof padded);
  }
  return g_bytes_new_take (bytes, g_bytes_get_size (contents));
}
