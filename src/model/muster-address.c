/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-address.h"

#include <glib/gi18n.h>

static char *
dup_label (const MusterField *field, const MusterNode *node)
{
  return field != NULL && field->label != NULL ? g_strdup (_ (field->label))
                                               : muster_node_dup_name (node);
}

static void
append_step (GString *steps, const char *label)
{
  g_string_append_printf (steps, "%s%s", steps->len > 0 ? " › " : "", label);
}

/* Appends the names that identify one entry of a table, such as a damage multiplier. */
static void
append_keys (GString *steps, MusterScope scope, const MusterNode *node)
{
  const char *separator = " ";

  if (scope.field == NULL || !muster_field_has (scope.field, MUSTER_FIELD_REPEATS) ||
      !muster_field_is_numeric (scope.field))
    return;
  MUSTER_FOREACH_FIELD (field, scope) {
    g_autofree char *name = field->type == MUSTER_VALUE_NAME && muster_field_is_attribute (field)
                              ? muster_node_dup (node, muster_field_get_attribute (field))
                              : NULL;

    if (name != NULL) {
      g_string_append_printf (steps, "%s%s", separator, name);
      separator = "/";
    }
  }
}

/* Appends the labels of the elements below @top, down to @node. */
static void
append_elements (GString *steps, MusterSchema schema, const MusterNode *top, const MusterNode *node,
                 gboolean is_last)
{
  const MusterField *field;
  g_autofree char *label = NULL;

  if (node == top || muster_node_parent (node) == NULL)
    return;
  append_elements (steps, schema, top, muster_node_parent (node), FALSE);
  field = muster_schema_find_scope (schema, node).field;
  label = dup_label (field, node);

  /* A form shows the children of such a field beside it, and not in it. */
  if (is_last || field == NULL || field->group != &muster_main_group)
    append_step (steps, label);
  append_keys (steps, muster_schema_find_scope (schema, node), node);
}

/* @child is the name of a field of @node, such as "@x" or "speed", or NULL for @node itself. */
static char *
dup_address (MusterModel *model, const MusterNode *node, const char *child)
{
  const MusterSchema schema = muster_model_get_schema (model);
  const MusterNode *item = muster_model_find_item_around (model, node);
  g_autofree char *title =
    muster_node_parent (item) != NULL ? muster_model_dup_title (model, item) : NULL;
  const MusterField *field =
    child != NULL ? muster_scope_find (muster_schema_find_scope (schema, node), child) : NULL;
  g_autoptr (GString) steps = g_string_new (NULL);

  append_elements (steps, schema, item, node, TRUE);
  if (child != NULL)
    append_step (steps, field != NULL && field->label != NULL ? _ (field->label) : child);
  if (title == NULL)
    return g_strdup (steps->str);
  return g_strconcat (title, steps->len > 0 ? " · " : "", steps->str, NULL);
}

char *
muster_node_dup_own_name (const MusterNode *node)
{
  char *name = muster_node_dup (node, "name");

  return name != NULL ? name : muster_node_dup (muster_node_child (node, "name"), "value");
}

char *
muster_model_dup_title (MusterModel *model, const MusterNode *item)
{
  g_autofree char *name = muster_node_dup_own_name (item);

  if (name != NULL && name[0] != '\0')
    return g_steal_pointer (&name);
  return dup_label (muster_schema_find_scope (muster_model_get_schema (model), item).field, item);
}

char *
muster_model_dup_address (MusterModel *model, const MusterNode *node, const char *attribute)
{
  const MusterField *own = muster_schema_find_scope (muster_model_get_schema (model), node).field;
  const char *own_attribute = own != NULL ? muster_field_get_attribute (own) : "value";
  g_autofree char *child = attribute != NULL && !g_str_equal (attribute, own_attribute)
                             ? g_strconcat ("@", attribute, NULL)
                             : NULL;

  return dup_address (model, node, child);
}

char *
muster_model_dup_problem_address (MusterModel *model, const MusterProblem *problem)
{
  const MusterIndex *index = muster_document_get_index (muster_model_get_document (model));
  const MusterNode *node = NULL;

  if (problem->referrers != NULL && problem->referring_text == index->bytes)
    node = muster_index_node_around (index, g_array_index (problem->referrers, guint32, 0));
  else if (problem->text == index->bytes)
    node = muster_index_node_around (index, problem->position.offset);

  if (node == NULL)
    return g_strdup ("");
  if (problem->referrers != NULL)
    return dup_address (model, node, NULL);
  return problem->missing != NULL ? dup_address (model, node, problem->missing)
                                  : muster_model_dup_address (model, node, problem->attribute);
}
