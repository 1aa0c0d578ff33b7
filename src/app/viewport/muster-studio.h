/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-renderer.h"

G_BEGIN_DECLS

/* A MusterStudio makes whole pictures from the passes of a renderer: quick drafts, fine pictures
 * with shadows and smooth edges, and images of any size. Its GL context must be current for every
 * call. */
typedef struct _MusterStudio MusterStudio;

/* Draws the contents of a picture. It is called once for each pass. */
typedef void (*MusterDrawFunc) (MusterRenderer *renderer, gpointer data);

/* Returns: (transfer full) (nullable) */
MusterStudio *muster_studio_new (MusterDrawFunc draw, gpointer data, GError **error);
void muster_studio_free (MusterStudio *self);

/* Checks whether GL runs on the processor, where a fine picture is too slow for playing. */
gboolean muster_studio_is_slow (const MusterStudio *self);
/* These two fill the viewport of the bound framebuffer. */
void muster_studio_draw_draft (MusterStudio *self, const MusterView *view);
void muster_studio_draw_fine (MusterStudio *self, const MusterView *view);
/* Fills @image, an image surface of 32 bits a pixel, with a fine picture. */
void muster_studio_draw_image (MusterStudio *self, const MusterView *view, cairo_surface_t *image);

G_END_DECLS
