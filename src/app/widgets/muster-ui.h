/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "muster-dialog.h"
#include "muster-problem.h"

G_BEGIN_DECLS

/* The muster_ui functions are small helpers for widgets. They take plain text, never markup. */

#define MUSTER_TEMPLATE(name) APP_PATH "/" name ".ui"

void muster_ui_toast (GtkWidget *near, const char *message);
void muster_ui_alert (GtkWidget *near, const char *heading, const char *message);

typedef void (*MusterChosenFunc) (gpointer owner, const char *path);
typedef struct {
  GtkFileChooserAction action;
  const char *title;
  const char *folder;   /* nullable, like the rest */
  const char *name;     /* the suggested file name for saving */
  const char *kind;     /* the name of the filter for @suffixes */
  const char *suffixes; /* separated by spaces */
  gpointer owner;       /* an object that is kept until the user has chosen */
} MusterChooser;
/* Calls @handler with the chooser's owner, or with @near if it has none. It is not called if the
 * user cancels, or if @near is gone by then. */
void muster_ui_choose_file (GtkWidget *near, MusterChooser chooser, MusterChosenFunc handler);
/* Writes @contents to @path, and shows a toast that can open it, or an alert on failure. */
void muster_ui_export (GtkWidget *near, const char *path, GBytes *contents);

/* Sets the accessible name. */
void muster_ui_name (gpointer widget, const char *name);
/* Uses the tooltip as the accessible name of each unlabelled control below @root, since GTK 4.8
 * does not do so. */
void muster_ui_name_by_tooltips (GtkWidget *root);
gboolean muster_ui_has_focus_within (gpointer widget);
/* Scrolls the enclosing GtkViewport to show @widget, once @widget has been laid out. */
void muster_ui_scroll_to (GtkWidget *widget);
/* Focuses a search entry, so that typing replaces its text. */
void muster_ui_start_search (GtkEditable *entry);
/* Empties a search entry. It is the handler of "stop-search", which Esc emits. */
void muster_ui_stop_search (GtkEditable *entry);

/* Hides the label if @text is NULL. */
void muster_ui_show_text (GtkLabel *label, const char *text);
void muster_ui_set_class (gpointer widget, const char *css_class, gboolean present);
/* Use this in a list's rows: in GTK 4.8, a reused label can keep the font of a style class that it
 * has lost. */
void muster_ui_set_bold (GtkLabel *label, gboolean is_bold);
const char *muster_severity_get_icon (MusterSeverity severity);
/* Gives @widget the colour of @severity; MUSTER_N_SEVERITIES for none. */
void muster_ui_set_severity (gpointer widget, MusterSeverity severity);

/* Runs @func once before the next frame, however often it is queued. *@source holds the pending
 * source ID, which the caller must remove on dispose. */
void muster_ui_queue (guint *source, GSourceOnceFunc func, gpointer data);
/* Gives @button its @menu when that is first opened. GTK makes the widgets of a menu as soon as it
 * is set, which adds up at the start. */
void muster_ui_defer_menu (GtkMenuButton *button, GMenu *menu);
/* Appends to @menu an item that activates @action with @target, a floating reference. */
void muster_ui_append_item (GMenu *menu, const char *label, const char *action, GVariant *target);

/* Creates a signal group for @type. This works even if the class is not initialized yet. */
GSignalGroup *muster_ui_new_signal_group (GType type);
/* Parses the text of @editable, with a decimal point or comma. Fails unless it is a finite
 * number. */
gboolean muster_ui_read_number (gpointer editable, double *value);
/* Adds @controller to @widget, and connects @handler to its @signal, swapped with @owner.
 * Returns: (transfer none): @controller. */
GtkEventController *muster_ui_add_controller (gpointer widget, gpointer controller,
                                              const char *signal, GCallback handler,
                                              gpointer owner);

G_END_DECLS
