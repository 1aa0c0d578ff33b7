/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A widget in which typed text waits to be confirmed. Saving, closing and undoing confirm it first.
 */
#define MUSTER_TYPE_TYPING (muster_typing_get_type ())
G_DECLARE_INTERFACE (MusterTyping, muster_typing, MUSTER, TYPING, GtkWidget)

struct _MusterTypingInterface {
  GTypeInterface parent_interface;

  /* Fails if the text is refused, and then tells the user why. */
  gboolean (*confirm) (MusterTyping *self);
};

/* Confirms what is being typed in @root, if anything. */
gboolean muster_typing_confirm_focused (GtkRoot *root);

G_END_DECLS
