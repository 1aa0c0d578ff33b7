/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* MusterWindow is the main window, with a tab for each tree and each waypoint file. It opens, saves
 * and recovers them. */
#define MUSTER_TYPE_WINDOW (muster_window_get_type ())
G_DECLARE_FINAL_TYPE (MusterWindow, muster_window, MUSTER, WINDOW, AdwApplicationWindow)

MusterWindow *muster_window_new (GtkApplication *application);
/* Both open a file or a folder in a tab, and tell the user if they cannot. */
void muster_window_open (MusterWindow *self, const char *path);
void muster_window_open_file (MusterWindow *self, GFile *file);
/* Presents the window. If it is not visible yet and files are being opened, it waits a moment for
 * them, so that the first frame is not empty. */
void muster_window_present_when_ready (MusterWindow *self);

G_END_DECLS
