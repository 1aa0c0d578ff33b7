/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* One difference between a document and its saved text, in words, with the way back. */
#define MUSTER_TYPE_CHANGE (muster_change_get_type ())
G_DECLARE_FINAL_TYPE (MusterChange, muster_change, MUSTER, CHANGE, GObject)

/* Of one document. One more entry stands for all the rest. */
#define MUSTER_MAX_CHANGES 1000

/* @model is that of @document, or NULL if that is no XML. Each text starts with @file_name, unless
 * that is NULL. Returns: (transfer full): of MusterChange, in the order of the text. */
GPtrArray *muster_changes_list (MusterDocument *document, MusterModel *model,
                                const char *file_name);

/* Such as "guard · attack_skill · Strength 110 → 121". */
const char *muster_change_get_text (MusterChange *self);
MusterDocument *muster_change_get_document (MusterChange *self);
/* Where it is in the text. */
guint32 muster_change_get_offset (MusterChange *self);
/* Takes back this change alone, as one undo step. Fails if the text has changed since. */
gboolean muster_change_revert (MusterChange *self, GError **error);

G_END_DECLS
