/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-canvas.h"
#include "muster-page.h"
#include "muster-ui.h"

G_BEGIN_DECLS

/* The backdrop, transform and calibration dialogs of a waypoint file's page. */

/* Asks where the backdrop lies. If there is no backdrop yet, asks for an image first. */
void muster_show_backdrop_dialog (MusterPage *page);
void muster_show_transform_dialog (MusterPage *page);
/* Asks how far apart the two points are that @canvas has marked on the backdrop. */
void muster_show_calibrate_dialog (MusterCanvas *canvas);

G_END_DECLS
