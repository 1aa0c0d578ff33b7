/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field-editors.h"

G_BEGIN_DECLS

/* MusterFieldRow shows one field of a form: its label and help, its editor, what its value means,
 * and its problem. */
#define MUSTER_TYPE_FIELD_ROW (muster_field_row_get_type ())
G_DECLARE_FINAL_TYPE (MusterFieldRow, muster_field_row, MUSTER, FIELD_ROW, GtkBox)

/* @editors (nullable) are tried before the basic ones. The caller must detach the row's value. */
MusterFieldRow *muster_field_row_new (MusterFormSubject *subject, const MusterFormRow *row,
                                      const MusterFieldEditor *editors);
/* Returns: (transfer none) */
MusterFieldValue *muster_field_row_get_value (MusterFieldRow *self);
/* Turns the row into the head of a group, which shows @heading instead of the label and help. */
void muster_field_row_set_heading (MusterFieldRow *self, GtkWidget *heading);
/* Shows a button that adds @offer, the first item of the empty list that this row stands for. */
void muster_field_row_offer_first_item (MusterFieldRow *self, const MusterFormRow *offer);
/* Embeds @axis, the row for X, Y or Z, in this row of a vector. */
void muster_field_row_add_axis (MusterFieldRow *self, MusterFieldRow *axis);
/* Embeds the row @other in the same line as this row, which is an item of a list. */
void muster_field_row_add_beside (MusterFieldRow *self, MusterFieldRow *other);
/* Opens the row's picker after a few frames, if its field refers to something by name or path. Call
 * it for a row that the user has just added. */
void muster_field_row_offer_choices (MusterFieldRow *self);
/* Checks whether the row shows an error or a warning. */
gboolean muster_field_row_has_fault (MusterFieldRow *self);
/* Shows the values of @nodes. This never changes the document. */
void muster_field_row_refresh (MusterFieldRow *self, const GPtrArray *nodes);
/* Shows @number in the editor until the next refresh, without writing it to the document. */
void muster_field_row_preview (MusterFieldRow *self, const char *number);
gboolean muster_field_row_marks (MusterFieldRow *self, const MusterProblem *problem);
/* Puts the cursor at the end of the entry. Call it when this row replaces one that had the focus
 * while the form was rebuilt. */
void muster_field_row_resume (MusterFieldRow *self);
void muster_field_row_take_focus (MusterFieldRow *self);

G_END_DECLS
