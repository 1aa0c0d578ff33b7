/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-shape.h"

G_BEGIN_DECLS

/* MusterShapeBar lets the user drag or type the amount for a shape (an operation on paths, such as
 * rounding corners), and then apply it. The bar is hidden while no shape is being set up.
 *
 * Signal "previewed" (GPtrArray *, nullable): the result of muster_shape_compute() for that amount.
 */
#define MUSTER_TYPE_SHAPE_BAR (muster_shape_bar_get_type ())
G_DECLARE_FINAL_TYPE (MusterShapeBar, muster_shape_bar, MUSTER, SHAPE_BAR, GtkBox)

/* Connects the bar to @file. Call it only once. */
void muster_shape_bar_follow (MusterShapeBar *self, MusterWaypointFile *file);
/* Shows the bar for the shape that @nick names, such as "round". */
void muster_shape_bar_start (MusterShapeBar *self, const char *nick);

G_END_DECLS
