/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-asset-verdict.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "muster-image-size.h"

#define BMP_HEADER_SIZE 54
#define TGA_HEADER_SIZE 18
#define JPEG_SIGNATURE "\xff\xd8\xff"
#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
/* The engines look for a WAV's "data" chunk only between these offsets, in steps of four. */
#define FIRST_WAV_DATA 36
#define LAST_WAV_DATA 68

enum {
  TGA_COLOR = 2,
  TGA_GREY = 3,
  TGA_RUN_LENGTH = 8,
};

enum {
  TGA_FROM_RIGHT = 1 << 4,
  TGA_FROM_TOP = 1 << 5,
};

enum {
  WAV_PCM = 1,
  WAV_EXTENSIBLE = 0xfffe,
};

typedef struct {
  guint8 bytes[128]; /* zero past the end of the file */
  guint64 file_size;
  MusterImageSize image;
} Header;

static const MusterVerdict loads = { .kind = MUSTER_VERDICT_LOADS };

G_GNUC_PRINTF (2, 3)
static MusterVerdict
make_verdict (MusterVerdictKind kind, const char *format, ...)
{
  MusterVerdict verdict = { .kind = kind };
  va_list args;

  va_start (args, format);
  verdict.reason = g_strdup_vprintf (format, args);
  va_end (args);
  return verdict;
}

#define REFUSES(...) make_verdict (MUSTER_VERDICT_REFUSES, __VA_ARGS__)
#define MISREADS(...) make_verdict (MUSTER_VERDICT_MISREADS, __VA_ARGS__)

static guint32
read_16 (const Header *header, gsize offset)
{
  return header->bytes[offset] | (guint32) header->bytes[offset + 1] << 8;
}

static guint32
read_32 (const Header *header, gsize offset)
{
  return read_16 (header, offset) | read_16 (header, offset + 2) << 16;
}

static gboolean
has_at (const Header *header, gsize offset, const char *text)
{
  return memcmp (header->bytes + offset, text, strlen (text)) == 0;
}

static gboolean
read_header (const MusterShortcut *shortcut, const char *path, Header *header, GError **error)
{
  MusterStamp stamp;
  const int descriptor = muster_file_open_by (shortcut, path, &stamp, error);

  if (descriptor < 0)
    return FALSE;
  /* What cannot be read counts as an empty file. */
  *header = (Header){ 0 };
  if (read (descriptor, header->bytes, sizeof header->bytes) > 0)
    header->file_size = stamp.size;
  close (descriptor);
  return TRUE;
}

static MusterVerdict
refuse_other_format (const Header *header)
{
  if (header->file_size == 0)
    return REFUSES (_ ("It is empty. Export it again"));
  return REFUSES (
    _ ("It is not in the format that its name says. Export it in that format, or rename it"));
}

static MusterVerdict
refuse_cut_short (void)
{
  MusterVerdict verdict = REFUSES (_ ("It is cut short. Export it again"));

  verdict.has_lost_data = TRUE;
  return verdict;
}

static gboolean
lacks_pixels (const Header *header, guint header_size, guint bits)
{
  return header->file_size < header_size || (guint64) header->image.width * header->image.height >
                                              (header->file_size - header_size) / (bits / 8);
}

static MusterVerdict
judge_bmp (const Header *header)
{
  const guint32 bits = read_16 (header, 28);

  if (!has_at (header, 0, "BM"))
    return refuse_other_format (header);
  if (bits != 24)
    return REFUSES (_ ("It has %u bits a pixel. Export it as a 24-bit BMP, or as a PNG"), bits);
  if (read_32 (header, 22) > G_MAXINT32)
    return REFUSES (_ ("Its rows are stored from the top. Export it bottom up, or as a PNG"));
  if (lacks_pixels (header, BMP_HEADER_SIZE, bits))
    return refuse_cut_short ();
  if (read_32 (header, 10) != BMP_HEADER_SIZE)
    return MISREADS (_ (
      "Its long header is taken for pixels, which shifts the picture. Export it without color space information, or as a PNG"));
  return loads;
}

static MusterVerdict
judge_tga (const Header *header)
{
  const guint8 type = header->bytes[2], bits = header->bytes[16], origin = header->bytes[17];

  /* TGA has no signature, but its second byte says whether it has a palette. */
  if (header->file_size < TGA_HEADER_SIZE || header->bytes[1] > 1)
    return refuse_other_format (header);
  if (header->bytes[0] != 0)
    return REFUSES (_ ("It has an ID field. Export it without a comment, or as a PNG"));
  if ((type & TGA_RUN_LENGTH) != 0)
    return REFUSES (_ ("It is run-length encoded. Export it without RLE compression, or as a PNG"));
  if ((type != TGA_COLOR && type != TGA_GREY) || (bits != 8 && bits != 24 && bits != 32))
    return REFUSES (
      _ ("It has a palette or 16-bit pixels. Export it with 24 or 32 bits a pixel, or as a PNG"));
  if (lacks_pixels (header, TGA_HEADER_SIZE, bits))
    return refuse_cut_short ();
  if ((origin & (TGA_FROM_TOP | TGA_FROM_RIGHT)) != 0)
    return MISREADS (
      _ ("It is drawn flipped. Export it with the origin at the bottom left, or as a PNG"));
  return loads;
}

static MusterVerdict
judge_png (const Header *header)
{
  if (!has_at (header, 0, PNG_SIGNATURE) || !has_at (header, 12, "IHDR"))
    return refuse_other_format (header);
  if (header->bytes[24] == 16)
    return MISREADS (_ ("It has 16 bits a channel, and is drawn grey. Export it with 8"));
  return loads;
}

static MusterVerdict
judge_jpeg (const Header *header, MusterEngine engine)
{
  if (engine == MUSTER_ENGINE_GAE_0_3_2)
    return REFUSES (_ ("GAE 0.3.2 reads no JPEG. Export it as a PNG"));
  return has_at (header, 0, JPEG_SIGNATURE) ? loads : refuse_other_format (header);
}

static gboolean
is_power_of_two (guint32 number)
{
  return (number & (number - 1)) == 0;
}

static MusterVerdict
judge_wav (const Header *header)
{
  const guint32 coding = read_16 (header, 20), bits = read_16 (header, 34);
  gsize data = FIRST_WAV_DATA;

  if (!has_at (header, 0, "RIFF") || !has_at (header, 8, "WAVE"))
    return refuse_other_format (header);
  if (!has_at (header, 12, "fmt "))
    return REFUSES (_ (
      "Its format is not its first chunk. Export it as plain 16-bit PCM without metadata, or as Ogg Vorbis"));
  if (bits != 8 && bits != 16)
    return REFUSES (_ ("It has %u bits a sample. Export it as 16-bit PCM, or as Ogg Vorbis"), bits);

  while (data <= LAST_WAV_DATA && !has_at (header, data, "data"))
    data += 4;
  if (data > LAST_WAV_DATA)
    return REFUSES (_ (
      "Other chunks hide its samples. Export it as plain 16-bit PCM without metadata, or as Ogg Vorbis"));
  if (coding != WAV_PCM && coding != WAV_EXTENSIBLE)
    return MISREADS (
      _ ("It is compressed, and plays as noise. Export it as 16-bit PCM, or as Ogg Vorbis"));
  return loads;
}

static MusterVerdict
judge_ogg (const Header *header)
{
  /* The first page holds one packet, which names the codec. */
  const gsize packet = 27 + header->bytes[26];

  if (!has_at (header, 0, "OggS"))
    return refuse_other_format (header);
  if (packet + 8 <= sizeof header->bytes && !has_at (header, packet, "\x01vorbis") &&
      !has_at (header, packet, "fishead"))
    return REFUSES (_ ("It holds Opus or another codec. Export it as Ogg Vorbis"));
  return loads;
}

MusterVerdict
muster_judge_image (MusterEngine engine, const MusterShortcut *shortcut, const char *path,
                    const char *name)
{
  g_autoptr (GError) error = NULL;
  MusterVerdict verdict;
  Header header;

  if (!read_header (shortcut, path, &header, &error))
    return muster_verdict_from_error (error);
  /* A JPEG's dimensions may come after the bytes that were read, so they are never checked. */
  if (!has_at (&header, 0, JPEG_SIGNATURE))
    header.image = muster_image_size_read (name, header.bytes, sizeof header.bytes);

  /* The engine picks its reader by the file's extension alone. */
  if (g_str_has_suffix (name, ".bmp"))
    verdict = judge_bmp (&header);
  else if (g_str_has_suffix (name, ".tga"))
    verdict = judge_tga (&header);
  else if (g_str_has_suffix (name, ".png"))
    verdict = judge_png (&header);
  else if (g_str_has_suffix (name, ".jpg") || g_str_has_suffix (name, ".jpeg"))
    verdict = judge_jpeg (&header, engine);
  else
    return REFUSES (_ ("Its name must end in bmp, tga, png or jpg. Export it as a PNG"));

  if (verdict.kind == MUSTER_VERDICT_LOADS && engine == MUSTER_ENGINE_GAE &&
      !(is_power_of_two (header.image.width) && is_power_of_two (header.image.height)))
    return REFUSES (_ ("It is %u by %u pixels. Scale each side to a power of two"),
                    header.image.width, header.image.height);
  return verdict;
}

MusterVerdict
muster_judge_sound (const MusterShortcut *shortcut, const char *path, const char *name)
{
  g_autoptr (GError) error = NULL;
  Header header;

  if (!read_header (shortcut, path, &header, &error))
    return muster_verdict_from_error (error);
  if (g_str_has_suffix (name, "wav"))
    return judge_wav (&header);
  if (g_str_has_suffix (name, "ogg"))
    return judge_ogg (&header);
  return REFUSES (_ ("Its name must end in wav or ogg. Convert it to one of those"));
}

gboolean
muster_error_means_absent (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ||
         g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY) ||
         g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_LINKS) ||
         g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE);
}

MusterVerdict
muster_verdict_from_error (const GError *error)
{
  if (muster_error_means_absent (error))
    return (MusterVerdict){ .kind = MUSTER_VERDICT_ABSENT };
  return REFUSES ("%s", error->message);
}
