/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-faction.h"
#include "muster-model-import.h"

G_BEGIN_DECLS

/* A MusterImportTarget is where an imported model is to go: a skill, or a new unit of a faction. It
 * owns its members, but not their tree, which may lose them while the user is choosing. */
typedef struct {
  MusterUnit *unit; /* these two are NULL for a new unit */
  MusterElement *skill;
  MusterFaction *faction; /* NULL for a skill */
  MusterEngine engine;
} MusterImportTarget;

void muster_import_target_clear (MusterImportTarget *self);

gboolean muster_import_target_check_there (const MusterImportTarget *self, GError **error);
/* Returns the new unit that is called @name. The target must be a faction that is still there. */
MusterTreeItem muster_import_target_get_item (const MusterImportTarget *self, const char *name);
/* Returns: (transfer none) (nullable): the unit to show beside the model. */
MusterUnit *muster_import_target_find_neighbor (const MusterImportTarget *self);
/* Returns the look to start from for the source at @path. If the unit has another clip of it, that
 * is the same look, so that the unit keeps its size from skill to skill. */
MusterModelLook muster_import_target_dup_look (const MusterImportTarget *self, const char *path);

G_END_DECLS
