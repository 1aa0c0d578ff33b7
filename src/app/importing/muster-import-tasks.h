/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset.h"
#include "muster-model-import.h"

G_BEGIN_DECLS

/* These functions do the slow parts of a model's import in a thread. */

/* Loads the source model at @path, and finds the colors that cover most of it. */
void muster_load_source_async (const char *path, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer data);
/* @colors is (out) (transfer full), of guint32. Returns: (transfer full) */
MusterSourceModel *muster_load_source_finish (GAsyncResult *result, GArray **colors,
                                              GError **error);

/* Takes ownership of @import, bakes it, and reads the files back as an engine would. @n_done counts
 * the baked clips, atomically, and must last until @callback has been called. */
void muster_bake_import_async (MusterModelImport *import, int *n_done, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer data);
/* @models is (out) (transfer full): a MusterAsset for each use. Returns: (transfer full) */
MusterModelImport *muster_bake_import_finish (GAsyncResult *result, GPtrArray **models,
                                              GError **error);

G_END_DECLS
