/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-box.h"

G_BEGIN_DECLS

/* A MusterCamera looks at a point from a place on a sphere around it. */
typedef struct {
  MusterPoint center;
  double distance;
  double yaw, pitch;    /* in radians; both 0 look along −Z */
  double field_of_view; /* from the bottom to the top, in radians */
  double width, height; /* in pixels */
  double reach;         /* the radius around the centre that must be drawn */
} MusterCamera;

MusterPoint muster_camera_get_right (const MusterCamera *self);
MusterPoint muster_camera_get_up (const MusterCamera *self);
MusterPoint muster_camera_get_eye (const MusterCamera *self);
/* Returns the length in space that one pixel covers at @place; 0 or less behind the camera. */
double muster_camera_get_pixel_size (const MusterCamera *self, MusterPoint place);
/* Finds the pixel that shows @place. Returns FALSE if @place is behind the camera. */
gboolean muster_camera_project (const MusterCamera *self, MusterPoint place, double *x, double *y);
/* Returns the height of the horizon: −1 at the bottom of the view and 1 at its top. It may lie
 * outside that range. */
double muster_camera_get_horizon (const MusterCamera *self);
/* Returns the ray from the eye through a pixel. Its direction has the length 1. */
MusterRay muster_camera_get_ray (const MusterCamera *self, double x, double y);
/* Finds where the ray through a pixel meets the horizontal plane at @height. Returns FALSE if
 * the ray misses the plane, or meets it too near the horizon. */
gboolean muster_camera_find_on_level (const MusterCamera *self, double x, double y, double height,
                                      MusterPoint *place);
/* Sets the centre and the distance so that all of @box is in view, @margin pixels from the edges.
 */
void muster_camera_fit (MusterCamera *self, MusterBox box, double margin);
/* Returns the camera that is @share of the way from @camera to @other. It turns the shorter way. */
MusterCamera muster_camera_blend (MusterCamera camera, const MusterCamera *other, double share);

/* A camera with its angles worked out, for projecting many places. */
typedef struct {
  MusterPoint eye, right, up, back;
  double pixel_size; /* at a depth of 1 */
  double width, height;
} MusterLens;

MusterLens muster_camera_get_lens (const MusterCamera *self);
double muster_lens_get_pixel_size (const MusterLens *self, MusterPoint place);
gboolean muster_lens_project (const MusterLens *self, MusterPoint place, double *x, double *y);

G_END_DECLS
