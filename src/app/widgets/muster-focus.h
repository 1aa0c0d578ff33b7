/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps the keyboard usable where GTK 4.8 would lose or trap it. Do not override a container's
 * grab_focus() to pass the focus on: Shift+Tab could then never leave it. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Gives the focus to a container, so that shortcuts work and Tab goes to its first control. */
void muster_focus_park (GtkWidget *container);
/* Parks the focus on @container whenever the control within it that has the focus goes. */
void muster_focus_keep_within (GtkWidget *container);
/* Makes Tab leave the list after the controls of one row, rather than visit every row. */
void muster_focus_tab_over_rows (GtkListView *view);
/* Moves the focus to the next of the @panes that shows, or with a @step of -1 to the previous. */
void muster_focus_cycle (GtkWidget *const *panes, int n_panes, int step);

G_END_DECLS
