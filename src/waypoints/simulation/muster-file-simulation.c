/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-simulation.h"

/* A file's latest simulation, which is stored as data on the file. */
typedef struct {
  MusterSimulation *simulation;
  MusterConflicts *conflicts; /* NULL until they are asked for */
} Latest;

static void
latest_free (gpointer data)
{
  Latest *self = data;

  muster_simulation_free (self->simulation);
  g_clear_pointer (&self->conflicts, muster_conflicts_free);
  g_free (self);
}

MusterSimulationOptions
muster_simulation_options_of_file (MusterWaypointFile *file)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);

  return (MusterSimulationOptions){
    .until = MUSTER_DEFAULT_UNTIL,

    .cues = sidecar != NULL ? muster_sidecar_list_cues (sidecar) : muster_cues_new (),
    .max_visits = MUSTER_MAX_PREVIEW_VISITS,
  };
}

MusterSimulation *
muster_simulation_new_for_file (MusterWaypointFile *file)
{
  const MusterSimulationOptions options = muster_simulation_options_of_file (file);
  MusterSimulation *simulation =
    muster_simulation_run (muster_waypoint_file_get_geometry (file), &options);

  g_array_unref (options.cues);
  return simulation;
}

/* Simulates again if the geometry is new, as it is after any change to the text or the sidecar. */
static Latest *
get_latest (MusterWaypointFile *file)
{
  static const char key[] = "muster-latest-simulation";
  Latest *latest = g_object_get_data (G_OBJECT (file), key);

  if (latest != NULL && latest->simulation->geometry == muster_waypoint_file_get_geometry (file))
    return latest;

  /* Free the old simulation first, as both may be large. */
  g_object_set_data (G_OBJECT (file), key, NULL);
  latest = g_new0 (Latest, 1);
  latest->simulation = muster_simulation_new_for_file (file);
  g_object_set_data_full (G_OBJECT (file), key, latest, latest_free);
  return latest;
}

const MusterSimulation *
muster_simulation_of_file (MusterWaypointFile *file)
{
  return get_latest (file)->simulation;
}

const MusterConflicts *
muster_conflicts_of_file (MusterWaypointFile *file)
{
  Latest *latest = get_latest (file);

  if (latest->conflicts == NULL)
    latest->conflicts =
      muster_conflicts_find (latest->simulation, MUSTER_BY_RADII, MUSTER_MAX_PREVIEW_CONFLICTS);
  return latest->conflicts;
}
