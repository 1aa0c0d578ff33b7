/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-unit.h"

G_BEGIN_DECLS

/* MusterUnitOutline lists a unit's parameters, skills and commands. Its "unit.*" actions change
 * that list.
 *
 * Property: "unit". */
#define MUSTER_TYPE_UNIT_OUTLINE (muster_unit_outline_get_type ())
G_DECLARE_FINAL_TYPE (MusterUnitOutline, muster_unit_outline, MUSTER, UNIT_OUTLINE, AdwBin)

void muster_unit_outline_set_unit (MusterUnitOutline *self, MusterUnit *unit);
/* Updates the rows, menus and actions. Call it when the unit's figures, problems or selection may
 * have changed. */
void muster_unit_outline_refresh (MusterUnitOutline *self);

G_END_DECLS
