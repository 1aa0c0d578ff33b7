/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-misfits.h"

#include "muster-corridor.h"
#include "muster-parallel.h"

#define BATCH_SIZE 512

typedef struct {
  const MusterSurfaces *surfaces;
  const MusterPathGeometry *geometry;
  GArray **batches; /* each of MusterMisfit */
} Search;

static void
check_leg (MusterCorridor *corridor, const MusterPathGeometry *geometry, guint waypoint,
           GArray *misfits)
{
  const guint previous = muster_path_geometry_find_previous (geometry, waypoint);
  const MusterGeometryPath *path = &geometry->paths[geometry->waypoints[waypoint].path];
  MusterMisfit gap = { .kind = MUSTER_MISFIT_GROUND, .waypoint = waypoint },
               inside = { .kind = MUSTER_MISFIT_INSIDE, .waypoint = waypoint };
  MusterWallContact contact;
  gboolean is_off, meets_wall;

  if (previous == MUSTER_NONE)
    return;
  muster_corridor_lay (corridor, &path->walker, geometry->waypoints[previous].position,
                       geometry->waypoints[waypoint].position);
  is_off = !path->flies && muster_corridor_find_gap (corridor, &gap.place, &gap.amount);
  meets_wall = muster_corridor_find_wall (corridor, &contact);
  if (meets_wall)
    g_array_append_vals (misfits,
                         &(MusterMisfit){ .kind = MUSTER_MISFIT_WALL,
                                          .waypoint = waypoint,
                                          .place = contact.place,
                                          .amount = contact.distance },
                         1);
  else if (!is_off && muster_corridor_find_inside (corridor, &inside.place))
    g_array_append_val (misfits, inside);
  /* Behind a wall, what is overhead is a roof, and the leg has only one fault. */
  if (is_off && !(meets_wall && gap.amount < 0))
    g_array_append_val (misfits, gap);
}

static void
check_batch (guint batch, gpointer data)
{
  const Search *self = data;
  g_autoptr (MusterCorridor) corridor = muster_corridor_new (self->surfaces);

  self->batches[batch] = g_array_new (FALSE, FALSE, sizeof (MusterMisfit));
  for (guint i = batch * BATCH_SIZE;
       i < MIN ((batch + 1) * BATCH_SIZE, self->geometry->n_waypoints); i++)
    check_leg (corridor, self->geometry, i, self->batches[batch]);
}

GArray *
muster_misfits_find (const MusterSurfaces *surfaces, const MusterPathGeometry *geometry)
{
  const guint count = (geometry->n_waypoints + BATCH_SIZE - 1) / BATCH_SIZE;
  g_autofree GArray **batches = g_new (GArray *, count);
  GArray *misfits = g_array_new (FALSE, FALSE, sizeof (MusterMisfit));

  muster_parallel_for (count, check_batch, &(Search){ surfaces, geometry, batches });
  for (guint i = 0; i < count; i++) {
    g_array_append_vals (misfits, batches[i]->data, batches[i]->len);
    g_array_unref (batches[i]);
  }
  return misfits;
}
