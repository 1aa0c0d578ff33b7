/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-journal.h"
#include "muster-store.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterContext holds what the window's widgets share: the store, the recovery journal, the
 * preferences and the open trees. There is one context, and the application owns it. */
#define MUSTER_TYPE_CONTEXT (muster_context_get_type ())
G_DECLARE_FINAL_TYPE (MusterContext, muster_context, MUSTER, CONTEXT, GObject)

/* Returns: (transfer full): a context, which is the default for as long as it lives. */
MusterContext *muster_context_new (void);
/* Returns: (transfer none) */
MusterContext *muster_context_get_default (void);

/* Returns: (transfer none): a list of the open MusterTree objects, without duplicates. */
GListModel *muster_context_get_trees (MusterContext *self);
/* Replaces the list of open trees, each of which is watched for as long as it is listed. */
void muster_context_set_trees (MusterContext *self, GPtrArray *trees);
/* Schedules a new scan of the folders of every open tree. */
void muster_context_refresh_trees (MusterContext *self);
/* Returns: (transfer container): the MusterUnit of every open tree. */
GPtrArray *muster_context_list_units (MusterContext *self);

/* These three getters read from the default context. All return (transfer none). */
MusterStore *muster_get_store (void);
MusterJournal *muster_get_journal (void);
GSettings *muster_get_preferences (void);

/* Returns: (transfer full): the path of the data folder. This is $MUSTER_DATA_DIR if set, and
 * otherwise the installed folder or that of the build that the program runs from. */
char *muster_dup_data_folder (void);

G_END_DECLS
