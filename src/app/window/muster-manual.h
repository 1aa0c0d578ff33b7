/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Opens the manual, which is built into the program, in a window of its own. */
void muster_manual_show (GtkWindow *parent);

G_END_DECLS
