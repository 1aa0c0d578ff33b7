/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-element-list.h"
#include "muster-unit-fields.h"

G_BEGIN_DECLS

typedef struct _MusterTree MusterTree;
typedef struct _MusterFaction MusterFaction;

/* A unit file in its place in a tree. It is of use only while someone holds that tree. */
#define MUSTER_TYPE_UNIT (muster_unit_get_type ())
G_DECLARE_FINAL_TYPE (MusterUnit, muster_unit, MUSTER, UNIT, MusterModel)

/* Properties: name, type, ep-cost, speed, anim-speed, animation. */
#define MUSTER_TYPE_SKILL (muster_skill_get_type ())
G_DECLARE_FINAL_TYPE (MusterSkill, muster_skill, MUSTER, SKILL, MusterElement)

/* Properties: name, type, image. */
#define MUSTER_TYPE_COMMAND (muster_command_get_type ())
G_DECLARE_FINAL_TYPE (MusterCommand, muster_command, MUSTER, COMMAND, MusterElement)

const char *muster_unit_get_name (MusterUnit *self);
/* Its file as the tree reaches it, and the folder that its assets are relative to. */
const char *muster_unit_get_path (MusterUnit *self);
const char *muster_unit_get_folder (MusterUnit *self);
MusterTree *muster_tree_of (MusterUnit *self);
MusterFaction *muster_faction_of (MusterUnit *self);
MusterEngine muster_unit_get_engine (MusterUnit *self);
MusterDocument *muster_unit_get_document (MusterUnit *self);

/* Returns: (transfer full): of MusterSkill, of MusterCommand. */
MusterElementList *muster_unit_list_skills (MusterUnit *self);
MusterElementList *muster_unit_list_commands (MusterUnit *self);

/* A child of the root, such as "skills". NULL while the text is broken. */
const MusterNode *muster_unit_get_section (MusterUnit *self, const char *name);
/* The value at @key below @node as the engine takes it: the default if it is absent. */
char *muster_unit_dup_value (MusterUnit *self, const MusterNode *node, const char *key);
int muster_unit_get_int (MusterUnit *self, const MusterNode *node, const char *key);
double muster_unit_get_float (MusterUnit *self, const MusterNode *node, const char *key);
gboolean muster_unit_get_bool (MusterUnit *self, const MusterNode *node, const char *key);
int muster_unit_get_parameter (MusterUnit *self, const char *key);

/* These work in the text that @near is in. Like the engines, they take the first that fits. */
const MusterNode *muster_skill_find (const MusterNode *near, const char *name);
const MusterNode *muster_skill_find_of_type (const MusterNode *near, MusterSkillType type,
                                             MusterEngine engine);
/* The name of a skill or a command, or NULL. */
char *muster_skill_dup_name (const MusterNode *skill);
/* Returns: (transfer container): the commands that reach @skill by its name. */
GPtrArray *muster_unit_list_users (MusterUnit *self, const MusterNode *skill);

G_END_DECLS
