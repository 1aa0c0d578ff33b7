/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-art-record.h"
#include "muster-source-model.h"

G_BEGIN_DECLS

/* MusterLookEditor edits what all clips of a source model share: its height, its facing, its team
 * color and its parts.
 * Signal "changed": the user has changed one of them. */
#define MUSTER_TYPE_LOOK_EDITOR (muster_look_editor_get_type ())
G_DECLARE_FINAL_TYPE (MusterLookEditor, muster_look_editor, MUSTER, LOOK_EDITOR, GtkBox)

/* Call this once. @colors, of guint32, are offered for the team color. */
void muster_look_editor_set_up (MusterLookEditor *self, MusterSourceModel *source,
                                const GArray *colors, const MusterModelLook *look);
/* Applies a height that has been typed but not confirmed. */
void muster_look_editor_confirm (MusterLookEditor *self);
MusterModelLook muster_look_editor_dup_look (MusterLookEditor *self);

G_END_DECLS
