/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Decodes the MP3, FLAC, WAV, Ogg or AIFF file at @path, and encodes it as the engines play it:
 * with a @suffix of "wav" as plain 16-bit PCM, and with "ogg" as Vorbis. More than two channels are
 * mixed into one. Any thread may call this. @cancellable is nullable. Returns: (transfer full) */
GBytes *muster_sound_convert (const char *path, const char *suffix, GCancellable *cancellable,
                              GError **error);
/* Checks whether the start of the file at @path can be decoded. */
gboolean muster_sound_can_convert (const char *path);

G_END_DECLS
