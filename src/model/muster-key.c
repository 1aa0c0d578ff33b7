/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-key.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-value.h"

typedef struct {
  char name[64];
  guint number;
} Step;

/* This loop is faster than strspn(), which would build its table for each of a check's many
 * keys. */
static gsize
measure_name (const char *text)
{
  const char *end = text;

  while (g_ascii_isalnum (*end) || *end == '_' || *end == '-' || *end == '.' || *end == ':')
    end++;
  return (gsize) (end - text);
}

/* Returns what follows the step, or NULL if it is malformed. */
static const char *
read_step (const char *key, Step *step)
{
  const gsize sign = key[0] == '@';
  const gsize length = sign + measure_name (key + sign);
  char *rest = (char *) key + length;

  if (length == sign || length >= sizeof step->name)
    return NULL;
  g_strlcpy (step->name, key, length + 1);
  step->number = 1;
  if (*rest == '[' && sign == 0) {
    step->number = (guint) g_ascii_strtoull (rest + 1, &rest, 10);
    if (*rest++ != ']' || step->number == 0)
      return NULL;
  }
  if (*rest == '\0')
    return rest;
  return *rest == '/' && rest[1] != '\0' && sign == 0 ? rest + 1 : NULL;
}

static void
aim_at_attribute (MusterTarget *target, MusterScope scope, const char *name)
{
  const MusterField *own = scope.field;

  target->field = name != NULL ? muster_scope_find (scope, name) : NULL;
  if (own != NULL && own->type != MUSTER_VALUE_NONE &&
      (name == NULL || g_str_equal (name + 1, muster_field_get_attribute (own))))
    target->field = own;
  if (target->field != NULL)
    g_strlcpy (target->attribute, muster_field_get_attribute (target->field),
               sizeof target->attribute);
  else
    g_strlcpy (target->attribute, name != NULL ? name + 1 : "value", sizeof target->attribute);
}

static gboolean
is_same_number (const MusterField *field, const char *a, const char *b)
{
  double left, right;

  return field != NULL && muster_field_is_numeric (field) && a != NULL && a[0] != '\0' &&
         muster_field_check_value (field, MUSTER_ALWAYS, a, NULL) &&
         muster_field_check_value (field, MUSTER_ALWAYS, b, NULL) &&
         muster_parse_float (a, &left) && muster_parse_float (b, &right) && left == right;
}

static double
operate (MusterOperation operation, double number, double operand)
{
  switch (operation) {
  case MUSTER_OPERATION_SCALE:
    return number * operand;
  case MUSTER_OPERATION_DIVIDE:
    return number / operand;
  case MUSTER_OPERATION_ADD:
    return number + operand;
  case MUSTER_OPERATION_SUBTRACT:
    return number - operand;
  case MUSTER_OPERATION_SET:
  default:
    return operand;
  }
}

static char *
calculate (const MusterAssignment *self, const MusterField *field, const char *current,
           GError **error)
{
  double number, operand;
  int decimals = 9;

  if (!muster_parse_float (self->operand, &operand) || self->operand[0] == '\0') {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not a number such as 0.5"),
                 self->operand);
    return NULL;
  }
  if ((field != NULL && !muster_field_is_numeric (field)) ||
      !muster_parse_float (current, &number)) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It has no number to calculate with"));
    return NULL;
  }
  if (self->operation == MUSTER_OPERATION_DIVIDE && operand == 0) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Nothing can be divided by 0"));
    return NULL;
  }
  number = operate (self->operation, number, operand);
  if (field != NULL && field->type == MUSTER_VALUE_FIXED)
    decimals = 3;
  if (field != NULL && field->type == MUSTER_VALUE_INT)
    number = muster_round (number);
  if (!isfinite (number) ||
      (field != NULL && field->type == MUSTER_VALUE_INT && fabs (number) > G_MAXINT)) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The result is too large"));
    return NULL;
  }
  return muster_format_decimal (number, decimals);
}

gboolean
muster_key_is_valid (const char *key)
{
  Step step;

  do
    key = read_step (key, &step);
  while (key != NULL && *key != '\0');
  return key != NULL;
}

MusterTarget
muster_key_resolve (MusterSchema schema, const MusterNode *node, const char *key)
{
  MusterScope scope = muster_schema_find_scope (schema, node);
  MusterTarget target = { .node = node };
  Step step;

  while (*key != '\0' && (key = read_step (key, &step)) != NULL) {
    const MusterField *field = muster_scope_find (scope, step.name);
    const MusterNode *child;
    guint number = 1;

    if (step.name[0] == '@') {
      aim_at_attribute (&target, scope, step.name);
      return target;
    }
    child = field != NULL ? muster_field_find_in (field, target.node)
                          : muster_node_child (target.node, step.name);
    for (; child != NULL && number < step.number; number++)
      child = muster_node_next (
        child, field != NULL && muster_node_is (child, field->name) ? field->name : step.name);
    if (child == NULL && target.node != NULL) {
      target.parent = target.node;
      target.parent_scope = scope;
      if (number == step.number && (number == 1 || muster_field_has (field, MUSTER_FIELD_REPEATS)))
        target.missing = field;
    }
    target.node = child;
    scope = muster_scope_enter (scope, field, child);
  }
  if (key == NULL)
    return (MusterTarget){ 0 };
  aim_at_attribute (&target, scope, NULL);
  return target;
}

static gboolean
is_converted (const MusterTarget *target)
{
  return target->node != NULL && target->field != NULL && target->field->conversion != NULL;
}

char *
muster_target_dup_value (const MusterTarget *self)
{
  return is_converted (self) ? self->field->conversion->read (self->field, self->node)
                             : muster_node_dup (self->node, self->attribute);
}

void
muster_edit_set_target (MusterEdit *edit, const MusterTarget *target, const char *value)
{
  if (is_converted (target))
    target->field->conversion->write (edit, target->field, target->node, value);
  else
    muster_edit_set_attribute (edit, target->node, target->attribute, value);
}

char *
muster_key_dup (MusterSchema schema, const MusterNode *node, const char *key)
{
  const MusterTarget target = muster_key_resolve (schema, node, key);

  return muster_target_dup_value (&target);
}

static char *
dup_effective (MusterTarget target)
{
  char *value = muster_target_dup_value (&target);

  return value == NULL && target.field != NULL ? g_strdup (target.field->default_value) : value;
}

char *
muster_key_dup_effective (MusterSchema schema, const MusterNode *node, const char *key)
{
  return dup_effective (muster_key_resolve (schema, node, key));
}

/* Whether @key leads to a row below @field in any dialect and any variant. */
static gboolean
is_in_table (const MusterField *field, const char *key)
{
  Step step;
  const char *rest;

  if (*key == '\0')
    return TRUE;
  rest = read_step (key, &step);
  if (rest == NULL)
    return FALSE;
  if (step.name[0] == '@' && g_str_equal (step.name + 1, muster_field_get_attribute (field)))
    return TRUE;
  for (const MusterField *child = field->children; child != NULL && child->name != NULL; child++) {
    if ((g_str_equal (child->name, step.name) || g_strcmp0 (child->alias, step.name) == 0) &&
        is_in_table (child, rest))
      return TRUE;
  }
  return FALSE;
}

MusterTarget
muster_key_resolve_known (MusterSchema schema, const MusterNode *node, const char *key)
{
  MusterTarget target;
  const MusterField *own;

  if (node == NULL)
    return (MusterTarget){ 0 };
  target = muster_key_resolve (schema, node, key);
  own = target.field == NULL ? muster_schema_find_scope (schema, node).field : NULL;
  if (own != NULL && !is_in_table (own, key))
    g_critical ("<%s> has no field at the key “%s”", own->name, key);
  return target;
}

char *
muster_key_read (MusterSchema schema, const MusterNode *node, const char *key)
{
  return dup_effective (muster_key_resolve_known (schema, node, key));
}

int
muster_key_read_int (MusterSchema schema, const MusterNode *node, const char *key)
{
  g_autofree char *text = muster_key_read (schema, node, key);
  int value;

  return muster_parse_int (text, &value) ? value : 0;
}

double
muster_key_read_float (MusterSchema schema, const MusterNode *node, const char *key)
{
  g_autofree char *text = muster_key_read (schema, node, key);
  double value;

  return muster_parse_float (text, &value) ? value : 0;
}

gboolean
muster_key_read_bool (MusterSchema schema, const MusterNode *node, const char *key)
{
  g_autofree char *text = muster_key_read (schema, node, key);

  return g_strcmp0 (text, "true") == 0;
}

MusterAssignment
muster_assignment_from_input (const char *key, const char *text)
{
  static const struct {
    const char *sign;
    MusterOperation operation;
  } signs[] = {
    { "*=", MUSTER_OPERATION_SCALE },  { "*", MUSTER_OPERATION_SCALE },
    { "/=", MUSTER_OPERATION_DIVIDE }, { "/", MUSTER_OPERATION_DIVIDE },
    { "+=", MUSTER_OPERATION_ADD },    { "-=", MUSTER_OPERATION_SUBTRACT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++) {
    if (g_str_has_prefix (text, signs[i].sign))
      return (MusterAssignment){ .key = key,
                                 .operation = signs[i].operation,
                                 .operand = text + strlen (signs[i].sign) };
  }
  return (MusterAssignment){ .key = key, .operation = MUSTER_OPERATION_SET, .operand = text };
}

gboolean
muster_assignment_evaluate (const MusterAssignment *self, const MusterTarget *target, char **value,
                            GError **error)
{
  g_autofree char *current = muster_target_dup_value (target);
  g_autofree char *result = NULL;

  *value = NULL;
  if (current == NULL &&
      (target->field == NULL || (target->node == NULL && target->missing == NULL)))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The file does not have it, and the engine would not read it here"));

  if (self->operation == MUSTER_OPERATION_SET) {
    result = g_strdup (self->operand);
  } else {
    if (current == NULL)
      current = g_strdup (target->field->default_value);
    result = calculate (self, target->field, current, error);
    if (result == NULL)
      return FALSE;
  }
  if (g_strcmp0 (current, result) != 0 && !is_same_number (target->field, current, result))
    *value = g_steal_pointer (&result);
  return TRUE;
}
