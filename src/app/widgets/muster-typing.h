/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterTyping is the interface of widgets that hold typed text until it is confirmed. Saving,
 * closing and undoing confirm the text first. */
#define MUSTER_TYPE_TYPING (muster_typing_get_type ())
G_DECLARE_INTERFACE (MusterTyping, muster_typing, MUSTER, TYPING, GtkWidget)

struct _MusterTypingInterface {
  GTypeInterface parent_interface;

  /* Applies the typed text. If the text is refused, tells the user why and returns FALSE. */
  gboolean (*confirm) (MusterTyping *self);
};

/* Confirms the text in the focused widget of @root, if any. Returns FALSE if it is refused. */
gboolean muster_typing_confirm_focused (GtkRoot *root);

G_END_DECLS
