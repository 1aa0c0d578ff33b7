/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-name-entry.h"

#include "muster-ui.h"

struct _MusterNameEntry {
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkLabel *refusal;
};

G_DEFINE_FINAL_TYPE (MusterNameEntry, muster_name_entry, GTK_TYPE_BOX)

static guint changed_signal;

static void
on_changed (MusterNameEntry *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
muster_name_entry_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (MUSTER_NAME_ENTRY (widget)->entry));
}

static void
muster_name_entry_class_init (MusterNameEntryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = muster_name_entry_grab_focus;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_NAME_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("widgets/name-entry"));
  gtk_widget_class_bind_template_child (widget_class, MusterNameEntry, entry);
  gtk_widget_class_bind_template_child (widget_class, MusterNameEntry, refusal);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
muster_name_entry_init (MusterNameEntry *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

const char *
muster_name_entry_get_text (MusterNameEntry *self)
{
  return gtk_editable_get_text (self->entry);
}

void
muster_name_entry_set_text (MusterNameEntry *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_editable_set_text (self->entry, valid);
}

void
muster_name_entry_show_refusal (MusterNameEntry *self, const GError *refusal)
{
  const gboolean is_shown = refusal != NULL && muster_name_entry_get_text (self)[0] != '\0';
  g_autofree char *reason = g_utf8_make_valid (is_shown ? refusal->message : "", -1);

  gtk_label_set_text (self->refusal, reason);
  muster_ui_set_class (self->entry, "error", is_shown);
}
