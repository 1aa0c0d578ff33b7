/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-value-entry.h"

#include <math.h>

#include "muster-typing.h"
#include "muster-ui.h"
#include "muster-value.h"

struct _MusterValueEntry {
  GtkEntry parent_instance;

  char *value; /* as it was last shown */
  gboolean is_typed, is_restoring;
};

static guint entered_signal, typed_signal;

static void muster_value_entry_typing_init (MusterTypingInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterValueEntry, muster_value_entry, GTK_TYPE_ENTRY,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_TYPING,
                                                      muster_value_entry_typing_init))

static void
on_changed (MusterValueEntry *self)
{
  if (self->is_restoring)
    return;
  self->is_typed = TRUE;
  gtk_widget_remove_css_class (GTK_WIDGET (self), "error");
  g_signal_emit (self, typed_signal, 0, gtk_editable_get_text (GTK_EDITABLE (self)));
}

static void
restore (MusterValueEntry *self)
{
  const char *text = self->value != NULL ? self->value : "";

  self->is_restoring = TRUE;
  /* Setting the same text again would drop the selection. */
  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self))))
    gtk_editable_set_text (GTK_EDITABLE (self), text);
  gtk_widget_remove_css_class (GTK_WIDGET (self), "error");
  self->is_typed = self->is_restoring = FALSE;
}

static void
cancel (MusterValueEntry *self)
{
  restore (self);
  g_signal_emit (self, typed_signal, 0, NULL);
}

static gboolean
muster_value_entry_confirm (MusterTyping *typing)
{
  MusterValueEntry *self = MUSTER_VALUE_ENTRY (typing);
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self)));
  gboolean accepted = FALSE;

  if (!self->is_typed)
    return TRUE;
  self->is_typed = FALSE;
  g_signal_emit (self, entered_signal, 0, text, &accepted);
  self->is_typed = !accepted;
  muster_ui_set_class (self, "error", !accepted);
  return accepted;
}

static void
on_focus_left (MusterValueEntry *self)
{
  if (!muster_value_entry_confirm (MUSTER_TYPING (self)))
    cancel (self);
}

static gboolean
on_key_pressed (MusterValueEntry *self, guint key)
{
  if (key != GDK_KEY_Escape || !self->is_typed)
    return GDK_EVENT_PROPAGATE;
  cancel (self);
  return GDK_EVENT_STOP;
}

static void
muster_value_entry_typing_init (MusterTypingInterface *iface)
{
  iface->confirm = muster_value_entry_confirm;
}

static void
muster_value_entry_finalize (GObject *object)
{
  g_free (MUSTER_VALUE_ENTRY (object)->value);
  G_OBJECT_CLASS (muster_value_entry_parent_class)->finalize (object);
}

static void
muster_value_entry_class_init (MusterValueEntryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_value_entry_finalize;
  entered_signal = g_signal_new ("entered", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  typed_signal = g_signal_new ("typed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("widgets/value-entry"));
  gtk_widget_class_bind_template_callback (widget_class, muster_value_entry_confirm);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_left);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
muster_value_entry_init (MusterValueEntry *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* Ctrl+Z must undo in the file's history, not in this entry. */
  gtk_editable_set_enable_undo (GTK_EDITABLE (self), FALSE);
}

void
muster_value_entry_show (MusterValueEntry *self, const char *value)
{
  if (self->is_typed && g_strcmp0 (value, self->value) == 0)
    return;
  g_free (self->value);
  self->value = g_strdup (value);
  restore (self);
}

void
muster_value_entry_show_number (MusterValueEntry *self, double value, int decimals)
{
  g_autofree char *text = isfinite (value) ? muster_format_decimal (value, decimals) : NULL;

  muster_value_entry_show (self, text);
}

gboolean
muster_value_entry_read_number (MusterValueEntry *self, double least, double *value)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self));
  g_autofree char *refusal = NULL;

  if (!muster_ui_read_number (self, value))
    refusal = g_strdup_printf (_ ("“%s” is not a number"), text);
  else if (*value < least)
    refusal = g_strdup_printf (_ ("“%s” is less than %g"), text, least);
  if (refusal != NULL)
    muster_ui_toast (GTK_WIDGET (self), refusal);
  return refusal == NULL;
}
