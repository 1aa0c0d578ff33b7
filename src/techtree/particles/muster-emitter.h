/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-particle-system.h"

G_BEGIN_DECLS

/* The place where a unit system or a projectile starts, and the <offset> that says so. */
typedef struct {
  char *path; /* of the particle file */
  MusterAxes axes;
  MusterPoint offset;
  MusterDocument *document; /* that has the <offset>: the file's, or else that of its user */
  guint32 element;
} MusterEmitter;

/* @user (nullable) has the source's overrides. Fails if there is no offset that could be edited. */
gboolean muster_emitter_init (MusterEmitter *self, const MusterParticleSource *source,
                              MusterDocument *user, const MusterParticleValues *values,
                              const MusterAnchor *anchor);
void muster_emitter_clear (MusterEmitter *self);
MusterPoint muster_emitter_get_place (const MusterEmitter *self);
/* Edits the offset, to hundredths of a cell. Whoever holds @self may free it in answer. */
void muster_emitter_move (const MusterEmitter *self, MusterPoint place);

G_END_DECLS
