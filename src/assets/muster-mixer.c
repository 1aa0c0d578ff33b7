/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-mixer.h"

/* With more at once, the oldest gives way. */
#define MAX_VOICES 16

typedef struct {
  GBytes *samples;
  guint rate, channels;
  guint64 taken; /* at the mixer's rate */
} Voice;

struct _MusterMixer {
  GArray *voices;
};

static void
voice_clear (gpointer voice)
{
  g_bytes_unref (((Voice *) voice)->samples);
}

/* Adds the next @count samples of @voice to @sums. Returns FALSE once it has ended. */
static gboolean
add_voice (Voice *voice, double *sums, guint count)
{
  const gint16 *samples = g_bytes_get_data (voice->samples, NULL);
  const gsize length = g_bytes_get_size (voice->samples) / sizeof (gint16) / voice->channels;

  for (gsize i = 0; i < count; i++, voice->taken++) {
    const gsize at = voice->taken * voice->rate / MUSTER_MIXER_RATE;
    const double share =
      (double) (voice->taken * voice->rate % MUSTER_MIXER_RATE) / MUSTER_MIXER_RATE;

    if (at >= length)
      return FALSE;
    for (guint side = 0; side < 2; side++) {
      const guint channel = MIN (side, voice->channels - 1);

      sums[2 * i + side] += (1 - share) * samples[at * voice->channels + channel] +
                            share * samples[MIN (at + 1, length - 1) * voice->channels + channel];
    }
  }
  return TRUE;
}

MusterMixer *
muster_mixer_new (void)
{
  MusterMixer *self = g_new (MusterMixer, 1);

  self->voices = g_array_new (FALSE, FALSE, sizeof (Voice));
  g_array_set_clear_func (self->voices, voice_clear);
  return self;
}

void
muster_mixer_free (MusterMixer *self)
{
  g_array_unref (self->voices);
  g_free (self);
}

void
muster_mixer_play (MusterMixer *self, const MusterSound *sound)
{
  const Voice voice = { .samples = g_bytes_ref (sound->samples),
                        .rate = sound->rate,
                        .channels = sound->channels };

  if (self->voices->len == MAX_VOICES)
    g_array_remove_index (self->voices, 0);
  g_array_append_val (self->voices, voice);
}

GBytes *
muster_mixer_take (MusterMixer *self, guint count)
{
  const gsize length = 2 * (gsize) count;
  g_autofree double *sums = g_new0 (double, length);
  gint16 *samples = g_new (gint16, length);

  for (guint i = self->voices->len; i > 0; i--) {
    if (!add_voice (&g_array_index (self->voices, Voice, i - 1), sums, count))
      g_array_remove_index (self->voices, i - 1);
  }
  for (gsize i = 0; i < length; i++)
    samples[i] = (gint16) CLAMP (sums[i], G_MININT16, G_MAXINT16);
  return g_bytes_new_take (samples, length * sizeof (gint16));
}
