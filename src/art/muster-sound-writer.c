/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-sound-writer.h"

#include <glib/gi18n.h>
#include <mpg123.h>
#include <sndfile.h>
#include <sys/mman.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-sound.h"

#define BLOCK_FRAMES 4096
#define MAX_CHANNELS 8
#define UNKNOWN_WAV_SIZE 0x7fff0000
#define OGG_SERIAL 14
#define OGG_CHECKSUM 22
#define OGG_HEADER_SIZE 27
#define OGG_POLYNOMIAL 0x04c11db7

/* libsndfile lacks MP3 in some builds, and in others stops early in a file of varying bit rate. */
typedef struct {
  int descriptor;
  mpg123_handle *mp3; /* one of these two is NULL */
  SNDFILE *other;
  int rate, channels;
  gint64 promised; /* the frames that its header claims; 0 if it does not say */
} Decoder;

static void
decoder_clear (Decoder *self)
{
  g_clear_pointer (&self->mp3, mpg123_delete);
  g_clear_pointer (&self->other, sf_close);
  if (self->descriptor >= 0)
    close (self->descriptor);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Decoder, decoder_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SNDFILE, sf_close)

static gboolean
fail_to_decode (GError **error, const char *cause)
{
  return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It cannot be decoded as a sound: %s"),
                      cause);
}

static gboolean
open_mp3 (Decoder *self, GError **error)
{
  long rate = 0, padding = -1;
  int encoding;

  self->mp3 = mpg123_new (NULL, NULL);
  mpg123_param (self->mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT, 0);
  if (lseek (self->descriptor, 0, SEEK_SET) != 0 ||
      mpg123_open_fd (self->mp3, self->descriptor) != MPG123_OK ||
      mpg123_getformat (self->mp3, &rate, &self->channels, &encoding) != MPG123_OK)
    return fail_to_decode (error, _ ("it has no MP3 frames"));
  /* This holds the decoder to the first format, should a later frame have another. */
  mpg123_format_none (self->mp3);
  mpg123_format (self->mp3, rate, self->channels, encoding);
  self->rate = (int) rate;
  /* Only an encoder's own count is exact, and mpg123 knows of one if it knows of the padding. */
  if (mpg123_getstate (self->mp3, MPG123_ENC_PADDING, &padding, NULL) == MPG123_OK && padding >= 0)
    self->promised = mpg123_length (self->mp3);
  return TRUE;
}

/* libsndfile shortens a WAV to the samples that are there. One that was written to a pipe claims
 * the largest size, as its length was not known. */
static gboolean
is_wav_cut_short (SNDFILE *file, goffset size)
{
  SF_CHUNK_INFO chunk = { .id = "data", .id_size = 4 };
  const SF_CHUNK_ITERATOR *samples = sf_get_chunk_iterator (file, &chunk);

  return samples != NULL && sf_get_chunk_size (samples, &chunk) == SF_ERR_NO_ERROR &&
         chunk.datalen > size && chunk.datalen < UNKNOWN_WAV_SIZE;
}

static gboolean
open_decoder (Decoder *self, const char *path, GError **error)
{
  guint8 start[3] = { 0 };
  SF_INFO info = { 0 };
  MusterStamp stamp;
  gboolean is_like_mp3;

  self->descriptor = muster_file_open (path, &stamp, error);
  if (self->descriptor < 0)
    return FALSE;
  is_like_mp3 = pread (self->descriptor, start, sizeof start, 0) > 0 &&
                (memcmp (start, "ID3", 3) == 0 || (start[0] == 0xff && start[1] >= 0xe0));
  /* A FLAC file can start with an ID3 tag too. */
  if (!is_like_mp3 || g_str_has_suffix (path, ".flac"))
    self->other = sf_open_fd (dup (self->descriptor), SFM_READ, &info, TRUE);
  if (self->other == NULL)
    return is_like_mp3 ? open_mp3 (self, error) : fail_to_decode (error, sf_strerror (NULL));
  if (is_wav_cut_short (self->other, stamp.size))
    return fail_to_decode (error, _ ("it is cut short"));
  self->rate = info.samplerate;
  self->channels = info.channels;
  return info.channels <= MAX_CHANNELS ||
         muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It has more than 8 channels"));
}

/* Returns the number of frames, which is 0 at the end. */
static gsize
decode_block (const Decoder *self, float *samples)
{
  const gsize frame_size = sizeof *samples * (gsize) self->channels;
  gsize size = 0;

  g_assert (frame_size > 0);

  if (self->other != NULL)
    return (gsize) sf_readf_float (self->other, samples, BLOCK_FRAMES);
  while (mpg123_read (self->mp3, samples, BLOCK_FRAMES * frame_size, &size) == MPG123_NEW_FORMAT &&
         size == 0)
    continue;
  return size / frame_size;
}

static void
mix_to_mono (float *samples, gsize n_frames, gsize channels)
{
  for (gsize frame = 0; frame < n_frames; frame++) {
    float sum = 0;

    for (gsize channel = 0; channel < channels; channel++)
      sum += samples[frame * channels + channel];
    samples[frame] = sum / (float) channels;
  }
}

static gboolean
encode (const Decoder *decoder, int descriptor, gboolean is_ogg, GCancellable *cancellable,
        GError **error)
{
  SF_INFO info = { .samplerate = decoder->rate,
                   .channels = decoder->channels > 2 ? 1 : decoder->channels,
                   .format =
                     is_ogg ? SF_FORMAT_OGG | SF_FORMAT_VORBIS : SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
  g_autoptr (SNDFILE) file = sf_open_fd (dup (descriptor), SFM_WRITE, &info, TRUE);
  g_autofree float *samples = g_new (float, (gsize) BLOCK_FRAMES *MAX_CHANNELS);
  gsize count, total = 0;

  if (file == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It cannot be encoded: %s"),
                        sf_strerror (NULL));
  sf_command (file, SFC_SET_CLIPPING, NULL, SF_TRUE);
  while ((count = decode_block (decoder, samples)) > 0) {
    total += count * (gsize) info.channels;
    if (total > MUSTER_SOUND_MAX_SAMPLES)
      return muster_fail (error, MUSTER_ERROR_LIMIT,
                          _ ("It is too long: the limit is six minutes in stereo at 44 kHz"));
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    if (info.channels != decoder->channels)
      mix_to_mono (samples, count, (gsize) decoder->channels);
    if (sf_writef_float (file, samples, (sf_count_t) count) != (sf_count_t) count)
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It cannot be encoded: %s"),
                          sf_strerror (file));
  }
  if (decoder->other != NULL && sf_error (decoder->other) != SF_ERR_NO_ERROR)
    return fail_to_decode (error, sf_strerror (decoder->other));
  if ((gint64) (total / (gsize) info.channels) + BLOCK_FRAMES < decoder->promised)
    return fail_to_decode (error, _ ("it is cut short"));
  return total > 0 || fail_to_decode (error, _ ("it has no samples"));
}

static guint32
sum_ogg_page (const guint8 *page, gsize size)
{
  guint32 sum = 0;

  for (gsize i = 0; i < size; i++) {
    sum ^= (guint32) page[i] << 24;
    for (int bit = 0; bit < 8; bit++)
      sum = (sum & 0x7fffffff) << 1 ^ (sum >> 31 != 0 ? OGG_POLYNOMIAL : 0);
  }
  return sum;
}

/* libsndfile gives each Ogg stream a random number. With a fixed one, the same source gives the
 * same bytes, and so a second conversion finds its file there already. */
static void
fix_ogg_serial (guint8 *data, gsize size)
{
  for (guint8 *page = data; page + OGG_HEADER_SIZE <= data + size;) {
    const guint n_segments = page[OGG_HEADER_SIZE - 1];
    gsize length = OGG_HEADER_SIZE + n_segments;
    guint32 sum;

    for (guint i = 0; i < n_segments; i++)
      length += page[OGG_HEADER_SIZE + i];
    memset (page + OGG_SERIAL, 1, 4);
    memset (page + OGG_CHECKSUM, 0, sizeof sum);
    sum = GUINT32_TO_LE (sum_ogg_page (page, length));
    memcpy (page + OGG_CHECKSUM, &sum, sizeof sum);
    page += length;
  }
}

GBytes *
muster_sound_convert (const char *path, const char *suffix, GCancellable *cancellable,
                      GError **error)
{
  g_auto (Decoder) decoder = { .descriptor = -1 };
  g_autoptr (GMappedFile) encoded = NULL;
  int descriptor;

  if (!open_decoder (&decoder, path, error))
    return NULL;
  descriptor = memfd_create ("sound", MFD_CLOEXEC);
  if (descriptor < 0) {
    muster_fail_with_errno (error);
    return NULL;
  }
  if (encode (&decoder, descriptor, g_str_equal (suffix, "ogg"), cancellable, error))
    encoded = g_mapped_file_new_from_fd (descriptor, TRUE, error);
  close (descriptor);
  if (encoded != NULL && g_str_equal (suffix, "ogg"))
    fix_ogg_serial ((guint8 *) g_mapped_file_get_contents (encoded),
                    g_mapped_file_get_length (encoded));
  return encoded != NULL ? g_mapped_file_get_bytes (encoded) : NULL;
}

gboolean
muster_sound_can_convert (const char *path)
{
  g_auto (Decoder) decoder = { .descriptor = -1 };
  g_autofree float *samples = g_new (float, (gsize) BLOCK_FRAMES *MAX_CHANNELS);

  return open_decoder (&decoder, path, NULL) && decode_block (&decoder, samples) > 0;
}
