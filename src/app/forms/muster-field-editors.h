/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-field-value.h"

G_BEGIN_DECLS

/* A MusterFieldEditor makes and fills the widgets for one type of value. The basic editors are
 * here, and a page can give its form more. */

/* The places in a row that editors put their widgets into. */
typedef struct {
  MusterFieldValue *value;
  GtkBox *row, *top, *below;
  GtkWidget *labels;
  GtkBox *box;      /* where the control goes */
  GtkBox *lead;     /* what a thumbnail is put at the start of */
  gboolean is_wide; /* @box has a line of its own */

  /* The main editor sets these two, which are nullable. */
  GtkWidget *control; /* takes the focus and the field's name */
  GtkMenuButton *picker_button;
} MusterFieldSlots;

typedef struct {
  const MusterNode *node; /* nullable: the field's element */
  const char *text;       /* NULL if the field is absent, or if the selected elements differ */
  const char *absent;     /* nullable: what to show in place of a NULL @text */
} MusterShownValue;

typedef struct {
  /* A row has the first main editor that suits it, and after that every extra one that does. */
  gboolean is_extra;
  gboolean is_wide; /* it needs a line of its own */
  gboolean (*suits) (const MusterFieldSlots *slots);
  /* Returns: (transfer none): what @show gets as @widget. */
  gpointer (*build) (MusterFieldSlots *slots);
  void (*show) (gpointer widget, MusterFieldValue *value, const MusterShownValue *shown);
} MusterFieldEditor;

/* A list of editors ends with one whose functions are NULL. */
extern const MusterFieldEditor muster_basic_field_editors[];

/* Other editors can be built from these parts. This function makes an entry the row's control. */
GtkWidget *muster_field_slots_add_entry (MusterFieldSlots *self, int width);
void muster_field_entry_show (gpointer entry, MusterFieldValue *value,
                              const MusterShownValue *shown);
/* Appends @button to the control's box, with @tooltip as its tooltip and accessible name.
 * Returns: (transfer none): @button. */
GtkWidget *muster_field_slots_add_button (MusterFieldSlots *self, GtkWidget *button,
                                          const char *tooltip);

G_END_DECLS
