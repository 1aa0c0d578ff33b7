/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-canvas.h"
#include "muster-page.h"
#include "muster-ui.h"

G_BEGIN_DECLS

/* The dialogs of a waypoint file's @page. */

/* Asks for the image first, if there is none yet. */
void muster_show_backdrop_dialog (MusterPage *page);
void muster_show_transform_dialog (MusterPage *page);
/* Asks how far apart the two points are that @canvas has marked on the backdrop. */
void muster_show_calibrate_dialog (MusterCanvas *canvas);
/* Asks for the size, and then for the file. */
void muster_show_picture_dialog (MusterCanvas *canvas, MusterPictureFormat format);
/* Suggests @name beside the file of the page that @near is in. */
void muster_choose_export_file (GtkWidget *near, const char *name, MusterChosenFunc handler);

G_END_DECLS
