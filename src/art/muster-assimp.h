/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-rig.h"

G_BEGIN_DECLS

/* Reads the model at @path with assimp, in this process. A damaged file can crash that, so call
 * muster_rig_read() instead. Returns: (transfer full): a rig that has not been checked. */
MusterRig *muster_assimp_read (const char *path, GError **error);

G_END_DECLS
