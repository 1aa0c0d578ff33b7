/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* The dialogs of a waypoint file's @page. */

void muster_show_cue_dialog (MusterPage *page, double time);
/* Asks for the image first, if there is none yet. */
void muster_show_backdrop_dialog (MusterPage *page);
void muster_show_transform_dialog (MusterPage *page);

G_END_DECLS
