/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-skill-timing.h"

G_BEGIN_DECLS

/* A MusterWorkTime is how long one job takes: one product, upgrade or morph, one building, one
 * repair from 1 hp to full, or one full load. */
typedef struct {
  char *target; /* for a be_built skill, the builder */
  gint64 gain;  /* hit points a cycle and worker; 0 unless it is building or repair */
  gint64 cycles;
  gint64 frames; /* MUSTER_NEVER also if energy, full at the start, runs out */
} MusterWorkTime;

/* Both return (transfer full) an array of MusterWorkTime. Targets that cannot be found are left
 * out. @workers matters only for building and repair. */
GArray *muster_command_list_work_times (MusterUnit *unit, const MusterNode *command, guint workers,
                                        MusterBasis basis);
GArray *muster_skill_list_work_times (MusterUnit *unit, const MusterNode *skill, guint workers,
                                      MusterBasis basis);
/* Returns the skill that does a command's work, or NULL. */
const MusterNode *muster_command_find_work_skill (MusterUnit *unit, const MusterNode *command);

G_END_DECLS
