/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-trial.h"

G_BEGIN_DECLS

/* A MusterGame starts MegaGlest or GAE on a MusterTrial, with a separate home folder. The game
 * keeps running when Muster quits.
 *
 * Signal "started" (const char *game, const char *notes): the game's name, and the trial's notes.
 * Signal "written" (const char *folder, const char *notes): Muster cannot start the game, so it has
 * written the scenario into the user's own MegaGlest folder. Signal "failed" (const char *message):
 * why the game did not start, or its own error output. */
#define MUSTER_TYPE_GAME (muster_game_get_type ())
G_DECLARE_FINAL_TYPE (MusterGame, muster_game, MUSTER, GAME, GObject)

MusterGame *muster_game_new (void);
/* Starts the game on @trial, and takes ownership of @trial. A game started earlier is killed, and a
 * trial that is still being written is never started. */
void muster_game_play (MusterGame *self, MusterTrial *trial);

G_END_DECLS
