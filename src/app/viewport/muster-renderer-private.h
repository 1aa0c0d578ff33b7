/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-landscape.h"

G_BEGIN_DECLS

/* This header has the state that the source files of MusterRenderer share. */

struct _MusterRenderer {
  struct {
    GLuint program;
    GLint camera, model, blend, color, team, has_team, glows, lift;
  } mesh_shader;
  struct {
    GLuint program;
    GLint camera, opacity;
  } line_shader;
  struct {
    GLuint program;
    GLint model, color;
  } solid_shader; /* for this pass: one of the two programs below */
  GLuint plain_solid_program, shaded_solid_program;
  struct {
    GLuint program;
    GLint camera;
  } sprite_shader;
  GLuint vertex_array, white, patch;
  GLuint stream;      /* the buffer for what changes with each frame */
  GHashTable *models; /* an asset's serial → Upload */
  GHashTable *lines;  /* GBytes → Upload */
  GHashTable *solids; /* MusterSolid → its buffers */
  MusterMesh box;
  MusterLandscape *landscape;
  MusterShadowMap *shadows; /* NULL until it is first needed */
  MusterPass pass;
  float lift; /* of dark textures, in this pass */
  MusterCamera camera;
  guint frame;
};

/* Returns the cached texture of @image, or a white texture if @image is NULL or has not loaded. */
GLuint muster_renderer_get_sprite (MusterRenderer *self, MusterAsset *image, gboolean is_shape);

/* muster-renderer-solids.c */
GHashTable *muster_renderer_new_solid_table (void);
void muster_renderer_drop_unused_solids (MusterRenderer *self);

G_END_DECLS
