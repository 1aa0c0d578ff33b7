/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree-file.h"

G_BEGIN_DECLS

/* MusterMultiplierMatrix is the stage for the tech file. It edits the damage multipliers in a grid,
 * with a row for each attack type and a column for each armor type. */
#define MUSTER_TYPE_MULTIPLIER_MATRIX (muster_multiplier_matrix_get_type ())
G_DECLARE_FINAL_TYPE (MusterMultiplierMatrix, muster_multiplier_matrix, MUSTER, MULTIPLIER_MATRIX,
                      GtkBox)

/* @file is nullable. */
void muster_multiplier_matrix_set_file (MusterMultiplierMatrix *self, MusterTreeFile *file);

G_END_DECLS
