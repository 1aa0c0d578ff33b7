/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-edit.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-layout.h"
#include "muster-template.h"
#include "muster-tree.h"
#include "muster-value.h"

typedef struct {
  MusterUnit *unit;
  const char *type;
  const char *name;
  const MusterNode *list; /* the <skills> or <commands> that it goes into */
  gboolean named;         /* its own <name>, which comes first, has been filled in */
} NewElement;

/* Returns: (transfer full) (nullable): the first file with @role that @node, or an element in it,
 * names. */
static char *
dup_first_file (MusterUnit *unit, const MusterNode *node, MusterRole role)
{
  g_autoptr (GPtrArray) references = NULL;

  if (node == NULL)
    return NULL;
  references =
    muster_references_list_within (muster_tree_file_get_references (MUSTER_TREE_FILE (unit)), node);
  for (guint i = 0; i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);

    if (reference->role == role && reference->is_read && reference->target[0] != '\0')
      return g_strdup (reference->target);
  }
  return NULL;
}

/* Chooses a file for a new element: the stop skill's model, or the icon of a command of the same
 * type. Failing that, it takes the unit's first file of @role. */
static char *
choose_file (const NewElement *self, MusterRole role)
{
  const MusterNode *root = muster_node_parent (self->list);
  const MusterNode *example = NULL;
  char *file;

  if (role == MUSTER_ROLE_MODEL)
    example =
      muster_skill_find_of_type (root, MUSTER_SKILL_STOP, muster_unit_get_engine (self->unit));
  MUSTER_FOREACH_NAMED (command, self->list, "command") {
    if (muster_node_has_value (muster_node_child (command, "type"), "value", self->type))
      example = command;
  }
  file = dup_first_file (self->unit, example, role);
  return file != NULL ? file : dup_first_file (self->unit, root, role);
}

static char *
choose_initial (const MusterField *field, gpointer data)
{
  NewElement *self = data;
  const MusterNode *selected = muster_document_get_selected (muster_unit_get_document (self->unit));
  g_autofree char *selected_name = muster_skill_dup_name (selected);
  g_auto (GStrv) names = NULL;

  if (g_str_equal (field->name, "type"))
    return g_strdup (self->type);
  if (g_str_equal (field->name, "name") && !self->named) {
    self->named = TRUE;
    return g_strdup (self->name);
  }
  if (field->role == MUSTER_ROLE_MODEL || field->role == MUSTER_ROLE_IMAGE)
    return choose_file (self, field->role);
  names = muster_model_suggest_names (MUSTER_MODEL (self->unit), field, NULL);
  /* Prefer the selected skill: it was probably just added, and the new command is meant for it. */
  if (field->role == MUSTER_ROLE_SKILL && muster_node_is (selected, "skill") &&
      selected_name != NULL && g_strv_contains ((const char *const *) names, selected_name))
    return g_steal_pointer (&selected_name);
  return names != NULL ? g_strdup (names[0]) : NULL;
}

static void
add_from_template (MusterEdit *edit, MusterUnit *unit, const MusterNode *list, int type,
                   const char *type_name, const char *wanted)
{
  const MusterScope scope =
    muster_schema_find_scope (muster_unit_schema (muster_unit_get_engine (unit)), list);
  g_autofree char *name = muster_make_free_name (list, wanted);
  NewElement element = { .unit = unit, .type = type_name, .name = name, .list = list };

  muster_edit_add_field (
    edit, scope, list, scope.field->children, 1U << type,
    &(MusterTemplate){ .choose = choose_initial, .data = &element, .charset = edit->charset });
  muster_edit_select_inserted (edit);
}

/* Returns: (transfer full): @list, which has commas between its names, with @to for each @from. */
static char *
replace_in_list (const char *list, const char *from, const char *to)
{
  g_auto (GStrv) names = g_strsplit (list, ",", -1);

  for (char **name = names; *name != NULL; name++) {
    if (g_str_equal (*name, from)) {
      g_free (*name);
      *name = g_strdup (to);
    }
  }
  return g_strjoinv (",", names);
}

static void
follow_rename (MusterEdit *edit, MusterUnit *unit, const char *from, const char *to)
{
  const GPtrArray *references = muster_references_find (
    muster_tree_file_get_references (MUSTER_TREE_FILE (unit)), MUSTER_ROLE_SKILL, from);
  const MusterReference *previous = NULL;

  for (guint i = 0; i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);
    const char *attribute = muster_field_get_attribute (reference->field);
    g_autofree char *before = muster_node_dup (reference->node, attribute);
    g_autofree char *after = reference->field->role == MUSTER_ROLE_SKILL_LIST
                               ? replace_in_list (before, from, to)
                               : g_strdup (to);

    /* One list may name the skill twice. */
    if (previous == NULL || previous->node != reference->node ||
        previous->field != reference->field)
      muster_edit_set_attribute (edit, reference->node, attribute, after);
    previous = reference;
  }
}

MusterNamePool *
muster_list_taken_names (const MusterNode *list)
{
  MusterNamePool *taken = muster_name_pool_new ();

  MUSTER_FOREACH_CHILD (item, list) {
    g_autofree char *name = muster_skill_dup_name (item);

    muster_name_pool_add (taken, name);
  }
  return taken;
}

char *
muster_make_free_name (const MusterNode *list, const char *wanted)
{
  g_autoptr (MusterNamePool) taken = muster_list_taken_names (list);

  return g_strdup (muster_name_pool_take (taken, wanted));
}

gboolean
muster_skill_is_automatic (const MusterNode *skill, MusterEngine engine)
{
  const MusterSkillType type = muster_skill_type_of (skill, engine);

  return (type == MUSTER_SKILL_STOP || type == MUSTER_SKILL_DIE || type == MUSTER_SKILL_BE_BUILT) &&
         muster_skill_find_of_type (skill, type, engine) == skill;
}

const MusterNode *
muster_unit_require_section (MusterUnit *self, const char *name, GError **error)
{
  const MusterNode *section = muster_unit_get_section (self, name);

  if (section == NULL)
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” has no readable <%s>: mend that first"),
                 muster_unit_get_name (self), name);
  return section;
}

void
muster_edit_add_skill (MusterEdit *edit, MusterUnit *unit, const MusterNode *skills,
                       MusterSkillType type)
{
  const char *type_name = muster_skill_type_get_name (type, muster_unit_get_engine (unit));
  g_autofree char *wanted = g_strdelimit (g_strconcat (type_name, "_skill", NULL), "-", '_');

  add_from_template (edit, unit, skills, type, type_name, wanted);
}

gboolean
muster_unit_add_skill (MusterUnit *self, MusterSkillType type, GError **error)
{
  const MusterNode *skills = muster_unit_require_section (self, "skills", error);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_unit_get_document (self));

  if (skills == NULL)
    return FALSE;
  if (muster_skill_type_get_name (type, muster_unit_get_engine (self)) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("This engine has no such type"));
  muster_edit_add_skill (edit, self, skills, type);
  muster_document_apply (muster_unit_get_document (self), edit);
  return TRUE;
}

gboolean
muster_unit_add_command (MusterUnit *self, MusterCommandType type, GError **error)
{
  MusterDocument *document = muster_unit_get_document (self);
  const MusterEngine engine = muster_unit_get_engine (self);
  const char *type_name = muster_command_type_get_name (type, engine);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  MusterScope scope;

  if (muster_unit_require_section (self, "skills", error) == NULL ||
      muster_unit_require_section (self, "commands", error) == NULL)
    return FALSE;
  if (type_name == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("This engine has no such type"));
  scope = muster_schema_find_scope (muster_unit_schema (engine),
                                    muster_unit_get_section (self, "commands"));
  scope = (MusterScope){ .field = scope.field->children, .dialect = engine, .variant = 1U << type };

  muster_history_begin (muster_document_get_history (document), NULL);
  MUSTER_FOREACH_FIELD (field, scope) {
    if (field->role == MUSTER_ROLE_SKILL && muster_scope_requires (scope, field, NULL) &&
        muster_skill_find_of_type (muster_document_get_root (document), field->wanted_type,
                                   engine) == NULL)
      muster_unit_add_skill (self, field->wanted_type, NULL);
  }
  add_from_template (edit, self, muster_unit_get_section (self, "commands"), type, type_name,
                     type_name);
  muster_document_apply (document, edit);
  muster_history_end (muster_document_get_history (document));
  return TRUE;
}

void
muster_edit_rename_effects (MusterEdit *edit, const GPtrArray *references, MusterNamePool *taken)
{
  for (guint i = 0; taken != NULL && i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);

    if (reference->role == MUSTER_ROLE_EFFECT)
      muster_edit_set_reference (edit, reference, muster_name_pool_take (taken, reference->target));
  }
}

void
muster_unit_duplicate (MusterUnit *self, const MusterNode *node)
{
  MusterDocument *document = muster_unit_get_document (self);
  g_autoptr (MusterEdit) changes = muster_document_new_edit (document);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = muster_skill_dup_name (node);
  g_autofree char *unique =
    name != NULL ? muster_make_free_name (muster_node_parent (node), name) : NULL;
  g_autoptr (GPtrArray) references =
    muster_references_list_within (muster_tree_file_get_references (MUSTER_TREE_FILE (self)), node);
  g_autoptr (MusterNamePool) effect_names = muster_tree_list_effect_names (muster_tree_of (self));

  muster_edit_rename_effects (changes, references, effect_names);
  if (unique != NULL)
    muster_edit_set_attribute (changes, muster_node_child (node, "name"), "value", unique);
  g_ptr_array_add (sources, muster_node_dup_source (node, changes));
  muster_edit_insert_sources (edit, muster_place_after (node), sources);
  muster_edit_select_inserted (edit);
  muster_document_apply (document, edit);
}

void
muster_unit_delete (MusterUnit *self, const MusterNode *node)
{
  MusterDocument *document = muster_unit_get_document (self);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  const MusterNode *neighbour = muster_node_next (node, NULL) != NULL
                                  ? muster_node_next (node, NULL)
                                  : muster_node_previous (node, NULL);
  const guint32 offset = neighbour != NULL ? neighbour->start : MUSTER_NO_OFFSET;

  muster_edit_remove_element (edit, node);
  muster_document_apply (document, edit);
  muster_document_select (document, muster_index_node_at (muster_document_get_index (document),
                                                          muster_edit_map (edit, offset)));
}

char *
muster_unit_describe_deletion (MusterUnit *self, const MusterNode *node)
{
  const MusterEngine engine = muster_unit_get_engine (self);
  const MusterSkillType type = muster_skill_type_of (node, engine);
  g_autoptr (GPtrArray) users = muster_unit_list_users (self, node);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < users->len; i++) {
    g_autofree char *name = muster_skill_dup_name (g_ptr_array_index (users, i));

    g_string_append_printf (names, "%s“%s”", i > 0 ? ", " : "", name != NULL ? name : "");
  }
  if (users->len > 0)
    return g_strdup_printf (
      ngettext ("The command %s uses it. The unit will not load until that has another skill.",
                "The commands %s use it. The unit will not load until they have another skill.",
                users->len),
      names->str);
  if (!muster_node_is (node, "skill") || !muster_skill_is_automatic (node, engine))
    return NULL;
  for (const MusterNode *other = muster_node_next (node, "skill"); other != NULL;
       other = muster_node_next (other, "skill")) {
    if (muster_skill_type_of (other, engine) == type)
      return NULL;
  }
  return type == MUSTER_SKILL_BE_BUILT
           ? g_strdup (_ ("Without a be_built skill, the unit cannot be built."))
           : g_strdup_printf (_ ("Every unit needs a %s skill. Without one, it will not load."),
                              muster_skill_type_get_name (type, engine));
}

gboolean
muster_unit_rename (MusterUnit *self, const MusterNode *node, const char *name, GError **error)
{
  static const MusterField name_field = { .name = "name", .type = MUSTER_VALUE_NAME };
  MusterDocument *document = muster_unit_get_document (self);
  const MusterEngine engine = muster_unit_get_engine (self);
  const gboolean is_skill = muster_node_is (node, "skill");
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autofree char *old = muster_skill_dup_name (node);

  if (g_strcmp0 (old, name) == 0)
    return TRUE;
  if (!muster_field_check_value (&name_field, engine, name, error))
    return FALSE;
  if (is_skill && muster_skill_find (node, name) != NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Another skill is already called “%s”"),
                        name);

  if (muster_node_child (node, "name") != NULL) {
    muster_edit_set_attribute (edit, muster_node_child (node, "name"), "value", name);
  } else {
    g_autofree char *markup = g_strdup_printf ("<name value=\"%s\"/>", name);

    muster_edit_insert (edit, (MusterPlace){ node, muster_node_child (node, "type") }, markup);
  }
  /* References to a repeated name mean the first skill that has it. */
  if (is_skill && muster_skill_find (node, old) == node)
    follow_rename (edit, self, old, name);
  muster_document_apply (document, edit);
  return TRUE;
}
