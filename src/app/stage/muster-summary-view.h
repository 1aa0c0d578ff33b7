/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-unit.h"

G_BEGIN_DECLS

/* MusterSummaryView says what the job on the stage comes to, describes the timing of the
 * selected skill or command in words, and lists the commands that use a skill.
 * Properties: "subject", and "player", which is set once, before "subject". */
#define MUSTER_TYPE_SUMMARY_VIEW (muster_summary_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterSummaryView, muster_summary_view, MUSTER, SUMMARY_VIEW, AdwBin)

/* Shows @subject (nullable), a MusterSkill or a MusterCommand. Call this again whenever it may have
 * changed. */
void muster_summary_view_set_subject (MusterSummaryView *self, MusterElement *subject);

G_END_DECLS
