/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-solid.h"

G_BEGIN_DECLS

/* A MusterPropModel is a glTF, FBX or OBJ file as solids: at rest, and in the poses of its walk and
 * of its idling. Each triangle has one color. It never changes, and any thread may read it. */

typedef struct {
  GPtrArray *poses; /* of MusterSolid, evenly through one cycle; empty without such a clip */
  double seconds;
  double stride; /* how far a cycle carries it, in its own units; 0 if that does not show */
} MusterPoseCycle;

typedef struct {
  MusterSolid *solid;
  MusterPoseCycle walking, idling;
  GArray *sources; /* of MusterSource: all files that it was read from */
} MusterPropModel;

/* Returns: (transfer full) */
MusterPropModel *muster_prop_model_load (const char *path, GError **error);
MusterPropModel *muster_prop_model_ref (const MusterPropModel *self);
void muster_prop_model_unref (MusterPropModel *self);

/* Checks that none of its files has changed on disk. */
gboolean muster_prop_model_is_current (const MusterPropModel *self);
/* Returns: (transfer none): its pose at @time, when it has come @distance in its own units. */
const MusterSolid *muster_prop_model_get_pose (const MusterPropModel *self, gboolean is_walking,
                                               double time, double distance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterPropModel, muster_prop_model_unref)

G_END_DECLS
