/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-asset.h"
#include "muster-camera.h"
#include "muster-particle-system.h"
#include "muster-solid.h"

G_BEGIN_DECLS

/* MusterRenderer draws models, solids, lines and particles with GL 3.3 core or GLES 3. Its GL
 * context must be current for every call. */
typedef struct _MusterRenderer MusterRenderer;

typedef struct {
  MusterAsset *model; /* drawn as a box if it is NULL or has not loaded */
  double progress;
  MusterPlayMode mode;
  graphene_point3d_t position;
  float heading;     /* radians from +Z towards +X */
  float pitch;       /* radians upwards */
  gboolean is_plain; /* ignore the team colour and the meshes' own colours */
  float alpha;
  GdkRGBA team;
  float box_side, box_height; /* of the cells that the box is to stand in; 0 for a person's */
} MusterFigure;

typedef struct {
  float position[3];
  float color[4];
} MusterLineVertex;

MusterRenderer *muster_renderer_new (GError **error);
void muster_renderer_free (MusterRenderer *self);

typedef enum {
  MUSTER_LANDSCAPE_DAY,
  MUSTER_LANDSCAPE_NIGHT,
  MUSTER_LANDSCAPE_PLAIN, /* for a scene, which brings its own ground */
  MUSTER_N_LANDSCAPES
} MusterLandscapeKind;

typedef struct {
  MusterCamera camera;
  MusterLandscapeKind landscape;
  double grid_step;
  gboolean hides_grid;
} MusterView;

typedef enum {
  MUSTER_PASS_DRAFT,   /* without shadows or smooth edges */
  MUSTER_PASS_SHADOWS, /* from the sun; only figures and solids have any effect */
  MUSTER_PASS_FINE,
} MusterPass;

/* Starts a pass. One for shadows binds the shadow map, which a later fine pass uses. The others
 * draw the landscape into the bound framebuffer. @crop (nullable) picks a part of the picture. */
void muster_renderer_begin (MusterRenderer *self, const MusterView *view, MusterPass pass,
                            const graphene_matrix_t *crop);
void muster_renderer_draw_figure (MusterRenderer *self, const MusterFigure *figure);
/* Draws lines. @vertices holds two MusterLineVertex for each, and is uploaded again only if it is a
 * different GBytes from the last frame's. */
void muster_renderer_draw_lines (MusterRenderer *self, GBytes *vertices);
/* Draws triangles from three MusterLineVertex each, on top of the surfaces that they touch. */
void muster_renderer_draw_marking (MusterRenderer *self, GBytes *vertices);
/* Draws a marking that also shows faintly through the surfaces that hide it. */
void muster_renderer_draw_paint (MusterRenderer *self, GBytes *vertices);
void muster_renderer_draw_solid (MusterRenderer *self, const MusterSolid *solid,
                                 const MusterPlacement *placement, MusterColor color);
/* Draws a dark patch on the ground, but only in a draft, where it stands in for a shadow. */
void muster_renderer_draw_draft_shadow (MusterRenderer *self, MusterPoint center, double radius);
/* Lays @image on the ground. @corners are its top left, top right and bottom left. */
void muster_renderer_draw_picture (MusterRenderer *self, MusterAsset *image,
                                   const MusterPoint *corners, double opacity);
typedef struct {
  MusterPoint shift;
  MusterColor team;
  double brightness;
  MusterAsset
    *textures[MUSTER_MAX_PARTICLE_TEXTURES]; /* nullable: one for each texture of the system */
} MusterParticleStyle;

/* Draws the particles of @system, but not its children or its model. Call it after all figures. */
void muster_renderer_draw_particles (MusterRenderer *self, const MusterParticleSystem *system,
                                     const MusterParticleStyle *style);
/* Hides whatever is later drawn below the ground, within @radius of @center. */
void muster_renderer_hide_underground (MusterRenderer *self, MusterPoint center, double radius);
/* Draws a bar that faces the camera, in front of everything. @share, from 0 to 1, is filled with
 * @color, or if that is NULL with green or orange. */
void muster_renderer_draw_gauge (MusterRenderer *self, MusterPoint center, double width,
                                 double share, const GdkRGBA *color);
/* Ends the pass. Frees the lines and solids that it did not draw, and long unused models. */
void muster_renderer_end (MusterRenderer *self);

G_END_DECLS
