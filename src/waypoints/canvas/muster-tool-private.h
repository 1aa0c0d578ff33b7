/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tool.h"

G_BEGIN_DECLS

/* The declarations that the source files of MusterTool share. */

/* The pointer must move this many pixels for a press to become a drag. */
#define DRAG_THRESHOLD 4.0

/* muster-tool.c */
double muster_tool_measure_pixels (const MusterTool *self, MusterPoint a, MusterPoint b);
MusterPoint muster_tool_snap (const MusterTool *self, MusterPoint point, MusterKeys keys);

/* muster-tool-measure.c */
void muster_tool_press_to_measure (MusterTool *self, MusterKeys keys);
void muster_tool_move_ruler (MusterTool *self, MusterKeys keys);
gboolean muster_tool_transform_backdrop (MusterTool *self, const MusterTransform *transform,
                                         GError **error);

G_END_DECLS
