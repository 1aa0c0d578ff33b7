/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-glb.h"

#include <json-glib/json-glib.h>

/* glTF has OpenGL's numbers for these. */
#define UNSIGNED_INT 5125
#define FLOAT 5126
#define LINES 1
#define TRIANGLES 4

#define HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

struct _MusterGlb {
  JsonObject *root;
  JsonObject *animation; /* unowned; NULL until it has a track */
  GByteArray *buffer;
  GHashTable *materials; /* a color as text → its number plus 1 */
};

/* Appends a row to the array @table of @owner, since glTF allows no empty one.
 * Returns: (transfer none) */
static JsonObject *
add_row (JsonObject *owner, const char *table)
{
  JsonObject *row = json_object_new ();

  if (!json_object_has_member (owner, table))
    json_object_set_array_member (owner, table, json_array_new ());
  json_array_add_object_element (json_object_get_array_member (owner, table), row);
  return row;
}

static guint
count_rows (JsonObject *owner, const char *table)
{
  return json_object_has_member (owner, table)
           ? json_array_get_length (json_object_get_array_member (owner, table))
           : 0;
}

/* Returns: (transfer none) */
static JsonObject *
add_object (JsonObject *owner, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (owner, name, object);
  return object;
}

static void
set_numbers (JsonObject *owner, const char *name, const double *numbers, gsize count)
{
  JsonArray *array = json_array_new ();

  for (gsize i = 0; i < count; i++)
    json_array_add_double_element (array, numbers[i]);
  json_object_set_array_member (owner, name, array);
}

static void
set_name (JsonObject *row, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  json_object_set_string_member (row, "name", valid);
}

static void
append_words (GByteArray *bytes, gconstpointer words, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    guint32 word;

    memcpy (&word, (const char *) words + i * sizeof word, sizeof word);
    word = GUINT32_TO_LE (word);
    g_byte_array_append (bytes, (const guint8 *) &word, sizeof word);
  }
}

/* Adds @count items of @width words each, and returns the number of their accessor. */
static guint
add_accessor (MusterGlb *self, int component, guint width, gconstpointer words, gsize count)
{
  static const char *const types[] = { [1] = "SCALAR", [3] = "VEC3", [4] = "VEC4" };
  const guint number = count_rows (self->root, "accessors");
  JsonObject *view = add_row (self->root, "bufferViews"),
             *accessor = add_row (self->root, "accessors");
  double min[] = { INFINITY, INFINITY, INFINITY, INFINITY },
         max[] = { -INFINITY, -INFINITY, -INFINITY, -INFINITY };

  json_object_set_int_member (view, "buffer", 0);
  json_object_set_int_member (view, "byteOffset", self->buffer->len);
  json_object_set_int_member (view, "byteLength", (gint64) (count * width * sizeof (guint32)));
  append_words (self->buffer, words, count * width);
  json_object_set_int_member (accessor, "bufferView", number);
  json_object_set_int_member (accessor, "componentType", component);
  json_object_set_int_member (accessor, "count", (gint64) count);
  json_object_set_string_member (accessor, "type", types[width]);
  if (component != FLOAT)
    return number;
  for (gsize i = 0; i < count * width; i++) {
    min[i % width] = fmin (min[i % width], ((const float *) words)[i]);
    max[i % width] = fmax (max[i % width], ((const float *) words)[i]);
  }
  set_numbers (accessor, "min", min, width);
  set_numbers (accessor, "max", max, width);
  return number;
}

/* Colors are sRGB here, and linear in glTF. */
static double
to_linear (double channel)
{
  return channel <= 0.04045 ? fmax (channel, 0) / 12.92
                            : pow ((fmin (channel, 1) + 0.055) / 1.055, 2.4);
}

static guint
ensure_material (MusterGlb *self, MusterColor color)
{
  g_autofree char *name = g_strdup_printf ("#%02x%02x%02x", (guint) (255 * color.red),
                                           (guint) (255 * color.green), (guint) (255 * color.blue));

  if (!g_hash_table_contains (self->materials, name)) {
    JsonObject *material = add_row (self->root, "materials"),
               *look = add_object (material, "pbrMetallicRoughness");

    set_name (material, name);
    set_numbers (
      look, "baseColorFactor",
      (const double[]){ to_linear (color.red), to_linear (color.green), to_linear (color.blue), 1 },
      4);
    json_object_set_double_member (look, "metallicFactor", 0);
    g_hash_table_insert (self->materials, g_strdup (name),
                         GUINT_TO_POINTER (count_rows (self->root, "materials")));
  }
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->materials, name)) - 1;
}

static void
add_primitive (MusterGlb *self, JsonObject *mesh, int mode, guint positions, guint indices,
               MusterColor color)
{
  JsonObject *primitive = add_row (mesh, "primitives");

  json_object_set_int_member (add_object (primitive, "attributes"), "POSITION", positions);
  json_object_set_int_member (primitive, "indices", indices);
  json_object_set_int_member (primitive, "material", ensure_material (self, color));
  json_object_set_int_member (primitive, "mode", mode);
}

static void
add_triangles (MusterGlb *self, JsonObject *mesh, const MusterSolid *solid, guint positions,
               MusterColorRange range)
{
  if (range.count > 0)
    add_primitive (self, mesh, TRIANGLES, positions,
                   add_accessor (self, UNSIGNED_INT, 1,
                                 &g_array_index (solid->triangles, MusterTriangle, range.first),
                                 3 * (gsize) range.count),
                   range.color);
}

MusterGlb *
muster_glb_new (void)
{
  MusterGlb *self = g_new (MusterGlb, 1);
  JsonObject *asset;

  *self = (MusterGlb){ .root = json_object_new (),
                       .buffer = g_byte_array_new (),
                       .materials = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  asset = add_object (self->root, "asset");
  json_object_set_string_member (asset, "version", "2.0");
  json_object_set_string_member (asset, "generator", "Muster");
  return self;
}

void
muster_glb_free (MusterGlb *self)
{
  json_object_unref (self->root);
  g_byte_array_unref (self->buffer);
  g_hash_table_unref (self->materials);
  g_free (self);
}

guint
muster_glb_add_solid (MusterGlb *self, const char *name, const MusterSolid *solid,
                      MusterColor color)
{
  const guint positions =
    add_accessor (self, FLOAT, 3, solid->vertices->data, solid->vertices->len);
  JsonObject *mesh = add_row (self->root, "meshes");
  guint end = 0;

  set_name (mesh, name);
  for (guint i = 0; i < solid->colors->len; i++) {
    const MusterColorRange range = g_array_index (solid->colors, MusterColorRange, i);

    add_triangles (self, mesh, solid, positions,
                   (MusterColorRange){ end, range.first - end, color });
    add_triangles (self, mesh, solid, positions, range);
    end = range.first + range.count;
  }
  add_triangles (self, mesh, solid, positions,
                 (MusterColorRange){ end, solid->triangles->len - end, color });
  return count_rows (self->root, "meshes") - 1;
}

guint
muster_glb_add_line (MusterGlb *self, const char *name, const GArray *points, MusterColor color)
{
  const guint positions = add_accessor (self, FLOAT, 3, points->data, points->len);
  const gsize n_ends = 2 * (gsize) (points->len - 1);
  g_autofree guint32 *ends = g_new (guint32, n_ends);
  JsonObject *mesh = add_row (self->root, "meshes");

  for (gsize i = 0; i < n_ends; i++)
    ends[i] = (guint32) (i + 1) / 2;
  set_name (mesh, name);
  add_primitive (self, mesh, LINES, positions, add_accessor (self, UNSIGNED_INT, 1, ends, n_ends),
                 color);
  return count_rows (self->root, "meshes") - 1;
}

guint
muster_glb_add_node (MusterGlb *self, const char *name, guint mesh,
                     const MusterPlacement *placement)
{
  JsonObject *node = add_row (self->root, "nodes");
  const MusterOrientation turn = placement->orientation;

  set_name (node, name);
  if (mesh != MUSTER_GLB_NONE)
    json_object_set_int_member (node, "mesh", mesh);
  set_numbers (
    node, "translation",
    (const double[]){ placement->position.x, placement->position.y, placement->position.z }, 3);
  set_numbers (node, "rotation", (const double[]){ turn.x, turn.y, turn.z, turn.w }, 4);
  set_numbers (node, "scale",
               (const double[]){ placement->scale.x, placement->scale.y, placement->scale.z }, 3);
  return count_rows (self->root, "nodes") - 1;
}

void
muster_glb_add_track (MusterGlb *self, guint node, MusterTrackKind kind, const GArray *times,
                      const GArray *values)
{
  const gboolean is_position = kind == MUSTER_TRACK_POSITION;
  JsonObject *sampler, *channel, *target;

  if (self->animation == NULL) {
    self->animation = add_row (self->root, "animations");
    set_name (self->animation, "Simulation");
  }
  sampler = add_row (self->animation, "samplers");
  json_object_set_int_member (sampler, "input",
                              add_accessor (self, FLOAT, 1, times->data, times->len));
  json_object_set_int_member (
    sampler, "output", add_accessor (self, FLOAT, is_position ? 3 : 4, values->data, times->len));
  json_object_set_string_member (sampler, "interpolation", is_position ? "LINEAR" : "STEP");
  channel = add_row (self->animation, "channels");
  json_object_set_int_member (channel, "sampler", count_rows (self->animation, "samplers") - 1);
  target = add_object (channel, "target");
  json_object_set_int_member (target, "node", node);
  json_object_set_string_member (target, "path", is_position ? "translation" : "rotation");
}

gsize
muster_glb_get_size (const MusterGlb *self)
{
  return self->buffer->len;
}

static GString *
write_json (MusterGlb *self)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), self->root);
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  JsonObject *scene = add_row (self->root, "scenes");
  GString *text = g_string_new (NULL);

  json_object_set_int_member (self->root, "scene", 0);
  for (guint i = 0; i < count_rows (self->root, "nodes"); i++) {
    if (i == 0)
      json_object_set_array_member (scene, "nodes", json_array_new ());
    json_array_add_int_element (json_object_get_array_member (scene, "nodes"), i);
  }
  if (self->buffer->len > 0)
    json_object_set_int_member (add_row (self->root, "buffers"), "byteLength", self->buffer->len);
  json_generator_set_root (generator, root);
  json_generator_to_gstring (generator, text);
  while (text->len % sizeof (guint32) != 0)
    g_string_append_c (text, ' ');
  return text;
}

static void
append_chunk (GByteArray *file, const char *type, gconstpointer data, gsize size)
{
  append_words (file, &(guint32){ (guint32) size }, 1);
  g_byte_array_append (file, (const guint8 *) type, 4);
  g_byte_array_append (file, data, (guint) size);
}

GBytes *
muster_glb_finish (MusterGlb *self)
{
  g_autoptr (GString) json = write_json (self);
  const gsize size = HEADER_SIZE + CHUNK_HEADER_SIZE + json->len +
                     (self->buffer->len > 0 ? CHUNK_HEADER_SIZE + self->buffer->len : 0);
  GByteArray *file = g_byte_array_sized_new ((guint) size);

  g_byte_array_append (file, (const guint8 *) "glTF", 4);
  append_words (file, (const guint32[]){ 2, (guint32) size }, 2);
  append_chunk (file, "JSON", json->str, json->len);
  if (self->buffer->len > 0)
    append_chunk (file, "BIN", self->buffer->data, self->buffer->len);
  return g_byte_array_free_to_bytes (file);
}
