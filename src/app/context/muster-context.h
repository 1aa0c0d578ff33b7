/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-journal.h"
#include "muster-store.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* What all of the window's widgets share: the store, the recovery journal, the preferences and the
 * open trees. The application owns the one that there is. */
#define MUSTER_TYPE_CONTEXT (muster_context_get_type ())
G_DECLARE_FINAL_TYPE (MusterContext, muster_context, MUSTER, CONTEXT, GObject)

/* Returns: (transfer full): a context, which is the default for as long as it lives. */
MusterContext *muster_context_new (void);
/* Returns: (transfer none) */
MusterContext *muster_context_get_default (void);

/* Returns: (transfer none): of MusterTree, each once. */
GListModel *muster_context_get_trees (MusterContext *self);
/* @trees may have repeats. */
void muster_context_set_trees (MusterContext *self, GPtrArray *trees);
/* Returns: (transfer container): the MusterUnit of every open tree. */
GPtrArray *muster_context_list_units (MusterContext *self);

/* Those of the default context. All return (transfer none). */
MusterStore *muster_get_store (void);
MusterJournal *muster_get_journal (void);
GSettings *muster_get_preferences (void);

/* Returns: (transfer full): the installed data, or that of the build folder that the program runs
 * from. */
char *muster_dup_data_folder (void);

G_END_DECLS
