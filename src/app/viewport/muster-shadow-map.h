/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-gl.h"

G_BEGIN_DECLS

/* A MusterShadowMap holds the depth of all that the sun sees around the camera's centre. */
typedef struct _MusterShadowMap MusterShadowMap;

MusterShadowMap *muster_shadow_map_new (void);
void muster_shadow_map_free (MusterShadowMap *self);

/* Binds and clears the map. Draw what casts shadows next, and then call muster_shadow_map_end().
 * It covers what @camera shows near its centre, and at least @least_reach round that.
 * Returns: (transfer none): the matrix to draw with. */
const graphene_matrix_t *muster_shadow_map_begin (MusterShadowMap *self, const MusterCamera *camera,
                                                  double least_reach);
void muster_shadow_map_end (MusterShadowMap *self);
/* Makes @program, which is in use and was built to receive shadows, receive those of the map. */
void muster_shadow_map_apply (const MusterShadowMap *self, GLuint program);

G_END_DECLS
