/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* A MusterPairing matches the children of an element in one version of a text with those in
 * another. Making one takes linear time. */

#define MUSTER_UNPAIRED G_MAXUINT

typedef struct {
  GPtrArray *children; /* of MusterNode */
  guint *partners;     /* for each, a position on the other side, or MUSTER_UNPAIRED */
} MusterPairingSide;

typedef struct {
  MusterPairingSide before, after;
} MusterPairing;

/* Returns: (transfer full) (nullable): a key for @node. Only nodes with equal keys can pair by
 * it. */
typedef char *(*MusterNodeKeyFunc) (const MusterNode *node, gpointer data);

/* Pairs two children if their text is the same, if @identify gives both the same key, or else if
 * they are in about the same place and @classify gives both the same key. */
MusterPairing muster_pairing_new (const MusterNode *before, const MusterNode *after,
                                  MusterNodeKeyFunc identify, MusterNodeKeyFunc classify,
                                  gpointer data);
void muster_pairing_clear (MusterPairing *self);

gboolean muster_nodes_have_same_text (const MusterNode *a, const MusterNode *b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterPairing, muster_pairing_clear)

G_END_DECLS
