/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-painter.h"
#include "muster-playback.h"
#include "muster-tool.h"

G_BEGIN_DECLS

/* The top view of a waypoint file, to edit in.
 *
 * Properties: "file" and "playback", which are set once; "tool", by its nick such as "draw";
 * "menu", for a secondary click.
 *
 * Signal "dragged": the tool's gesture has gone on, or ended.
 * Signal "calibrating": two points of the backdrop have been marked, whose distance is wanted. */
#define MUSTER_TYPE_CANVAS (muster_canvas_get_type ())
G_DECLARE_FINAL_TYPE (MusterCanvas, muster_canvas, MUSTER, CANVAS, AdwBin)

void muster_canvas_take_focus (MusterCanvas *self);
/* Shows all, or only the selection if there is one. */
void muster_canvas_fit (MusterCanvas *self, gboolean selection);
/* About the middle of the view. */
void muster_canvas_zoom (MusterCanvas *self, double factor);
void muster_canvas_pan (MusterCanvas *self, double dx, double dy);
/* For its state to be read, or for input that does not come from the user.
 * Returns: (transfer none) */
MusterTool *muster_canvas_get_tool (MusterCanvas *self);
/* Call it after giving the tool input. */
void muster_canvas_redraw (MusterCanvas *self);
/* What is in view, as the contents of a file.
 * Returns: (transfer full) */
GBytes *muster_canvas_export (MusterCanvas *self, MusterPictureFormat format, int width,
                              int height);
/* Pans to @point if it is out of view. */
void muster_canvas_reveal (MusterCanvas *self, MusterPoint point);
/* @plan (nullable) is from muster_shape_plan(). */
void muster_canvas_preview_shape (MusterCanvas *self, GPtrArray *plan);

G_END_DECLS
