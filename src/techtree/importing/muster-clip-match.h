/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-rig.h"
#include "muster-unit-fields.h"

G_BEGIN_DECLS

/* Returns the clip whose name best suits a skill of @type, such as "Walk" for a move, or else
 * MUSTER_RIG_NONE. */
guint muster_rig_match_clip (const MusterRig *rig, MusterSkillType type);
/* Where no name fits, this is a safer guess than the first clip, which is often a pose of one
 * frame. Returns MUSTER_RIG_NONE if there are no clips. */
guint muster_rig_find_longest_clip (const MusterRig *rig);

G_END_DECLS
