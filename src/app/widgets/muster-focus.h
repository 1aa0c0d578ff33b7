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

typedef struct {
  GtkWidget *widget;
  GtkWidget *last_focus; /* a weak pointer, which the owner clears */
} MusterFocusPane;

/* Moves the focus to the next of @panes that can take it, or to the previous if @step is -1. It
 * goes to the control at which an earlier call left that pane, or else to its first. */
void muster_focus_cycle (MusterFocusPane *panes, int n_panes, int step);

G_END_DECLS
