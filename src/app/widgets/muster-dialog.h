/* SPDX-License-Identifier: GPL-3.0-or-later */

/* MusterDialog shows a question or a message with a row of buttons. It extends AdwMessageDialog,
 * which libadwaita 1.5 replaces with AdwAlertDialog, so that no other file depends on that type. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A MusterDialog is a widget with the signal "response" (const char *id), whose detail is the id.
 * Closing the dialog responds with "close" or "cancel". It frees itself after a response. */
#define MUSTER_TYPE_DIALOG (muster_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterDialog, muster_dialog, MUSTER, DIALOG, AdwMessageDialog)

struct _MusterDialogClass {
  AdwMessageDialogClass parent_class;
};

/* The handler of the response "accept". It gets the widget that the dialog was opened from. */
typedef void (*MusterAcceptFunc) (gpointer near, gpointer dialog);

/* Creates a dialog of @type, which is MusterDialog or a subclass, over the window of @near. @body
 * is plain text, and nullable. The caller adds the responses and calls muster_dialog_present().
 * Returns: (transfer none) */
gpointer muster_dialog_new (GType type, GtkWidget *near, const char *heading, const char *body);
/* Adds the responses "cancel" and "accept". Accepting calls @handler (nullable), unless the widget
 * that the dialog was opened from is gone by then. With a destructive @appearance, Enter cancels.
 */
void muster_dialog_ask (gpointer self, const char *accept_label, AdwResponseAppearance appearance,
                        MusterAcceptFunc handler);
/* Adds a button. Enter activates the suggested response, or the first if none is suggested. */
void muster_dialog_add_response (gpointer self, const char *id, const char *label,
                                 AdwResponseAppearance appearance);
/* Connects @handler to "response", and frees @data together with the dialog. */
void muster_dialog_connect (gpointer self, GCallback handler, gpointer data,
                            GDestroyNotify free_data);
void muster_dialog_set_acceptable (gpointer self, gboolean is_acceptable);
/* Activates the dialog's default button, but only if the "accept" response is enabled. */
void muster_dialog_accept (gpointer self);

void muster_dialog_set_child (gpointer self, GtkWidget *child);

void muster_dialog_present (gpointer self);
void muster_dialog_close (gpointer self);
/* Returns: (transfer none) (nullable): the widget that the dialog was opened from. */
GtkWidget *muster_dialog_get_near (gpointer self);
/* Detaches the dialog from its parent window. Call it before a response closes that window. */
void muster_dialog_leave_window (gpointer self);

G_END_DECLS
