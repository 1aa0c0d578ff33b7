/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-form-layout.h"
#include "muster-form-subject.h"

G_BEGIN_DECLS

/* A MusterFieldValue is the value that one row of a form edits, with the text that is being typed
 * for it. It needs no window.
 *
 * A number takes effect with each key that leaves it valid, and all those keys are one undo step.
 * Text, or a calculation such as "*1.1", takes effect when it is committed, and until then is a
 * draft that the journal keeps.
 *
 * Signal "refused": @refusal has been set or cleared.
 * Signal "assigned": a value has been written, and the undo step may still be open.
 * Signal "typing-ended": the editor is to show the value from the file again. */
#define MUSTER_TYPE_FIELD_VALUE (muster_field_value_get_type ())
G_DECLARE_FINAL_TYPE (MusterFieldValue, muster_field_value, MUSTER, FIELD_VALUE, GObject)

/* Editors may read the members. */
struct _MusterFieldValue {
  GObject parent_instance;

  MusterFormSubject *subject; /* NULL once the row is detached; the next two are then invalid */
  MusterModel *model;
  const MusterFormRow *row;
  gboolean is_being_shown; /* code is filling the editor, whose signals are then no edits */
  char *refusal;           /* nullable: why the last value was not taken */

  char *typed;    /* NULL unless the user is typing */
  char *original; /* nullable: the value before the first key */
  char *applied;  /* nullable: the value after the latest key */
  gboolean can_restore;
};

/* The caller must call muster_field_value_detach() before @subject or @row goes, and before it
 * drops its reference. */
MusterFieldValue *muster_field_value_new (MusterFormSubject *subject, const MusterFormRow *row);
void muster_field_value_detach (MusterFieldValue *self);
/* Returns whether an editor's signal now stands for an edit by the user. */
gboolean muster_field_value_is_editable (MusterFieldValue *self);
/* Returns: (transfer none) (nullable): the first element that is edited. */
const MusterNode *muster_field_value_get_node (MusterFieldValue *self);
MusterHistory *muster_field_value_get_history (MusterFieldValue *self);
/* Returns: (transfer full) (nullable): the value in the first element. */
char *muster_field_value_dup (MusterFieldValue *self);

/* Writes @value to the elements, and discards any typed text. */
void muster_field_value_pick (MusterFieldValue *self, const char *value);
/* Takes an optional value out of the file. */
void muster_field_value_unset (MusterFieldValue *self);

/* Call this with the entry's whole text after each key. */
void muster_field_value_type (MusterFieldValue *self, const char *text);
/* Applies the typed text. Returns FALSE if it is refused. */
gboolean muster_field_value_commit (MusterFieldValue *self);
/* Puts back the value from before the typing. */
void muster_field_value_cancel (MusterFieldValue *self);
/* Ends the typing where it is, and drops its draft. */
void muster_field_value_forget_typing (MusterFieldValue *self);

G_END_DECLS
