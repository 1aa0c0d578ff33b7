/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-rig.h"

G_BEGIN_DECLS

/* A model is read by a second run of the same program. So a file that crashes assimp, or makes it
 * take all memory, costs no unsaved work, and cancelling stops it at once. */

/* Checks whether the name of @path is that of a glTF, GLB, FBX or OBJ file. */
gboolean muster_is_rig_file (const char *path);
/* The suffixes of those, separated by spaces. */
#define MUSTER_RIG_SUFFIXES "glb gltf fbx obj"

/* Any thread may call this. @cancellable is nullable. Returns: (transfer full) */
MusterRig *muster_rig_read (const char *path, GCancellable *cancellable, GError **error);
/* Does the same in a fork, which spares a second start. Call it only while there is no other
 * thread. Returns: (transfer full) */
MusterRig *muster_rig_read_in_fork (const char *path, GError **error);

/* A program that reads models calls this early in main(). If this run is the reading one, it does
 * not return. */
void muster_rig_reader_serve (int argc, char **argv);

G_END_DECLS
