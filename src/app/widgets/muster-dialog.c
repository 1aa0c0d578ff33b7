/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "muster-dialog.h"

#include <glib/gi18n.h>

#define BUILDER_KEY "muster-builder"
#define HANDLER_KEY "muster-handler"

MusterDialog *
muster_dialog_new (GtkWidget *near, const char *heading, const char *body)
{
  g_autofree char *valid = body != NULL ? g_utf8_make_valid (body, -1) : NULL;

  return (MusterDialog *) adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (near)), heading,
                                                  valid);
}

static void
on_accepted (MusterDialog *self, const char *response, GtkWidget *near)
{
  const MusterAcceptFunc handler =
    (MusterAcceptFunc) g_object_get_data (G_OBJECT (self), HANDLER_KEY);

  if (gtk_widget_get_root (near) != NULL)
    handler (near, self);
}

static MusterDialog *
new_question (GtkWidget *near, const char *heading, const char *body, MusterAcceptFunc handler)
{
  MusterDialog *self = muster_dialog_new (near, heading, body);

  muster_dialog_add_response (self, "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  adw_message_dialog_set_close_response (ADW_MESSAGE_DIALOG (self), "cancel");
  g_object_set_data (G_OBJECT (self), HANDLER_KEY, (gpointer) handler);
  g_signal_connect_object (self, "response::accept", G_CALLBACK (on_accepted), near, 0);
  return self;
}

MusterDialog *
muster_dialog_ask (GtkWidget *near, const char *heading, const char *body, const char *accept_label,
                   MusterAcceptFunc handler)
{
  MusterDialog *self = new_question (near, heading, body, handler);

  muster_dialog_add_response (self, "accept", accept_label, ADW_RESPONSE_SUGGESTED);
  return self;
}

MusterDialog *
muster_dialog_warn (GtkWidget *near, const char *heading, const char *body,
                    const char *accept_label, MusterAcceptFunc handler)
{
  MusterDialog *self = new_question (near, heading, body, handler);

  muster_dialog_add_response (self, "accept", accept_label, ADW_RESPONSE_DESTRUCTIVE);
  return self;
}

void
muster_dialog_add_response (MusterDialog *self, const char *id, const char *label,
                            AdwResponseAppearance appearance)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (self);

  adw_message_dialog_add_response (dialog, id, label);
  adw_message_dialog_set_response_appearance (dialog, id, appearance);
  if (appearance == ADW_RESPONSE_SUGGESTED ||
      adw_message_dialog_get_default_response (dialog) == NULL)
    adw_message_dialog_set_default_response (dialog, id);
}

void
muster_dialog_set_acceptable (MusterDialog *self, gboolean is_acceptable)
{
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "accept", is_acceptable);
}

void
muster_dialog_accept (MusterDialog *self)
{
  if (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (self), "accept"))
    gtk_widget_activate_default (GTK_WIDGET (self));
}

void
muster_dialog_set_child (MusterDialog *self, GtkWidget *child)
{
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (self), child);
}

void
muster_dialog_fill (MusterDialog *self, const char *resource)
{
  g_object_set_data_full (G_OBJECT (self), BUILDER_KEY, gtk_builder_new_from_resource (resource),
                          g_object_unref);
  muster_dialog_set_child (self, muster_dialog_find (self, "content"));
}

gpointer
muster_dialog_find (MusterDialog *self, const char *id)
{
  return gtk_builder_get_object (g_object_get_data (G_OBJECT (self), BUILDER_KEY), id);
}

void
muster_dialog_present (MusterDialog *self)
{
  gtk_window_present (GTK_WINDOW (self));
}

void
muster_dialog_close (MusterDialog *self)
{
  gtk_window_close (GTK_WINDOW (self));
}

GtkWindow *
muster_dialog_get_window (MusterDialog *self)
{
  return gtk_window_get_transient_for (GTK_WINDOW (self));
}

void
muster_dialog_leave_window (MusterDialog *self)
{
  gtk_window_set_transient_for (GTK_WINDOW (self), NULL);
}
