/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-g3d.h"

G_BEGIN_DECLS

/* Measures the stride of a walking model: how many cells its feet carry it in one animation cycle.
 * The model walks on the spot, facing +Z, so the vertices on the ground move backwards at the pace
 * of the walk. Fails if none do so steadily, as in a model that hovers or hops. */
gboolean muster_g3d_measure_stride (const MusterG3d *self, double *stride);

G_END_DECLS
