/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Builds the short summary that a form shows for a folded group. */

#include "muster-form-layout.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_PARTS 3

typedef struct {
  MusterModel *model;
  const MusterNode *node;
  GPtrArray *files, *parts; /* of strings */
} Summary;

static char *
describe_number (const Summary *self, const MusterTarget *target, const char *value)
{
  char *meaning = muster_model_describe (self->model, target);
  char *aside = meaning != NULL ? strstr (meaning, " (") : NULL;

  if (aside != NULL)
    *aside = '\0';
  return meaning != NULL ? meaning : g_strdup_printf ("%s %s", _ (target->field->label), value);
}

static void
add_value (Summary *self, const MusterFormRow *row)
{
  const MusterTarget target =
    muster_key_resolve (muster_model_get_schema (self->model), self->node, row->key);
  g_autofree char *value = muster_target_dup_value (&target);

  if (value == NULL || value[0] == '\0' || g_strcmp0 (value, row->field->default_value) == 0)
    return;
  if (row->shape == MUSTER_SHAPE_BESIDE && self->parts->len > 0) {
    g_autofree char *name = g_ptr_array_steal_index (self->parts, self->parts->len - 1);

    g_ptr_array_add (self->parts, g_strdup_printf ("%s %s", name, value));
  } else if (row->field->type == MUSTER_VALUE_PATH)
    g_ptr_array_add (self->files, g_path_get_basename (value));
  else if (muster_field_is_numeric (row->field))
    g_ptr_array_add (self->parts, describe_number (self, &target, value));
  else if (row->field->type != MUSTER_VALUE_BOOL)
    g_ptr_array_add (self->parts, g_steal_pointer (&value));
}

static gboolean
is_switched_off (const Summary *self, const MusterFormRow *heading)
{
  g_autofree char *value =
    muster_key_dup_effective (muster_model_get_schema (self->model), self->node, heading->key);

  return g_strcmp0 (value, "true") != 0;
}

char *
muster_form_sum_up (MusterModel *model, const MusterNode *node, const GArray *layout, guint first)
{
  const MusterFormRow *heading = &g_array_index (layout, MusterFormRow, first);
  const gboolean is_switch = heading->field != NULL && heading->field->type == MUSTER_VALUE_BOOL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  Summary summary = { .model = model, .node = node, .files = files, .parts = parts };

  if (is_switch && is_switched_off (&summary, heading))
    return g_strdup (_ ("off"));
  for (guint i = first + 1; i < layout->len; i++) {
    const MusterFormRow *row = &g_array_index (layout, MusterFormRow, i);

    if (row->shape == MUSTER_SHAPE_GROUP)
      break;
    if (row->kind == MUSTER_ROW_VALUE)
      add_value (&summary, row);
    else if (row->kind == MUSTER_ROW_FOREIGN)
      g_ptr_array_add (parts, g_strdup (row->key));
  }

  if (files->len == 1)
    g_ptr_array_insert (parts, 0, g_strdup (g_ptr_array_index (files, 0)));
  else if (files->len > 1)
    g_ptr_array_insert (parts, 0,
                        g_strdup_printf (ngettext ("%u file", "%u files", files->len), files->len));
  if (parts->len == 0)
    return g_strdup (is_switch ? _ ("on") : _ ("none"));
  if (parts->len > MAX_PARTS) {
    g_ptr_array_set_size (parts, MAX_PARTS);
    g_ptr_array_add (parts, g_strdup ("…"));
  }
  g_ptr_array_add (parts, NULL);
  return g_strjoinv (", ", (char **) parts->pdata);
}
