/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-problem.h"

G_BEGIN_DECLS

/* The row of every side list: an icon, a name, a detail, and a badge for problems. If its item has
 * a property "name", the title is bound to that.
 *
 * Properties: "title" and "detail", write-only. */
#define MUSTER_TYPE_ROW (muster_row_get_type ())
G_DECLARE_FINAL_TYPE (MusterRow, muster_row, MUSTER, ROW, GtkBox)

/* Its fields are for the list to fill in. */
struct _MusterRow {
  GtkBox parent_instance;

  GtkButton *expander;
  GtkImage *icon;
  GtkLabel *title, *detail;
  GtkImage *badge;
  GtkLabel *count;
  GtkListItem *list_item;                   /* unowned */
  GObject *item;                            /* unowned; NULL while the row is not bound */
  GBinding *title_binding, *detail_binding; /* nullable */
  GObject *held; /* whatever the list wants kept for as long as the row is bound */
};

typedef void (*MusterRowFunc) (MusterRow *row, gpointer owner);

/* Has @view use such rows. @fill runs whenever a row is bound, @set_up (nullable) once for each. */
void muster_rows_install (GtkListView *view, MusterRowFunc set_up, MusterRowFunc fill,
                          gpointer owner);
/* Fills the rows anew: all, or only that of @item. */
void muster_rows_refresh (GtkListView *view, gpointer item);

/* Returns: (transfer none) (nullable): the bound row that is, holds or is held by @widget. */
MusterRow *muster_row_find (GtkWidget *widget);
/* Gives it the focus, and selects it alone unless it is among the selected. */
void muster_row_take_focus (MusterRow *self);
/* The same for the row within @widget that has the focus, if any. Fails if that cannot be selected.
 */
gboolean muster_rows_select_focused (gpointer widget);

/* Fails if that row is far out of view. */
gboolean muster_rows_focus (GtkListView *view, guint position);
/* Scrolls to the row at @position, once the list has been laid out. If the row is selected, the
 * list's focus goes to it. */
void muster_rows_reveal (GtkListView *view, guint position);

/* Puts the detail below the title. Call it as the row is set up. */
void muster_row_stack_detail (MusterRow *self);
void muster_row_set_title (MusterRow *self, const char *title);
/* Has the detail follow a @property of the item, until the row gets another item. */
void muster_row_bind_detail (MusterRow *self, const char *property, GBindingTransformFunc to_text);
void muster_row_set_expander (MusterRow *self, gboolean shown, gboolean folded);
/* Counts the errors and warnings within @span of @index, or all of them if @index is NULL. */
void muster_row_show_problems (MusterRow *self, const GPtrArray *problems, const MusterIndex *index,
                               MusterSpan span);
/* Makes @store hold @items. Those at either end that are the @same stay, and so does the view. */
void muster_rows_replace (GListStore *store, const GPtrArray *items, GEqualFunc same);

G_END_DECLS
