/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A question or a message with a row of answers. No other file names AdwMessageDialog, which
 * libadwaita replaces with AdwAlertDialog from 1.5 on. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A widget with the signal "response" (const char *id), whose detail is the id. Closing it answers
 * "close" or "cancel". It frees itself once it is answered. */
typedef struct _MusterDialog MusterDialog;

typedef void (*MusterAcceptFunc) (gpointer near, MusterDialog *dialog);

/* @body is plain text, and nullable. The three that make a dialog leave it to be presented.
 * Returns: (transfer none) */
MusterDialog *muster_dialog_new (GtkWidget *near, const char *heading, const char *body);
/* With the answers "cancel" and "accept". @handler is not called if @near is gone by then. */
MusterDialog *muster_dialog_ask (GtkWidget *near, const char *heading, const char *body,
                                 const char *accept_label, MusterAcceptFunc handler);
/* The same for what destroys something, so Enter cancels. */
MusterDialog *muster_dialog_warn (GtkWidget *near, const char *heading, const char *body,
                                  const char *accept_label, MusterAcceptFunc handler);

/* Enter gives the suggested answer, or else the first. */
void muster_dialog_add_response (MusterDialog *self, const char *id, const char *label,
                                 AdwResponseAppearance appearance);
void muster_dialog_set_acceptable (MusterDialog *self, gboolean is_acceptable);
/* Does nothing unless it is acceptable. */
void muster_dialog_accept (MusterDialog *self);

void muster_dialog_set_child (MusterDialog *self, GtkWidget *child);
/* Its child becomes the object "content" of a template, whose other objects can then be found. */
void muster_dialog_fill (MusterDialog *self, const char *resource);
/* Returns: (transfer none) */
gpointer muster_dialog_find (MusterDialog *self, const char *id);

void muster_dialog_present (MusterDialog *self);
void muster_dialog_close (MusterDialog *self);
/* Returns: (transfer none): the window that it is shown over. */
GtkWindow *muster_dialog_get_window (MusterDialog *self);
/* For an answer that closes that window, which the dialog outlives. */
void muster_dialog_leave_window (MusterDialog *self);

G_END_DECLS
