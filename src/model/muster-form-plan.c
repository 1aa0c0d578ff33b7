/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-form-plan.h"

#include <string.h>

typedef struct {
  GArray *rows;
  gboolean several;
} Planner;

typedef struct {
  MusterScope scope;
  const MusterNode *node; /* NULL if the element does not exist yet */
  const char *prefix;
  guint depth;
} Level;

static void plan_level (Planner *self, Level level);

static void
row_clear (gpointer row)
{
  g_free (((MusterFormRow *) row)->key);
}

static gboolean
is_shown (const Planner *self, const MusterField *field)
{
  return field->label != NULL && !muster_field_has (field, MUSTER_FIELD_HIDDEN) &&
         !(self->several && muster_field_has (field, MUSTER_FIELD_IDENTIFIER));
}

static gboolean
is_vector (const MusterField *field)
{
  return field->children != NULL && g_str_equal (field->children->name, "@x");
}

/* Whether an absent one has a row that shows its default, or only an offer to add it. */
static gboolean
is_shown_when_absent (const MusterField *field)
{
  return !muster_field_has (field, MUSTER_FIELD_ADVANCED | MUSTER_FIELD_REPEATS) &&
         (field->type != MUSTER_VALUE_NONE || is_vector (field) ||
          muster_field_has (field, MUSTER_FIELD_FLAG_LIST));
}

static char *
make_key (Level level, const MusterField *field, guint number)
{
  return number > 1 ? g_strdup_printf ("%s%s[%u]", level.prefix, field->name, number)
                    : g_strconcat (level.prefix, field->name, NULL);
}

static void
plan_item (Planner *self, Level level, const MusterField *field, const MusterNode *node,
           guint number)
{
  MusterFormRow row = { .kind =
                          field->type != MUSTER_VALUE_NONE ? MUSTER_ROW_VALUE : MUSTER_ROW_HEADING,
                        .field = field,
                        .key = make_key (level, field, number),
                        .depth = level.depth,
                        .is_axis = is_vector (level.scope.field) };
  g_autofree char *prefix = g_strconcat (row.key, "/", NULL);
  const guint position = self->rows->len;

  if (muster_field_has (field, MUSTER_FIELD_FLAG_LIST))
    row.kind = MUSTER_ROW_FLAGS;
  row.starts_group =
    position == 0 ||
    (level.depth == 0 && g_array_index (self->rows, MusterFormRow, position - 1).depth > 0);
  g_array_append_val (self->rows, row);
  if (row.kind != MUSTER_ROW_FLAGS && !muster_field_is_attribute (field) &&
      muster_field_is_switched_on (field, node))
    plan_level (self, (Level){ .scope = muster_scope_enter (level.scope, field, node),
                               .node = node,
                               .prefix = prefix,
                               .depth = level.depth + 1 });
  if (level.depth == 0 && self->rows->len > position + 1)
    g_array_index (self->rows, MusterFormRow, position).starts_group = TRUE;
}

/* Returns the number of the one to offer, or 0 for no offer. */
static guint
plan_field (Planner *self, Level level, const MusterField *field)
{
  const MusterNode *node =
    muster_field_is_attribute (field) ? NULL : muster_field_find_in (field, level.node);
  const gboolean present =
    node != NULL || (muster_field_is_attribute (field) &&
                     muster_node_attribute (level.node, field->name + 1) != NULL);
  guint number = 1;

  if (!present && !muster_field_is_attribute (field) &&
      (level.node != NULL ? !muster_field_is_read (field, level.node) : field->is_read != NULL))
    return 0;
  if (!present && !is_shown_when_absent (field))
    return 1;
  plan_item (self, level, field, node, number);
  if (!muster_field_has (field, MUSTER_FIELD_REPEATS))
    return 0;
  while ((node = muster_node_next (node, field->name)) != NULL)
    plan_item (self, level, field, node, ++number);
  return number + 1;
}

static void
plan_level (Planner *self, Level level)
{
  g_autoptr (GArray) offers = g_array_new (FALSE, FALSE, sizeof (MusterFormRow));

  MUSTER_FOREACH_FIELD (field, level.scope) {
    const guint number = is_shown (self, field) ? plan_field (self, level, field) : 0;

    if (number > 0)
      g_array_append_vals (offers,
                           &(MusterFormRow){ .kind = MUSTER_ROW_OFFER,
                                             .field = field,
                                             .key = make_key (level, field, number),
                                             .depth = level.depth,
                                             .starts_group = level.depth == 0 && offers->len == 0 },
                           1);
  }
  g_array_append_vals (self->rows, offers->data, offers->len);
}

static void
plan_foreign (Planner *self, MusterScope scope, const MusterNode *node)
{
  gboolean first = TRUE;

  MUSTER_FOREACH_CHILD (child, node) {
    const MusterField *field = muster_scope_find_for_node (scope, child);

    if (field != NULL && field->label != NULL)
      continue;
    g_array_append_vals (
      self->rows,
      &(MusterFormRow){ .kind = MUSTER_ROW_FOREIGN,
                        .field = NULL,
                        .key = muster_index_dup_span (child->index, child->start, child->content),
                        .starts_group = first },
      1);
    first = FALSE;
  }
}

GArray *
muster_form_plan (MusterSchema schema, const MusterNode *node, gboolean several)
{
  Planner planner = { g_array_new (FALSE, FALSE, sizeof (MusterFormRow)), several };
  const MusterScope scope = muster_schema_find_scope (schema, node);

  g_array_set_clear_func (planner.rows, row_clear);
  plan_level (&planner, (Level){ .scope = scope, .node = node, .prefix = "" });
  if (!several && muster_field_has (scope.field, MUSTER_FIELD_OPEN) &&
      muster_field_has (scope.field, MUSTER_FIELD_REPEATS))
    plan_foreign (&planner, scope, node);
  return planner.rows;
}

gboolean
muster_form_plan_equal (const GArray *a, const GArray *b)
{
  if (a == NULL || b == NULL || a->len != b->len)
    return FALSE;
  for (guint i = 0; i < a->len; i++) {
    const MusterFormRow *left = &g_array_index (a, MusterFormRow, i),
                        *right = &g_array_index (b, MusterFormRow, i);

    if (left->kind != right->kind || left->field != right->field ||
        !g_str_equal (left->key, right->key))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_form_row_is_removable (const MusterFormRow *self, MusterSchema schema,
                              const MusterNode *node)
{
  const MusterNode *holder = muster_key_resolve (schema, node, self->key).node;
  const gboolean is_attribute = muster_field_is_attribute (self->field);
  const MusterNode *parent = is_attribute ? holder : muster_node_parent (holder);

  if (holder == NULL ||
      (is_attribute && muster_node_attribute (holder, self->field->name + 1) == NULL))
    return FALSE;
  if (muster_field_has (self->field, MUSTER_FIELD_REPEATS))
    return TRUE;
  /* An ordinary value is reset by emptying it, and a block by switching it off. */
  return (muster_field_has (self->field, MUSTER_FIELD_ADVANCED) ||
          (self->field->type == MUSTER_VALUE_NONE && !is_shown_when_absent (self->field)) ||
          self->field->unless != NULL) &&
         !muster_scope_requires (muster_schema_find_scope (schema, parent), self->field, parent);
}

gboolean
muster_form_row_has_problem (const MusterFormRow *self, const MusterTarget *target,
                             const MusterProblem *problem)
{
  const guint32 offset = problem->position.offset;

  const MusterNode *near = target->node != NULL ? target->node : target->parent;

  if (near == NULL)
    return FALSE;
  /* A problem in another file marks the field that names that file. */
  if (problem->text != near->index->bytes)
    return target->node != NULL && self->field->type == MUSTER_VALUE_PATH &&
           muster_problem_is_within (problem, near->index,
                                     (MusterSpan){ near->start, near->content });
  if (target->node == NULL)
    return offset == target->parent->start && g_strcmp0 (problem->missing, self->field->name) == 0;
  if (self->kind == MUSTER_ROW_FLAGS)
    return offset >= target->node->start && offset < target->node->end;
  return offset == target->node->start &&
         (problem->attribute != NULL ? g_str_equal (problem->attribute, target->attribute)
                                     : !muster_field_is_attribute (self->field));
}
