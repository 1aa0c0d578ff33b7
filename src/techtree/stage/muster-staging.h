/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-play.h"

G_BEGIN_DECLS

/* Staging places the actors of a play and gives them their orders, in a way of its own for each
 * type of command. In a close-up they start beside each other, and at once. */

/* The play's command must have the skills that its type needs. */
void muster_stage_command (MusterPlay *play, MusterStageSetup *setup);
/* Stages the selected unit's site, for a close-up of its be_built skill. */
void muster_stage_site (MusterPlay *play, MusterStageSetup *setup);

G_END_DECLS
