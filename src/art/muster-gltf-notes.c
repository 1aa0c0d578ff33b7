/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-gltf-notes.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#include "muster-byte-order.h"
#include "muster-error.h"

#define GLB_LENGTH_AT 8
#define GLB_JSON_LENGTH_AT 12
#define GLB_JSON_AT 20

struct _MusterGltfNotes {
  GHashTable *interpolations; /* from make_key() to any MusterInterpolation but the linear one */
  GPtrArray *buffers;
};

static const char *const channel_paths[MUSTER_N_CHANNEL_KINDS] = { "translation", "rotation",
                                                                   "scale", "weights" };

/* These four take any JSON, or NULL, and give NULL or nothing for what is of another type. */
static JsonNode *
get_member (JsonNode *node, const char *name)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node)
           ? json_object_get_member (json_node_get_object (node), name)
           : NULL;
}

static JsonNode *
get_item (JsonNode *node, gint64 position)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) && position >= 0 &&
             position < json_array_get_length (json_node_get_array (node))
           ? json_array_get_element (json_node_get_array (node), (guint) position)
           : NULL;
}

static const char *
get_text (JsonNode *node)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
           ? json_node_get_string (node)
           : "";
}

static gint64
get_index (JsonNode *node)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_INT64 ? json_node_get_int (node)
                                                                         : -1;
}

static char *
make_key (guint clip, const char *node, const char *path)
{
  return g_strdup_printf ("%u %s %s", clip, path, node);
}

static void
read_clip (MusterGltfNotes *self, JsonNode *root, guint position)
{
  JsonNode *clip = get_item (get_member (root, "animations"), position), *channel;

  for (guint i = 0; (channel = get_item (get_member (clip, "channels"), i)) != NULL; i++) {
    JsonNode *target = get_member (channel, "target"),
             *sampler = get_item (get_member (clip, "samplers"),
                                  get_index (get_member (channel, "sampler")));
    const gint64 node = get_index (get_member (target, "node"));
    const char *name = get_text (get_member (get_item (get_member (root, "nodes"), node), "name")),
               *way = get_text (get_member (sampler, "interpolation"));
    g_autofree char *stand_in = g_strdup_printf ("nodes[%" G_GINT64_FORMAT "]", node);

    if (g_str_equal (way, "STEP") || g_str_equal (way, "CUBICSPLINE"))
      g_hash_table_insert (self->interpolations,
                           make_key (position, name[0] != '\0' ? name : stand_in,
                                     get_text (get_member (target, "path"))),
                           GINT_TO_POINTER (way[0] == 'S' ? MUSTER_KEYS_STEP : MUSTER_KEYS_SPLINE));
  }
}

/* Only some builds of assimp read Draco, and none reads the others, so all are refused alike. */
static gboolean
check_extensions (JsonNode *root, GError **error)
{
  static const char *const compressions[] = {
    "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression",
    "KHR_mesh_quantization",      "KHR_texture_basisu",      NULL
  };
  JsonNode *name;

  if (!g_str_has_prefix (get_text (get_member (get_member (root, "asset"), "version")), "2"))
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is not glTF 2. Export it again"));
  for (guint i = 0; (name = get_item (get_member (root, "extensionsRequired"), i)) != NULL; i++) {
    if (g_strv_contains (compressions, get_text (name)))
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("It is compressed, with %s. Export it without compression"),
                          get_text (name));
  }
  return TRUE;
}

static gboolean
parse (JsonParser *parser, const char *data, gsize size, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (size >= GLB_JSON_AT && memcmp (data, "glTF", 4) == 0) {
    if (muster_little_32 (data + GLB_LENGTH_AT) > size ||
        muster_little_32 (data + GLB_JSON_LENGTH_AT) > size - GLB_JSON_AT)
      return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is cut short. Export it again"));
    size = muster_little_32 (data + GLB_JSON_LENGTH_AT);
    data += GLB_JSON_AT;
  } else if (size >= 3 && memcmp (data, "\xef\xbb\xbf", 3) == 0) {
    size -= 3;
    data += 3;
  }
  return json_parser_load_from_data (parser, data, (gssize) strnlen (data, size), &cause) ||
         muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged: %s"), cause->message);
}

MusterGltfNotes *
muster_gltf_notes_read (const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  MusterGltfNotes *self;
  JsonNode *root, *buffer;

  if (file == NULL ||
      !parse (parser, g_mapped_file_get_contents (file), g_mapped_file_get_length (file), error))
    return NULL;
  root = json_parser_get_root (parser);
  if (!check_extensions (root, error))
    return NULL;
  self = g_new (MusterGltfNotes, 1);
  *self = (MusterGltfNotes){ .interpolations =
                               g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                             .buffers = g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; get_item (get_member (root, "animations"), i) != NULL; i++)
    read_clip (self, root, i);
  for (guint i = 0; (buffer = get_item (get_member (root, "buffers"), i)) != NULL; i++) {
    const char *uri = get_text (get_member (buffer, "uri"));

    if (uri[0] != '\0' && !g_str_has_prefix (uri, "data:"))
      g_ptr_array_add (self->buffers, g_strdup (uri));
  }
  return self;
}

void
muster_gltf_notes_free (MusterGltfNotes *self)
{
  g_hash_table_unref (self->interpolations);
  g_ptr_array_unref (self->buffers);
  g_free (self);
}

MusterInterpolation
muster_gltf_notes_get_interpolation (const MusterGltfNotes *self, guint clip, const char *node,
                                     MusterChannelKind kind)
{
  g_autofree char *key = make_key (clip, node, channel_paths[kind]);

  return GPOINTER_TO_INT (g_hash_table_lookup (self->interpolations, key));
}

const GPtrArray *
muster_gltf_notes_get_buffers (const MusterGltfNotes *self)
{
  return self->buffers;
}
