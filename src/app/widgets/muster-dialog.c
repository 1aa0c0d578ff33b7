/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "muster-dialog.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWidget *near; /* weak */
  MusterAcceptFunc handler;
} MusterDialogPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (MusterDialog, muster_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void
on_accepted (MusterDialog *self)
{
  const MusterDialogPrivate *priv = muster_dialog_get_instance_private (self);

  if (priv->handler != NULL && priv->near != NULL && gtk_widget_get_root (priv->near) != NULL)
    priv->handler (priv->near, self);
}

static void
muster_dialog_finalize (GObject *object)
{
  MusterDialogPrivate *priv = muster_dialog_get_instance_private (MUSTER_DIALOG (object));

  g_clear_weak_pointer (&priv->near);
  G_OBJECT_CLASS (muster_dialog_parent_class)->finalize (object);
}

/* GTK would click the button only a quarter of a second later, and keys that are typed meanwhile
 * would still change the answer. */
static void
on_activate_default (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkWidget *button = gtk_window_get_default_widget (GTK_WINDOW (widget));

  if (GTK_IS_BUTTON (button) && gtk_widget_is_sensitive (button))
    g_signal_emit_by_name (button, "clicked");
}

static void
muster_dialog_class_init (MusterDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_dialog_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "default.activate", NULL,
                                   on_activate_default);
}

static void
muster_dialog_init (MusterDialog *self)
{
}

gpointer
muster_dialog_new (GType type, GtkWidget *near, const char *heading, const char *body)
{
  g_autofree char *valid = g_utf8_make_valid (body != NULL ? body : "", -1);
  MusterDialog *self = g_object_new (type, "transient-for", gtk_widget_get_root (near), "heading",
                                     heading, "body", valid, NULL);
  MusterDialogPrivate *priv = muster_dialog_get_instance_private (self);

  g_set_weak_pointer (&priv->near, near);
  return self;
}

void
muster_dialog_ask (gpointer self, const char *accept_label, AdwResponseAppearance appearance,
                   MusterAcceptFunc handler)
{
  MusterDialogPrivate *priv = muster_dialog_get_instance_private (self);

  priv->handler = handler;
  muster_dialog_add_response (self, "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (self, "accept", accept_label, appearance);
  adw_message_dialog_set_close_response (self, "cancel");
  g_signal_connect (self, "response::accept", G_CALLBACK (on_accepted), NULL);
}

void
muster_dialog_add_response (gpointer self, const char *id, const char *label,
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
muster_dialog_connect (gpointer self, GCallback handler, gpointer data, GDestroyNotify free_data)
{
  g_signal_connect_data (self, "response", handler, data, (GClosureNotify) G_CALLBACK (free_data),
                         0);
}

void
muster_dialog_set_acceptable (gpointer self, gboolean is_acceptable)
{
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "accept", is_acceptable);
}

void
muster_dialog_accept (gpointer self)
{
  if (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (self), "accept"))
    gtk_widget_activate_default (GTK_WIDGET (self));
}

void
muster_dialog_set_child (gpointer self, GtkWidget *child)
{
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (self), child);
}

void
muster_dialog_present (gpointer self)
{
  gtk_window_present (GTK_WINDOW (self));
}

void
muster_dialog_close (gpointer self)
{
  gtk_window_close (GTK_WINDOW (self));
}

GtkWidget *
muster_dialog_get_near (gpointer self)
{
  return ((MusterDialogPrivate *) muster_dialog_get_instance_private (self))->near;
}

void
muster_dialog_leave_window (gpointer self)
{
  gtk_window_set_transient_for (GTK_WINDOW (self), NULL);
}
