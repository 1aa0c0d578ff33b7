/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterSaveDialogs takes the user through a save of the window's tabs. It asks each question that
 * the MusterSaver has, and saves again after the answer. It also asks about files that another
 * program has changed or deleted. */
#define MUSTER_TYPE_SAVE_DIALOGS (muster_save_dialogs_get_type ())
G_DECLARE_FINAL_TYPE (MusterSaveDialogs, muster_save_dialogs, MUSTER, SAVE_DIALOGS, GObject)

typedef enum {
  MUSTER_THEN_NOTHING,
  MUSTER_THEN_CLOSE_TAB,
  MUSTER_THEN_CLOSE_WINDOW,
} MusterAfterSaving;

/* The result must be disposed of before @tabs is. */
MusterSaveDialogs *muster_save_dialogs_new (AdwTabView *tabs);
/* Saves every change of @page, or of all tabs if that is NULL. */
void muster_save_dialogs_save (MusterSaveDialogs *self, MusterPage *page, MusterAfterSaving then);
/* Asks for a name for the current file, and saves it under that. */
void muster_save_dialogs_save_as (MusterSaveDialogs *self);
/* Asks which version to keep of a document whose file another program has changed. */
void muster_save_dialogs_ask_about_conflict (MusterSaveDialogs *self, MusterDocument *document);

G_END_DECLS
