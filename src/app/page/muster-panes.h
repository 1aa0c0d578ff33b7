/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterPane names the panes of a page whose sizes are kept in the preferences. */

typedef enum {
  MUSTER_PANE_LIST,
  MUSTER_PANE_FORM,
  MUSTER_PANE_INSPECTOR,
  MUSTER_PANE_UNITS,
} MusterPane;

/* Restores the size of @pane from the preferences, and saves it whenever it changes. @pane is the
 * side of @paned that does not grow with the window. */
void muster_pane_keep_size (GtkPaned *paned, MusterPane pane);

G_END_DECLS
