/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-name-pool.h"

#include <string.h>

struct _MusterNamePool {
  GHashTable *taken;
  GHashTable *last_numbers; /* a name without its number → the guint64 that was last tried */
};

MusterNamePool *
muster_name_pool_new (void)
{
  MusterNamePool *self = g_new (MusterNamePool, 1);

  self->taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->last_numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
muster_name_pool_free (MusterNamePool *self)
{
  g_hash_table_unref (self->taken);
  g_hash_table_unref (self->last_numbers);
  g_free (self);
}

void
muster_name_pool_add (MusterNamePool *self, const char *name)
{
  if (name != NULL && !g_hash_table_contains (self->taken, name))
    g_hash_table_add (self->taken, g_strdup (name));
}

const char *
muster_name_pool_take (MusterNamePool *self, const char *wanted)
{
  char *name = g_strdup (wanted);
  gsize length = strlen (wanted);
  guint64 number = 1;
  const guint64 *last;
  char *stem;

  while (length > 0 && g_ascii_isdigit (wanted[length - 1]))
    length--;
  if (wanted[length] != '\0') {
    stem = g_strndup (wanted, length);
    number = g_ascii_strtoull (wanted + length, NULL, 10);
  } else {
    stem = g_strconcat (wanted, "_", NULL);
  }

  last = g_hash_table_lookup (self->last_numbers, stem);
  if (last != NULL)
    number = MAX (number, *last);
  while (g_hash_table_contains (self->taken, name)) {
    g_free (name);
    name = g_strdup_printf ("%s%" G_GUINT64_FORMAT, stem, ++number);
  }
  g_hash_table_insert (self->last_numbers, stem, g_memdup2 (&number, sizeof number));
  g_hash_table_add (self->taken, name);
  return name;
}
