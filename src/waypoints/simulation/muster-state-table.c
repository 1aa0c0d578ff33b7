/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-state-table.h"

typedef struct {
  double time, level;
} Change;

struct _MusterStateTable {
  GHashTable *by_key;
};

static void
state_free (gpointer data)
{
  MusterState *self = data;

  g_array_unref (self->changes);
  g_array_unref (self->waiters);
  g_array_unref (self->cues);
  g_free (self);
}

/* The key joins both names, since a cue's text does not say which dot separates them. */
static char *
make_key (const char *agent, const char *name)
{
  return g_strconcat (agent, ".", name, NULL);
}

MusterStateTable *
muster_state_table_new (void)
{
  MusterStateTable *self = g_new (MusterStateTable, 1);

  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, state_free);
  return self;
}

void
muster_state_table_free (MusterStateTable *self)
{
  g_hash_table_unref (self->by_key);
  g_free (self);
}

MusterState *
muster_state_table_find (const MusterStateTable *self, const char *agent, const char *name)
{
  g_autofree char *key = make_key (agent, name);

  return g_hash_table_lookup (self->by_key, key);
}

MusterState *
muster_state_table_ensure (MusterStateTable *self, const char *agent, const char *name)
{
  MusterState *state = muster_state_table_find (self, agent, name);

  if (state != NULL)
    return state;
  state = g_new (MusterState, 1);
  *state = (MusterState){ .cues = g_array_new (FALSE, FALSE, sizeof (guint)),
                          .waiters = g_array_new (FALSE, FALSE, sizeof (guint)),
                          .changes = g_array_new (FALSE, FALSE, sizeof (Change)) };
  g_hash_table_insert (self->by_key, make_key (agent, name), state);
  return state;
}

void
muster_state_set_level (MusterState *self, double time, double level)
{
  g_array_append_vals (self->changes, &(Change){ time, level }, 1);
}

double
muster_state_get_level (const MusterState *self, double time)
{
  guint low = 0, high = self != NULL ? self->changes->len : 0;

  while (low < high) {
    const guint middle = low + (high - low) / 2;

    if (g_array_index (self->changes, Change, middle).time <= time)
      low = middle + 1;
    else
      high = middle;
  }
  return low > 0 ? g_array_index (self->changes, Change, low - 1).level : 0;
}
