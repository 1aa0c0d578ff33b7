/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-form-plan.h"

#include "muster-form-subject.h"
#include <gtk/gtk.h>

G_BEGIN_DECLS

/* One field of a form: its label and help, its editor, what its value means, and its problem. */
#define MUSTER_TYPE_FIELD_ROW (muster_field_row_get_type ())
G_DECLARE_FINAL_TYPE (MusterFieldRow, muster_field_row, MUSTER, FIELD_ROW, GtkBox)

/* @subject and @plan must stay until muster_field_row_detach(). */
MusterFieldRow *muster_field_row_new (MusterFormSubject *subject, const MusterFormRow *plan);
void muster_field_row_detach (MusterFieldRow *self);
/* For the row that heads a group: shows @heading instead of its label and its help. */
void muster_field_row_set_heading (MusterFieldRow *self, GtkWidget *heading);
/* For the row of a vector: takes in that of X, Y or Z. */
void muster_field_row_add_axis (MusterFieldRow *self, MusterFieldRow *axis);
const char *muster_field_row_get_key (MusterFieldRow *self);
/* Whether it shows an error or a warning. */
/* Puts @other into the line of this list item. */
void muster_field_row_add_beside (MusterFieldRow *self, MusterFieldRow *other);
/* For a new row that names something: opens its list of choices. */
void muster_field_row_offer_choices (MusterFieldRow *self);
gboolean muster_field_row_has_fault (MusterFieldRow *self);
/* Shows the values of @nodes. Showing never writes. */
void muster_field_row_refresh (MusterFieldRow *self, const GPtrArray *nodes);
/* Shows a number that is not written yet, until the next refresh. */
void muster_field_row_preview (MusterFieldRow *self, const char *number);
gboolean muster_field_row_marks (MusterFieldRow *self, const MusterProblem *problem);
/* For when the form turns to other elements. */
void muster_field_row_forget_typing (MusterFieldRow *self);
/* For a row that has taken the focus over from one that was rebuilt under the user's hands. */
void muster_field_row_resume (MusterFieldRow *self);
void muster_field_row_take_focus (MusterFieldRow *self);

G_END_DECLS
