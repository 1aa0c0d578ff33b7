/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-props.h"

G_BEGIN_DECLS

/* A MusterScene is a loaded .scene file. It is read-only, so any thread may use it. */
typedef struct {
  MusterIndex *index; /* NULL for a model */
  MusterProps *props;
  GHashTable *node_names, *object_names; /* sets */
  char *flaw; /* nullable: describes the first bad number, which is ignored */
} MusterScene;

/* Returns: (transfer full) */
MusterScene *muster_scene_load (const char *path, GError **error);
/* Makes a scene that has only the model at @path, as it is placed there. Returns: (transfer full)
 */
MusterScene *muster_scene_new_for_model (const char *path);
MusterScene *muster_scene_ref (const MusterScene *self);
void muster_scene_unref (MusterScene *self);

/* Returns: (transfer none) (nullable): the attribute of @node that is not a finite number. */
const MusterAttribute *muster_node_find_bad_number (const MusterNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterScene, muster_scene_unref)

G_END_DECLS
