/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The viewer for the user manual. */

/* Opens the manual, which is built into the program, in a window of its own. @chapter is the name
 * of a page in docs/. */
void muster_manual_show (GtkWindow *parent, const char *chapter);

G_END_DECLS
