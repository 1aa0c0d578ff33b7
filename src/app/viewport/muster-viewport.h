/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-renderer.h"

G_BEGIN_DECLS

/* A 3D view on a grid, with a camera that orbits. It draws only when it is asked to, and without
 * OpenGL says so instead.
 *
 * Signal "aim": the moment to call muster_viewport_aim().
 * Signal "draw" (MusterRenderer *).
 * Signal "draw-over" (GtkSnapshot *): for what lies flat on the picture, such as labels. */
#define MUSTER_TYPE_VIEWPORT (muster_viewport_get_type ())
G_DECLARE_FINAL_TYPE (MusterViewport, muster_viewport, MUSTER, VIEWPORT, AdwBin)

void muster_viewport_redraw (MusterViewport *self);
/* Has the camera take in a sphere, and @half_width to either side of its centre. */
void muster_viewport_aim (MusterViewport *self, MusterPoint center, double radius,
                          double half_width);
/* Has it take in all of @box instead. The user can then pan, and zoom in far on any part. */
void muster_viewport_aim_at_box (MusterViewport *self, MusterBox box);
/* Adds to the yaw that the user has chosen, in radians. */
void muster_viewport_set_turn (MusterViewport *self, double turn);
/* Takes back zooming and panning, and fits the box to the angles as they are. */
void muster_viewport_fit (MusterViewport *self);
/* As it would draw now. */
MusterCamera muster_viewport_get_camera (MusterViewport *self);
void muster_viewport_reset (MusterViewport *self);

/* The angles, in radians, that a reset goes back to. */
typedef struct {
  double yaw, pitch;
} MusterViewAngles;

#define MUSTER_USUAL_ANGLES ((MusterViewAngles){ .yaw = 0.75, .pitch = 0.22 })

/* Resets the view, unless they are the same as before. */
void muster_viewport_set_home (MusterViewport *self, MusterViewAngles angles);
void muster_viewport_take_focus (MusterViewport *self);

G_END_DECLS
