/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit.h"

struct _MusterUnit {
  MusterTreeFile parent_instance;
};

G_DEFINE_FINAL_TYPE (MusterUnit, muster_unit, MUSTER_TYPE_TREE_FILE)

static GType
muster_unit_get_element_type (MusterModel *model, const MusterNode *node)
{
  if (muster_node_is (node, "skill"))
    return MUSTER_TYPE_SKILL;
  return muster_node_is (node, "command") ? MUSTER_TYPE_COMMAND : MUSTER_TYPE_ELEMENT;
}

static GStrv
muster_unit_list_names (MusterModel *model, const MusterField *field, const MusterNode *node)
{
  MusterUnit *self = MUSTER_UNIT (model);
  g_autoptr (GStrvBuilder) names = NULL;

  if (field->role != MUSTER_ROLE_SKILL)
    return MUSTER_MODEL_CLASS (muster_unit_parent_class)->list_names (model, field, node);

  names = g_strv_builder_new ();
  MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (self, "skills"), "skill") {
    g_autofree char *name = muster_skill_dup_name (skill);

    if (muster_skill_find (skill, name) == skill &&
        (field->wanted_type == MUSTER_SKILL_UNKNOWN ||
         field->wanted_type == muster_skill_type_of (skill, muster_unit_get_engine (self))))
      g_strv_builder_add (names, name);
  }
  return g_strv_builder_end (names);
}

static void
muster_unit_class_init (MusterUnitClass *klass)
{
  MusterModelClass *model_class = MUSTER_MODEL_CLASS (klass);

  model_class->get_element_type = muster_unit_get_element_type;
  model_class->list_names = muster_unit_list_names;
}

static void
muster_unit_init (MusterUnit *self)
{
}

const char *
muster_unit_get_name (MusterUnit *self)
{
  return muster_tree_file_get_name (MUSTER_TREE_FILE (self));
}

const char *
muster_unit_get_path (MusterUnit *self)
{
  return muster_tree_file_get_path (MUSTER_TREE_FILE (self));
}

MusterEngine
muster_unit_get_engine (MusterUnit *self)
{
  return muster_model_get_schema (MUSTER_MODEL (self)).dialect;
}

MusterDocument *
muster_unit_get_document (MusterUnit *self)
{
  return muster_model_get_document (MUSTER_MODEL (self));
}

static void
collect_skills (const MusterNode *root, const char *query, GPtrArray *nodes, gpointer data)
{
  MUSTER_FOREACH_NAMED (skill, muster_node_child (root, "skills"), "skill")
    g_ptr_array_add (nodes, (gpointer) skill);
}

static void
collect_parameters (const MusterNode *root, const char *query, GPtrArray *nodes, gpointer data)
{
  const MusterNode *parameters = muster_node_child (root, "parameters");

  if (parameters != NULL)
    g_ptr_array_add (nodes, (gpointer) parameters);
}

MusterElementList *
muster_unit_list_parameters (MusterUnit *self)
{
  return muster_element_list_new (MUSTER_MODEL (self), collect_parameters, NULL);
}

MusterElementList *
muster_unit_list_skills (MusterUnit *self)
{
  return muster_element_list_new (MUSTER_MODEL (self), collect_skills, NULL);
}

const MusterNode *
muster_unit_get_section (MusterUnit *self, const char *name)
{
  return muster_node_child (muster_document_get_root (muster_unit_get_document (self)), name);
}

GPtrArray *
muster_unit_list_users (MusterUnit *self, const MusterNode *skill)
{
  g_autofree char *name = muster_skill_dup_name (skill);
  const GPtrArray *references = muster_references_find (
    muster_references_of (skill->index, muster_model_get_schema (MUSTER_MODEL (self))),
    MUSTER_ROLE_SKILL, name);
  GPtrArray *commands = g_ptr_array_new ();

  for (guint i = 0; muster_skill_find (skill, name) == skill && i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);
    const MusterNode *command = muster_node_enclosing (reference->node, "command");

    if (command != NULL && reference->is_read && reference->field->role == MUSTER_ROLE_SKILL &&
        (commands->len == 0 || g_ptr_array_index (commands, commands->len - 1) != command))
      g_ptr_array_add (commands, (gpointer) command);
  }
  return commands;
}
