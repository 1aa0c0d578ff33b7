/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-rig.h"

G_BEGIN_DECLS

/* MusterGltfNotes is what the JSON of a glTF or GLB file says, and assimp does not pass on. */
typedef struct _MusterGltfNotes MusterGltfNotes;

/* Fails for a file that is damaged, compressed or of glTF 1. */
MusterGltfNotes *muster_gltf_notes_read (const char *path, GError **error);
void muster_gltf_notes_free (MusterGltfNotes *self);

/* @node is named as assimp names it. */
MusterInterpolation muster_gltf_notes_get_interpolation (const MusterGltfNotes *self, guint clip,
                                                         const char *node, MusterChannelKind kind);
/* Returns: (transfer none): the paths of the buffers outside the file, relative to it. */
const GPtrArray *muster_gltf_notes_get_buffers (const MusterGltfNotes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterGltfNotes, muster_gltf_notes_free)

G_END_DECLS
