/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-camera.h"

G_BEGIN_DECLS

/* MusterViewAngles gives the direction of a camera, in radians. */
typedef struct {
  double yaw, pitch;
} MusterViewAngles;

/* A MusterOrbit works out a camera from what its owner aims at, and from how the user has turned,
 * zoomed and panned. Start one with muster_orbit_aim() and muster_orbit_fit(). */
typedef struct {
  /* The owner may set these two directly. */
  double turn;    /* is added to the user's yaw */
  double covered; /* the pixels at the bottom that are to be kept clear, since controls lie there */

  MusterPoint center;
  double radius, half_width;
  gboolean has_box;
  MusterBox box;

  MusterViewAngles angles, fitted_at;
  double zoom;
  MusterPoint pan;
} MusterOrbit;

/* Aims to show a whole sphere, and at least @half_width to either side of its centre. */
void muster_orbit_aim (MusterOrbit *self, MusterPoint center, double radius, double half_width);
/* Aims to show all of @box. The user can then also pan, and zoom in far on any part. */
void muster_orbit_aim_at_box (MusterOrbit *self, MusterBox box);
/* Resets zoom and pan, and fits what is aimed at into the view at the current angles. */
void muster_orbit_fit (MusterOrbit *self);
void muster_orbit_turn_to (MusterOrbit *self, double yaw, double pitch);
/* These two take the current camera. Panning moves the ground by so many pixels. */
void muster_orbit_pan (MusterOrbit *self, const MusterCamera *camera, double dx, double dy);
/* Zooms in by @steps, or out if negative. Zooming in on a box keeps the point of its floor that
 * shows at the pixel (@x, @y) where it is. */
void muster_orbit_zoom (MusterOrbit *self, const MusterCamera *camera, double steps, double x,
                        double y);
MusterCamera muster_orbit_get_camera (const MusterOrbit *self, double width, double height);

G_END_DECLS
