/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "mods.h"
#include "muster-journal.h"
#include "muster-store.h"
#include "muster-tree-item.h"

G_BEGIN_DECLS

/* An Editor has both trees open as the window would, with one store and one journal. */
typedef struct {
  MusterStore *store;
  MusterJournal *journal;
  MusterTree *trees[N_TREES];
} Editor;

void editor_start (Editor *self, Scratch *scratch);
/* Ends the editor without a save, and leaves its journal behind. */
void editor_kill (Editor *self);
/* Takes up the work that a killed editor has left, and returns whether all of it came back. */
gboolean editor_recover (Editor *self, GString *notes);

/* These return (transfer none) the tree and the item through which @unit is edited. */
MusterTree *editor_get_tree (const Editor *self, const Unit *unit);
MusterTreeItem editor_get_item (const Editor *self, const Unit *unit);

/* @only is NULL for Save All. With @chances above 0, the save is interrupted at that chance. */
gboolean editor_save (Editor *self, MusterTree *only, int chances, GError **error);
/* Checks whether a file of both trees is edited, so that they are saved together. */
gboolean editor_has_shared_edits (const Editor *self);

/* A MusterStopFunc that stops once it has counted the int at @chances down to 0. */
gboolean count_down (gpointer chances);

G_END_DECLS
