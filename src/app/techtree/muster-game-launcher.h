/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-stage-model.h"

G_BEGIN_DECLS

/* A MusterGameLauncher carries out Try in Game, and tells the user how that went. */
#define MUSTER_TYPE_GAME_LAUNCHER (muster_game_launcher_get_type ())
G_DECLARE_FINAL_TYPE (MusterGameLauncher, muster_game_launcher, MUSTER, GAME_LAUNCHER, GObject)

/* Its messages appear near @widget, which must outlive it. */
MusterGameLauncher *muster_game_launcher_new (GtkWidget *widget);
/* Starts the game on the battle that @playing shows, or else on a duel of its unit. */
void muster_game_launcher_try (MusterGameLauncher *self, MusterStageModel *playing);

G_END_DECLS
