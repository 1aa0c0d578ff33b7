/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-ogre-mesh.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-text.h"

#define CHUNK_HEADER_SIZE 6
#define VERSION_PREFIX "[MeshSerializer_v"
#define MAX_VERSION_LINE 40
#define MAX_XML_PROLOG 400

/* Chunks nest, but their order implies the nesting, so they are read as one flat sequence. */
typedef enum {
  CHUNK_HEADER = 0x1000,
  CHUNK_MESH = 0x3000,
  CHUNK_SUBMESH = 0x4000,
  CHUNK_OPERATION = 0x4010,
  CHUNK_BONE_WEIGHT = 0x4100,
  CHUNK_TEXTURE_ALIAS = 0x4200,
  CHUNK_GEOMETRY = 0x5000,
  CHUNK_DECLARATION = 0x5100,
  CHUNK_ELEMENT = 0x5110,
  CHUNK_BUFFER = 0x5200,
  CHUNK_VERTICES = 0x5210,
} Chunk;

/* Chunks from CHUNK_SKELETON upwards come after all the vertices and triangles. */
typedef enum {
  CHUNK_SKELETON = 0x6000,
  CHUNK_SHARED_BONE_WEIGHT = 0x7000,
  CHUNK_BOUNDS = 0x9000,
  CHUNK_NAMES = 0xa000,
  CHUNK_NAME = 0xa100,
  CHUNK_EDGE_LISTS = 0xb000,
  CHUNK_EDGE_LIST = 0xb100,
  CHUNK_EDGE_GROUP = 0xb110,
} LaterChunk;

/* Operations below 4 draw points and lines, and are skipped. */
typedef enum {
  OPERATION_TRIANGLES = 4,
  OPERATION_STRIP,
  OPERATION_FAN,
} Operation;

#define MEANING_POSITION 1
#define TYPE_THREE_FLOATS 2
#define TYPE_FOUR_FLOATS 3
#define TYPE_THREE_HALVES 38
#define TYPE_FOUR_HALVES 39
#define BONE_WEIGHT_SIZE 10
#define BOUNDS_SIZE 28
#define EDGE_TRIANGLE_SIZE 48
#define EDGE_SIZE 25

typedef struct {
  guint32 count;
  gboolean is_declared; /* the layout of its positions has been read */
  guint32 position_buffer, position_offset;
  gsize number_size;           /* of each coordinate: 4, or 2 for half floats */
  guint32 buffer, vertex_size; /* of the buffer being read */
  gboolean is_read;
  guint32 first; /* among the solid's vertices */
} Geometry;

typedef struct {
  gsize material, material_end; /* the line with its name */
  gboolean is_shared;
  guint32 n_indices;
  gsize indices, index_size;
  Operation operation;
} Submesh;

typedef struct {
  const guint8 *data;
  gsize size, at;
  gboolean is_big_endian;
  gboolean is_cut_short;

  gboolean has_old_edge_lists; /* version 1.30 lays them out differently */

  MusterSolid *solid;
  guint64 mesh_end; /* as its chunk claims */
  Geometry shared, own;
  Submesh submesh;
  guint n_submeshes;
} Reader;

static guint32
uint_at (const Reader *self, gsize at, gsize size)
{
  guint32 value = 0;

  for (gsize i = 0; i < size; i++)
    value = value << 8 | self->data[at + (self->is_big_endian ? i : size - 1 - i)];
  return value;
}

/* A half float has a sign, five bits of exponent and ten of fraction. */
static float
widen_half (guint32 bits)
{
  const int exponent = (int) (bits >> 10 & 0x1f);
  const float fraction = (float) (bits & 0x3ff);
  const float magnitude =
    exponent == 0 ? ldexpf (fraction, -24) : ldexpf (fraction + 1024, exponent - 25);

  if (exponent == 0x1f)
    return NAN;
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

static float
float_at (const Reader *self, gsize at, gsize size)
{
  const guint32 bits = uint_at (self, at, size);
  float value;

  if (size != sizeof value)
    return widen_half (bits);
  memcpy (&value, &bits, sizeof value);
  return value;
}

static gboolean
skip (Reader *self, guint64 size)
{
  self->is_cut_short |= size > self->size - self->at;
  if (!self->is_cut_short)
    self->at += size;
  return !self->is_cut_short;
}

/* Returns 0 past the end of the data. read_chunks() then reports the file as cut short. */
static guint32
read_uint (Reader *self, gsize size)
{
  return skip (self, size) ? uint_at (self, self->at - size, size) : 0;
}

static gboolean
skip_line (Reader *self)
{
  const guint8 *end = memchr (self->data + self->at, '\n', self->size - self->at);

  return skip (self, end != NULL ? (guint64) (end + 1 - (self->data + self->at)) : G_MAXUINT64);
}

static gboolean
fail_cut_short (GError **error)
{
  return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It ends in the middle of its data"));
}

static gboolean
fail_on_version (const char *version, GError **error)
{
  if (g_str_has_prefix (version, "2."))
    return muster_fail (
      error, MUSTER_ERROR_CORRUPT,
      _ (
        "It is of version %s, from OGRE-Next, but Muster reads 1.30 to 1.100. “OgreMeshTool -v1” converts it"),
      version);
  if (g_str_equal (version, "1.10") || g_str_equal (version, "1.20"))
    return muster_fail (
      error, MUSTER_ERROR_CORRUPT,
      _ ("It is of version %s, but Muster reads 1.30 to 1.100; OgreMeshUpgrader converts it"),
      version);
  return muster_fail (error, MUSTER_ERROR_CORRUPT,
                      _ ("It is of version %s, but Muster reads 1.30 to 1.100"), version);
}

static gboolean
read_header (Reader *self, GError **error)
{
  static const char *const versions[] = { "1.30", "1.40", "1.41", "1.8", "1.100", NULL };
  g_autofree char *line = NULL;
  g_autofree char *version = NULL;

  if (self->size > 0 && g_strstr_len ((const char *) self->data,
                                      (gssize) MIN (self->size, MAX_XML_PROLOG), "<mesh") != NULL)
    return muster_fail (error, MUSTER_ERROR_CORRUPT,
                        _ ("It is a mesh in XML. OgreXMLConverter makes a binary one of it"));
  self->is_big_endian = self->size > 0 && self->data[0] != 0;
  if (read_uint (self, 2) == CHUNK_HEADER && skip_line (self))
    line = g_strndup ((const char *) self->data + 2, MIN (self->at - 2, MAX_VERSION_LINE));
  if (line == NULL || !g_str_has_prefix (line, VERSION_PREFIX))
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is not a binary OGRE mesh"));
  line[strcspn (line, "]\n")] = '\0';
  version = muster_text_printable (line + strlen (VERSION_PREFIX));
  self->has_old_edge_lists = g_str_equal (version, "1.30");
  return g_strv_contains (versions, version) || fail_on_version (version, error);
}

static Geometry *
geometry_of (Reader *self)
{
  return self->n_submeshes > 0 ? &self->own : &self->shared;
}

static gboolean
read_element (Reader *self, GError **error)
{
  Geometry *geometry = geometry_of (self);
  const guint32 buffer = read_uint (self, 2);
  const guint32 type = read_uint (self, 2);
  const guint32 meaning = read_uint (self, 2);
  const guint32 offset = read_uint (self, 2);

  if (!skip (self, 2) || meaning != MEANING_POSITION || geometry->is_declared)
    return TRUE;
  geometry->is_declared = TRUE;
  geometry->position_buffer = buffer;
  geometry->position_offset = offset;
  geometry->number_size = type == TYPE_THREE_HALVES || type == TYPE_FOUR_HALVES ? 2 : 4;
  return type == TYPE_THREE_FLOATS || type == TYPE_FOUR_FLOATS || geometry->number_size == 2 ||
         muster_fail (error, MUSTER_ERROR_CORRUPT,
                      _ ("Its positions are of type %u, and not floats"), type);
}

static gboolean
read_vertices (Reader *self, GError **error)
{
  Geometry *geometry = geometry_of (self);
  const gsize size = geometry->number_size;
  gsize at = self->at + geometry->position_offset;

  if (!skip (self, (guint64) geometry->count * geometry->vertex_size) || !geometry->is_declared ||
      geometry->buffer != geometry->position_buffer || geometry->is_read)
    return TRUE;
  if (geometry->position_offset + 3 * size > geometry->vertex_size)
    return muster_fail (error, MUSTER_ERROR_CORRUPT,
                        _ ("Its positions do not fit into its vertices"));
  if (geometry->count > MUSTER_SOLID_MAX_VERTICES - self->solid->vertices->len)
    return muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It has more than %d vertices"),
                        MUSTER_SOLID_MAX_VERTICES);

  geometry->is_read = TRUE;
  geometry->first = self->solid->vertices->len;
  for (guint32 i = 0; i < geometry->count; i++, at += geometry->vertex_size) {
    const MusterPoint point = { float_at (self, at, size), float_at (self, at + size, size),
                                float_at (self, at + 2 * size, size) };

    if (!isfinite (point.x + point.y + point.z))
      return muster_fail (error, MUSTER_ERROR_CORRUPT,
                          _ ("The position of vertex %u is not a number"), i);
    muster_solid_add_vertex (self->solid, point);
  }
  return TRUE;
}

static void
begin_submesh (Reader *self)
{
  Submesh *submesh = &self->submesh;

  self->n_submeshes++;
  self->own = (Geometry){ 0 };
  submesh->material = self->at;
  skip_line (self);
  submesh->material_end = self->at;
  submesh->is_shared = read_uint (self, 1) != 0;
  submesh->n_indices = read_uint (self, 4);
  submesh->index_size = read_uint (self, 1) != 0 ? 4 : 2;
  submesh->indices = self->at;
  submesh->operation = OPERATION_TRIANGLES;
  skip (self, (guint64) submesh->n_indices * submesh->index_size);
}

/* Returns the positions of a triangle's corners among the submesh's indices. */
static MusterTriangle
list_corners (Operation operation, guint32 triangle)
{
  if (operation == OPERATION_TRIANGLES)
    return (MusterTriangle){ { 3 * triangle, 3 * triangle + 1, 3 * triangle + 2 } };
  if (operation == OPERATION_FAN)
    return (MusterTriangle){ { 0, triangle + 1, triangle + 2 } };
  /* In a strip, every other triangle is the other way round. */
  return (MusterTriangle){ { triangle + triangle % 2, triangle + 1 - triangle % 2, triangle + 2 } };
}

/* Notes that the solid's last @count triangles are those of the submesh. */
static void
note_material (Reader *self, guint count)
{
  const MusterSubmesh submesh = {
    .first = self->solid->triangles->len - count,
    .count = count,
    .position = self->n_submeshes - 1,
    .material = g_strstrip (g_strndup ((const char *) self->data + self->submesh.material,
                                       self->submesh.material_end - self->submesh.material)),
  };

  g_array_append_val (self->solid->submeshes, submesh);
}

/* Adds the submesh's triangles. This must wait for its end, because its vertices and its operation
 * come after its indices. */
static gboolean
end_submesh (Reader *self, GError **error)
{
  const Submesh *submesh = &self->submesh;
  const Geometry *geometry = submesh->is_shared ? &self->shared : &self->own;
  /* Without indices, the vertices are taken in their order. */
  const guint32 length = submesh->n_indices > 0 ? submesh->n_indices : geometry->count;
  guint32 count;

  if (submesh->operation < OPERATION_TRIANGLES || submesh->operation > OPERATION_FAN || length < 3)
    return TRUE;
  count = submesh->operation == OPERATION_TRIANGLES ? length / 3 : length - 2;
  if (!geometry->is_read)
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("Submesh %u has no vertices"),
                        self->n_submeshes);
  if (count > MUSTER_SOLID_MAX_TRIANGLES - self->solid->triangles->len)
    return muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It has more than %d triangles"),
                        MUSTER_SOLID_MAX_TRIANGLES);

  for (guint32 i = 0; i < count; i++) {
    MusterTriangle triangle = list_corners (submesh->operation, i);

    for (guint c = 0; c < 3; c++) {
      const guint32 place = triangle.corners[c];
      const guint32 index =
        submesh->n_indices > 0
          ? uint_at (self, submesh->indices + place * submesh->index_size, submesh->index_size)
          : place;

      if (index >= geometry->count)
        return muster_fail (error, MUSTER_ERROR_CORRUPT,
                            _ ("Submesh %u uses vertex %u, but has only %u"), self->n_submeshes,
                            index, geometry->count);
      triangle.corners[c] = geometry->first + index;
    }
    g_array_append_val (self->solid->triangles, triangle);
  }
  note_material (self, count);
  return TRUE;
}

/* Exporters write wrong lengths, so @length is used to find the next chunk only if @chunk is
 * unknown. */
static gboolean
read_chunk (Reader *self, Chunk chunk, guint32 length, GError **error)
{
  switch (chunk) {
  case CHUNK_MESH:
    self->mesh_end = (guint64) self->at - CHUNK_HEADER_SIZE + length;
    skip (self, 1);
    return TRUE;
  case CHUNK_SUBMESH:
    if (!end_submesh (self, error))
      return FALSE;
    begin_submesh (self);
    return TRUE;
  case CHUNK_OPERATION:
    self->submesh.operation = read_uint (self, 2);
    return self->n_submeshes > 0 ||
           muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It has an operation outside any submesh"));
  case CHUNK_GEOMETRY:
    *geometry_of (self) = (Geometry){ .count = read_uint (self, 4) };
    return TRUE;
  case CHUNK_DECLARATION:
    return TRUE;
  case CHUNK_ELEMENT:
    return read_element (self, error);
  case CHUNK_BUFFER:
    geometry_of (self)->buffer = read_uint (self, 2);
    geometry_of (self)->vertex_size = read_uint (self, 2);
    return TRUE;
  case CHUNK_VERTICES:
    return read_vertices (self, error);
  case CHUNK_BONE_WEIGHT:
    skip (self, BONE_WEIGHT_SIZE);
    return TRUE;
  case CHUNK_TEXTURE_ALIAS:
    skip_line (self);
    skip_line (self);
    return TRUE;
  case CHUNK_HEADER:
  default:
    if (length < CHUNK_HEADER_SIZE)
      return muster_fail (error, MUSTER_ERROR_CORRUPT,
                          _ ("The chunk at byte %u has an impossible length"),
                          (guint) (self->at - CHUNK_HEADER_SIZE));
    skip (self, length - CHUNK_HEADER_SIZE);
    return TRUE;
  }
}

/* Returns whether the layout of @chunk is known. */
static gboolean
skip_later_chunk (Reader *self, LaterChunk chunk)
{
  switch (chunk) {
  case CHUNK_SKELETON:
    return skip_line (self);
  case CHUNK_SHARED_BONE_WEIGHT:
    return skip (self, BONE_WEIGHT_SIZE);
  case CHUNK_BOUNDS:
    return skip (self, BOUNDS_SIZE);
  case CHUNK_NAMES:
    return TRUE;
  case CHUNK_NAME:
    return skip (self, 2) && skip_line (self);
  case CHUNK_EDGE_LISTS:
    return !self->has_old_edge_lists;
  case CHUNK_EDGE_LIST:
    /* A level of detail that has a mesh of its own has no edges here. */
    if (!skip (self, 2) || read_uint (self, 1) != 0)
      return TRUE;
    return skip (self, 1) && skip (self, 4 + (guint64) read_uint (self, 4) * EDGE_TRIANGLE_SIZE);
  case CHUNK_EDGE_GROUP:
    return skip (self, 12) && skip (self, (guint64) read_uint (self, 4) * EDGE_SIZE);
  default:
    return FALSE;
  }
}

/* Walks the chunks after the triangles, only to detect a truncated file. Exporters write wrong
 * lengths for them and for the mesh, so the walk follows each chunk's layout, and stops at the
 * first unknown one. */
static gboolean
check_rest (Reader *self, guint32 chunk, GError **error)
{
  while (skip_later_chunk (self, chunk) && self->at < self->size) {
    chunk = read_uint (self, 2);
    skip (self, 4);
  }
  return !self->is_cut_short || self->mesh_end <= self->size || fail_cut_short (error);
}

static gboolean
read_chunks (Reader *self, GError **error)
{
  while (self->at < self->size) {
    const guint32 chunk = read_uint (self, 2);
    const guint32 length = read_uint (self, 4);

    if (chunk >= CHUNK_SKELETON)
      return check_rest (self, chunk, error);
    if (!self->is_cut_short && !read_chunk (self, chunk, length, error))
      return FALSE;
    if (self->is_cut_short)
      return fail_cut_short (error);
  }
  return self->n_submeshes > 0 || fail_cut_short (error);
}

MusterSolid *
muster_ogre_mesh_parse (const guint8 *data, gsize size, GError **error)
{
  g_autoptr (MusterSolid) solid = muster_solid_new ();
  Reader reader = { .data = data, .size = size, .solid = solid };

  if (!read_header (&reader, error) || !read_chunks (&reader, error) ||
      !end_submesh (&reader, error))
    return NULL;
  if (solid->vertices->len > 0)
    return g_steal_pointer (&solid);
  muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It has no vertices"));
  return NULL;
}

MusterSolid *
muster_ogre_mesh_load (const char *path, GError **error)
{
  gsize size;
  g_autofree char *data = muster_file_read (path, &size, NULL, error);

  return data != NULL ? muster_ogre_mesh_parse ((const guint8 *) data, size, error) : NULL;
}
