/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-renderer.h"
#include "muster-shadow-map.h"

G_BEGIN_DECLS

/* A MusterLandscape draws the sky, the ground and its grid behind all else. The ground hides
 * nothing, since a scene may lie below it.
 *
 * Software GL is slow to fill a picture with a texture. So a draft leaves the texture out while the
 * camera moves, and is copied from a kept picture while the camera stands still. */
typedef struct _MusterLandscape MusterLandscape;

/* Returns: (transfer full) (nullable) */
MusterLandscape *muster_landscape_new (GError **error);
void muster_landscape_free (MusterLandscape *self);
/* Fills the framebuffer. @matrix is the camera's, and includes @crop, which picks a part of the
 * picture. @shadows is NULL for a draft. */
void muster_landscape_draw (MusterLandscape *self, const MusterView *view,
                            const graphene_matrix_t *matrix, const graphene_matrix_t *crop,
                            const MusterShadowMap *shadows);

G_END_DECLS
