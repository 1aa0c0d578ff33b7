/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-unit.h"

G_BEGIN_DECLS

/* MusterSummaryView says what the job on the stage comes to, describes the selected skill's timing
 * in words, and lists the commands that use the skill.
 * Properties: "skill", and "player", which is set once, before "skill". */
#define MUSTER_TYPE_SUMMARY_VIEW (muster_summary_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterSummaryView, muster_summary_view, MUSTER, SUMMARY_VIEW, AdwBin)

/* Shows @skill (nullable), a MusterSkill. Call this again whenever the skill may have changed. */
void muster_summary_view_set_skill (MusterSummaryView *self, MusterElement *skill);

G_END_DECLS
