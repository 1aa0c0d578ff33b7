/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* MusterFormSubject holds the elements that a form's rows edit. It tracks them through edits, but
 * follows the selection only when told to, so text typed for one element never goes to another. */
#define MUSTER_TYPE_FORM_SUBJECT (muster_form_subject_get_type ())
G_DECLARE_FINAL_TYPE (MusterFormSubject, muster_form_subject, MUSTER, FORM_SUBJECT, GObject)

/* Creates a subject that has no elements yet. */
MusterFormSubject *muster_form_subject_new (MusterModel *model);
/* Returns: (transfer none) */
MusterModel *muster_form_subject_get_model (MusterFormSubject *self);
/* Returns: (transfer container): the elements' nodes, or none while the XML is not well-formed. */
GPtrArray *muster_form_subject_list_nodes (MusterFormSubject *self);

/* Checks whether the subject has elements, and the first of them is no longer selected. */
gboolean muster_form_subject_is_left_behind (MusterFormSubject *self);
/* Switches to the selected elements named @kind. Returns whether they differ from the old ones. */
gboolean muster_form_subject_follow_selection (MusterFormSubject *self, const char *kind);

G_END_DECLS
