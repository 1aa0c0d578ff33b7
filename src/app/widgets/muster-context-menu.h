/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A context menu opens on a secondary click, a long press, Shift+F10 or the Menu key.
 * MusterMenuRequest says where it was requested. */

typedef struct {
  GtkWidget *target; /* what was clicked, or has the focus */
  double x, y;       /* relative to the area widget */
  gboolean is_by_key;
} MusterMenuRequest;

/* A MusterMenuFunc selects the item that @request points at, and picks the menu for it.
 * Returns: (transfer none) (nullable): the menu, or NULL to show none. */
typedef GMenuModel *(*MusterMenuFunc) (gpointer owner, const MusterMenuRequest *request);

/* Gives @area a context menu. @owner must be a widget that contains @area and has a layout manager.
 * It becomes the menu's parent, so the menu's actions are looked up from there. */
void muster_context_menu_install (GtkWidget *area, gpointer owner, MusterMenuFunc func);

G_END_DECLS
