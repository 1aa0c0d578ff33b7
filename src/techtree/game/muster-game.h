/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-trial.h"

G_BEGIN_DECLS

/* MegaGlest, started on a trial with a home folder of its own. It runs on when Muster ends.
 *
 * Signal "started".
 * Signal "written" (const char *folder): the scenario is in the user's own folder, since the game
 * cannot be started from here.
 * Signal "failed" (const char *message): it could not be started, or these are its own words. */
#define MUSTER_TYPE_GAME (muster_game_get_type ())
G_DECLARE_FINAL_TYPE (MusterGame, muster_game, MUSTER, GAME, GObject)

MusterGame *muster_game_new (void);
/* Takes @trial. The game that was started before is ended. */
void muster_game_play (MusterGame *self, MusterTrial *trial);

G_END_DECLS
