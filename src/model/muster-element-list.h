/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-element.h"

G_BEGIN_DECLS

/* MusterElementList is a GListModel of MusterElement. It makes objects only when asked, reports
 * each change with a minimal "items-changed", and keeps its last good state while the text is
 * broken. */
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
/* Collects the members again. Call it when something besides the text changes what is listed. */
void muster_element_list_refresh (MusterElementList *self);

void muster_element_list_set_query (MusterElementList *self, const char *query);

/* Checks whether the name of the member, or of an element around it, matches the query. A member
 * that is listed only for a match inside it gives FALSE. */
gboolean muster_element_list_is_match (MusterElementList *self, guint position);
/* Checks whether the "name" attribute of @node contains @folded_query, which must come from
 * g_utf8_casefold(). */
gboolean muster_node_is_named_like (const MusterNode *node, const char *folded_query);

G_END_DECLS
