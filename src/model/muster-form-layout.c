/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-form-layout.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  GArray *rows, *offers;
  gboolean several;
} Layouter;

typedef struct {
  MusterScope scope;
  const MusterNode *node; /* NULL if the element does not exist yet */
  const char *prefix;
  const char *title; /* of the blocks around it; NULL at the top of the form */
  guint indent;
} Level;

static const MusterFieldGroup blocks = { .rank = MUSTER_BLOCK_RANK };

static void lay_out_field (Layouter *self, Level level, const MusterField *field);

static void
row_clear (gpointer data)
{
  MusterFormRow *row = data;

  g_free (row->key);
  g_free (row->title);
}

static gboolean
is_shown (const Layouter *self, const MusterField *field)
{
  return field->label != NULL && !muster_field_has (field, MUSTER_FIELD_HIDDEN) &&
         !(self->several &&
           muster_field_has (field, MUSTER_FIELD_IDENTIFIER | MUSTER_FIELD_UNIQUE));
}

static gboolean
is_vector (const MusterField *field)
{
  return muster_field_has (field, MUSTER_FIELD_COLOR) ||
         (field->conversion != NULL && field->children != NULL) ||
         (field->children != NULL && g_str_equal (field->children->name, "@x"));
}

static gboolean
is_block (const MusterField *field)
{
  if (is_vector (field) || muster_field_has (field, MUSTER_FIELD_FLAG_LIST))
    return FALSE;
  for (const MusterField *child = field->children; child != NULL && child->name != NULL; child++) {
    if (!muster_field_is_attribute (child))
      return TRUE;
  }
  return field->type == MUSTER_VALUE_NONE || muster_field_has (field, MUSTER_FIELD_SWITCH);
}

static const MusterFieldGroup *
group_of (const MusterField *field)
{
  if (field->group != NULL)
    return field->group;
  return is_block (field) ? &blocks : &muster_main_group;
}

/* Checks whether the list's heading, such as "Required Units", makes a label on its items
 * needless. */
static gboolean
is_named_by_its_list (Level level, const MusterField *field)
{
  const MusterField *list = level.scope.field;

  return level.title != NULL && list->type == MUSTER_VALUE_NONE && field->role != 0 &&
         field->type == MUSTER_VALUE_NAME && list->children == field && field[1].name == NULL;
}

static MusterRowShape
choose_shape (Level level, const MusterField *field, guint number)
{
  if (level.title == NULL && group_of (field) == &blocks)
    return MUSTER_SHAPE_GROUP;
  if (muster_field_has (field, MUSTER_FIELD_BESIDE))
    return MUSTER_SHAPE_BESIDE;
  if (is_vector (level.scope.field))
    return MUSTER_SHAPE_AXIS;
  if (!muster_field_has (field, MUSTER_FIELD_REPEATS) || field->type == MUSTER_VALUE_NONE)
    return MUSTER_SHAPE_PLAIN;
  return number == 1 && !is_named_by_its_list (level, field) ? MUSTER_SHAPE_FIRST_ITEM
                                                             : MUSTER_SHAPE_ITEM;
}

/* Checks whether an absent @field gets a row that shows its default, rather than an offer to add
 * it. */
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

static char *
make_title (Level level, const MusterField *field, guint number)
{
  GString *title = g_string_new (level.title);

  g_string_append_printf (title, "%s%s", level.title != NULL ? " › " : "", _ (field->label));
  if (number > 1)
    g_string_append_printf (title, " %u", number);
  return g_string_free (title, FALSE);
}

static void
lay_out_item (Layouter *self, Level level, const MusterField *field, const MusterNode *node,
              guint number)
{
  MusterFormRow row = {
    .kind = field->type != MUSTER_VALUE_NONE ? MUSTER_ROW_VALUE : MUSTER_ROW_HEADING,
    .shape = choose_shape (level, field, number),
    .field = field,
    .key = make_key (level, field, number),
    .title = make_title (level, field, number),
    .indent = level.indent,
    .starts_folded = field->type == MUSTER_VALUE_BOOL,
  };
  g_autofree char *prefix = g_strconcat (row.key, "/", NULL);
  const gboolean indents = row.shape != MUSTER_SHAPE_GROUP && field->group != &muster_main_group &&
                           (field->type != MUSTER_VALUE_NONE || field->group == NULL);
  const Level inner = { .scope = muster_scope_enter (level.scope, field, node),
                        .node = node,
                        .prefix = prefix,
                        .title = row.title,
                        .indent = level.indent + indents };

  if (muster_field_has (field, MUSTER_FIELD_FLAG_LIST))
    row.kind = MUSTER_ROW_FLAGS;
  g_array_append_val (self->rows, row);
  if (row.kind == MUSTER_ROW_FLAGS || muster_field_is_attribute (field) ||
      !muster_field_is_switched_on (field, node))
    return;
  MUSTER_FOREACH_FIELD (child, inner.scope)
    lay_out_field (self, inner, child);
}

static void
lay_out_offer (Layouter *self, Level level, const MusterField *field, guint number)
{
  const MusterFormRow offer = { .kind = MUSTER_ROW_OFFER,
                                .field = field,
                                .key = make_key (level, field, number),
                                .title = g_strdup (level.title),
                                .number = number };

  g_array_append_val (self->offers, offer);
}

static void
lay_out_field (Layouter *self, Level level, const MusterField *field)
{
  const MusterNode *node =
    muster_field_is_attribute (field) ? NULL : muster_field_find_in (field, level.node);
  const gboolean present =
    node != NULL || (muster_field_is_attribute (field) &&
                     muster_node_attribute (level.node, field->name + 1) != NULL);
  guint number = 1;

  if (!is_shown (self, field))
    return;
  if (!present && (level.node != NULL || !muster_field_is_attribute (field)) &&
      (level.node != NULL ? !muster_field_is_read (field, level.node) : field->is_read != NULL))
    return;
  if (!present && !is_shown_when_absent (field)) {
    lay_out_offer (self, level, field, number);
    return;
  }
  lay_out_item (self, level, field, node, number);
  if (!muster_field_has (field, MUSTER_FIELD_REPEATS))
    return;
  while ((node = muster_node_next (node, field->name)) != NULL)
    lay_out_item (self, level, field, node, ++number);
  lay_out_offer (self, level, field, number + 1);
}

/* Inserts a heading above the rows from @first on, if there are any. */
static void
insert_title (Layouter *self, guint first, const char *title, gboolean starts_folded)
{
  if (first < self->rows->len)
    g_array_insert_vals (self->rows, first,
                         &(MusterFormRow){ .kind = MUSTER_ROW_TITLE,
                                           .shape = MUSTER_SHAPE_GROUP,
                                           .key = g_strdup (title),
                                           .title = g_strdup (title),
                                           .starts_folded = starts_folded },
                         1);
}

static const char *
get_group_title (const MusterFieldGroup *group, Level level)
{
  const MusterField *own = level.scope.field;

  if (group->title != NULL)
    return _ (group->title);
  if (own->label_variant != NULL)
    return own->label_variant (level.node, level.scope.dialect);
  return own->label != NULL ? _ (own->label) : own->name;
}

static void
lay_out_group (Layouter *self, Level level, const MusterFieldGroup *group)
{
  const guint first = self->rows->len;

  MUSTER_FOREACH_FIELD (field, level.scope) {
    if (group_of (field) == group)
      lay_out_field (self, level, field);
  }
  if (group != &blocks)
    insert_title (self, first, get_group_title (group, level), group->starts_folded);
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return (*(const MusterFieldGroup *const *) a)->rank -
         (*(const MusterFieldGroup *const *) b)->rank;
}

/* Returns: (transfer container): of MusterFieldGroup, in the order of the form. */
static GPtrArray *
list_groups (MusterScope scope)
{
  GPtrArray *groups = g_ptr_array_new ();

  MUSTER_FOREACH_FIELD (field, scope) {
    if (!g_ptr_array_find (groups, group_of (field), NULL))
      g_ptr_array_add (groups, (gpointer) group_of (field));
  }
  g_ptr_array_sort (groups, compare_ranks);
  return groups;
}

static void
lay_out_foreign (Layouter *self, MusterScope scope, const MusterNode *node)
{
  const guint first = self->rows->len;

  MUSTER_FOREACH_CHILD (child, node) {
    const MusterField *field = muster_scope_find_for_node (scope, child);

    if (field == NULL || field->label == NULL)
      g_array_append_vals (self->rows,
                           &(MusterFormRow){ .kind = MUSTER_ROW_FOREIGN,
                                             .key = muster_index_dup_span (
                                               child->index, child->start, child->content) },
                           1);
  }
  insert_title (self, first, _ ("Other Scene Content"), FALSE);
}

GArray *
muster_form_lay_out (MusterSchema schema, const MusterNode *node, gboolean several)
{
  g_autoptr (GArray) offers = g_array_new (FALSE, FALSE, sizeof (MusterFormRow));
  Layouter layouter = { .rows = g_array_new (FALSE, FALSE, sizeof (MusterFormRow)),
                        .offers = offers,
                        .several = several };
  const MusterScope scope = muster_schema_find_scope (schema, node);
  g_autoptr (GPtrArray) groups = list_groups (scope);

  g_array_set_clear_func (layouter.rows, row_clear);
  for (guint i = 0; i < groups->len; i++)
    lay_out_group (&layouter, (Level){ .scope = scope, .node = node, .prefix = "" },
                   g_ptr_array_index (groups, i));
  if (!several && muster_field_has (scope.field, MUSTER_FIELD_OPEN) &&
      muster_field_has (scope.field, MUSTER_FIELD_REPEATS))
    lay_out_foreign (&layouter, scope, node);
  return g_array_append_vals (layouter.rows, offers->data, offers->len);
}

/* Checks whether @row stands for an element directly inside that of @parent. */
static gboolean
is_child_element (const MusterFormRow *row, const MusterFormRow *parent)
{
  const size_t length = strlen (parent->key);

  return row->field != NULL && !muster_field_is_attribute (row->field) &&
         g_str_has_prefix (row->key, parent->key) && row->key[length] == '/' &&
         strchr (row->key + length + 1, '/') == NULL;
}

const MusterFormRow *
muster_form_find_first_item_offer (const GArray *layout, const MusterFormRow *row)
{
  const MusterFormRow *offer = NULL;

  if (row->field == NULL || row->field->children == NULL)
    return NULL;
  for (guint i = 0; i < layout->len; i++) {
    const MusterFormRow *child = &g_array_index (layout, MusterFormRow, i);

    if (!is_child_element (child, row))
      continue;
    if (child->kind != MUSTER_ROW_OFFER)
      return NULL;
    if (offer == NULL && muster_field_has (child->field, MUSTER_FIELD_REPEATS))
      offer = child;
  }
  return offer;
}

gboolean
muster_form_layout_equal (const GArray *a, const GArray *b)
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

char *
muster_form_offer_dup_label (const MusterFormRow *offer)
{
  if (offer->field->type == MUSTER_VALUE_NONE && offer->number > 1)
    /* Translators: in the Add menu. %s is the label of a part that is there already, such as
     * “Effect”. */
    return g_strdup_printf (_ ("Another %s"), _ (offer->field->label));
  return g_strdup (_ (offer->field->label));
}
