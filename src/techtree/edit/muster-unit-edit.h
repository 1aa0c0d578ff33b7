/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-name-pool.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* Adding, renaming, deleting and copying skills and commands. Each is one undo step, selects what
 * it adds, and leaves every MusterNode of the changed document invalid. */

/* Both start from the field table's template. A command brings the skills that it needs. */
gboolean muster_unit_add_skill (MusterUnit *self, MusterSkillType type, GError **error);
gboolean muster_unit_add_command (MusterUnit *self, MusterCommandType type, GError **error);
void muster_unit_duplicate (MusterUnit *self, const MusterNode *node);
void muster_unit_delete (MusterUnit *self, const MusterNode *node);
/* What deleting @node would break, or NULL if nothing.
 * Returns: (transfer full) */
char *muster_unit_describe_deletion (MusterUnit *self, const MusterNode *node);
/* Call muster_model_rename() instead. */
gboolean muster_unit_rename (MusterUnit *self, const MusterNode *node, const char *name,
                             GError **error);

/* Copies @skill of @source, with paths that resolve from this unit and a name that is free. Copies
 * of its particle files go into the tree's plan, for this unit's folder. */
gboolean muster_unit_copy_skill (MusterUnit *self, MusterUnit *source, const MusterNode *skill,
                                 gboolean with_commands, GError **error);

void muster_edit_add_skill (MusterEdit *edit, MusterUnit *unit, const MusterNode *skills,
                            MusterSkillType type);
/* Returns: (transfer full): the names of the skills or commands in @list. */
MusterNamePool *muster_list_taken_names (const MusterNode *list);
/* @wanted, or a name like it that no skill or command in @list has. */
char *muster_make_free_name (const MusterNode *list, const char *wanted);
/* Whether the engine uses @skill although no command names it. */
gboolean muster_skill_is_automatic (const MusterNode *skill, MusterEngine engine);
/* Returns: (transfer none) (nullable): "skills" or "commands", or else the reason. */
const MusterNode *muster_unit_require_section (MusterUnit *self, const char *name, GError **error);

/* Gives each effect among @references, which are being copied, a name that is not in @taken
 * (nullable). */
void muster_edit_rename_effects (MusterEdit *edit, const GPtrArray *references, MusterNamePool *taken);

G_END_DECLS
