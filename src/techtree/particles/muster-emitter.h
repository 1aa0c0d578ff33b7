/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-particle-system.h"

G_BEGIN_DECLS

/* A MusterEmitter is the point where a unit system or a projectile starts, tied to the <offset>
 * element that sets it, so that the point can be dragged. */
typedef struct {
  char *path; /* of the particle file */
  MusterAxes axes;
  MusterPoint offset;
  MusterDocument *document; /* the one with the <offset>: the particle file, or its user */
  guint32 element;
} MusterEmitter;

/* @user (nullable) is the document that holds @source's overrides. Returns FALSE if there is no
 * offset that could be edited. */
gboolean muster_emitter_init (MusterEmitter *self, const MusterParticleSource *source,
                              MusterDocument *user, const MusterParticleValues *values,
                              const MusterAnchor *anchor);
void muster_emitter_clear (MusterEmitter *self);
MusterPoint muster_emitter_get_place (const MusterEmitter *self);
/* Edits the offset so that the emitter is at @place, to hundredths of a cell. The change may
 * make the owner of @self free it, so do not use @self afterwards. */
void muster_emitter_move (const MusterEmitter *self, MusterPoint place);

G_END_DECLS
