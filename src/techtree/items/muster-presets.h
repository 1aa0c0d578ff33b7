/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit.h"

G_BEGIN_DECLS

/* A MusterPreset is a built-in particle effect that the user can add to a skill and then edit. */

typedef enum {
  MUSTER_PRESET_ARROW_TRAIL,
  MUSTER_PRESET_FIREBALL,
  MUSTER_PRESET_BURST,
  MUSTER_PRESET_SMOKE,
  MUSTER_PRESET_GLOW,
  MUSTER_N_PRESETS
} MusterPreset;

/* Returns the preset whose file is called @name, such as "arrow_trail", or else
 * MUSTER_N_PRESETS. */
MusterPreset muster_preset_from_name (const char *name);

/* Adds the preset's particle file and art to the unit's folder and makes @skill use it, as one undo
 * step. A projectile or a burst replaces the skill's existing one, but the trajectory and the
 * damage stay the same. Returns: (transfer full) (nullable): the new file's path. */
char *muster_skill_add_effect (MusterUnit *unit, const MusterNode *skill, MusterPreset preset,
                               GError **error);

G_END_DECLS
