/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-g3d.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "muster-byte-order.h"
#include "muster-error.h"
#include "muster-file.h"

#define V2_HEADER_SIZE 92
#define V3_HEADER_SIZE 92
#define V4_HEADER_SIZE 116
#define MAX_MESHES 65535

/* A Reader reads from @data, or if that is NULL reads only the headers from the file @fd. */
typedef struct {
  const guint8 *data;
  int fd;
  guint64 size, at;
  MusterG3dDialect dialect;
  gboolean headers_only;
  guint8 window[256];
  guint64 window_at, window_size;
} Reader;

static gboolean
skip (Reader *reader, guint64 size)
{
  if (size > reader->size - reader->at)
    return FALSE;
  reader->at += size;
  return TRUE;
}

static gboolean
read_bytes (Reader *reader, gpointer out, guint64 size)
{
  const guint64 at = reader->at;

  if (!skip (reader, size))
    return FALSE;
  if (reader->data != NULL) {
    memcpy (out, reader->data + at, size);
    return TRUE;
  }
  if (at + size > reader->window_at + reader->window_size) {
    const gssize count = pread (reader->fd, reader->window, sizeof reader->window, (off_t) at);

    if (count < (gssize) size)
      return FALSE;
    reader->window_at = at;
    reader->window_size = (guint64) count;
  }
  memcpy (out, reader->window + (at - reader->window_at), size);
  return TRUE;
}

static float
float_at (const guint8 *bytes)
{
  const guint32 bits = muster_little_32 (bytes);
  float value;

  memcpy (&value, &bits, sizeof value);
  return isfinite (value) ? value : 0;
}

static gboolean
read_floats (Reader *reader, guint64 count, float **out)
{
  const guint64 at = reader->at;

  if (!skip (reader, count * sizeof (float)))
    return FALSE;
  if (!reader->headers_only && count > 0) {
    *out = g_new (float, count);
    for (guint64 i = 0; i < count; i++)
      (*out)[i] = float_at (reader->data + at + i * sizeof (float));
  }
  return TRUE;
}

/* The engines do not check indices, so an index out of range is no error. Its triangle is left
 * out. */
static gboolean
read_indices (Reader *reader, MusterMesh *mesh)
{
  const guint64 at = reader->at;
  guint32 kept = 0;

  if (!skip (reader, (guint64) mesh->n_indices * sizeof (guint32)))
    return FALSE;
  if (reader->headers_only)
    return TRUE;

  mesh->indices = g_new (guint32, mesh->n_indices);
  for (guint32 i = 0; mesh->positions != NULL && i + 2 < mesh->n_indices; i += 3) {
    gboolean valid = TRUE;

    for (guint32 corner = 0; corner < 3; corner++) {
      mesh->indices[kept + corner] =
        muster_little_32 (reader->data + at + (i + corner) * sizeof (guint32));
      valid &= mesh->indices[kept + corner] < mesh->n_vertices;
    }
    kept += valid ? 3 : 0;
  }
  mesh->n_indices = kept;
  return TRUE;
}

static gboolean
read_shape (Reader *reader, MusterMesh *mesh)
{
  const guint64 count = (guint64) mesh->n_frames * mesh->n_vertices * 3;

  return MAX (mesh->n_frames, MAX (mesh->n_vertices, mesh->n_indices)) <= MUSTER_G3D_MAX_COUNT &&
         read_floats (reader, count, &mesh->positions) &&
         read_floats (reader, count, &mesh->normals);
}

static gboolean
read_mesh_v4 (Reader *reader, MusterMesh *mesh)
{
  guint8 header[V4_HEADER_SIZE];
  guint32 properties, textures;

  if (!read_bytes (reader, header, sizeof header))
    return FALSE;
  memcpy (mesh->name, header, MUSTER_G3D_NAME_SIZE);
  mesh->texture_offset = reader->at;
  mesh->n_frames = muster_little_32 (header + 64);
  mesh->n_vertices = muster_little_32 (header + 68);
  mesh->n_indices = muster_little_32 (header + 72);
  for (gsize i = 0; i < 3; i++)
    mesh->color[i] = float_at (header + 76 + 4 * i);
  mesh->color[3] = float_at (header + 104);
  if (mesh->color[3] == 0 && reader->dialect == MUSTER_G3D_MEGAGLEST)
    mesh->color[3] = 1;
  properties = muster_little_32 (header + 108);
  textures = muster_little_32 (header + 112);
  mesh->flags = (properties & 1 ? MUSTER_MESH_TEAM_COLOR : 0) |
                (properties & 2 ? MUSTER_MESH_TWO_SIDED : 0) |
                (properties & 8 ? MUSTER_MESH_GLOW : 0);

  for (guint32 bit = 1; bit <= 16; bit <<= 1) {
    char name[MUSTER_G3D_NAME_SIZE];

    if ((textures & bit) != 0 && !read_bytes (reader, name, sizeof name))
      return FALSE;
    if ((textures & bit) == 1)
      mesh->texture = g_strndup (name, sizeof name);
  }
  return read_shape (reader, mesh) &&
         (textures == 0 || read_floats (reader, (guint64) mesh->n_vertices * 2, &mesh->uvs)) &&
         read_indices (reader, mesh);
}

/* Versions 2 and 3 have the same counts and data. @texture is NULL for a mesh without one. */
static gboolean
read_old_mesh (Reader *reader, MusterMesh *mesh, const guint8 *header, const guint8 *texture,
               guint32 uv_frames)
{
  const guint32 color_frames = muster_little_32 (header + 12);
  guint8 color[16];

  mesh->n_frames = muster_little_32 (header);
  mesh->n_vertices = muster_little_32 (header + 16);
  mesh->n_indices = muster_little_32 (header + 20);
  if (muster_little_32 (header + 4) != mesh->n_frames || !read_shape (reader, mesh))
    return FALSE;

  if (texture != NULL) {
    mesh->texture = g_strndup ((const char *) texture, MUSTER_G3D_NAME_SIZE);
    if (uv_frames > 0 && !(skip (reader, (guint64) (uv_frames - 1) * mesh->n_vertices * 8) &&
                           read_floats (reader, (guint64) mesh->n_vertices * 2, &mesh->uvs)))
      return FALSE;
  }
  if (color_frames > 0 && !(read_bytes (reader, color, sizeof color) &&
                            skip (reader, (guint64) (color_frames - 1) * sizeof color)))
    return FALSE;
  for (gsize i = 0; i < 4; i++)
    mesh->color[i] = color_frames > 0 ? float_at (color + 4 * i) : 1;
  return read_indices (reader, mesh);
}

static gboolean
read_mesh_v3 (Reader *reader, MusterMesh *mesh)
{
  guint8 header[V3_HEADER_SIZE];
  guint32 properties;

  if (!read_bytes (reader, header, sizeof header))
    return FALSE;
  mesh->texture_offset = reader->at - sizeof header + 28;
  properties = muster_little_32 (header + 24);
  mesh->flags =
    (properties & 4 ? MUSTER_MESH_TEAM_COLOR : 0) | (properties & 2 ? MUSTER_MESH_TWO_SIDED : 0);
  return read_old_mesh (reader, mesh, header, properties & 1 ? NULL : header + 28,
                        muster_little_32 (header + 8));
}

static gboolean
read_mesh_v2 (Reader *reader, MusterMesh *mesh)
{
  guint8 header[V2_HEADER_SIZE];

  mesh->texture_offset = reader->at + 27;
  return read_bytes (reader, header, sizeof header) &&
         read_old_mesh (reader, mesh, header, header[24] != 0 ? header + 27 : NULL, 1);
}

static gboolean
read_mesh (Reader *reader, guint version, MusterMesh *mesh)
{
  if (version == 2)
    return read_mesh_v2 (reader, mesh);
  return version == 3 ? read_mesh_v3 (reader, mesh) : read_mesh_v4 (reader, mesh);
}

static void
mesh_clear (gpointer data)
{
  MusterMesh *mesh = data;

  g_free (mesh->texture);
  g_free (mesh->positions);
  g_free (mesh->normals);
  g_free (mesh->uvs);
  g_free (mesh->indices);
}

static void
grow_bounds (MusterG3d *self, const MusterMesh *mesh)
{
  for (guint32 i = 0; mesh->indices != NULL && i < mesh->n_indices; i++) {
    for (gsize axis = 0; axis < 3; axis++) {
      const float value = mesh->positions[(gsize) mesh->indices[i] * 3 + axis];

      self->min[axis] = MIN (self->min[axis], value);
      self->max[axis] = MAX (self->max[axis], value);
    }
  }
}

static gboolean
read_header (Reader *reader, guint *version, guint32 *n_meshes, GError **error)
{
  guint8 header[8] = { 0 };

  if (!read_bytes (reader, header, 4) || memcmp (header, "G3D", 3) != 0)
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is not a G3D model"));
  *version = header[3];
  if (*version < (reader->dialect == MUSTER_G3D_MEGAGLEST ? 2 : 3) || *version > 4)
    return muster_fail (error, MUSTER_ERROR_CORRUPT,
                        _ ("It has G3D version %u. Export it as version 4"), *version);
  if (!read_bytes (reader, header + 4, *version == 4 ? 3 : 4) ||
      muster_little_32 (header + 4) > MAX_MESHES)
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("Its header is cut short or damaged"));
  *n_meshes = muster_little_32 (header + 4);
  return TRUE;
}

static MusterG3d *
read_model (Reader *reader, GError **error)
{
  g_autoptr (MusterG3d) self = muster_g3d_new ();
  guint32 n_meshes = 0;

  if (!read_header (reader, &self->version, &n_meshes, error))
    return NULL;

  for (guint32 i = 0; i < n_meshes; i++) {
    MusterMesh *mesh = &g_array_index (g_array_set_size (self->meshes, i + 1), MusterMesh, i);

    if (!read_mesh (reader, self->version, mesh)) {
      muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("Mesh %u claims more data than the file holds"),
                   i + 1);
      return NULL;
    }
    grow_bounds (self, mesh);
  }
  return g_steal_pointer (&self);
}

MusterG3d *
muster_g3d_new (void)
{
  MusterG3d *self = g_new0 (MusterG3d, 1);

  self->version = 4;
  self->meshes = g_array_new (FALSE, TRUE, sizeof (MusterMesh));
  g_array_set_clear_func (self->meshes, mesh_clear);
  return self;
}

MusterG3d *
muster_g3d_parse (const guint8 *data, gsize size, MusterG3dDialect dialect, GError **error)
{
  Reader reader = { .data = data, .size = size, .dialect = dialect };

  return read_model (&reader, error);
}

MusterG3d *
muster_g3d_load (const char *path, MusterG3dDialect dialect, GError **error)
{
  gsize size = 0;
  g_autofree char *data = muster_file_read (path, &size, NULL, error);

  return data != NULL ? muster_g3d_parse ((const guint8 *) data, size, dialect, error) : NULL;
}

MusterG3d *
muster_g3d_probe (const char *path, MusterG3dDialect dialect, GError **error)
{
  return muster_g3d_probe_by (NULL, path, dialect, error);
}

MusterG3d *
muster_g3d_probe_by (const MusterShortcut *shortcut, const char *path, MusterG3dDialect dialect,
                     GError **error)
{
  MusterStamp stamp;
  Reader reader = { .fd = muster_file_open_by (shortcut, path, &stamp, error),
                    .dialect = dialect,
                    .headers_only = TRUE };
  MusterG3d *self;

  if (reader.fd < 0)
    return NULL;
  reader.size = stamp.size;
  self = read_model (&reader, error);
  close (reader.fd);
  return self;
}

void
muster_g3d_free (MusterG3d *self)
{
  g_array_unref (self->meshes);
  g_free (self);
}

GStrv
muster_g3d_list_texture_paths (const char *model_path, const char *name, MusterG3dDialect dialect)
{
  static const char *const extensions[] = { "png", "jpg", "tga", "bmp" };
  g_autofree char *folder = g_path_get_dirname (model_path);
  g_autofree char *lower = g_ascii_strdown (name, -1);
  GStrv paths = g_new0 (char *, G_N_ELEMENTS (extensions) + 2);
  char *dot = strrchr (lower, '.');

  paths[0] = g_build_filename (folder, lower, NULL);
  if (dialect != MUSTER_G3D_MEGAGLEST || dot == NULL)
    return paths;

  *dot = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    paths[i + 1] = g_strconcat (folder, "/", lower, ".", extensions[i], NULL);
  return paths;
}

char *
muster_g3d_find_texture (const char *model_path, const char *name, MusterG3dDialect dialect)
{
  g_auto (GStrv) paths = muster_g3d_list_texture_paths (model_path, name, dialect);

  for (char **path = paths; *path != NULL; path++) {
    if (g_file_test (*path, G_FILE_TEST_IS_REGULAR))
      return g_strdup (*path);
  }
  return NULL;
}

MusterPose
muster_mesh_get_pose (const MusterMesh *self, double progress, MusterPlayMode mode)
{
  const guint32 count = self->n_frames;
  const double x = CLAMP (progress, 0, 1) * (mode == MUSTER_PLAY_ONCE ? count - 1 : count);
  MusterPose pose = { 0 };

  if (count < 2 || isnan (x))
    return pose;
  pose.from = MIN ((guint32) x, count - (mode == MUSTER_PLAY_ONCE ? 2 : 1));
  pose.to = mode == MUSTER_PLAY_LOOP ? (pose.from + 1) % count : MIN (pose.from + 1, count - 1);
  pose.blend = (float) (x - pose.from);
  return pose;
}
