/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* A MusterChange describes one difference between a document and its saved text, and can revert
 * it. */
#define MUSTER_TYPE_CHANGE (muster_change_get_type ())
G_DECLARE_FINAL_TYPE (MusterChange, muster_change, MUSTER, CHANGE, GObject)

/* The limit on the changes listed for one document. One extra entry covers all the rest. */
#define MUSTER_MAX_CHANGES 1000

/* Lists the unsaved changes of @document. @model is its model, or NULL if the file is not XML. Each
 * description starts with @file_name, unless that is NULL.
 * Returns: (transfer full): of MusterChange, in the order of the text. */
GPtrArray *muster_changes_list (MusterDocument *document, MusterModel *model,
                                const char *file_name);

/* Returns a description such as "guard · attack_skill · Strength 110 → 121". */
const char *muster_change_get_text (MusterChange *self);
MusterDocument *muster_change_get_document (MusterChange *self);
/* Returns the byte offset of the change in the edited text. */
guint32 muster_change_get_offset (MusterChange *self);
/* Reverts only this change, as one undo step. Fails if the text has changed since it was listed. */
gboolean muster_change_revert (MusterChange *self, GError **error);

G_END_DECLS
