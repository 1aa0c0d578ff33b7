/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-assimp-clips.h"

#include <math.h>

#define USUAL_TICKS_PER_SECOND 25

typedef struct {
  MusterRig *rig;
  GHashTable *nodes;
  const MusterGltfNotes *notes;
  guint position;
  MusterRigClip clip;
  double ticks_per_second;
  float end;
  GArray *times, *values; /* of float: the keys of the channel that is being read */
} Reading;

static void
add_key (Reading *self, double ticks, const float *value, guint n_components)
{
  const float time = (float) (ticks / self->ticks_per_second);

  g_array_append_val (self->times, time);
  g_array_append_vals (self->values, value, n_components);
}

/* assimp 6 gives a spline as three keys for each time. assimp 5 drops the tangents. */
static gboolean
has_tangents (const GArray *times)
{
  return times->len % 3 == 0 && g_array_index (times, float, 0) == g_array_index (times, float, 2);
}

/* Makes a channel of the keys that were added since the last one. */
static void
end_channel (Reading *self, const char *node, MusterChannelKind kind, guint morph)
{
  MusterRigChannel channel = { .node =
                                 GPOINTER_TO_UINT (g_hash_table_lookup (self->nodes, node)) - 1,
                               .kind = kind,
                               .morph = morph,
                               .n_keys = self->times->len };
  float *times = (float *) (gpointer) self->times->data;

  if (channel.node != MUSTER_RIG_NONE && channel.n_keys > 0) {
    channel.interpolation =
      self->notes != NULL
        ? muster_gltf_notes_get_interpolation (self->notes, self->position, node, kind)
        : MUSTER_KEYS_LINEAR;
    if (channel.interpolation == MUSTER_KEYS_SPLINE && has_tangents (self->times)) {
      channel.n_keys /= 3;
      for (gsize i = 0; i < channel.n_keys; i++)
        times[i] = times[3 * i];
    } else if (channel.interpolation == MUSTER_KEYS_SPLINE) {
      channel.interpolation = MUSTER_KEYS_LINEAR;
      self->clip.has_lost_spline = TRUE;
    }
    self->clip.start = MIN (self->clip.start, times[0]);
    self->end = MAX (self->end, times[channel.n_keys - 1]);
    channel.times = muster_rig_append (self->rig, MUSTER_RIG_FLOATS, times, channel.n_keys);
    channel.values =
      muster_rig_append (self->rig, MUSTER_RIG_FLOATS, self->values->data, self->values->len);
    muster_rig_append (self->rig, MUSTER_RIG_CHANNELS, &channel, 1);
    self->clip.channels.count++;
  }
  g_array_set_size (self->times, 0);
  g_array_set_size (self->values, 0);
}

static void
add_vectors (Reading *self, const struct aiVectorKey *keys, guint count)
{
  for (guint i = 0; i < count; i++)
    add_key (self, keys[i].mTime,
             (const float[]){ keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z }, 3);
}

static void
add_node_channels (Reading *self, const struct aiNodeAnim *track)
{
  add_vectors (self, track->mPositionKeys, track->mNumPositionKeys);
  end_channel (self, track->mNodeName.data, MUSTER_CHANNEL_TRANSLATION, 0);
  for (guint i = 0; i < track->mNumRotationKeys; i++) {
    const struct aiQuaternion turn = track->mRotationKeys[i].mValue;

    add_key (self, track->mRotationKeys[i].mTime, (const float[]){ turn.x, turn.y, turn.z, turn.w },
             4);
  }
  end_channel (self, track->mNodeName.data, MUSTER_CHANNEL_ROTATION, 0);
  add_vectors (self, track->mScalingKeys, track->mNumScalingKeys);
  end_channel (self, track->mNodeName.data, MUSTER_CHANNEL_SCALE, 0);
}

/* A key of an FBX file lists only the morphs that change then, so each morph gets a channel of its
 * own. There the track is named as its node, with a star and a number. */
static void
add_morph_channels (Reading *self, const struct aiMeshMorphAnim *track)
{
  const char *star = self->notes == NULL ? strrchr (track->mName.data, '*') : NULL;
  g_autofree char *node = star != NULL
                            ? g_strndup (track->mName.data, (gsize) (star - track->mName.data))
                            : g_strdup (track->mName.data);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint first = 0; first < track->mNumKeys; first++) {
    for (guint m = 0; m < track->mKeys[first].mNumValuesAndWeights; m++) {
      const guint morph = track->mKeys[first].mValues[m];

      if (!g_hash_table_add (seen, GUINT_TO_POINTER (morph)))
        continue;
      for (const struct aiMeshMorphKey *key = &track->mKeys[first];
           key < track->mKeys + track->mNumKeys; key++) {
        for (guint i = 0; i < key->mNumValuesAndWeights; i++) {
          if (key->mValues[i] == morph)
            add_key (self, key->mTime, &(float){ (float) key->mWeights[i] }, 1);
        }
      }
      end_channel (self, node, MUSTER_CHANNEL_MORPH, morph);
    }
  }
}

void
muster_rig_add_clips (MusterRig *rig, const struct aiScene *scene, GHashTable *nodes,
                      const MusterGltfNotes *notes)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (float));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (float));

  for (guint i = 0; i < scene->mNumAnimations; i++) {
    const struct aiAnimation *animation = scene->mAnimations[i];
    /* A glTF clip starts at 0, and an FBX clip at its first key. */
    Reading self = { .rig = rig,
                     .nodes = nodes,
                     .notes = notes,
                     .position = i,
                     .clip = { .name = muster_rig_append_text (rig, animation->mName.data),
                               .channels.first = muster_rig_count (rig, MUSTER_RIG_CHANNELS),
                               .start = notes != NULL ? 0 : INFINITY },
                     .ticks_per_second = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond
                                                                        : USUAL_TICKS_PER_SECOND,
                     .end = -INFINITY,
                     .times = times,
                     .values = values };

    for (guint c = 0; c < animation->mNumChannels; c++)
      add_node_channels (&self, animation->mChannels[c]);
    for (guint c = 0; c < animation->mNumMorphMeshChannels; c++)
      add_morph_channels (&self, animation->mMorphMeshChannels[c]);
    if (self.clip.channels.count == 0)
      self.clip.start = 0;
    self.clip.duration = MAX (self.end - self.clip.start, 0);
    muster_rig_append (rig, MUSTER_RIG_CLIPS, &self.clip, 1);
  }
}
