/* SPDX-License-Identifier: GPL-3.0-or-later */

/* MusterDialog shows a question or a message with a row of buttons. It wraps AdwMessageDialog,
 * which libadwaita 1.5 replaces with AdwAlertDialog, so that no other file depends on that type. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A MusterDialog is a widget with the signal "response" (const char *id), whose detail is the id.
 * Closing the dialog responds with "close" or "cancel". It frees itself after a response. */
typedef struct _MusterDialog MusterDialog;

typedef void (*MusterAcceptFunc) (gpointer near, MusterDialog *dialog);

/* Creates a dialog. @body is plain text, and nullable. After this function or the next two, the
 * caller must call muster_dialog_present().
 * Returns: (transfer none) */
MusterDialog *muster_dialog_new (GtkWidget *near, const char *heading, const char *body);
/* Creates a dialog with the responses "cancel" and "accept". Accepting calls @handler, unless @near
 * is gone by then. */
MusterDialog *muster_dialog_ask (GtkWidget *near, const char *heading, const char *body,
                                 const char *accept_label, MusterAcceptFunc handler);
/* Works like muster_dialog_ask(), but for a destructive action, so Enter cancels. */
MusterDialog *muster_dialog_warn (GtkWidget *near, const char *heading, const char *body,
                                  const char *accept_label, MusterAcceptFunc handler);

/* Adds a button. Enter activates the suggested response, or the first if none is suggested. */
void muster_dialog_add_response (MusterDialog *self, const char *id, const char *label,
                                 AdwResponseAppearance appearance);
void muster_dialog_set_acceptable (MusterDialog *self, gboolean is_acceptable);
/* Activates the dialog's default button, but only if the "accept" response is enabled. */
void muster_dialog_accept (MusterDialog *self);

void muster_dialog_set_child (MusterDialog *self, GtkWidget *child);
/* Loads the UI file @resource and makes its object "content" the dialog's child.
 * muster_dialog_find() can then look up the file's other objects. */
void muster_dialog_fill (MusterDialog *self, const char *resource);
/* Returns: (transfer none) */
gpointer muster_dialog_find (MusterDialog *self, const char *id);

void muster_dialog_present (MusterDialog *self);
void muster_dialog_close (MusterDialog *self);
/* Returns: (transfer none): the window that the dialog is shown over. */
GtkWindow *muster_dialog_get_window (MusterDialog *self);
/* Detaches the dialog from its parent window. Call it before a response closes that window. */
void muster_dialog_leave_window (MusterDialog *self);

G_END_DECLS
