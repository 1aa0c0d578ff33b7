/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <graphene.h>

#include "muster-point.h"

G_BEGIN_DECLS

/* A camera that looks at a point from a place on a sphere around it. */
typedef struct {
  MusterPoint center;
  double distance;
  double yaw, pitch;    /* in radians; both 0 look along −Z */
  double field_of_view; /* from the bottom to the top, in radians */
  double width, height; /* in pixels */
} MusterCamera;

MusterPoint muster_camera_get_right (const MusterCamera *self);
MusterPoint muster_camera_get_up (const MusterCamera *self);
MusterPoint muster_camera_get_eye (const MusterCamera *self);
/* The length that one pixel has at @place; 0 or less behind the camera. */
double muster_camera_get_pixel_size (const MusterCamera *self, MusterPoint place);
/* The pixel that shows @place. Fails behind the camera. */
gboolean muster_camera_project (const MusterCamera *self, MusterPoint place, double *x, double *y);
/* From −1 at the bottom of the view to 1 at its top, or beyond. */
double muster_camera_get_horizon (const MusterCamera *self);
void muster_camera_make_matrix (const MusterCamera *self, graphene_matrix_t *matrix);

G_END_DECLS
