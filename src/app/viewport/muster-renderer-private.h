/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <epoxy/gl.h>

#include "muster-renderer.h"

G_BEGIN_DECLS

/* This header has the state and the GL helpers that the source files of MusterRenderer share. */

/* The attributes' locations in the shaders. */
typedef enum {
  MUSTER_VERTEX_POSITION,
  MUSTER_VERTEX_NEXT_POSITION,
  MUSTER_VERTEX_NORMAL,
  MUSTER_VERTEX_NEXT_NORMAL,
  MUSTER_VERTEX_UV,
  MUSTER_VERTEX_COLOR,
} MusterVertexAttribute;

struct _MusterRenderer {
  struct {
    GLuint program;
    GLint camera, model, blend, color, team, has_team, glows;
  } mesh_shader;
  struct {
    GLuint program;
    GLint camera, offset, opacity;
  } line_shader;
  struct {
    GLuint program;
    GLint camera, model, eye, heights, low_color, high_color;
  } solid_shader;
  struct {
    GLuint program;
    GLint camera;
  } sprite_shader;
  GLuint vertex_array, white;
  GLuint stream;      /* the buffer for what changes with each frame */
  GHashTable *models; /* an asset's serial → Upload */
  GHashTable *lines;  /* GBytes → Upload */
  GHashTable *solids; /* MusterSolid → its buffers */
  MusterMesh box;
  GBytes *sky;
  MusterCamera camera;
  guint frame;
};

/* Uploads @data into a new GL buffer and returns it. Returns 0 if @data is NULL. */
GLuint muster_gl_make_buffer (GLenum target, gconstpointer data, gsize size);
void muster_gl_set_matrix (GLint uniform, const graphene_matrix_t *matrix);
/* Switches polygon offset on or off. With it, triangles cover a surface that they lie on. */
void muster_gl_lay_on_top (gboolean is_on);
/* Makes @attribute read @size floats per vertex from @buffer. A @buffer of 0 disables it. */
void muster_gl_point_at (MusterVertexAttribute attribute, GLuint buffer, int size, gsize stride,
                         gsize offset);
/* Returns the cached texture of @image, or a white texture if @image is NULL or has not loaded. */
GLuint muster_renderer_get_sprite (MusterRenderer *self, MusterAsset *image, gboolean is_shape);

/* muster-renderer-solids.c */
GHashTable *muster_renderer_new_solid_table (void);
void muster_renderer_drop_unused_solids (MusterRenderer *self);

G_END_DECLS
