/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* The selected path from the side: its heights, which can be dragged, and its speeds. */
#define MUSTER_TYPE_PROFILE (muster_profile_get_type ())
G_DECLARE_FINAL_TYPE (MusterProfile, muster_profile, MUSTER, PROFILE, AdwBin)

void muster_profile_attach (MusterProfile *self, MusterWaypointFile *file);

G_END_DECLS
