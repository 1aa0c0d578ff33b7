/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-reach.h"

G_BEGIN_DECLS

/* MusterCellOwners says who stands on each cell, on land and in the air, at a cost that does not
 * depend on the number of units. */
typedef struct _MusterCellOwners MusterCellOwners;

MusterCellOwners *muster_cell_owners_new (void);
void muster_cell_owners_free (MusterCellOwners *self);

/* Gives @owner the cells that @placed blocks, except those that another has. */
void muster_cell_owners_take (MusterCellOwners *self, const MusterPlacedUnit *placed,
                              gpointer owner);
void muster_cell_owners_release (MusterCellOwners *self, const MusterPlacedUnit *placed,
                                 gpointer owner);
/* Returns: (transfer none) (nullable) */
gpointer muster_cell_owners_get (MusterCellOwners *self, MusterCell cell, gboolean flies);

G_END_DECLS
