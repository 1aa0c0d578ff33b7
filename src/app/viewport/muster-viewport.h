/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-renderer.h"

G_BEGIN_DECLS

/* A 3D view on a grid, with a camera that orbits. It draws only when it is asked to, and without
 * OpenGL says so instead.
 *
 * Signal "aim": the moment to call muster_viewport_aim().
 * Signal "draw" (MusterRenderer *). */
#define MUSTER_TYPE_VIEWPORT (muster_viewport_get_type ())
G_DECLARE_FINAL_TYPE (MusterViewport, muster_viewport, MUSTER, VIEWPORT, AdwBin)

void muster_viewport_redraw (MusterViewport *self);
/* Has the camera take in a sphere. */
void muster_viewport_aim (MusterViewport *self, graphene_point3d_t center, float radius);
void muster_viewport_reset (MusterViewport *self);
/* Resets the view, now and later, to look down at this angle; 0 for the usual one. */
void muster_viewport_set_home_pitch (MusterViewport *self, float degrees);
/* Whether grid lines meet at the origin, which is else in the middle of a cell. */
void muster_viewport_set_grid_on_origin (MusterViewport *self, gboolean on_origin);

G_END_DECLS
