/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Menus that open on a secondary click, a long press, Shift+F10 or the Menu key. */

typedef struct {
  GtkWidget *target; /* what was clicked, or has the focus */
  double x, y;       /* in the area */
  gboolean is_by_key;
} MusterMenuRequest;

/* Selects what the menu is for. Returns: (transfer none) (nullable) */
typedef GMenuModel *(*MusterMenuFunc) (gpointer owner, const MusterMenuRequest *request);

/* @area is inside @owner, which has a layout manager, and where the menu's actions are looked up.
 */
void muster_context_menu_install (GtkWidget *area, gpointer owner, MusterMenuFunc func);

G_END_DECLS
