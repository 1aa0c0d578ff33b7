/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* MusterWindow is the main window, with a tab for each tree and each waypoint file. It has their
 * title, their undo and the actions that start to open and save them. */
#define MUSTER_TYPE_WINDOW (muster_window_get_type ())
G_DECLARE_FINAL_TYPE (MusterWindow, muster_window, MUSTER, WINDOW, AdwApplicationWindow)

MusterWindow *muster_window_new (GtkApplication *application);
/* Returns: (transfer none) (nullable): the page of the current tab. */
MusterPage *muster_window_get_page (MusterWindow *self);
/* Both open a file or a folder in a tab, and tell the user if they cannot. */
void muster_window_open (MusterWindow *self, const char *path);
void muster_window_open_file (MusterWindow *self, GFile *file);
/* Presents the window. If it is not visible yet and files are being opened, it waits a moment for
 * them, so that the first frame is not empty. */
void muster_window_present_when_ready (MusterWindow *self);

G_END_DECLS
