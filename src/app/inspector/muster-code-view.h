/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* A source view that follows the light or dark style and has no undo of its own, in a scrolled
 * window, which is returned. GtkSourceView is set up only when the first is made. */
GtkWidget *muster_code_view_new (const char *language, const char *name, GtkTextView **view);

G_END_DECLS
