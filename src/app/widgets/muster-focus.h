/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The muster_focus functions keep the keyboard usable where GTK 4.8 would lose or trap the focus.
 * Do not override a container's grab_focus() to pass the focus to a child: Shift+Tab could then
 * never leave the container. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Gives the focus to a container, so that shortcuts work and Tab goes to its first control. */
void muster_focus_park (GtkWidget *container);
/* Calls muster_focus_park() on @container whenever the focused control inside it is unmapped. */
void muster_focus_keep_within (GtkWidget *container);
/* Makes Tab leave the list after the controls of one row, rather than visit every row. */
void muster_focus_tab_over_rows (GtkListView *view);

typedef gboolean (*MusterFocusFunc) (GtkWidget *widget, GtkDirectionType direction);

/* Calls @move, and if that enters a list, goes on to its selected row. GTK would stop at the first
 * row, which may be far out of sight, or on a button in it. Returns the result of @move. */
gboolean muster_focus_move (GtkWidget *container, GtkDirectionType direction, MusterFocusFunc move);
/* Moves the focus to the next visible one of @panes, or to the previous if @step is -1. In one that
 * was given to muster_focus_keep_within(), it goes to where it was last. */
void muster_focus_cycle (GtkWidget *const *panes, int n_panes, int step);

G_END_DECLS
