/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "sequence.h"

G_BEGIN_DECLS

/* Each action is taken in the editor and in the expectation alike. It gets the position of a unit
 * that is shown, and may find that it has nothing to do. */
typedef void (*Action) (Sequence *self, int id);

/* edit-actions.c makes unsaved work. */
void action_set_sight (Sequence *self, int id);
void action_repaint (Sequence *self, int id);
void action_translate (Sequence *self, int id);
void action_convert_icon (Sequence *self, int id);
void action_import_model (Sequence *self, int id);
void action_create (Sequence *self, int id);
void action_duplicate (Sequence *self, int id);
void action_rename (Sequence *self, int id);
void action_name_after_folder (Sequence *self, int id);
void action_delete (Sequence *self, int id);
void action_make_private (Sequence *self, int id);
void action_undo (Sequence *self, int id);
void action_redo (Sequence *self, int id);

/* disk-actions.c saves, crashes, and plays another program that changes the files. */
void action_save (Sequence *self, int id);
void action_crash (Sequence *self, int id);
void action_add_notes (Sequence *self, int id);
void action_edit_outside (Sequence *self, int id);
void action_translate_outside (Sequence *self, int id);

/* handover-actions.c writes what players and the game get. */
void action_pack (Sequence *self, int id);
void action_keep_scenario (Sequence *self, int id);
void action_write_trial (Sequence *self, int id);

G_END_DECLS
