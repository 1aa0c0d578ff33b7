/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* MusterSound is a decoded sound file, with an outline of its loudness for drawing. */

/* The most samples, over all channels, that a sound may claim: six minutes of CD audio. */
#define MUSTER_SOUND_MAX_SAMPLES (32 * 1000 * 1000)
#define MUSTER_SOUND_PEAKS_PER_SECOND 400

typedef struct {
  guint rate, channels;
  double duration;
  GBytes *samples; /* interleaved 16-bit, in the machine's byte order */
  GBytes *peaks;   /* its outline, a byte for each slice, with the loudest at 255 */
  double loudest;  /* seconds from the start */
} MusterSound;

/* Returns: (transfer full) */
MusterSound *muster_sound_load (const char *path, GError **error);
void muster_sound_free (MusterSound *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSound, muster_sound_free)

G_END_DECLS
