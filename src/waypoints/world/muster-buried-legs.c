/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-buried-legs.h"

/* In metres: a leg may sink this far into the ground, as a straight one does on uneven ground. */
#define ALLOWED_DEPTH 0.1
/* The search runs after each edit. This many tests are enough for 100,000 short legs. */
#define MAX_TESTS 20000000
#define MAX_STRETCHES 10000

typedef struct {
  MusterWorld *world;
  MusterPathGeometry *geometry;
} Search;

static void
add_leg (GArray *stretches, const MusterSurfaces *surfaces, MusterPoint from, MusterPoint to,
         gint64 *tests_left)
{
  g_autoptr (GArray) parts =
    muster_surfaces_list_inside (surfaces, muster_point_step (from, MUSTER_UP, ALLOWED_DEPTH),
                                 muster_point_step (to, MUSTER_UP, ALLOWED_DEPTH), tests_left);

  for (guint i = 0; i < parts->len && stretches->len < MAX_STRETCHES; i++) {
    const MusterLinePart part = g_array_index (parts, MusterLinePart, i);
    const MusterBuriedStretch stretch = { muster_point_blend (from, to, part.start),
                                          muster_point_blend (from, to, part.end) };

    g_array_append_val (stretches, stretch);
  }
}

static GArray *
list_stretches (const MusterWorld *self, const MusterPathGeometry *geometry,
                GCancellable *cancellable)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (MusterBuriedStretch));
  gint64 tests_left = MAX_TESTS;
  guint next;

  if (muster_world_get_ground (self) == NULL)
    return stretches;
  for (guint i = 0; i < geometry->n_waypoints && tests_left > 0 && stretches->len < MAX_STRETCHES &&
                    !g_cancellable_is_cancelled (cancellable);
       i++) {
    if (muster_path_geometry_find_shown_leg (geometry, i, &next))
      add_leg (stretches, self->surfaces, geometry->waypoints[i].position,
               geometry->waypoints[next].position, &tests_left);
  }
  return stretches;
}

GArray *
muster_world_list_buried_stretches (const MusterWorld *self, const MusterPathGeometry *geometry)
{
  return list_stretches (self, geometry, NULL);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  muster_world_unref (search->world);
  muster_path_geometry_unref (search->geometry);
  g_free (search);
}

static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Search *search = data;

  g_task_return_pointer (task, list_stretches (search->world, search->geometry, cancellable),
                         (GDestroyNotify) g_array_unref);
}

void
muster_world_list_buried_stretches_async (const MusterWorld *self,
                                          const MusterPathGeometry *geometry,
                                          GCancellable *cancellable, GAsyncReadyCallback callback,
                                          gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Search *search = g_new (Search, 1);

  *search =
    (Search){ .world = muster_world_ref (self), .geometry = muster_path_geometry_ref (geometry) };
  g_task_set_task_data (task, search, search_free);
  g_task_run_in_thread (task, search_in_thread);
}

GArray *
muster_world_list_buried_stretches_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
