/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-element.h"

G_BEGIN_DECLS

/* A GListModel of elements. It makes objects only when asked, reports each change with a minimal
 * "items-changed", and keeps its last good state while the text is broken. */
#define MUSTER_TYPE_ELEMENT_LIST (muster_element_list_get_type ())
G_DECLARE_FINAL_TYPE (MusterElementList, muster_element_list, MUSTER, ELEMENT_LIST, GObject)

/* Adds the members below @root to @nodes, in the order of the text. @query is what the user
 * searches for, or "". @data is the list's object. */
typedef void (*MusterCollectFunc) (const MusterNode *root, const char *query, GPtrArray *nodes,
                                   gpointer data);

/* @data (nullable) is an object that the list keeps alive. */
MusterElementList *muster_element_list_new (MusterModel *model, MusterCollectFunc collect,
                                            gpointer data);

MusterModel *muster_element_list_get_model (MusterElementList *self);
guint32 muster_element_list_get_offset (MusterElementList *self, guint position);
gboolean muster_element_list_find (MusterElementList *self, guint32 offset, guint *position);
/* Collects anew, for when the choice of members depends on more than the text. */
void muster_element_list_refresh (MusterElementList *self);

void muster_element_list_set_query (MusterElementList *self, const char *query);

/* Whether the member is itself what is searched for, and not only listed for what it holds. */
gboolean muster_element_list_is_match (MusterElementList *self, guint position);
/* @folded_query is from g_utf8_casefold(). */
gboolean muster_node_is_named_like (const MusterNode *node, const char *folded_query);

G_END_DECLS
