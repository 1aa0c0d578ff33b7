/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <epoxy/gl.h>
#include <graphene.h>

#include "muster-camera.h"

G_BEGIN_DECLS

/* The muster_gl functions are small helpers for GL 3.3 core and GLES 3. */

/* The attributes' locations in the shaders. */
typedef enum {
  MUSTER_VERTEX_POSITION,
  MUSTER_VERTEX_NEXT_POSITION,
  MUSTER_VERTEX_NORMAL,
  MUSTER_VERTEX_NEXT_NORMAL,
  MUSTER_VERTEX_UV,
  MUSTER_VERTEX_COLOR,
} MusterVertexAttribute;

/* The direction towards the sun, which the shaders know as SUN. */
#define MUSTER_SUN ((MusterPoint){ -0.45, 0.75, 0.485 })

/* Builds the shaders in ui/viewport that are called @name. Returns 0 on failure. */
GLuint muster_gl_make_program (const char *name, gboolean receives_shadows, GError **error);
/* Uploads @data into a new buffer and returns it. Returns 0 if @data is NULL. */
GLuint muster_gl_make_buffer (GLenum target, gconstpointer data, gsize size);
/* @pixels has four bytes for each. The new texture stays bound. */
GLuint muster_gl_make_texture (int width, int height, gconstpointer pixels);
void muster_gl_set_matrix (GLint uniform, const graphene_matrix_t *matrix);
/* Switches polygon offset on or off. With it, triangles cover a surface that they lie on. */
void muster_gl_lay_on_top (gboolean is_on);
/* Makes @attribute read @size floats per vertex from @buffer. A @buffer of 0 disables it. */
void muster_gl_point_at (MusterVertexAttribute attribute, GLuint buffer, int size, gsize stride,
                         gsize offset);
/* Sets @matrix to the view from a camera at the given angles and distance from @center. */
void muster_gl_look_at (graphene_matrix_t *matrix, MusterPoint center, double yaw, double pitch,
                        double distance);

G_END_DECLS
