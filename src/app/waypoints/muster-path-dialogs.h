/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-canvas.h"
#include "muster-page.h"
#include "muster-ui.h"

G_BEGIN_DECLS

/* The backdrop, transform, calibration and export dialogs of a waypoint file's page. */

/* Asks where the backdrop lies. If there is no backdrop yet, asks for an image first. */
void muster_show_backdrop_dialog (MusterPage *page);
void muster_show_transform_dialog (MusterPage *page);
/* Asks how far apart the two points are that @canvas has marked on the backdrop. */
void muster_show_calibrate_dialog (MusterCanvas *canvas);
/* Exports a picture of @canvas, after asking for its size and then for the file. */
void muster_show_picture_dialog (MusterCanvas *canvas, MusterPictureFormat format);
/* Asks for a file to export to. Suggests @name, in the folder of the file of @near's page.
 * @handler gets @owner, or @near if that is NULL. */
void muster_choose_export_file (GtkWidget *near, const char *name, MusterChosenFunc handler,
                                gpointer owner);

G_END_DECLS
