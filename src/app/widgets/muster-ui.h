/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "muster-dialog.h"
#include "muster-problem.h"

G_BEGIN_DECLS

/* Small things that many widgets need. Text is always plain, never markup. */

#define MUSTER_TEMPLATE(name) APP_PATH "/" name ".ui"

void muster_ui_toast (GtkWidget *near, const char *message);
void muster_ui_alert (GtkWidget *near, const char *heading, const char *message);

typedef void (*MusterChosenFunc) (gpointer near, const char *path);
typedef struct {
  GtkFileChooserAction action;
  const char *title;
  const char *folder;   /* nullable, like the rest */
  const char *name;     /* to save under */
  const char *kind;     /* what @suffixes stand for */
  const char *suffixes; /* separated by spaces */
} MusterChooser;
/* @handler is not called if the user cancels, or if @near is gone by then. */
void muster_ui_choose_file (GtkWidget *near, MusterChooser chooser, MusterChosenFunc handler);
/* Writes an export, and says how that went. */
void muster_ui_export (GtkWidget *near, const char *path, GBytes *contents);

/* Sets the accessible name. */
void muster_ui_name (gpointer widget, const char *name);
/* Names every control below @root that has only a tooltip, since GTK 4.8 does not. */
void muster_ui_name_by_tooltips (GtkWidget *root);
gboolean muster_ui_has_focus_within (gpointer widget);
/* Scrolls the viewport that @widget is in until that shows, once it has been laid out. */
void muster_ui_scroll_to (GtkWidget *widget);

/* Hides the label if @text is NULL. */
void muster_ui_show_text (GtkLabel *label, const char *text);
void muster_ui_set_class (gpointer widget, const char *css_class, gboolean present);
const char *muster_severity_get_icon (MusterSeverity severity);
/* Gives @widget the colour of @severity; MUSTER_N_SEVERITIES for none. */
void muster_ui_set_severity (gpointer widget, MusterSeverity severity);

/* Runs @func once before the next frame, however often it is asked. Clear *@source on dispose. */
void muster_ui_queue (guint *source, GSourceOnceFunc func, gpointer data);
/* An item of @menu that activates @action with @target, a floating reference. */
void muster_ui_append_item (GMenu *menu, const char *label, const char *action, GVariant *target);

/* A read-write property that holds an object. */
void muster_ui_install_object_property (GObjectClass *klass, guint id, const char *name,
                                        GType type);
/* A signal group for an instance of @type, whose class need not have been used yet. */
GSignalGroup *muster_ui_new_signal_group (GType type);
/* A number from an entry, with a decimal point or comma. */
gboolean muster_ui_read_number (gpointer editable, double *value);
/* Gives @widget the new @controller, with a handler that is connected swapped, and returns it.
 * Returns: (transfer none) */
GtkEventController *muster_ui_add_controller (gpointer widget, gpointer controller,
                                              const char *signal, GCallback handler,
                                              gpointer owner);

G_END_DECLS
