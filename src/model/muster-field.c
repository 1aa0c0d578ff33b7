/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-field.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-text.h"
#include "muster-value.h"

const MusterFieldGroup muster_main_group = { .title = NULL, .rank = 0 };

static gboolean
same_keyword (const char *a, const char *b, gboolean loose)
{
  for (; *a != '\0' && *b != '\0'; a++, b++) {
    if (*a != *b && !(loose && strchr ("-_", *a) != NULL && strchr ("-_", *b) != NULL))
      return FALSE;
  }
  return *a == *b;
}

static gboolean
check_restricted (const char *value, GError **error)
{
  const char *wrong = muster_find_unrestricted (value);
  g_autofree char *character = NULL;

  if (wrong == NULL)
    return TRUE;
  character = g_utf8_substring (wrong, 0, 1);
  return muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("“%s” holds “%s”, but only a-z 0-9 . _ - / are allowed"), value,
                      character);
}

static gboolean
check_keyword (const MusterField *self, guint dialect, const char *value, GError **error)
{
  g_autofree const char **choices = NULL;
  g_autofree char *list = NULL;

  if (muster_field_find_choice (self, dialect, value) != NULL)
    return TRUE;
  choices = muster_field_list_choices (self, dialect);
  list = g_strjoinv (", ", (char **) choices);
  return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not one of %s"), value, list);
}

static gboolean
check_bounds (const MusterField *self, const char *value, double number, GError **error)
{
  const MusterRange *range = self->range;

  if (range == NULL || !((float) number < range->least || (float) number > range->most))
    return TRUE;
  if (isinf (range->most))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” must be %g or more"), value,
                        range->least);
  return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” must be from %g to %g"), value,
                      range->least, range->most);
}

MusterScope
muster_schema_find_scope (MusterSchema schema, const MusterNode *node)
{
  MusterScope outer = { .field = NULL, .dialect = schema.dialect, .variant = 0 };

  if (muster_node_parent (node) == NULL)
    return muster_scope_enter (outer, schema.root, node);
  outer = muster_schema_find_scope (schema, muster_node_parent (node));
  return muster_scope_enter (outer, muster_scope_find_for_node (outer, node), node);
}

MusterScope
muster_scope_enter (MusterScope scope, const MusterField *field, const MusterNode *node)
{
  scope.field = field;
  if (field != NULL && field->variant_of != NULL)
    scope.variant = field->variant_of (node, scope.dialect);
  return scope;
}

static gboolean
applies_in (MusterScope scope, const MusterField *field)
{
  return (field->dialects == 0 || (field->dialects & scope.dialect) != 0) &&
         (field->variants == 0 || (field->variants & scope.variant) != 0);
}

const MusterField *
muster_scope_next (MusterScope scope, const MusterField *previous)
{
  if (scope.field == NULL || scope.field->children == NULL)
    return NULL;
  for (const MusterField *field = previous != NULL ? previous + 1 : scope.field->children;
       field->name != NULL; field++) {
    if (applies_in (scope, field))
      return field;
  }
  return NULL;
}

/* Works like muster_scope_next(), but skips rows by their first letter. This is for speed, as a
 * check looks up every element. */
static const MusterField *
next_candidate (MusterScope scope, const MusterField *previous, char initial)
{
  if (scope.field == NULL || scope.field->children == NULL)
    return NULL;
  for (const MusterField *field = previous != NULL ? previous + 1 : scope.field->children;
       field->name != NULL; field++) {
    if ((field->name[0] == initial || field->alias != NULL) && applies_in (scope, field))
      return field;
  }
  return NULL;
}

const MusterField *
muster_scope_find (MusterScope scope, const char *name)
{
  const MusterField *field = NULL;

  while ((field = next_candidate (scope, field, name[0])) != NULL) {
    if (g_str_equal (field->name, name) || g_strcmp0 (field->alias, name) == 0)
      return field;
  }
  return NULL;
}

const MusterField *
muster_scope_find_for_node (MusterScope scope, const MusterNode *child)
{
  const MusterField *field = NULL;

  if (child == NULL)
    return NULL;
  while ((field = next_candidate (scope, field, child->index->text[child->start + 1])) != NULL) {
    if (!muster_field_is_attribute (field) &&
        (muster_node_is (child, field->name) || muster_node_is (child, field->alias)))
      return field;
  }
  return NULL;
}

gboolean
muster_scope_requires (MusterScope scope, const MusterField *field, const MusterNode *parent)
{
  return (field->required & scope.dialect) != 0 && muster_field_is_read (field, parent) &&
         (field->is_needed == NULL || field->is_needed (parent)) &&
         (field->unless == NULL || muster_node_child (parent, field->unless) == NULL ||
          muster_scope_find (scope, field->unless) == NULL);
}

gboolean
muster_field_has (const MusterField *self, MusterFieldFlags flags)
{
  return self != NULL && (self->flags & flags) != 0;
}

gboolean
muster_field_is_attribute (const MusterField *self)
{
  return self->name[0] == '@';
}

gboolean
muster_field_is_numeric (const MusterField *self)
{
  return self->type == MUSTER_VALUE_INT || self->type == MUSTER_VALUE_FLOAT ||
         self->type == MUSTER_VALUE_REAL || self->type == MUSTER_VALUE_FIXED;
}

gboolean
muster_field_is_read (const MusterField *self, const MusterNode *parent)
{
  return self->is_read == NULL || self->is_read (parent);
}

gboolean
muster_field_is_switched_on (const MusterField *self, const MusterNode *node)
{
  return !muster_field_has (self, MUSTER_FIELD_SWITCH) ||
         muster_node_has_value (node, muster_field_get_attribute (self), "true");
}

const char *
muster_field_get_attribute (const MusterField *self)
{
  if (muster_field_is_attribute (self))
    return self->name + 1;
  return self->attribute != NULL ? self->attribute : "value";
}

const char *
muster_field_get_initial (const MusterField *self)
{
  if (self->initial != NULL)
    return self->initial;
  if (self->default_value != NULL)
    return self->default_value;
  if (self->choices != NULL)
    return self->choices[0].name;
  if (self->type == MUSTER_VALUE_BOOL)
    return "false";
  return muster_field_is_numeric (self) ? "0" : "";
}

const MusterNode *
muster_field_find_in (const MusterField *self, const MusterNode *parent)
{
  const MusterNode *node = muster_node_child (parent, self->name);

  return node == NULL && self->alias != NULL ? muster_node_child (parent, self->alias) : node;
}

const MusterChoice *
muster_field_find_choice (const MusterField *self, guint dialect, const char *value)
{
  for (const MusterChoice *choice = self->choices; value != NULL && choice->name != NULL;
       choice++) {
    if ((choice->dialects == 0 || (choice->dialects & dialect) != 0) &&
        same_keyword (choice->name, value, muster_field_has (self, MUSTER_FIELD_LOOSE)))
      return choice;
  }
  return NULL;
}

const char **
muster_field_list_choices (const MusterField *self, guint dialect)
{
  GPtrArray *names = g_ptr_array_new ();

  for (const MusterChoice *choice = self->choices; choice != NULL && choice->name != NULL;
       choice++) {
    if (choice->dialects == 0 || (choice->dialects & dialect) != 0)
      g_ptr_array_add (names, (gpointer) choice->name);
  }
  g_ptr_array_add (names, NULL);
  return (const char **) g_ptr_array_free (names, FALSE);
}

gboolean
muster_field_check_value (const MusterField *self, guint dialect, const char *value, GError **error)
{
  gboolean truth;
  double number;
  int integer;

  switch (self->type) {
  case MUSTER_VALUE_INT:
    if (!muster_parse_int (value, &integer))
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not a whole number"), value);
    return integer >= 0 || !muster_field_has (self, MUSTER_FIELD_NOT_NEGATIVE) ||
           muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” must be 0 or more"), value);
  case MUSTER_VALUE_FLOAT:
  case MUSTER_VALUE_REAL:
    if (!muster_parse_float (value, &number) ||
        (value[0] == '\0' && self->type == MUSTER_VALUE_REAL))
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not a number such as 0.5"),
                          value);
    return check_bounds (self, value, number, error);
  case MUSTER_VALUE_FIXED:
    return muster_parse_fixed (value, &integer) ||
           muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("“%s” is not a number with at most three decimals"), value);
  case MUSTER_VALUE_BOOL:
    return muster_parse_bool (value, &truth) ||
           muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” must be exactly true or false"),
                        value);
  case MUSTER_VALUE_NAME:
  case MUSTER_VALUE_PATH:
    return check_restricted (value, error);
  case MUSTER_VALUE_KEYWORD:
    return check_keyword (self, dialect, value, error);
  case MUSTER_VALUE_TEXT:
  case MUSTER_VALUE_NONE:
  default:
    return TRUE;
  }
}

gboolean
muster_field_check_range (const MusterField *self, const char *value, GError **error)
{
  if (self->type == MUSTER_VALUE_INT && !muster_int_is_in_range (value))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("“%s” is beyond ±2,147,483,647, so the engine reads another number"),
                        value);
  if (self->type == MUSTER_VALUE_FLOAT && !muster_float_is_in_range (value))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("“%s” is not a number that the engine can calculate with"), value);
  if (self->type == MUSTER_VALUE_FIXED && !muster_fixed_is_in_range (value))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("GAE reads “%s” as another number; keep it below 524,288, with at most three decimals"),
      value);
  return TRUE;
}

char *
muster_field_mend_value (const MusterField *self, guint dialect, const char *value)
{
  g_autofree char *mended = g_strstrip (g_ascii_strdown (value, -1));
  g_autofree const char **choices = NULL;
  double number;

  if (muster_field_is_numeric (self)) {
    /* The comma in "1,000" may separate thousands, so no correction is guessed. */
    if (self->type == MUSTER_VALUE_INT && strchr (mended, ',') != NULL &&
        strlen (strchr (mended, ',')) == 4)
      return NULL;
    g_strdelimit (mended, ",", '.');
    if (self->type == MUSTER_VALUE_INT && muster_parse_float (mended, &number) &&
        ABS (number) < G_MAXINT) {
      g_free (mended);
      mended = muster_format_decimal (muster_round (number), 0);
    } else if (self->range != NULL && muster_parse_float (mended, &number)) {
      g_free (mended);
      mended = muster_format_decimal (CLAMP (number, self->range->least, self->range->most), 9);
    }
  } else if (self->type == MUSTER_VALUE_BOOL) {
    if (g_str_equal (mended, "1") || g_str_equal (mended, "yes"))
      return g_strdup ("true");
    if (g_str_equal (mended, "0") || g_str_equal (mended, "no"))
      return g_strdup ("false");
    return g_strdup (muster_find_similar (mended, (const char *const[]){ "true", "false", NULL }));
  } else if (self->type == MUSTER_VALUE_KEYWORD) {
    choices = muster_field_list_choices (self, dialect);
    return g_strdup (muster_find_similar (mended, choices));
  } else {
    g_strdelimit (g_strdelimit (mended, "\\", '/'), " ", '_');
  }
  return mended[0] != '\0' && muster_field_check_value (self, dialect, mended, NULL)
           ? g_steal_pointer (&mended)
           : NULL;
}
