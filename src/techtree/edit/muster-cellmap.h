/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit.h"

G_BEGIN_DECLS

/* These functions read and edit a unit's cell map: a square grid, as wide as the unit's size, that
 * says which cells the unit blocks. */

/* A cell map larger than this is neither drawn nor resized. */
#define MUSTER_MAX_CELLMAP_SIZE 32

/* Returns the unit's size; 0 if its cell map is absent or switched off, or the unit is too
 * large. */
guint muster_cellmap_get_size (const MusterNode *cellmap);
/* A cell that the file lacks counts as blocked. */
gboolean muster_cellmap_is_blocked (const MusterNode *cellmap, guint column, guint row);

/* Adds missing rows, and pads or cuts each row, so that @cellmap covers the unit's size. */
void muster_edit_fit_cellmap (MusterEdit *edit, const MusterNode *cellmap);
/* Both fit the cell map to the unit's size. Each call is one undo step, or part of the open one. */
void muster_unit_fit_cellmap (MusterUnit *self);
void muster_unit_set_cell (MusterUnit *self, guint column, guint row, gboolean is_blocked);

/* Stretches the pattern of the cell map to the unit's size, so that a doorway stays at its edge. */
void muster_unit_scale_cellmap (MusterUnit *self);

G_END_DECLS
