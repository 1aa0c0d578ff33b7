/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* Which children of an element in one text are which in another. It takes linear time. */

#define MUSTER_UNPAIRED G_MAXUINT

typedef struct {
  GPtrArray *children; /* of MusterNode */
  guint *partners;     /* for each, a position on the other side, or MUSTER_UNPAIRED */
} MusterPairingSide;

typedef struct {
  MusterPairingSide before, after;
} MusterPairing;

/* Returns: (transfer full) (nullable): a string that only an element's counterpart shares. */
typedef char *(*MusterNodeKeyFunc) (const MusterNode *node, gpointer data);

/* Children pair up if their text is the same, if @identify says so, or else if they are in the same
 * place and @classify gives the same for both. */
MusterPairing muster_pairing_new (const MusterNode *before, const MusterNode *after,
                                  MusterNodeKeyFunc identify, MusterNodeKeyFunc classify,
                                  gpointer data);
void muster_pairing_clear (MusterPairing *self);

gboolean muster_nodes_have_same_text (const MusterNode *a, const MusterNode *b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterPairing, muster_pairing_clear)

G_END_DECLS
