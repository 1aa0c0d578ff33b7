/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-element-list.h"
#include "muster-tree-file.h"
#include "muster-unit-fields.h"

G_BEGIN_DECLS

/* A MusterUnit is the file of a unit, with its parameters, skills and commands. */
#define MUSTER_TYPE_UNIT (muster_unit_get_type ())
G_DECLARE_FINAL_TYPE (MusterUnit, muster_unit, MUSTER, UNIT, MusterTreeFile)

/* Properties: name, type, ep-cost, speed, anim-speed, animation. */
#define MUSTER_TYPE_SKILL (muster_skill_get_type ())
G_DECLARE_FINAL_TYPE (MusterSkill, muster_skill, MUSTER, SKILL, MusterElement)

/* Properties: name, type, image. */
#define MUSTER_TYPE_COMMAND (muster_command_get_type ())
G_DECLARE_FINAL_TYPE (MusterCommand, muster_command, MUSTER, COMMAND, MusterElement)

/* Shorthands for what every MusterTreeFile has. All return (transfer none). */
const char *muster_unit_get_name (MusterUnit *self);
const char *muster_unit_get_path (MusterUnit *self);
MusterEngine muster_unit_get_engine (MusterUnit *self);
MusterDocument *muster_unit_get_document (MusterUnit *self);

/* Returns: (transfer full): of MusterSkill. */
MusterElementList *muster_unit_list_skills (MusterUnit *self);
/* Returns: (transfer full): its one <parameters>, for a table's row. */
MusterElementList *muster_unit_list_parameters (MusterUnit *self);

/* Returns the root's child @name, such as "skills"; NULL if it is absent or the XML is broken. */
const MusterNode *muster_unit_get_section (MusterUnit *self, const char *name);

/* These find a skill in the text that contains @near. Like the engines, they take the first match.
 * Returns: (transfer none) (nullable) */
const MusterNode *muster_skill_find (const MusterNode *near, const char *name);
const MusterNode *muster_skill_find_of_type (const MusterNode *near, MusterSkillType type,
                                             MusterEngine engine);
/* Returns: (transfer full) (nullable): the name of a skill or a command. */
char *muster_skill_dup_name (const MusterNode *skill);
/* Returns: (transfer container): the commands that refer to @skill by name; none if an earlier
 * skill has the same name. */
GPtrArray *muster_unit_list_users (MusterUnit *self, const MusterNode *skill);

G_END_DECLS
