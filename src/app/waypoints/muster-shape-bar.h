/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-shape.h"

G_BEGIN_DECLS

/* The amount of a shape, which is dragged or typed and then applied. It is hidden between shapes.
 *
 * Property: "plan" (nullable), read-only: what muster_shape_plan() makes of the amount. */
#define MUSTER_TYPE_SHAPE_BAR (muster_shape_bar_get_type ())
G_DECLARE_FINAL_TYPE (MusterShapeBar, muster_shape_bar, MUSTER, SHAPE_BAR, GtkBox)

/* It is called once. */
void muster_shape_bar_follow (MusterShapeBar *self, MusterWaypointFile *file);
/* @nick names the shape, as "round" does. */
void muster_shape_bar_start (MusterShapeBar *self, const char *nick);

G_END_DECLS
