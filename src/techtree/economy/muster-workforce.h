/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-match.h"
#include "muster-opening.h"

G_BEGIN_DECLS

/* A MusterWorkforce sends the idle workers of an opening to gather, and picks the unit that is best
 * spared for a step. */
typedef struct _MusterWorkforce MusterWorkforce;

/* Adds the camp's deposits to @match. All arguments must outlast the workforce. */
MusterWorkforce *muster_workforce_new (MusterMatch *match, const MusterStock *stock,
                                       const MusterOpeningOptions *options);
void muster_workforce_free (MusterWorkforce *self);

/* Returns the item that @unit is now, or MUSTER_NO_ITEM for a deposit. */
guint muster_workforce_get_item (const MusterWorkforce *self, const MusterMatchUnit *unit);
/* Returns the resource that @unit is ordered to gather, or MUSTER_NO_ITEM. */
guint muster_workforce_get_resource (const MusterWorkforce *self, const MusterMatchUnit *unit);
/* Checks whether any living unit gathers @resource. */
gboolean muster_workforce_gathers (const MusterWorkforce *self, guint resource);
/* Lets @unit, which is idle or has just delivered, gather for @steps from @next on. */
void muster_workforce_assign (MusterWorkforce *self, MusterMatchUnit *unit, const GArray *steps,
                              guint next);
/* Returns: (transfer none) (nullable): a finished @maker, the one with the least to do. */
MusterMatchUnit *muster_workforce_pick (const MusterWorkforce *self, guint maker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterWorkforce, muster_workforce_free)

G_END_DECLS
