/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A model that is dropped on the window goes to the skill or the faction under the pointer. */

/* Opens the model dialog for @file, which was dropped on @widget, or says where to drop it. Returns
 * FALSE if it is no local glTF, FBX or OBJ file. */
gboolean muster_drop_model (GtkWidget *widget, GFile *file);

G_END_DECLS
