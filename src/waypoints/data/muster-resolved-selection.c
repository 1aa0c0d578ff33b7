/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-resolved-selection.h"

#include <math.h>
#include <stdlib.h>

static int
compare_positions (const void *a, const void *b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

static void
add_member (GArray *members, guint position)
{
  if (position != MUSTER_NONE &&
      (members->len == 0 || g_array_index (members, guint, members->len - 1) < position))
    g_array_append_val (members, position);
}

static void
add_node (MusterResolvedSelection *self, const MusterPathGeometry *geometry, const MusterNode *node)
{
  add_member (self->waypoints, muster_path_geometry_waypoint_of (geometry, node));
  add_member (self->agents, muster_path_geometry_agent_of (geometry, node));
}

MusterResolvedSelection
muster_resolved_selection_new (const MusterPathGeometry *geometry, MusterDocument *document,
                               gboolean movable_only)
{
  g_autoptr (GPtrArray) selected = muster_document_list_selected (document, NULL);
  MusterResolvedSelection self = { g_array_new (FALSE, FALSE, sizeof (guint)),
                                   g_array_new (FALSE, FALSE, sizeof (guint)) };

  for (guint i = 0; i < selected->len; i++) {
    const MusterNode *node = g_ptr_array_index (selected, i);
    const guint path =
      muster_path_geometry_path_of (geometry, muster_node_enclosing (node, "path"));

    if (path == MUSTER_NONE ||
        (movable_only && (geometry->paths[path].hidden || geometry->paths[path].locked)))
      continue;
    add_node (&self, geometry, node);
    MUSTER_FOREACH_CHILD (child, node == geometry->paths[path].node ? node : NULL)
      add_node (&self, geometry, child);
  }
  return self;
}

void
muster_resolved_selection_clear (MusterResolvedSelection *self)
{
  g_clear_pointer (&self->waypoints, g_array_unref);
  g_clear_pointer (&self->agents, g_array_unref);
}

gboolean
muster_resolved_selection_holds (const GArray *members, guint position)
{
  return members != NULL && members->len > 0 &&
         bsearch (&position, members->data, members->len, sizeof (guint), compare_positions) !=
           NULL;
}

gboolean
muster_resolved_selection_get_bounds (const MusterResolvedSelection *self,
                                      const MusterPathGeometry *geometry, MusterPoint *min,
                                      MusterPoint *max)
{
  const guint count = self->waypoints->len + self->agents->len;

  for (guint i = 0; i < count; i++) {
    const MusterPoint point =
      i < self->waypoints->len
        ? geometry->waypoints[g_array_index (self->waypoints, guint, i)].position
        : geometry->agents[g_array_index (self->agents, guint, i - self->waypoints->len)].start;

    *min = i == 0 ? point : muster_point_min (*min, point);
    *max = i == 0 ? point : muster_point_max (*max, point);
  }
  return count > 0;
}

MusterPoint
muster_transform_apply (const MusterTransform *self, MusterPoint point)
{
  const double x = (point.x - self->center.x) * self->factor,
               z = (point.z - self->center.z) * self->factor;

  /* Skipping this for a plain shift keeps rounding errors out of the axes that do not move. */
  if (self->angle != 0 || self->factor != 1) {
    point.x = self->center.x + x * cos (self->angle) - z * sin (self->angle);
    point.z = self->center.z + x * sin (self->angle) + z * cos (self->angle);
  }
  return (MusterPoint){ point.x + self->shift.x, point.y + self->shift.y, point.z + self->shift.z };
}
