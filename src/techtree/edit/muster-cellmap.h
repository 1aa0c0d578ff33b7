/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit.h"

G_BEGIN_DECLS

/* The cells that a unit blocks, as a square of its size. */

/* A larger one is not drawn, and not made to fit. */
#define MUSTER_MAX_CELLMAP_SIZE 32

/* 0 if the unit has no cell map that is switched on, or is too large. */
guint muster_cellmap_get_size (const MusterNode *cellmap);
/* A cell that the file lacks counts as blocked. */
gboolean muster_cellmap_is_blocked (const MusterNode *cellmap, guint column, guint row);

/* Adds rows, and adds and cuts cells, so that it has the unit's size. */
void muster_edit_fit_cellmap (MusterEdit *edit, const MusterNode *cellmap);
/* Each is one undo step, or part of the open one, and makes it fit. */
void muster_unit_fit_cellmap (MusterUnit *self);
void muster_unit_set_cell (MusterUnit *self, guint column, guint row, gboolean is_blocked);

G_END_DECLS
