/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-orbit.h"
#include "muster-studio.h"

G_BEGIN_DECLS

/* MusterViewport is a 3D view with a ground grid and an orbiting camera. It redraws only on
 * request, and shows a message instead if there is no OpenGL. Without a GPU, it draws drafts while
 * requests keep coming, and a fine picture once they stop.
 * Signal "aim" (MusterOrbit *): the handler should aim the orbit.
 * Signal "draw" (MusterRenderer *): emitted for each pass of a picture.
 * Signal "draw-over" (GtkSnapshot *): the handler draws 2D overlays, such as labels. */
#define MUSTER_TYPE_VIEWPORT (muster_viewport_get_type ())
G_DECLARE_FINAL_TYPE (MusterViewport, muster_viewport, MUSTER, VIEWPORT, AdwBin)

void muster_viewport_redraw (MusterViewport *self);
void muster_viewport_set_landscape (MusterViewport *self, MusterLandscapeKind landscape);
/* Has the camera move smoothly from where it was last drawn to wherever it is aimed next. */
void muster_viewport_glide (MusterViewport *self);
/* Fills @image with what is in view, and with the overlays. */
gboolean muster_viewport_paint (MusterViewport *self, cairo_surface_t *image, GError **error);
/* Fills @image with what @draw draws, as @camera sees it by day. It has no grid and no overlays. */
gboolean muster_viewport_paint_other (MusterViewport *self, MusterCamera camera,
                                      MusterDrawFunc draw, gpointer data, cairo_surface_t *image,
                                      GError **error);
/* Resets zoom and pan, and fits the box into the view at the current angles. */
void muster_viewport_fit (MusterViewport *self);
/* Returns the camera for the current aim, angles, zoom and pan. */
MusterCamera muster_viewport_get_camera (MusterViewport *self);
void muster_viewport_reset (MusterViewport *self);

#define MUSTER_USUAL_ANGLES ((MusterViewAngles){ .yaw = 0.75, .pitch = 0.22 })

/* Sets the angles that a reset returns to. If they have changed, this also resets the view. */
void muster_viewport_set_home (MusterViewport *self, MusterViewAngles angles);
/* Checks whether the current frame is for an image, which is to show no handles. */
gboolean muster_viewport_is_painting (MusterViewport *self);
/* Unless the user has zoomed or panned, this also fits the view at the new angles. */
void muster_viewport_turn_to (MusterViewport *self, MusterViewAngles angles);
void muster_viewport_take_focus (MusterViewport *self);

G_END_DECLS
