/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-numbers-dialog.h"

#include "muster-ui.h"
#include "muster-value.h"

struct _MusterNumbersDialog {
  MusterDialog parent_instance;

  GtkListBox *rows;
  AdwComboRow *preset_row;
  GtkStringList *preset_labels;

  GArray *presets;     /* of MusterNumbersPreset, whose labels are not kept */
  gboolean is_syncing; /* the preset and the numbers are being made to agree */
  GArray *numbers;     /* of MusterAskedNumber, with the values that were last typed */
  char *subject;
  MusterNumbersTest test; /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterNumbersDialog, muster_numbers_dialog, MUSTER_TYPE_DIALOG)

static GtkWidget *
get_row (MusterNumbersDialog *self, guint position)
{
  /* The row of the presets comes first, even while it is hidden. */
  return GTK_WIDGET (gtk_list_box_get_row_at_index (self->rows, (int) position + 1));
}

static gboolean
has_values_of (MusterNumbersDialog *self, guint position)
{
  const double *values = g_array_index (self->presets, MusterNumbersPreset, position).values;

  return values[0] == muster_numbers_dialog_get (self, 0) &&
         values[1] == muster_numbers_dialog_get (self, 1);
}

/* Selects the preset that has the typed numbers, or else "Custom", which follows the presets. */
static void
show_preset (MusterNumbersDialog *self)
{
  guint position = 0;

  if (self->presets->len == 0 || self->is_syncing)
    return;
  while (position < self->presets->len && !has_values_of (self, position))
    position++;
  self->is_syncing = TRUE;
  adw_combo_row_set_selected (self->preset_row, position);
  self->is_syncing = FALSE;
}

static void
on_preset_chosen (MusterNumbersDialog *self)
{
  const guint position = adw_combo_row_get_selected (self->preset_row);

  if (self->is_syncing || position >= self->presets->len)
    return;
  self->is_syncing = TRUE;
  for (guint i = 0; i < 2; i++) {
    g_autofree char *text = muster_format_decimal (
      g_array_index (self->presets, MusterNumbersPreset, position).values[i], 6);

    gtk_editable_set_text (GTK_EDITABLE (get_row (self, i)), text);
  }
  self->is_syncing = FALSE;
}

static void
read_rows (MusterNumbersDialog *self)
{
  gboolean all_fit = TRUE;

  for (guint i = 0; i < self->numbers->len; i++) {
    MusterAskedNumber *number = &g_array_index (self->numbers, MusterAskedNumber, i);
    GtkWidget *row = get_row (self, i);
    const gboolean fits = muster_ui_read_number (row, &number->value) &&
                          number->value >= number->least && number->value <= number->most &&
                          (i + 1 < self->numbers->len || self->test == NULL || self->test (self));

    muster_ui_set_class (row, "error", !fits);
    all_fit &= fits;
  }
  muster_dialog_set_acceptable (self, all_fit);
  show_preset (self);
}

static void
muster_numbers_dialog_finalize (GObject *object)
{
  MusterNumbersDialog *self = MUSTER_NUMBERS_DIALOG (object);

  g_array_unref (self->numbers);
  g_array_unref (self->presets);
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
  gtk_widget_class_bind_template_child (widget_class, MusterNumbersDialog, preset_row);
  gtk_widget_class_bind_template_child (widget_class, MusterNumbersDialog, preset_labels);
  gtk_widget_class_bind_template_callback (widget_class, on_preset_chosen);
}

static void
muster_numbers_dialog_init (MusterNumbersDialog *self)
{
  self->presets = g_array_new (FALSE, FALSE, sizeof (MusterNumbersPreset));
  gtk_widget_init_template (GTK_WIDGET (self));
  self->numbers = g_array_new (FALSE, FALSE, sizeof (MusterAskedNumber));
}

void
muster_numbers_dialog_set_test (MusterNumbersDialog *self, MusterNumbersTest test)
{
  self->test = test;
}

void
muster_numbers_dialog_set_presets (MusterNumbersDialog *self, const char *title,
                                   const MusterNumbersPreset *presets, guint count)
{
  for (guint i = 0; i < count; i++)
    gtk_string_list_append (self->preset_labels, presets[i].label);
  gtk_string_list_append (self->preset_labels, _ ("Custom"));
  /* The first label selects itself, which must find no preset while the numbers have no rows. */
  g_array_append_vals (self->presets, presets, count);
  g_object_set (self->preset_row, "title", title, "visible", TRUE, NULL);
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
  if (count == 1 || self->presets->len > 0)
    gtk_widget_grab_focus (get_row (self, 0));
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
