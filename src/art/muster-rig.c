/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-rig.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"

static const guint row_sizes[MUSTER_N_RIG_TABLES] = {
  [MUSTER_RIG_NODES] = sizeof (MusterRigNode),
  [MUSTER_RIG_PARTS] = sizeof (MusterRigPart),
  [MUSTER_RIG_BONES] = sizeof (MusterRigBone),
  [MUSTER_RIG_WEIGHTS] = sizeof (MusterRigWeight),
  [MUSTER_RIG_MORPHS] = sizeof (MusterRigMorph),
  [MUSTER_RIG_MATERIALS] = sizeof (MusterRigMaterial),
  [MUSTER_RIG_CHANNELS] = sizeof (MusterRigChannel),
  [MUSTER_RIG_CLIPS] = sizeof (MusterRigClip),
  [MUSTER_RIG_FILES] = sizeof (guint32),
  [MUSTER_RIG_FLOATS] = sizeof (float),
  [MUSTER_RIG_INDICES] = sizeof (guint32),
  [MUSTER_RIG_BYTES] = 1,
};

static gboolean
has_rows (const MusterRig *self, MusterRigTable table, guint32 first, guint64 count)
{
  return first + count <= self->tables[table]->len;
}

static gboolean
has_range (const MusterRig *self, MusterRigTable table, MusterRigRows range)
{
  return has_rows (self, table, range.first, range.count);
}

static gboolean
has_optional_floats (const MusterRig *self, guint32 first, guint64 count)
{
  return first == MUSTER_RIG_NONE || has_rows (self, MUSTER_RIG_FLOATS, first, count);
}

/* The last of the bytes is 0, so that any position in them starts a string. */
static gboolean
has_text (const MusterRig *self, guint32 name)
{
  return has_rows (self, MUSTER_RIG_BYTES, name, 1);
}

static gboolean
is_part_sound (const MusterRig *self, const MusterRigPart *part)
{
  const guint64 n_floats = 3 * (guint64) part->n_vertices;
  gboolean is_sound =
    has_text (self, part->name) && has_rows (self, MUSTER_RIG_NODES, part->node, 1) &&
    has_rows (self, MUSTER_RIG_MATERIALS, part->material, 1) &&
    has_rows (self, MUSTER_RIG_FLOATS, part->positions, n_floats) &&
    has_optional_floats (self, part->normals, n_floats) &&
    has_optional_floats (self, part->uvs, n_floats / 3 * 2) &&
    has_range (self, MUSTER_RIG_INDICES, part->corners) && part->corners.count % 3 == 0 &&
    part->corners.count > 0 && has_range (self, MUSTER_RIG_BONES, part->bones) &&
    has_range (self, MUSTER_RIG_WEIGHTS, part->weights) &&
    has_range (self, MUSTER_RIG_MORPHS, part->morphs);

  for (guint i = 0; is_sound && i < part->corners.count; i++)
    is_sound = *muster_rig_row (self, MUSTER_RIG_INDICES, guint32, part->corners.first + i) <
               part->n_vertices;
  for (guint i = 0; is_sound && i < part->bones.count; i++)
    is_sound = has_rows (
      self, MUSTER_RIG_NODES,
      muster_rig_row (self, MUSTER_RIG_BONES, MusterRigBone, part->bones.first + i)->node, 1);
  for (guint i = 0; is_sound && i < part->weights.count; i++) {
    const MusterRigWeight *weight =
      muster_rig_row (self, MUSTER_RIG_WEIGHTS, MusterRigWeight, part->weights.first + i);

    is_sound = weight->vertex < part->n_vertices && weight->bone < part->bones.count;
  }
  for (guint i = 0; is_sound && i < part->morphs.count; i++) {
    const MusterRigMorph *morph =
      muster_rig_row (self, MUSTER_RIG_MORPHS, MusterRigMorph, part->morphs.first + i);

    is_sound = has_rows (self, MUSTER_RIG_FLOATS, morph->positions, n_floats) &&
               has_optional_floats (self, morph->normals, n_floats);
  }
  return is_sound;
}

static gboolean
is_channel_sound (const MusterRig *self, const MusterRigChannel *channel)
{
  return has_rows (self, MUSTER_RIG_NODES, channel->node, 1) &&
         (guint) channel->kind < MUSTER_N_CHANNEL_KINDS && channel->n_keys > 0 &&
         has_rows (self, MUSTER_RIG_FLOATS, channel->times, channel->n_keys) &&
         has_rows (self, MUSTER_RIG_FLOATS, channel->values,
                   (guint64) channel->n_keys * muster_channel_count_components (channel->kind) *
                     (channel->interpolation == MUSTER_KEYS_SPLINE ? 3 : 1));
}

static gboolean
is_row_sound (const MusterRig *self, MusterRigTable table, guint position)
{
  gconstpointer row = self->tables[table]->data + (gsize) position * row_sizes[table];
  const MusterRigNode *node = row;
  const MusterRigMaterial *material = row;
  const MusterRigClip *clip = row;

  switch (table) {
  case MUSTER_RIG_NODES:
    return has_text (self, node->name) &&
           (node->parent == MUSTER_RIG_NONE || node->parent < position);
  case MUSTER_RIG_PARTS:
    return is_part_sound (self, row);
  case MUSTER_RIG_MATERIALS:
    return has_text (self, material->name) && has_text (self, material->texture) &&
           has_range (self, MUSTER_RIG_BYTES, material->image);
  case MUSTER_RIG_CHANNELS:
    return is_channel_sound (self, row);
  case MUSTER_RIG_CLIPS:
    return has_text (self, clip->name) && has_range (self, MUSTER_RIG_CHANNELS, clip->channels) &&
           isfinite (clip->start + clip->duration) && clip->duration >= 0;
  case MUSTER_RIG_FILES:
    return has_text (self, *(const guint32 *) row);
  case MUSTER_RIG_FLOATS:
    return isfinite (*(const float *) row);
  default:
    return TRUE;
  }
}

MusterRig *
muster_rig_new (void)
{
  MusterRig *self = g_new (MusterRig, 1);

  for (MusterRigTable table = 0; table < MUSTER_N_RIG_TABLES; table++)
    self->tables[table] = g_array_new (FALSE, FALSE, row_sizes[table]);
  return self;
}

void
muster_rig_free (MusterRig *self)
{
  for (MusterRigTable table = 0; table < MUSTER_N_RIG_TABLES; table++)
    g_array_unref (self->tables[table]);
  g_free (self);
}

guint
muster_rig_count (const MusterRig *self, MusterRigTable table)
{
  return self->tables[table]->len;
}

const MusterRigPart *
muster_rig_get_part (const MusterRig *self, guint position)
{
  return muster_rig_row (self, MUSTER_RIG_PARTS, MusterRigPart, position);
}

const MusterRigMaterial *
muster_rig_get_material (const MusterRig *self, guint position)
{
  return muster_rig_row (self, MUSTER_RIG_MATERIALS, MusterRigMaterial, position);
}

const MusterRigClip *
muster_rig_get_clip (const MusterRig *self, guint position)
{
  return muster_rig_row (self, MUSTER_RIG_CLIPS, MusterRigClip, position);
}

const char *
muster_rig_get_text (const MusterRig *self, guint32 name)
{
  return muster_rig_row (self, MUSTER_RIG_BYTES, char, name);
}

const float *
muster_rig_get_floats (const MusterRig *self, guint32 position)
{
  return muster_rig_row (self, MUSTER_RIG_FLOATS, float, position);
}

guint
muster_rig_find_clip (const MusterRig *self, const char *name)
{
  const guint count = muster_rig_count (self, MUSTER_RIG_CLIPS);
  guint found = MUSTER_RIG_NONE;
  guint64 number;

  for (guint i = 0; i < count; i++) {
    const char *own = muster_rig_get_text (self, muster_rig_get_clip (self, i)->name),
               *bar = strrchr (own, '|');

    if (g_str_equal (own, name))
      return i;
    if (found == MUSTER_RIG_NONE && bar != NULL && g_str_equal (bar + 1, name))
      found = i;
  }
  return found == MUSTER_RIG_NONE && count > 0 &&
             g_ascii_string_to_unsigned (name, 10, 0, count - 1, &number, NULL)
           ? (guint) number
           : found;
}

guint
muster_rig_find_part (const MusterRig *self, const char *name)
{
  for (guint i = 0; i < muster_rig_count (self, MUSTER_RIG_PARTS); i++) {
    if (g_str_equal (muster_rig_get_text (self, muster_rig_get_part (self, i)->name), name))
      return i;
  }
  return MUSTER_RIG_NONE;
}

gboolean
muster_rig_shows_part (const MusterRig *self, const MusterRigPart *part, const char *const *hidden)
{
  return hidden == NULL || !g_strv_contains (hidden, muster_rig_get_text (self, part->name));
}

guint
muster_channel_count_components (MusterChannelKind kind)
{
  return kind == MUSTER_CHANNEL_MORPH ? 1 : kind == MUSTER_CHANNEL_ROTATION ? 4 : 3;
}

guint32
muster_rig_append (MusterRig *self, MusterRigTable table, gconstpointer rows, gsize count)
{
  return g_array_append_vals (self->tables[table], rows, (guint) count)->len - (guint) count;
}

guint32
muster_rig_append_text (MusterRig *self, const char *text)
{
  return muster_rig_append (self, MUSTER_RIG_BYTES, text, strlen (text) + 1);
}

GBytes *
muster_rig_serialize (const MusterRig *self)
{
  GString *bytes = g_string_new (NULL);

  for (MusterRigTable table = 0; table < MUSTER_N_RIG_TABLES; table++) {
    g_string_append_len (bytes, (const char *) &self->tables[table]->len, sizeof (guint));
    g_string_append_len (bytes, self->tables[table]->data,
                         (gssize) self->tables[table]->len * row_sizes[table]);
  }
  return g_string_free_to_bytes (bytes);
}

MusterRig *
muster_rig_deserialize (GBytes *bytes, GError **error)
{
  g_autoptr (MusterRig) self = muster_rig_new ();
  gboolean is_sound = TRUE;
  gsize at = 0;

  for (MusterRigTable table = 0; is_sound && table < MUSTER_N_RIG_TABLES; table++) {
    gconstpointer length = g_bytes_get_region (bytes, sizeof (guint), at, 1);
    guint count = 0;

    if (length != NULL)
      memcpy (&count, length, sizeof count);
    at += sizeof count;
    is_sound = length != NULL && g_bytes_get_region (bytes, row_sizes[table], at, count) != NULL;
    if (is_sound)
      muster_rig_append (self, table, g_bytes_get_region (bytes, row_sizes[table], at, count),
                         count);
    at += (gsize) count * row_sizes[table];
  }
  muster_rig_append_text (self, "");
  for (MusterRigTable table = 0; is_sound && table < MUSTER_RIG_INDICES; table++) {
    for (guint i = 0; is_sound && i < self->tables[table]->len; i++)
      is_sound = is_row_sound (self, table, i);
  }
  if (is_sound)
    return g_steal_pointer (&self);
  muster_fail (error, MUSTER_ERROR_CORRUPT,
               _ ("It is damaged: a number or an index in it is out of range"));
  return NULL;
}
