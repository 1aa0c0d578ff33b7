/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-model-import.h"

G_BEGIN_DECLS

/* MusterClipChooser has a row for each skill of an import, with its clip. One of those skills is
 * shown: it plays in the preview, and the number of frames is its own.
 * Signal "changed": a clip or a number of frames has changed.
 * Signal "shown-changed": another skill is to play. */
#define MUSTER_TYPE_CLIP_CHOOSER (muster_clip_chooser_get_type ())
G_DECLARE_FINAL_TYPE (MusterClipChooser, muster_clip_chooser, MUSTER, CLIP_CHOOSER,
                      AdwPreferencesGroup)

/* Call one of these two, once. With @is_once, the clip is sampled to its end. */
void muster_clip_chooser_set_up_for_skill (MusterClipChooser *self, MusterSourceModel *source,
                                           MusterSkillType type, gboolean is_once);
void muster_clip_chooser_set_up_for_unit (MusterClipChooser *self, MusterSourceModel *source);

/* Applies a number of frames that has been typed but not confirmed. */
void muster_clip_chooser_confirm (MusterClipChooser *self);
/* Adds the chosen clips to @import. The first is that of the only skill, or of the stop skill. */
void muster_clip_chooser_fill (MusterClipChooser *self, MusterModelImport *import);
MusterSkillType muster_clip_chooser_get_shown (MusterClipChooser *self);

G_END_DECLS
