/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-shadow-map.h"

#define SIDE 1024
/* The first texture unit is for the image of whatever is drawn. */
#define TEXTURE_UNIT 1

struct _MusterShadowMap {
  GLuint framebuffer, depths;
  graphene_matrix_t matrix;
};

MusterShadowMap *
muster_shadow_map_new (void)
{
  MusterShadowMap *self = g_new0 (MusterShadowMap, 1);

  glGenFramebuffers (1, &self->framebuffer);
  glGenTextures (1, &self->depths);
  glBindTexture (GL_TEXTURE_2D, self->depths);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                GL_UNSIGNED_SHORT, NULL);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glBindTexture (GL_TEXTURE_2D, 0);
  return self;
}

void
muster_shadow_map_free (MusterShadowMap *self)
{
  glDeleteFramebuffers (1, &self->framebuffer);
  glDeleteTextures (1, &self->depths);
  g_free (self);
}

const graphene_matrix_t *
muster_shadow_map_begin (MusterShadowMap *self, const MusterCamera *camera, double least_reach)
{
  /* The map covers half as much again as is in view at the camera's centre. */
  const float reach = (float) MAX (0.75 * hypot (camera->width, camera->height) *
                                     muster_camera_get_pixel_size (camera, camera->center),
                                   least_reach);
  graphene_matrix_t view, projection;

  muster_gl_look_at (&view, camera->center, atan2 (MUSTER_SUN.x, MUSTER_SUN.z), asin (MUSTER_SUN.y),
                     0);
  graphene_matrix_init_ortho (&projection, -reach, reach, -reach, reach, -4 * reach, 4 * reach);
  graphene_matrix_multiply (&view, &projection, &self->matrix);
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, self->depths, 0);
  glDrawBuffers (1, (const GLenum[]){ GL_NONE });
  glReadBuffer (GL_NONE);
  glViewport (0, 0, SIDE, SIDE);
  glDepthMask (GL_TRUE);
  glClear (GL_DEPTH_BUFFER_BIT);
  /* Without this offset, a lit surface would shade itself in stripes. */
  glEnable (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (5, 2);
  return &self->matrix;
}

void
muster_shadow_map_end (MusterShadowMap *self)
{
  glDisable (GL_POLYGON_OFFSET_FILL);
  glActiveTexture (GL_TEXTURE0 + TEXTURE_UNIT);
  glBindTexture (GL_TEXTURE_2D, self->depths);
  glActiveTexture (GL_TEXTURE0);
}

void
muster_shadow_map_apply (const MusterShadowMap *self, GLuint program)
{
  muster_gl_set_matrix (glGetUniformLocation (program, "sun"), &self->matrix);
  glUniform1i (glGetUniformLocation (program, "shadow_map"), TEXTURE_UNIT);
}
