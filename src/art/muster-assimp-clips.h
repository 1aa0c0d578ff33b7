/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <assimp/scene.h>

#include "muster-gltf-notes.h"

G_BEGIN_DECLS

/* Adds the animations of @scene to @rig as clips. @nodes leads from a node's name to its position,
 * from 1. @notes is NULL unless the file is glTF. */
void muster_rig_add_clips (MusterRig *rig, const struct aiScene *scene, GHashTable *nodes,
                           const MusterGltfNotes *notes);

G_END_DECLS
