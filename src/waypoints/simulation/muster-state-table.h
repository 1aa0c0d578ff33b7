/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterStateTable holds the states that the cues of one simulation set. */
typedef struct _MusterStateTable MusterStateTable;

typedef struct {
  GArray *cues;    /* of guint: those that set it */
  GArray *waiters; /* of guint: the agents that it holds */

  /*< private >*/
  GArray *changes;
} MusterState;

MusterStateTable *muster_state_table_new (void);
void muster_state_table_free (MusterStateTable *self);
/* Returns: (transfer none) (nullable): the state @name of @agent. */
MusterState *muster_state_table_find (const MusterStateTable *self, const char *agent,
                                      const char *name);
/* Returns: (transfer none): the same, which is added if it is new. */
MusterState *muster_state_table_ensure (MusterStateTable *self, const char *agent,
                                        const char *name);

/* @time must not be before that of the last call. */
void muster_state_set_level (MusterState *self, double time, double level);
/* A state is 0 until it is set, and so is one that is NULL. */
double muster_state_get_level (const MusterState *self, double time);

G_END_DECLS
