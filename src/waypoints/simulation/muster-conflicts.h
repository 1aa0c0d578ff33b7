/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-approach.h"

G_BEGIN_DECLS

/* MusterConflicts lists every span of time in which two agents of a simulation are too near. */

#define MUSTER_MAX_PREVIEW_CONFLICTS 10000
#define MUSTER_MAX_CONFLICTS 200000
/* Pass this as the clearance to use the sum of each pair's radii. */
#define MUSTER_BY_RADII (-1.0)

typedef struct {
  GArray *list;       /* of MusterConflict, sorted by start time */
  double until;       /* how far the search went */
  gboolean cut_short; /* there were too many, or too many agents close together for too long */
} MusterConflicts;

gboolean muster_path_geometry_has_radii (const MusterPathGeometry *self);

/* Searches until the last agent stops.
 * Returns: (transfer full) */
MusterConflicts *muster_conflicts_find (const MusterSimulation *simulation, double clearance,
                                        guint max_count);
void muster_conflicts_free (MusterConflicts *self);
/* Returns: (transfer full) (nullable): a warning if the search was cut short. */
char *muster_conflicts_dup_warning (const MusterConflicts *self);
/* A conflict repeats an earlier one if the same two agents meet on the same legs, as on a later
 * lap. Returns: (transfer full): for each conflict, how often it happens in all, or 0 if it is a
 * repeat. */
guint *muster_conflicts_count_repeats (const MusterConflicts *self,
                                       const MusterSimulation *simulation);

/* Returns the point midway between the two agents at their nearest approach. */
MusterPoint muster_conflict_get_place (const MusterConflict *self,
                                       const MusterSimulation *simulation);
/* Returns: (transfer full) */
char *muster_conflict_describe (const MusterConflict *self, const MusterSimulation *simulation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterConflicts, muster_conflicts_free)

G_END_DECLS
