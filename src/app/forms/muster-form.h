/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-model.h"

G_BEGIN_DECLS

/* The form of whatever is selected in a model, made from the field table.
 *
 * Properties: "model", and "header" and "footer", widgets above and below the rows. */
#define MUSTER_TYPE_FORM (muster_form_get_type ())
G_DECLARE_FINAL_TYPE (MusterForm, muster_form, MUSTER, FORM, AdwBin)

void muster_form_set_model (MusterForm *self, MusterModel *model);
/* Puts the cursor into the selection's name, for a rename. */
void muster_form_focus_name (MusterForm *self);
/* Adds another @element, as its Add menu would. Fails if that does not offer one. */
gboolean muster_form_add (MusterForm *self, const char *element);
/* Selects the item around @problem, and goes to its row. Fails if no row marks it. */
gboolean muster_form_focus_problem (MusterForm *self, const MusterProblem *problem);

/* Selects the item around @offset, and goes to the row for the element there. */
void muster_form_show_place (MusterForm *self, guint32 offset);

/* While a number is dragged elsewhere, shows it in the row for @key, if there is one. */
void muster_form_preview (MusterForm *self, const char *key, const char *number);
/* Shows the file's values again. */
void muster_form_end_preview (MusterForm *self);

G_END_DECLS
