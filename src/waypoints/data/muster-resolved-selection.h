/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"
#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* A MusterResolvedSelection is the selection as positions in a geometry's arrays. A selected path
 * is expanded to its waypoints and agents. */
typedef struct {
  GArray *waypoints, *agents; /* of guint, sorted */
} MusterResolvedSelection;

/* With @movable_only, hidden and locked paths are left out. */
MusterResolvedSelection muster_resolved_selection_new (const MusterPathGeometry *geometry,
                                                       MusterDocument *document,
                                                       gboolean movable_only);
void muster_resolved_selection_clear (MusterResolvedSelection *self);
/* Checks whether @members contains @position. @members is a selection's waypoints or agents, or
 * NULL. */
gboolean muster_resolved_selection_holds (const GArray *members, guint position);
/* Finds the box around the selected points. Returns FALSE if the selection is empty. */
gboolean muster_resolved_selection_get_bounds (const MusterResolvedSelection *self,
                                               const MusterPathGeometry *geometry, MusterPoint *min,
                                               MusterPoint *max);

/* A MusterTransform scales and turns points on the ground about @center, and then shifts them. */
typedef struct {
  MusterPoint shift;
  double angle; /* radians, clockwise on the canvas */
  double factor;
  MusterPoint center;
} MusterTransform;

MusterPoint muster_transform_apply (const MusterTransform *self, MusterPoint point);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterResolvedSelection, muster_resolved_selection_clear)

G_END_DECLS
