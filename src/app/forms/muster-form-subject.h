/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* The elements of a model that a form's rows edit. They follow edits, but not the selection, so
 * what was typed for one element never lands in the next that is selected. */
#define MUSTER_TYPE_FORM_SUBJECT (muster_form_subject_get_type ())
G_DECLARE_FINAL_TYPE (MusterFormSubject, muster_form_subject, MUSTER, FORM_SUBJECT, GObject)

/* It starts with no elements. */
MusterFormSubject *muster_form_subject_new (MusterModel *model);
/* Returns: (transfer none) */
MusterModel *muster_form_subject_get_model (MusterFormSubject *self);
/* Returns: (transfer container): empty while the text is broken. */
GPtrArray *muster_form_subject_list_nodes (MusterFormSubject *self);

/* Whether it has elements, and the first is no longer selected. */
gboolean muster_form_subject_is_left_behind (MusterFormSubject *self);
/* Takes the selected elements that are called @kind. Returns whether those are others. */
gboolean muster_form_subject_follow_selection (MusterFormSubject *self, const char *kind);

G_END_DECLS
