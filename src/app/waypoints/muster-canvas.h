/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-painter.h"
#include "muster-playback.h"
#include "muster-tool.h"

G_BEGIN_DECLS

/* MusterCanvas shows a waypoint file from above, and lets the user edit it there.
 *
 * Properties: "file", "aids" and "playback", which are set once; "tool", by its nick such as
 * "draw"; "menu", for a secondary click.
 *
 * Signal "dragged": the tool's gesture has progressed or ended.
 * Signal "calibrating": the user has marked two points of the backdrop, and must be asked for their
 * distance. */
#define MUSTER_TYPE_CANVAS (muster_canvas_get_type ())
G_DECLARE_FINAL_TYPE (MusterCanvas, muster_canvas, MUSTER, CANVAS, AdwBin)

void muster_canvas_take_focus (MusterCanvas *self);
/* Fits the view to the selection if @selection is TRUE and there is one, and else to everything. */
void muster_canvas_fit (MusterCanvas *self, gboolean selection);
/* Zooms around the middle of the view. */
void muster_canvas_zoom (MusterCanvas *self, double factor);
void muster_canvas_pan (MusterCanvas *self, double dx, double dy);
/* Use the tool to read its state, or to give it input that does not come from the user.
 * Returns: (transfer none) */
MusterTool *muster_canvas_get_tool (MusterCanvas *self);
/* Call it after giving the tool input. */
void muster_canvas_redraw (MusterCanvas *self);
/* Pans to @point if it is out of view. */
void muster_canvas_reveal (MusterCanvas *self, MusterPoint point);
/* Draws a preview of @stretches (nullable), which comes from muster_shape_compute(). NULL ends the
 * preview. */
void muster_canvas_preview_shape (MusterCanvas *self, GPtrArray *stretches);
/* A narrow canvas shows the pointer's coordinates below its hint, and not beside it. */
void muster_canvas_set_narrow (MusterCanvas *self, gboolean is_narrow);

G_END_DECLS
