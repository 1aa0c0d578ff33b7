/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-gl.h"

G_BEGIN_DECLS

/* A MusterFramebuffer is a target to draw into off screen. A new one is all zeroes. */
typedef struct {
  GLuint name, color, depth;
  int width, height;
} MusterFramebuffer;

/* Returns the name of the framebuffer that is drawn into now, with the size of the viewport. The
 * result owns nothing. */
MusterFramebuffer muster_framebuffer_get_bound (void);
/* Binds the framebuffer, with at least this size, and sets the viewport to exactly that. With
 * @is_smooth it has several samples for each pixel, which must not change from call to call. */
void muster_framebuffer_bind (MusterFramebuffer *self, int width, int height, gboolean is_smooth);
/* Copies that much of the picture into the framebuffer called @target, @y above its bottom, and
 * binds that one. GLES copies a smooth one only with a @y of 0. */
void muster_framebuffer_copy (const MusterFramebuffer *self, int width, int height, GLuint target,
                              int y);
void muster_framebuffer_clear (MusterFramebuffer *self);

G_END_DECLS
