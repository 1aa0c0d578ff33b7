/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-asset.h"

G_BEGIN_DECLS

/* Draws models and lines with GL 3.3 core or GLES 3. All calls need its context to be current. */
typedef struct _MusterRenderer MusterRenderer;

typedef struct {
  MusterAsset *model; /* one that is NULL or has not loaded is drawn as a box */
  double progress;
  MusterPlayMode mode;
  graphene_point3d_t position;
  float heading; /* radians from +Z towards +X */
  float alpha;
  GdkRGBA team;
} MusterFigure;

typedef struct {
  float position[3];
  float color[4];
} MusterLineVertex;

MusterRenderer *muster_renderer_new (GError **error);
void muster_renderer_free (MusterRenderer *self);

/* Starts with the ground and the sky. @horizon is from -1 at the bottom of the view to 1 at its
 * top, or beyond. */
void muster_renderer_begin (MusterRenderer *self, const graphene_matrix_t *camera, float horizon);
void muster_renderer_draw_figure (MusterRenderer *self, const MusterFigure *figure);
/* @vertices holds two for each line. They are uploaded again only when it is another GBytes. */
void muster_renderer_draw_lines (MusterRenderer *self, GBytes *vertices,
                                 const graphene_point3d_t *offset);
/* Frees what this frame has not used. */
void muster_renderer_end (MusterRenderer *self);

G_END_DECLS
