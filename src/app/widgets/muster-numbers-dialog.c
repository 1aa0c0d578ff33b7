/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-numbers-dialog.h"

#include "muster-ui.h"
#include "muster-value.h"

struct _MusterNumbersDialog {
  MusterDialog parent_instance;

  GtkListBox *rows;

  GArray *numbers; /* of MusterAskedNumber, with the values that were last typed */
  char *subject;
  MusterNumbersTest test; /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterNumbersDialog, muster_numbers_dialog, MUSTER_TYPE_DIALOG)

static void
read_rows (MusterNumbersDialog *self)
{
  gboolean all_fit = TRUE;

  for (guint i = 0; i < self->numbers->len; i++) {
    MusterAskedNumber *number = &g_array_index (self->numbers, MusterAskedNumber, i);
    GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->rows, (int) i);
    const gboolean fits = muster_ui_read_number (row, &number->value) &&
                          number->value >= number->least && number->value <= number->most &&
                          (i + 1 < self->numbers->len || self->test == NULL || self->test (self));

    muster_ui_set_class (row, "error", !fits);
    all_fit &= fits;
  }
  muster_dialog_set_acceptable (self, all_fit);
}

static void
muster_numbers_dialog_finalize (GObject *object)
{
  MusterNumbersDialog *self = MUSTER_NUMBERS_DIALOG (object);

  g_array_unref (self->numbers);
  g_free (self->subject);
  G_OBJECT_CLASS (muster_numbers_dialog_parent_class)->finalize (object);
}

static void
muster_numbers_dialog_class_init (MusterNumbersDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_numbers_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("widgets/numbers-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterNumbersDialog, rows);
}

static void
muster_numbers_dialog_init (MusterNumbersDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->numbers = g_array_new (FALSE, FALSE, sizeof (MusterAskedNumber));
}

void
muster_numbers_dialog_set_test (MusterNumbersDialog *self, MusterNumbersTest test)
{
  self->test = test;
}

void
muster_numbers_dialog_present (MusterNumbersDialog *self, const MusterAskedNumber *numbers,
                               guint count, const char *subject)
{
  self->subject = g_strdup (subject);
  g_array_append_vals (self->numbers, numbers, count);
  for (guint i = 0; i < count; i++) {
    g_autofree char *text = muster_format_decimal (numbers[i].value, 6);
    GtkWidget *row =
      g_object_new (ADW_TYPE_ENTRY_ROW, "title", numbers[i].title, "text", text, NULL);

    gtk_list_box_append (self->rows, row);
    g_signal_connect_swapped (row, "changed", G_CALLBACK (read_rows), self);
    g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (row)), "activate",
                              G_CALLBACK (muster_dialog_accept), self);
  }
  read_rows (self);
  muster_dialog_present (self);
  if (count == 1)
    gtk_widget_grab_focus (gtk_widget_get_first_child (GTK_WIDGET (self->rows)));
}

double
muster_numbers_dialog_get (MusterNumbersDialog *self, guint position)
{
  return g_array_index (self->numbers, MusterAskedNumber, position).value;
}

char *
muster_numbers_dialog_get_subject (MusterNumbersDialog *self)
{
  return self->subject;
}
