/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-form.h"
#include "muster-language-button.h"
#include "muster-tree-stage.h"

G_BEGIN_DECLS

/* MusterTreeForm is the right side of a tree's page: the form of a file with the cards above and
 * below its rows, or the steps of the opening that plays. */
#define MUSTER_TYPE_TREE_FORM (muster_tree_form_get_type ())
G_DECLARE_FINAL_TYPE (MusterTreeForm, muster_tree_form, MUSTER, TREE_FORM, AdwBin)

/* Returns whether @file (nullable) is edited in a form. Translations and unreadable files are not.
 */
gboolean muster_tree_form_can_edit (MusterTreeFile *file);

/* Call it once, before all else. @stage must outlast the form. */
void muster_tree_form_set_up (MusterTreeForm *self, MusterTree *tree, MusterTreeStage *stage);
/* @file is nullable. */
void muster_tree_form_set_file (MusterTreeForm *self, MusterTreeFile *file);
/* Makes the cards follow the tree, the selection, the language and the stage. */
void muster_tree_form_update (MusterTreeForm *self);

/* Both return (transfer none). */
MusterForm *muster_tree_form_get_rows (MusterTreeForm *self);
MusterLanguageButton *muster_tree_form_get_language_button (MusterTreeForm *self);

G_END_DECLS
