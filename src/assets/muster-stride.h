/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-g3d.h"

G_BEGIN_DECLS

/* How far a walking model's feet carry it in one cycle of its animation, in cells. The model walks
 * on the spot, towards +Z, so what touches the ground moves backwards at the pace of the walk.
 * Fails if nothing does that steadily, as in a model that hovers or hops. */
gboolean muster_g3d_measure_stride (const MusterG3d *self, double *stride);

G_END_DECLS
