/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit.h"

G_BEGIN_DECLS

/* These functions give a unit of GAE a working effect to start from. Each is one undo step, and
 * returns the offset of the value to tune, or MUSTER_NO_OFFSET if the unit lacks the place for it.
 */

/* The poison takes hit points from the enemies that @skill hits. */
guint32 muster_skill_add_poison (MusterUnit *unit, const MusterNode *skill);
/* The aura gives armor to the allies nearby. */
guint32 muster_unit_add_aura (MusterUnit *unit);

G_END_DECLS
