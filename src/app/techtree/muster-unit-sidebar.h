/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* A tree's factions and units, with icons, search and problem badges.
 *
 * Signal "chosen" (MusterUnit *).
 *
 * Property: "tree", which is set once. */
#define MUSTER_TYPE_UNIT_SIDEBAR (muster_unit_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (MusterUnitSidebar, muster_unit_sidebar, MUSTER, UNIT_SIDEBAR, AdwBin)

/* Unfolds the factions that have a unit at or below @path. */
void muster_unit_sidebar_unfold (MusterUnitSidebar *self, const char *path);
void muster_unit_sidebar_select (MusterUnitSidebar *self, MusterUnit *unit);
void muster_unit_sidebar_search (MusterUnitSidebar *self);

G_END_DECLS
