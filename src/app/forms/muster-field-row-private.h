/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This header is shared by the source files of MusterFieldRow, and by no others. */

#pragma once

#include "muster-cell-grid.h"
#include "muster-field-row.h"
#include "muster-typing.h"
#include "muster-ui.h"

G_BEGIN_DECLS

struct _MusterFieldRow {
  GtkBox parent_instance;

  GtkLabel *title, *help, *meaning, *message;
  GtkBox *top, *labels, *editors, *below;
  GtkWidget *remove_button, *message_bar;
  GtkImage *message_icon;
  GtkButton *fix_button;

  MusterFormSubject *subject; /* NULL once the row is detached */
  const MusterFormRow *plan;
  GtkWidget *editor; /* an entry, a switch, a picker's button or a box of check buttons; nullable */
  GtkMenuButton *picker_button; /* nullable; it may be the editor itself */
  GtkImage *thumbnail;   /* NULL unless the field names an image, or something that has an icon */
  GtkWidget *swatch;     /* NULL unless it is a color */
  MusterCellGrid *cells; /* NULL unless it is a cell map */
  MusterProblem *problem;
  gboolean showing; /* TRUE while code fills the editor; handlers then ignore its signals */

  /* These members hold the state of the typing that is in progress. */
  gboolean typing;
  char *original; /* nullable: the value before the first key */
  char *applied;  /* nullable: the value after the latest key */
  gboolean can_restore;
  char *refusal;
};

/* muster-field-editors.c */
void muster_field_row_build_editor (MusterFieldRow *self);
/* Assigns @name, which the user picked, and discards any typed text. */
void muster_field_row_pick (MusterFieldRow *self, const char *name);
/* Appends @button to @box, with @tooltip as its tooltip and accessible name.
 * Returns: (transfer none): @button. */
GtkWidget *muster_field_row_add_button (GtkBox *box, GtkWidget *button, const char *tooltip);
void muster_field_row_add_thumbnail (MusterFieldRow *self, GtkBox *box);
/* Fills the editor. @value is NULL if the field is absent, or if the selected elements have
 * different values, in which case @mixed is TRUE. */
void muster_field_row_show_value (MusterFieldRow *self, const MusterTarget *target,
                                  const char *value, gboolean mixed);

/* muster-field-files.c */
/* These add the widgets around a path's entry: a tool before it, and the picker after it. */
void muster_field_row_add_file_tool (MusterFieldRow *self, GtkBox *box);
void muster_field_row_add_file_picker (MusterFieldRow *self, GtkBox *box);
/* Returns: (transfer full) (nullable): the path on disk of the file that the row names. */
char *muster_field_row_dup_asset (MusterFieldRow *self);
void muster_field_row_choose_file (GtkWidget *widget, const char *action, GVariant *parameter);
void muster_field_row_find_uses (GtkWidget *widget, const char *action, GVariant *parameter);

/* muster-field-row.c */
/* Writes @value to the row's elements. If it is refused, shows why and returns FALSE. In a numeric
 * field, @value may be a calculation such as "*1.1". */
gboolean muster_field_row_assign (MusterFieldRow *self, const char *value);
MusterAssignment muster_field_row_make_assignment (MusterFieldRow *self, const char *value);
/* Takes an optional value out of the file. */
void muster_field_row_unset (MusterFieldRow *self);
/* Shows @reason for refusing a value. NULL clears the message. */
void muster_field_row_refuse (MusterFieldRow *self, const char *reason);

/* muster-field-typing.c */
void muster_field_row_connect_entry (MusterFieldRow *self, GtkWidget *entry);
gboolean muster_field_row_confirm (MusterTyping *typing);

G_END_DECLS
