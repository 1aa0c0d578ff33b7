/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-field-row.h"

G_BEGIN_DECLS

/* MusterFormBody shows the rows of a form's layout in collapsible groups. It remembers by title
 * whether the user left a group open, and applies that to later layouts too. */
#define MUSTER_TYPE_FORM_BODY (muster_form_body_get_type ())
G_DECLARE_FINAL_TYPE (MusterFormBody, muster_form_body, MUSTER, FORM_BODY, GtkBox)

/* The rows that are built after this call try @editors before the basic ones. */
void muster_form_body_set_editors (MusterFormBody *self, const MusterFieldEditor *editors);
/* Replaces the rows with those of @layout. @subject must stay alive until the next build or clear.
 */
void muster_form_body_build (MusterFormBody *self, MusterFormSubject *subject, GArray *layout);
void muster_form_body_clear (MusterFormBody *self);
/* Returns: (transfer none) (nullable) */
const GArray *muster_form_body_get_layout (MusterFormBody *self);
/* Ends all typing and resets which groups are open. Call it when the rows get other elements. */
void muster_form_body_start_over (MusterFormBody *self);
/* Shows the values of @nodes. A group opens when an error or a warning first appears in it. */
void muster_form_body_refresh (MusterFormBody *self, const GPtrArray *nodes);

/* All return (transfer none) (nullable). */
MusterFieldRow *muster_form_body_find_row (MusterFormBody *self, const char *key);
MusterFieldRow *muster_form_body_find_marking (MusterFormBody *self, const MusterProblem *problem);
MusterFieldRow *muster_form_body_find_focused (MusterFormBody *self);
/* Opens the group of @row, scrolls there, and gives it the focus. */
void muster_form_body_go_to (MusterFormBody *self, MusterFieldRow *row);

G_END_DECLS
