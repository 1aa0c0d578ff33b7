/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-clip-names.h"
#include "muster-unit-fields.h"

G_BEGIN_DECLS

/* Returns the clip whose name best suits a skill of @type, such as "Walk" for a move, or else
 * MUSTER_RIG_NONE. */
guint muster_rig_match_clip (const MusterRig *rig, MusterSkillType type);

G_END_DECLS
