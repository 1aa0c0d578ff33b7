/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-sound.h"

#include <glib/gi18n.h>
#include <sndfile.h>
#include <stdlib.h>

#include "muster-error.h"
#include "muster-file.h"

#define MAX_RATE 384000
#define MAX_CHANNELS 8

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SNDFILE, sf_close)

static void
find_peaks (MusterSound *self, const gint16 *samples, gsize count)
{
  const gsize per_second = (gsize) self->rate * self->channels;
  const gsize n_peaks = count * MUSTER_SOUND_PEAKS_PER_SECOND / per_second + 1;
  guint8 *peaks = g_new0 (guint8, n_peaks);
  int loudest = 1;

  for (gsize i = 0; i < count; i++) {
    if (abs (samples[i]) > loudest) {
      loudest = abs (samples[i]);
      self->loudest = (double) i / (double) per_second;
    }
  }
  for (gsize i = 0; i < count; i++) {
    guint8 *peak = &peaks[i * MUSTER_SOUND_PEAKS_PER_SECOND / per_second];

    *peak = (guint8) MAX (*peak, abs (samples[i]) * 255 / loudest);
  }
  self->peaks = g_bytes_new_take (peaks, n_peaks);
}

MusterSound *
muster_sound_load (const char *path, GError **error)
{
  MusterStamp stamp;
  SF_INFO info = { 0 };
  const int fd = muster_file_open (path, &stamp, error);
  g_autoptr (SNDFILE) file = fd >= 0 ? sf_open_fd (fd, SFM_READ, &info, TRUE) : NULL;
  MusterSound *self;
  gint16 *samples;
  gsize count;

  if (fd < 0)
    return NULL;
  if (file == NULL) {
    muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It cannot be decoded as a sound: %s"),
                 sf_strerror (NULL));
    return NULL;
  }
  if (info.channels < 1 || info.channels > MAX_CHANNELS ||
      info.samplerate < MUSTER_SOUND_PEAKS_PER_SECOND || info.samplerate > MAX_RATE ||
      info.frames < 0 || info.frames > MUSTER_SOUND_MAX_SAMPLES / info.channels) {
    muster_fail (error, MUSTER_ERROR_LIMIT,
                 _ ("Its header claims a length, rate or number of channels beyond the limits"));
    return NULL;
  }

  sf_command (file, SFC_SET_SCALE_FLOAT_INT_READ, NULL,
              (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_FLOAT);
  samples = g_new (gint16, (gsize) info.frames * (gsize) info.channels + 1);
  count = (gsize) sf_readf_short (file, samples, info.frames) * (gsize) info.channels;

  self = g_new0 (MusterSound, 1);
  self->rate = (guint) info.samplerate;
  self->channels = (guint) info.channels;
  self->duration = (double) count / self->channels / self->rate;
  find_peaks (self, samples, count);
  self->samples = g_bytes_new_take (samples, count * sizeof *samples);
  return self;
}

void
muster_sound_free (MusterSound *self)
{
  g_bytes_unref (self->samples);
  g_bytes_unref (self->peaks);
  g_free (self);
}
