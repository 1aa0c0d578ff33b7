/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-faction.h"

G_BEGIN_DECLS

/* The model dialog imports a glTF, FBX or OBJ file. It shows the clips as the game will get them,
 * and bakes them anew after each change. */

/* Imports one clip of the file at @path into @skill, which is a node of @unit. */
void muster_model_dialog_show_for_skill (GtkWidget *near, MusterUnit *unit, const MusterNode *skill,
                                         const char *path);
/* Makes a new unit of @faction, and shows it on the tree's page, which @near must be in. */
void muster_model_dialog_show_for_faction (GtkWidget *near, MusterFaction *faction,
                                           const char *path);

G_END_DECLS
