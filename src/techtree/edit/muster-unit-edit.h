/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-name-pool.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* These functions add, rename, delete and copy a unit's skills and commands. Each call is one undo
 * step, selects what it adds, and invalidates every MusterNode of the changed document. */

/* Both use the field table's template. Adding a command also adds the missing skills it needs. */
gboolean muster_unit_add_skill (MusterUnit *self, MusterSkillType type, GError **error);
gboolean muster_unit_add_command (MusterUnit *self, MusterCommandType type, GError **error);
void muster_unit_duplicate (MusterUnit *self, const MusterNode *node);
void muster_unit_delete (MusterUnit *self, const MusterNode *node);
/* Returns: (transfer full): a sentence on what deleting @node would break, or NULL if nothing. */
char *muster_unit_describe_deletion (MusterUnit *self, const MusterNode *node);
/* Call muster_model_rename() instead. */
gboolean muster_unit_rename (MusterUnit *self, const MusterNode *node, const char *name,
                             GError **error);

/* Copies @skill from @source, giving it an unused name and paths that resolve from this unit. Its
 * particle files are copied into this unit's folder, as unsaved work of the tree. */
gboolean muster_unit_copy_skill (MusterUnit *self, MusterUnit *source, const MusterNode *skill,
                                 gboolean with_commands, GError **error);

void muster_edit_add_skill (MusterEdit *edit, MusterUnit *unit, const MusterNode *skills,
                            MusterSkillType type);
/* Returns: (transfer full): the names of the skills or commands in @list. */
MusterNamePool *muster_list_taken_names (const MusterNode *list);
/* Returns @wanted, or a similar name if a skill or command in @list already has that one. */
char *muster_make_free_name (const MusterNode *list, const char *wanted);
/* Whether the engine uses @skill although no command names it. */
gboolean muster_skill_is_automatic (const MusterNode *skill, MusterEngine engine);
/* Returns: (transfer none) (nullable): the section @name, which is "skills" or "commands". If the
 * unit has no such section, returns NULL and sets @error. */
const MusterNode *muster_unit_require_section (MusterUnit *self, const char *name, GError **error);

/* Gives each effect among @references, which are being copied, a name that is not in @taken
 * (nullable). */
void muster_edit_rename_effects (MusterEdit *edit, const GPtrArray *references,
                                 MusterNamePool *taken);

G_END_DECLS
