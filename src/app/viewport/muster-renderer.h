/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-asset.h"
#include "muster-camera.h"
#include "muster-particle-system.h"
#include "muster-solid.h"

G_BEGIN_DECLS

/* Draws models, solids, lines and particles with GL 3.3 core or GLES 3. All calls need its context
 * to be current. */
typedef struct _MusterRenderer MusterRenderer;

typedef struct {
  MusterAsset *model; /* one that is NULL or has not loaded is drawn as a box */
  double progress;
  MusterPlayMode mode;
  graphene_point3d_t position;
  float heading;     /* radians from +Z towards +X */
  float pitch;       /* radians upwards */
  gboolean is_plain; /* it has neither a team's colour nor those of its meshes */
  float alpha;
  GdkRGBA team;
} MusterFigure;

typedef struct {
  float position[3];
  float color[4];
} MusterLineVertex;

MusterRenderer *muster_renderer_new (GError **error);
void muster_renderer_free (MusterRenderer *self);

/* Starts with the ground and the sky. */
void muster_renderer_begin (MusterRenderer *self, const MusterCamera *camera);
void muster_renderer_draw_figure (MusterRenderer *self, const MusterFigure *figure);
/* @vertices holds two for each line. They are uploaded again only when it is another GBytes. */
void muster_renderer_draw_lines (MusterRenderer *self, GBytes *vertices,
                                 const graphene_point3d_t *offset);
/* The same with three for each triangle, such as of a ribbon. They lie on top of the surfaces that
 * they touch, and show faintly through those that hide them. */
void muster_renderer_draw_paint (MusterRenderer *self, GBytes *vertices);
/* Shaded, in a color that goes from @low at its foot to @high at its top. */
void muster_renderer_draw_solid (MusterRenderer *self, const MusterSolid *solid,
                                 const MusterPlacement *placement, MusterColor low,
                                 MusterColor high);
/* Lays @image on the ground. @corners are its top left, top right and bottom left. */
void muster_renderer_draw_picture (MusterRenderer *self, MusterAsset *image,
                                   const MusterPoint *corners, double opacity);
typedef struct {
  MusterPoint shift;
  MusterColor team;
  double brightness;
  MusterAsset *textures[MUSTER_MAX_PARTICLE_TEXTURES]; /* nullable: for those of its values */
} MusterParticleStyle;

/* Without its children and its model. Call it after all figures. */
void muster_renderer_draw_particles (MusterRenderer *self, const MusterParticleSystem *system,
                                     const MusterParticleStyle *style);
/* A bar that faces the camera, in front of everything, and is filled to @share. */
void muster_renderer_draw_gauge (MusterRenderer *self, MusterPoint center, double width,
                                 double share);
/* Frees what this frame has not used. */
void muster_renderer_end (MusterRenderer *self);

G_END_DECLS
