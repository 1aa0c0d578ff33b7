/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-unit.h"

G_BEGIN_DECLS

/* MusterCellGrid shows a unit's cell map, with a toggle button for each cell. */
#define MUSTER_TYPE_CELL_GRID (muster_cell_grid_get_type ())
G_DECLARE_FINAL_TYPE (MusterCellGrid, muster_cell_grid, MUSTER, CELL_GRID, GtkGrid)

/* @cellmap is nullable. The grid is hidden if it has no cells. */
void muster_cell_grid_show (MusterCellGrid *self, MusterUnit *unit, const MusterNode *cellmap);

G_END_DECLS
