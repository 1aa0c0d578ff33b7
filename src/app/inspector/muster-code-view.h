/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* Makes a source view that follows the light or dark style and has no undo of its own. What is
 * returned holds it and its scrollbars. GtkSourceView is set up only when the first is made. */
GtkWidget *muster_code_view_new (const char *language, const char *name, GtkTextView **view);

G_END_DECLS
