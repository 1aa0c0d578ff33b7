/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterEngineButton shows which engine a tree is checked against, and lets the user choose
 * another. It also names the detected engine, with the reason.
 *
 * Property: "tree". */
#define MUSTER_TYPE_ENGINE_BUTTON (muster_engine_button_get_type ())
G_DECLARE_FINAL_TYPE (MusterEngineButton, muster_engine_button, MUSTER, ENGINE_BUTTON, AdwBin)

/* Hides the button if @tree is NULL. */
void muster_engine_button_set_tree (MusterEngineButton *self, MusterTree *tree);
/* Sets @tree's engine to the one that the user last chose for its folder, if there is one. */
void muster_engine_restore_choice (MusterTree *tree);

G_END_DECLS
