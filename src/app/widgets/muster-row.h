/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-icon.h"
#include "muster-problem.h"

G_BEGIN_DECLS

/* MusterRow is the row of every side list: an icon, a name, a detail, and a badge for problems. If
 * the row's item has a property "name", the title is bound to it.
 * Properties: "title" and "detail", write-only. */
#define MUSTER_TYPE_ROW (muster_row_get_type ())
G_DECLARE_FINAL_TYPE (MusterRow, muster_row, MUSTER, ROW, GtkBox)

typedef void (*MusterRowFunc) (MusterRow *row, gpointer owner);

/* The members are public so that each list can fill in its rows. */
struct _MusterRow {
  GtkBox parent_instance;

  GtkButton *expander;
  GtkImage *icon;
  GtkLabel *title, *detail;
  GtkImage *badge;
  GtkLabel *count;
  MusterIcon *file_icon; /* shows files in @icon */
  MusterRowFunc fill;
  gpointer owner;
  GtkListItem *list_item;                   /* unowned */
  GObject *item;                            /* unowned; NULL while the row is not bound */
  GBinding *title_binding, *detail_binding; /* nullable */
  GObject *held; /* whatever the list wants kept for as long as the row is bound */
};

/* Makes @view use MusterRow widgets. @set_up (nullable) runs once for each new row, and @fill
 * whenever a row is bound to an item. */
void muster_rows_install (GtkListView *view, MusterRowFunc set_up, MusterRowFunc fill,
                          gpointer owner);
/* Runs the fill function again on the row of @item, or on all rows if @item is NULL. */
void muster_rows_refresh (GtkListView *view, gpointer item);

/* Returns: (transfer none) (nullable): the row that is @widget, an ancestor of it or its first
 * child. NULL if there is no such row, or the row is not bound to an item. */
MusterRow *muster_row_find (GtkWidget *widget);
/* Focuses the row. If the row is not selected yet, it becomes the only selected one. */
void muster_row_take_focus (MusterRow *self);
/* Calls muster_row_take_focus() on the focused row inside @widget. Returns FALSE only if there is
 * such a row and it cannot be selected. */
gboolean muster_rows_select_focused (gpointer widget);

/* Focuses the row at @position. Returns FALSE if that row is too far out of view to have a
 * widget. */
gboolean muster_rows_focus (GtkListView *view, guint position);
/* Scrolls to the row at @position, once the list has been laid out. If the list has the focus and
 * the row is selected, the focus moves to that row. */
void muster_rows_reveal (GtkListView *view, guint position);

/* Puts the detail below the title. Call it as the row is set up. */
void muster_row_stack_detail (MusterRow *self);
void muster_row_set_title (MusterRow *self, const char *title);
/* Binds the detail label to @property of the row's item, until the row gets another item. */
void muster_row_bind_detail (MusterRow *self, const char *property, GBindingTransformFunc to_text);
void muster_row_set_expander (MusterRow *self, gboolean shown, gboolean folded);
/* Shows a badge that counts the errors and warnings within @span of @index, or all of them if
 * @index is NULL. */
void muster_row_show_problems (MusterRow *self, const GPtrArray *problems, const MusterIndex *index,
                               MusterSpan span);
/* Replaces the contents of @store with @items. Leading and trailing items that are equal according
 * to @same are left in place, so that the view keeps its scroll position. */
void muster_rows_replace (GListStore *store, const GPtrArray *items, GEqualFunc same);

G_END_DECLS
