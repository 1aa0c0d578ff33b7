/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit.h"

G_BEGIN_DECLS

/* Particle effects of our own, to start from. */

typedef enum {
  MUSTER_PRESET_ARROW_TRAIL,
  MUSTER_PRESET_FIREBALL,
  MUSTER_PRESET_BURST,
  MUSTER_PRESET_SMOKE,
  MUSTER_PRESET_GLOW,
  MUSTER_N_PRESETS
} MusterPreset;

/* @name is that of its file, such as "arrow_trail". */
MusterPreset muster_preset_from_name (const char *name);

/* Adds a particle file and its art to the unit's folder, and has @skill name it, as one undo
 * step. A projectile or a burst takes the place of the skill's own, and keeps its flight and its
 * damage. Returns: (transfer full) (nullable): the new file's path. */
char *muster_skill_add_effect (MusterUnit *unit, const MusterNode *skill, MusterPreset preset,
                               GError **error);

G_END_DECLS
