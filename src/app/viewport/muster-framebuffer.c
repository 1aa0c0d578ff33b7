/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-framebuffer.h"

/* GL 3.3 and GLES 3 both promise this many. */
#define SAMPLES 4

static GLuint
attach (GLenum attachment, GLenum format, int width, int height, gboolean is_smooth)
{
  GLuint buffer;

  glGenRenderbuffers (1, &buffer);
  glBindRenderbuffer (GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample (GL_RENDERBUFFER, is_smooth ? SAMPLES : 0, format, width,
                                    height);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  return buffer;
}

MusterFramebuffer
muster_framebuffer_get_bound (void)
{
  GLint name, viewport[4];

  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &name);
  glGetIntegerv (GL_VIEWPORT, viewport);
  return (MusterFramebuffer){ .name = (GLuint) name,
                              .width = MAX (viewport[2], 1),
                              .height = MAX (viewport[3], 1) };
}

void
muster_framebuffer_bind (MusterFramebuffer *self, int width, int height, gboolean is_smooth)
{
  if (width > self->width || height > self->height) {
    muster_framebuffer_clear (self);
    glGenFramebuffers (1, &self->name);
    glBindFramebuffer (GL_FRAMEBUFFER, self->name);
    self->color = attach (GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, is_smooth);
    self->depth = attach (GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height, is_smooth);
    self->width = width;
    self->height = height;
  }
  glBindFramebuffer (GL_FRAMEBUFFER, self->name);
  glViewport (0, 0, width, height);
}

void
muster_framebuffer_copy (const MusterFramebuffer *self, int width, int height, GLuint target, int y)
{
  glBindFramebuffer (GL_READ_FRAMEBUFFER, self->name);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, target);
  glBlitFramebuffer (0, 0, width, height, 0, y, width, y + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer (GL_FRAMEBUFFER, target);
}

void
muster_framebuffer_clear (MusterFramebuffer *self)
{
  glDeleteFramebuffers (1, &self->name);
  glDeleteRenderbuffers (2, (const GLuint[]){ self->color, self->depth });
  *self = (MusterFramebuffer){ 0 };
}
