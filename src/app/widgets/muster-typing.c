/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-typing.h"

G_DEFINE_INTERFACE (MusterTyping, muster_typing, GTK_TYPE_WIDGET)

static void
muster_typing_default_init (MusterTypingInterface *iface)
{
}

gboolean
muster_typing_confirm_focused (GtkRoot *root)
{
  GtkWidget *focus = gtk_root_get_focus (root);
  GtkWidget *typing = focus != NULL ? gtk_widget_get_ancestor (focus, MUSTER_TYPE_TYPING) : NULL;

  return typing == NULL || MUSTER_TYPING_GET_IFACE (typing)->confirm (MUSTER_TYPING (typing));
}
