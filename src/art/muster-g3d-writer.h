/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-g3d.h"

G_BEGIN_DECLS

/* Writes @model as a G3D file of version 4, as small as it can be without a visible change: a mesh
 * that never moves gets one frame, and vertices that are alike in all frames become one.
 * Returns: (transfer full) */
GBytes *muster_g3d_write (const MusterG3d *model);

G_END_DECLS
