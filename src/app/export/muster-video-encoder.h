/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>
#include <gio/gio.h>

G_BEGIN_DECLS

/* A MusterVideoEncoder turns frames and their sound into the contents of a WebM file. GStreamer
 * does the work on threads of its own, so no function here waits for it. */
typedef struct _MusterVideoEncoder MusterVideoEncoder;

/* This is the game's own rate, at which particles move evenly. */
#define MUSTER_VIDEO_RATE 40

/* Fails, and names what is missing, if GStreamer cannot make such a file. */
gboolean muster_video_encoder_check (GError **error);
/* Returns: (transfer full) (nullable) */
MusterVideoEncoder *muster_video_encoder_new (int width, int height, gboolean has_sound,
                                              GError **error);
void muster_video_encoder_free (MusterVideoEncoder *self);

/* Checks whether so many frames are waiting that no more should be added yet. */
gboolean muster_video_encoder_is_busy (MusterVideoEncoder *self);
/* Takes ownership of @image, an RGB24 image surface. @samples are from a MusterMixer, and last as
 * long as the frame; they are ignored without sound. */
void muster_video_encoder_add (MusterVideoEncoder *self, cairo_surface_t *image, GBytes *samples);
void muster_video_encoder_end (MusterVideoEncoder *self);
/* Returns: (transfer full) (nullable): the file, once all that came before the end is encoded.
 * Until then it returns NULL, with @error set only if the encoding has failed. */
GBytes *muster_video_encoder_poll (MusterVideoEncoder *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterVideoEncoder, muster_video_encoder_free)

G_END_DECLS
