/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-play.h"

G_BEGIN_DECLS

/* The director turns a selected skill or command, and the user's choices, into a play that has been
 * played. */

/* @node is a <skill> or a <command> of @unit. With the setup's "fights", an attack is a duel.
 * Returns: (transfer full) */
MusterPlay *muster_direct (MusterUnit *unit, const MusterNode *node, MusterStageSetup *setup);

G_END_DECLS
