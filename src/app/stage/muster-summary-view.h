/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-unit.h"

G_BEGIN_DECLS

/* The timing of the selected skill in words, against a chosen unit or with a chosen crew, and the
 * commands that use it.
 *
 * Properties: "skill", and "setup", which is set once and first. */
#define MUSTER_TYPE_SUMMARY_VIEW (muster_summary_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterSummaryView, muster_summary_view, MUSTER, SUMMARY_VIEW, AdwBin)

/* @skill (nullable) is a MusterSkill. Call it again whenever that may have changed. */
void muster_summary_view_set_skill (MusterSummaryView *self, MusterElement *skill);

G_END_DECLS
