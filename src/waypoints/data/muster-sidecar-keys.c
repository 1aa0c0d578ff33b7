/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads and writes single keys and groups, and notes whether that changed anything. */

#include "muster-sidecar-private.h"

#include <math.h>

#include "muster-value.h"

double
muster_sidecar_get_number (MusterSidecar *self, const char *group, const char *key)
{
  g_autofree char *text = g_key_file_get_value (self->keys, group, key, NULL);
  double value;

  return text != NULL && text[0] != '\0' && muster_parse_float (g_strstrip (text), &value) &&
             isfinite (value)
           ? value
           : NAN;
}

double
muster_sidecar_get_number_or (MusterSidecar *self, const char *group, const char *key,
                              double fallback)
{
  return g_key_file_has_key (self->keys, group, key, NULL)
           ? muster_sidecar_get_number (self, group, key)
           : fallback;
}

GStrv
muster_sidecar_get_names (MusterSidecar *self, const char *key)
{
  GStrv names = g_key_file_get_string_list (self->keys, MAIN, key, NULL, NULL);

  return names != NULL ? names : g_new0 (char *, 1);
}

void
muster_sidecar_set_text (MusterSidecar *self, const char *group, const char *key, const char *value)
{
  g_autofree char *old = g_key_file_get_string (self->keys, group, key, NULL);

  self->changed |= g_strcmp0 (old, value) != 0;
  muster_key_text_set_string (self->text, group, key, value);
}

void
muster_sidecar_set_number (MusterSidecar *self, const char *group, const char *key, double value)
{
  g_autofree char *text = muster_format_decimal (value, 9);
  char exact[G_ASCII_DTOSTR_BUF_SIZE];

  if (muster_sidecar_get_number (self, group, key) == value)
    return;
  /* A number, such as a level, must read back exactly, so use more digits if nine decimals fail. */
  muster_sidecar_set_text (
    self, group, key,
    g_ascii_strtod (text, NULL) == value ? text : g_ascii_dtostr (exact, sizeof exact, value));
}

void
muster_sidecar_set_number_unless (MusterSidecar *self, const char *group, const char *key,
                                  double value, double fallback)
{
  if (value != fallback)
    muster_sidecar_set_number (self, group, key, value);
  else
    muster_sidecar_set_text (self, group, key, NULL);
}

void
muster_sidecar_set_listed (MusterSidecar *self, const char *key, const char *name,
                           gboolean is_listed)
{
  g_auto (GStrv) names = muster_sidecar_get_names (self, key);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  if (g_strv_contains ((const char *const *) names, name) == !!is_listed)
    return;
  for (char **other = names; *other != NULL; other++) {
    if (!g_str_equal (*other, name))
      g_ptr_array_add (kept, *other);
  }
  if (is_listed)
    g_ptr_array_add (kept, (gpointer) name);
  muster_key_text_set_list (self->text, MAIN, key, kept);
  self->changed = TRUE;
}

gboolean
muster_sidecar_has_text (MusterSidecar *self, const char *group, const char *key, const char *value)
{
  g_autofree char *text = g_key_file_get_string (self->keys, group, key, NULL);

  return g_strcmp0 (text, value) == 0;
}

GPtrArray *
muster_sidecar_list_groups (MusterSidecar *self, const char *prefix)
{
  g_auto (GStrv) all = g_key_file_get_groups (self->keys, NULL);
  GPtrArray *groups = g_ptr_array_new_with_free_func (g_free);

  for (char **group = all; *group != NULL; group++) {
    if (g_str_has_prefix (*group, prefix))
      g_ptr_array_add (groups, g_strdup (*group));
  }
  return groups;
}

char *
muster_sidecar_name_new_group (MusterSidecar *self, const char *prefix)
{
  for (guint number = 1;; number++) {
    g_autofree char *group = g_strdup_printf ("%s%u", prefix, number);

    if (!g_key_file_has_group (self->keys, group))
      return g_steal_pointer (&group);
  }
}

void
muster_sidecar_remove_group (MusterSidecar *self, const char *group)
{
  self->changed |= g_key_file_has_group (self->keys, group);
  muster_key_text_remove_group (self->text, group);
}

char *
muster_sidecar_find_group_of (MusterSidecar *self, const char *prefix, const char *key,
                              const char *name)
{
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, prefix);

  for (guint i = 0; i < groups->len; i++) {
    if (muster_sidecar_has_text (self, g_ptr_array_index (groups, i), key, name))
      return g_ptr_array_steal_index (groups, i);
  }
  return NULL;
}

void
muster_sidecar_raise_version (MusterSidecar *self)
{
  muster_sidecar_set_number (self, MAIN, "Version", MUSTER_SIDECAR_VERSION);
}
