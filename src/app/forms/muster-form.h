/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-field-editors.h"
#include "muster-model.h"

G_BEGIN_DECLS

/* MusterForm edits whatever is selected in a model. Its rows are made from the field table.
 * Properties: "model", and "header" and "footer", widgets above and below the rows.
 * Property "placeholder": a widget that is shown while nothing is selected. */
#define MUSTER_TYPE_FORM (muster_form_get_type ())
G_DECLARE_FINAL_TYPE (MusterForm, muster_form, MUSTER, FORM, AdwBin)

/* Gives the form more editors than the basic ones. Call it before setting a model. */
void muster_form_set_editors (MusterForm *self, const MusterFieldEditor *editors);
void muster_form_set_model (MusterForm *self, MusterModel *model);
/* Puts the cursor into the selection's name, for a rename. */
void muster_form_focus_name (MusterForm *self);
/* Adds a child named @element, as the Add menu would. Fails if the menu has no such entry. */
gboolean muster_form_add (MusterForm *self, const char *element);
/* Selects the item around @problem, and goes to its row. Fails if no row marks it. */
gboolean muster_form_focus_problem (MusterForm *self, const MusterProblem *problem);

/* Selects the item around @offset, and goes to the row for the element there. */
void muster_form_show_place (MusterForm *self, guint32 offset);

/* Shows @number in the row for @key, if any, without writing it. Drags in other views use it. */
void muster_form_preview (MusterForm *self, const char *key, const char *number);
/* Shows the file's values again. */
void muster_form_end_preview (MusterForm *self);
/* Puts one more widget above the rows. */
void muster_form_add_header (MusterForm *self, GtkWidget *header);

G_END_DECLS
