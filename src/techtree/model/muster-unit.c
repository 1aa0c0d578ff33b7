/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit.h"

#include "muster-asset-path.h"
#include "muster-check-private.h"
#include "muster-describe.h"
#include "muster-references.h"
#include "muster-tree-private.h"
#include "muster-unit-edit.h"
#include "muster-value.h"

struct _MusterUnit {
  MusterModel parent_instance;

  MusterTree *tree; /* unowned, like its faction: the tree detaches us when it goes */
  MusterFaction *faction;
  char *name, *path, *folder;
  char *uses;
};

G_DEFINE_FINAL_TYPE (MusterUnit, muster_unit, MUSTER_TYPE_MODEL)

static void
on_document_changed (MusterUnit *self)
{
  g_autofree char *before = NULL;

  /* While the text is broken, the others keep their last good state. */
  if (self->tree == NULL || self->uses == NULL ||
      muster_document_get_root (muster_unit_get_document (self)) == NULL)
    return;
  before = g_steal_pointer (&self->uses);
  if (g_str_equal (before, muster_unit_get_uses (self)))
    return;
  /* The names of effects are shared by all factions. */
  if (muster_unit_get_engine (self) == MUSTER_ENGINE_GAE)
    muster_tree_invalidate (self->tree);
  else
    muster_faction_forget_uses (self->faction);
}

static void
on_problems_changed (MusterUnit *self)
{
  if (self->tree != NULL)
    g_signal_emit_by_name (self->tree, "unit-changed", self);
}

static MusterSchema
muster_unit_get_schema (MusterModel *model)
{
  return muster_unit_schema (muster_unit_get_engine (MUSTER_UNIT (model)));
}

static GType
muster_unit_get_element_type (MusterModel *model, const MusterNode *node)
{
  if (muster_node_is (node, "skill"))
    return MUSTER_TYPE_SKILL;
  return muster_node_is (node, "command") ? MUSTER_TYPE_COMMAND : MUSTER_TYPE_ELEMENT;
}

static GPtrArray *
muster_unit_real_check (MusterModel *model)
{
  MusterUnit *self = MUSTER_UNIT (model);

  return self->tree != NULL ? muster_unit_check (self) : g_ptr_array_new ();
}

static gboolean
muster_unit_real_rename (MusterModel *model, const MusterNode *node, const char *name,
                         GError **error)
{
  return muster_unit_rename (MUSTER_UNIT (model), node, name, error);
}

static GStrv
muster_unit_list_names (MusterModel *model, const MusterField *field, const MusterNode *node)
{
  MusterUnit *self = MUSTER_UNIT (model);
  g_autoptr (GStrvBuilder) names = NULL;

  if (field->role != MUSTER_ROLE_SKILL)
    return self->tree != NULL ? muster_tree_list_names (self->tree, self->faction, field->role)
                              : NULL;

  names = g_strv_builder_new ();
  MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (self, "skills"), "skill") {
    g_autofree char *name = muster_skill_dup_name (skill);

    if (muster_skill_find (skill, name) == skill &&
        (field->target == MUSTER_SKILL_UNKNOWN ||
         field->target == muster_skill_type_of (skill, muster_unit_get_engine (self))))
      g_strv_builder_add (names, name);
  }
  return g_strv_builder_end (names);
}

static char *
muster_unit_describe (MusterModel *model, const MusterTarget *target)
{
  return MUSTER_UNIT (model)->tree != NULL ? muster_describe_value (MUSTER_UNIT (model), target)
                                           : NULL;
}

static gboolean
muster_unit_is_exempt (MusterModel *model, const MusterField *field, const char *value)
{
  return muster_asset_path_is_exempt (muster_unit_get_engine (MUSTER_UNIT (model)), field, value);
}

static void
muster_unit_finalize (GObject *object)
{
  MusterUnit *self = MUSTER_UNIT (object);

  g_free (self->name);
  g_free (self->path);
  g_free (self->folder);
  g_free (self->uses);
  G_OBJECT_CLASS (muster_unit_parent_class)->finalize (object);
}

static void
muster_unit_class_init (MusterUnitClass *klass)
{
  MusterModelClass *model_class = MUSTER_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_unit_finalize;
  model_class->get_schema = muster_unit_get_schema;
  model_class->get_element_type = muster_unit_get_element_type;
  model_class->check = muster_unit_real_check;
  model_class->rename = muster_unit_real_rename;
  model_class->list_names = muster_unit_list_names;
  model_class->describe = muster_unit_describe;
  model_class->is_exempt = muster_unit_is_exempt;
}

static void
muster_unit_init (MusterUnit *self)
{
  g_signal_connect (self, "problems-changed", G_CALLBACK (on_problems_changed), NULL);
}

MusterUnit *
muster_unit_new (MusterTree *tree, MusterFaction *faction, const char *name, const char *path,
                 MusterDocument *document)
{
  MusterUnit *self = g_object_new (MUSTER_TYPE_UNIT, "document", document, NULL);

  self->tree = tree;
  self->faction = faction;
  self->name = g_strdup (name);
  self->path = g_strdup (path);
  self->folder = g_path_get_dirname (path);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "file-changed", G_CALLBACK (on_problems_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
muster_unit_detach (MusterUnit *self)
{
  self->tree = NULL;
  self->faction = NULL;
}

const char *
muster_unit_get_uses (MusterUnit *self)
{
  if (self->uses == NULL) {
    GString *uses = g_string_new (NULL);

    const GPtrArray *references = muster_references_list (muster_references_of (
      muster_document_get_index (muster_unit_get_document (self)), muster_unit_get_engine (self)));

    for (guint i = 0; i < references->len; i++) {
      const MusterReference *reference = g_ptr_array_index (references, i);

      if (reference->role == MUSTER_ROLE_EFFECT)
        g_string_append_printf (uses, "effect:%s\n", reference->target);
      else if (reference->is_read && reference->field->target != MUSTER_USE_MENTION &&
               (reference->role == MUSTER_ROLE_UNIT || reference->role == MUSTER_ROLE_UPGRADE))
        g_string_append_printf (uses, "%d:%s\n", reference->field->target, reference->target);
    }
    self->uses = g_string_free (uses, FALSE);
  }
  return self->uses;
}

void
muster_unit_forget_uses (MusterUnit *self)
{
  g_clear_pointer (&self->uses, g_free);
}

const char *
muster_unit_get_name (MusterUnit *self)
{
  return self->name;
}

const char *
muster_unit_get_path (MusterUnit *self)
{
  return self->path;
}

const char *
muster_unit_get_folder (MusterUnit *self)
{
  return self->folder;
}

MusterTree *
muster_tree_of (MusterUnit *self)
{
  return self->tree;
}

MusterFaction *
muster_faction_of (MusterUnit *self)
{
  return self->faction;
}

MusterEngine
muster_unit_get_engine (MusterUnit *self)
{
  return self->tree != NULL ? muster_tree_get_engine (self->tree) : MUSTER_ENGINE_MEGAGLEST;
}

MusterDocument *
muster_unit_get_document (MusterUnit *self)
{
  return muster_model_get_document (MUSTER_MODEL (self));
}

static void
collect_skills (const MusterNode *root, GPtrArray *nodes, gpointer data)
{
  MUSTER_FOREACH_NAMED (skill, muster_node_child (root, "skills"), "skill")
    g_ptr_array_add (nodes, (gpointer) skill);
}

static void
collect_commands (const MusterNode *root, GPtrArray *nodes, gpointer data)
{
  MUSTER_FOREACH_NAMED (command, muster_node_child (root, "commands"), "command")
    g_ptr_array_add (nodes, (gpointer) command);
}

MusterElementList *
muster_unit_list_skills (MusterUnit *self)
{
  return muster_element_list_new (MUSTER_MODEL (self), collect_skills, NULL);
}

MusterElementList *
muster_unit_list_commands (MusterUnit *self)
{
  return muster_element_list_new (MUSTER_MODEL (self), collect_commands, NULL);
}

const MusterNode *
muster_unit_get_section (MusterUnit *self, const char *name)
{
  return muster_node_child (muster_document_get_root (muster_unit_get_document (self)), name);
}

char *
muster_unit_dup_value (MusterUnit *self, const MusterNode *node, const char *key)
{
  return node != NULL ? muster_key_dup_effective (
                          muster_unit_schema (muster_unit_get_engine (self)), node, key)
                      : NULL;
}

int
muster_unit_get_int (MusterUnit *self, const MusterNode *node, const char *key)
{
  g_autofree char *text = muster_unit_dup_value (self, node, key);
  int value;

  return muster_parse_int (text, &value) ? value : 0;
}

double
muster_unit_get_float (MusterUnit *self, const MusterNode *node, const char *key)
{
  g_autofree char *text = muster_unit_dup_value (self, node, key);
  double value;

  return muster_parse_float (text, &value) ? value : 0;
}

gboolean
muster_unit_get_bool (MusterUnit *self, const MusterNode *node, const char *key)
{
  g_autofree char *text = muster_unit_dup_value (self, node, key);

  return g_strcmp0 (text, "true") == 0;
}

int
muster_unit_get_parameter (MusterUnit *self, const char *key)
{
  return muster_unit_get_int (self, muster_unit_get_section (self, "parameters"), key);
}

GPtrArray *
muster_unit_list_users (MusterUnit *self, const MusterNode *skill)
{
  g_autofree char *name = muster_skill_dup_name (skill);
  const GPtrArray *references = muster_references_find (
    muster_references_of (skill->index, muster_unit_get_engine (self)), MUSTER_ROLE_SKILL, name);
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
