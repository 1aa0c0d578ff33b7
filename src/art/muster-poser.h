/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-rig.h"

G_BEGIN_DECLS

/* A MusterPoser puts a rig into the pose of one moment of a clip: it moves the nodes, applies the
 * morphs, and then the skins. */
typedef struct _MusterPoser MusterPoser;

/* @rig must outlast the poser. */
MusterPoser *muster_poser_new (const MusterRig *rig);
void muster_poser_free (MusterPoser *self);

/* Goes to @share, from 0 to 1, of @clip. With MUSTER_RIG_NONE it takes the rest pose. */
void muster_poser_go_to (MusterPoser *self, guint clip, double share);
/* Writes three floats for each vertex of @part to @positions, and to @normals (nullable). Returns
 * whether the part is mirrored, so that its triangles turn the other way. */
gboolean muster_poser_place (const MusterPoser *self, const MusterRigPart *part, float *positions,
                             float *normals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterPoser, muster_poser_free)

G_END_DECLS
