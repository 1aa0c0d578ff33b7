/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-g3d-writer.h"

#define PROPERTY_TEAM_COLOR 1
#define PROPERTY_TWO_SIDED 2

typedef struct {
  const MusterMesh *mesh;
  guint32 n_frames, position;
} Vertex;

/* Copies floats or integers of 32 bits. */
static void
copy_words (guint8 *to, gconstpointer words, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    guint32 word;

    memcpy (&word, (const char *) words + i * sizeof word, sizeof word);
    word = GUINT32_TO_LE (word);
    memcpy (to + i * sizeof word, &word, sizeof word);
  }
}

/* Returns: (transfer none): the room for @count more words. */
static guint8 *
grow (GByteArray *bytes, gsize count)
{
  const guint length = bytes->len;

  return g_byte_array_set_size (bytes, length + (guint) (count * sizeof (guint32)))->data + length;
}

static void
put_words (GByteArray *bytes, gconstpointer words, gsize count)
{
  copy_words (grow (bytes, count), words, count);
}

/* MegaGlest reads a name on to its first NUL, so one is always left. */
static void
put_name (GByteArray *bytes, const char *name)
{
  char padded[MUSTER_G3D_NAME_SIZE] = { 0 };

  g_strlcpy (padded, name, sizeof padded);
  g_byte_array_append (bytes, (const guint8 *) padded, sizeof padded);
}

static gboolean
are_equal (const float *a, const float *b, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    if (a[i] != b[i])
      return FALSE;
  }
  return TRUE;
}

static guint32
count_frames (const MusterMesh *mesh)
{
  const gsize stride = 3 * (gsize) mesh->n_vertices;

  return are_equal (mesh->positions, mesh->positions + stride, stride * (mesh->n_frames - 1))
           ? 1
           : mesh->n_frames;
}

static guint
hash_vertex (gconstpointer data)
{
  const Vertex *self = data;
  guint32 words[6];
  guint hash = 0;

  memcpy (words, self->mesh->positions + 3 * (gsize) self->position, 3 * sizeof (float));
  memcpy (words + 3, self->mesh->normals + 3 * (gsize) self->position, 3 * sizeof (float));
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    hash = (hash ^ hash >> 15) * 2654435761U + words[i];
  if (self->mesh->uvs != NULL)
    memcpy (words, self->mesh->uvs + 2 * (gsize) self->position, 2 * sizeof (float));
  return hash + words[0] * 31 + words[1];
}

static gboolean
vertices_equal (gconstpointer first, gconstpointer second)
{
  const Vertex *a = first, *b = second;
  const MusterMesh *mesh = a->mesh;
  gboolean is_equal = mesh->uvs == NULL || are_equal (mesh->uvs + 2 * (gsize) a->position,
                                                      mesh->uvs + 2 * (gsize) b->position, 2);

  for (gsize frame = 0; is_equal && frame < a->n_frames; frame++) {
    const gsize at_a = 3 * (frame * mesh->n_vertices + a->position),
                at_b = 3 * (frame * mesh->n_vertices + b->position);

    is_equal = are_equal (mesh->positions + at_a, mesh->positions + at_b, 3) &&
               are_equal (mesh->normals + at_a, mesh->normals + at_b, 3);
  }
  return is_equal;
}

/* Fills @kept with the vertices that are written. Returns: (transfer full): the indices into those.
 */
static guint32 *
weld (const MusterMesh *mesh, guint32 n_frames, GArray *kept)
{
  g_autofree Vertex *vertices = g_new (Vertex, mesh->n_vertices);
  g_autofree guint32 *numbers = g_new0 (guint32, mesh->n_vertices); /* in @kept, from 1 */
  g_autoptr (GHashTable) known = g_hash_table_new (hash_vertex, vertices_equal);
  guint32 *indices = g_new (guint32, mesh->n_indices);

  for (guint32 i = 0; i < mesh->n_indices; i++) {
    const guint32 position = mesh->indices[i];

    if (numbers[position] == 0) {
      vertices[position] = (Vertex){ .mesh = mesh, .n_frames = n_frames, .position = position };
      numbers[position] = GPOINTER_TO_UINT (g_hash_table_lookup (known, &vertices[position]));
    }
    if (numbers[position] == 0) {
      numbers[position] = g_array_append_val (kept, position)->len;
      g_hash_table_insert (known, &vertices[position], GUINT_TO_POINTER (kept->len));
    }
    indices[i] = numbers[position] - 1;
  }
  return indices;
}

static void
put_frames (GByteArray *bytes, const float *values, gsize width, guint32 n_frames,
            const MusterMesh *mesh, const GArray *kept)
{
  guint8 *to = grow (bytes, width * n_frames * kept->len);

  for (gsize frame = 0; frame < n_frames; frame++) {
    for (guint i = 0; i < kept->len; i++, to += width * sizeof *values)
      copy_words (
        to, values + width * (frame * mesh->n_vertices + g_array_index (kept, guint32, i)), width);
  }
}

static void
put_mesh (GByteArray *bytes, const MusterMesh *mesh)
{
  const guint32 n_frames = count_frames (mesh);
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint32 *indices = weld (mesh, n_frames, kept);

  put_name (bytes, mesh->name);
  put_words (bytes, (const guint32[]){ n_frames, kept->len, mesh->n_indices }, 3);
  put_words (
    bytes,
    (const float[]){ mesh->color[0], mesh->color[1], mesh->color[2], 0, 0, 0, 0, mesh->color[3] },
    8);
  put_words (bytes,
             (const guint32[]){ (mesh->flags & MUSTER_MESH_TEAM_COLOR ? PROPERTY_TEAM_COLOR : 0) |
                                  (mesh->flags & MUSTER_MESH_TWO_SIDED ? PROPERTY_TWO_SIDED : 0),
                                mesh->texture != NULL },
             2);
  if (mesh->texture != NULL)
    put_name (bytes, mesh->texture);
  put_frames (bytes, mesh->positions, 3, n_frames, mesh, kept);
  put_frames (bytes, mesh->normals, 3, n_frames, mesh, kept);
  if (mesh->texture != NULL)
    put_frames (bytes, mesh->uvs, 2, 1, mesh, kept);
  put_words (bytes, indices, mesh->n_indices);
}

GBytes *
muster_g3d_write (const MusterG3d *model)
{
  const guint8 header[] = {
    'G', '3', 'D', 4, model->meshes->len & 0xff, model->meshes->len >> 8, 0
  };
  GByteArray *bytes = g_byte_array_append (g_byte_array_new (), header, sizeof header);

  for (guint i = 0; i < model->meshes->len; i++)
    put_mesh (bytes, &g_array_index (model->meshes, MusterMesh, i));
  return g_byte_array_free_to_bytes (bytes);
}
