/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-upgrades.h"

G_BEGIN_DECLS

/* A MusterSkillTiming says what a skill does and when. It is the arithmetic of muster-timing.h,
 * applied to the skill's values. */

typedef struct {
  MusterUnitValues unit;
  MusterSkillValues skill; /* its events have their frames */
  gint64 cycle;            /* in frames; for a move skill, of a straight step */
  gint64 diagonal, animation;
  gint64 event_period;
  MusterEnergy energy;
} MusterSkillTiming;

/* The result takes ownership of @skill's contents. */
MusterSkillTiming muster_skill_timing_compute (MusterUnitValues unit, MusterSkillValues skill);
/* Reads the values of @unit and @skill from their files, and computes the timing. */
MusterSkillTiming muster_skill_timing_read (MusterUnit *unit, const MusterNode *skill,
                                            MusterBasis basis);
MusterSkillTiming muster_skill_timing_read_with (MusterUnit *unit, const MusterNode *skill,
                                                 const MusterEnhancements *enhancements);
void muster_skill_timing_clear (MusterSkillTiming *self);

/* Returns: (transfer none): translated. */
const char *muster_event_get_label (MusterEventKind kind);
gboolean muster_event_is_blow (const MusterEvent *event);

typedef struct {
  gboolean reaches; /* whether the target is in a field that the attack covers */
  double mean;      /* of one animation cycle */
  double per_second;
} MusterDamage;

/* Computes the damage of @attack. Without @target (nullable), no armor is subtracted.
 * @multiplier is that of the attack type against the armor type. */
MusterDamage muster_damage_compute (const MusterSkillTiming *attack, const MusterUnitValues *target,
                                    double multiplier);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterSkillTiming, muster_skill_timing_clear)

G_END_DECLS
