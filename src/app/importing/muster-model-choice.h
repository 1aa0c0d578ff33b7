/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-faction.h"

G_BEGIN_DECLS

/* A model for a new unit can be chosen in a file chooser, for those who cannot drop one. */

/* Asks for the file, and then opens the model dialog. @near must be in the tree's page. */
void muster_choose_model_for_faction (GtkWidget *near, MusterFaction *faction);

G_END_DECLS
