/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-template.h"

#include "muster-text.h"

static char *
dup_initial (const MusterField *field, const MusterTemplate *template)
{
  char *chosen =
    template != NULL && template->choose != NULL ? template->choose (field, template->data) : NULL;

  return chosen != NULL ? chosen : g_strdup (muster_field_get_initial (field));
}

/* Returns the field's name or its alias, whichever the file already uses. */
static const char *
choose_spelling (const MusterField *field, const MusterIndex *index)
{
  for (guint32 i = 1; field->alias != NULL && i < index->n_nodes; i++) {
    if (muster_node_is (&index->nodes[i], field->name))
      break;
    if (muster_node_is (&index->nodes[i], field->alias) &&
        !muster_field_has (field, MUSTER_FIELD_FLAG_LIST))
      return field->alias;
  }
  return field->name;
}

static gboolean
belongs_in_template (MusterScope scope, const MusterField *field)
{
  return muster_scope_requires (scope, field, NULL) ||
         muster_field_has (field, MUSTER_FIELD_IN_TEMPLATE);
}

/* Returns whether the value is "true". */
static gboolean
append_value (GString *markup, const MusterField *field, const MusterTemplate *template)
{
  g_autofree char *value = dup_initial (field, template);
  g_autofree char *escaped =
    muster_text_escape (value, '"', template != NULL ? template->charset : NULL);

  g_string_append_printf (markup, " %s=\"%s\"", muster_field_get_attribute (field), escaped);
  return g_str_equal (value, "true");
}

static void
append_element (GString *markup, MusterScope scope, const MusterIndex *index, guint depth,
                const MusterTemplate *template)
{
  const char *name = choose_spelling (scope.field, index);
  g_autofree char *indent = g_strnfill (depth, '\t');
  gboolean on = TRUE, has_children = FALSE;

  g_string_append_printf (markup, "%s<%s", indent, name);
  if (scope.field->type != MUSTER_VALUE_NONE)
    on = append_value (markup, scope.field, template) ||
         !muster_field_has (scope.field, MUSTER_FIELD_SWITCH);
  MUSTER_FOREACH_FIELD (field, scope) {
    if (on && muster_field_is_attribute (field) && belongs_in_template (scope, field))
      append_value (markup, field, template);
  }
  MUSTER_FOREACH_FIELD (field, scope) {
    if (!on || muster_field_is_attribute (field) || !belongs_in_template (scope, field))
      continue;
    if (!has_children)
      g_string_append (markup, ">\n");
    has_children = TRUE;
    append_element (markup, muster_scope_enter (scope, field, NULL), index, depth + 1, template);
  }
  if (has_children)
    g_string_append_printf (markup, "%s</%s>\n", indent, name);
  else
    g_string_append (markup, "/>\n");
}

static MusterPlace
find_place (MusterScope scope, const MusterNode *parent, const MusterField *field)
{
  MusterPlace place = { parent, NULL };
  const MusterField *latest = NULL;

  MUSTER_FOREACH_CHILD (child, parent) {
    const MusterField *other = muster_scope_find_for_node (scope, child);

    if (other != NULL && other <= field && (latest == NULL || other >= latest)) {
      latest = other;
      place.after = child;
    }
  }
  return place;
}

void
muster_edit_add_field (MusterEdit *edit, MusterScope scope, const MusterNode *parent,
                       const MusterField *field, guint32 variant, const MusterTemplate *template)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  MusterScope inner = muster_scope_enter (scope, field, NULL);

  if (muster_field_is_attribute (field)) {
    g_autofree char *value = dup_initial (field, template);

    muster_edit_set_attribute (edit, parent, muster_field_get_attribute (field), value);
    return;
  }
  if (variant != 0)
    inner.variant = variant;
  if (field->conversion != NULL) {
    g_autofree char *element = field->conversion->dup_new (parent->index);

    g_string_append (markup, element);
  } else {
    append_element (markup, inner, parent->index, 0, template);
  }
  muster_edit_insert (edit, find_place (scope, parent, field), markup->str);
}

void
muster_edit_complete (MusterEdit *edit, MusterScope scope, const MusterNode *node,
                      const MusterTemplate *template)
{
  if (scope.field == NULL || !muster_field_is_switched_on (scope.field, node))
    return;
  MUSTER_FOREACH_FIELD (field, scope) {
    const gboolean is_attribute = muster_field_is_attribute (field);

    if (!muster_scope_requires (scope, field, node) ||
        (is_attribute ? muster_node_attribute (node, field->name + 1) != NULL
                      : muster_field_find_in (field, node) != NULL))
      continue;
    muster_edit_add_field (edit, scope, node, field, 0, template);
    if (!is_attribute)
      return;
  }
}

char *
muster_flag_dup_keyword (const MusterField *list, const MusterNode *item)
{
  if (!muster_field_has (list, MUSTER_FIELD_BARE_FLAGS) || muster_node_is (item, "field") ||
      muster_node_is (item, "flag") || muster_node_is (item, "property"))
    return muster_node_dup (item, "value");
  return muster_node_dup_name (item);
}

const MusterNode *
muster_flag_list_find (const MusterField *list, const MusterNode *node, const char *keyword)
{
  MUSTER_FOREACH_CHILD (item, node) {
    g_autofree char *value = muster_flag_dup_keyword (list, item);
    const MusterChoice *choice = muster_field_find_choice (list->children, MUSTER_ALWAYS, value);

    if (g_strcmp0 (choice != NULL ? choice->name : value, keyword) == 0)
      return item;
  }
  return NULL;
}

void
muster_edit_set_flag (MusterEdit *edit, const MusterField *list, const MusterNode *node,
                      const char *keyword, gboolean present)
{
  const MusterNode *item = muster_flag_list_find (list, node, keyword);

  if (item != NULL && !present) {
    muster_edit_remove_element (edit, item);
  } else if (item == NULL && present) {
    g_autofree char *markup = g_strdup_printf ("<%s value=\"%s\"/>", list->children->name, keyword);

    muster_edit_insert (edit, muster_place_last (node), markup);
  }
}
