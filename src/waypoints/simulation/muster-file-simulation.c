/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-simulation.h"

/* The latest simulation, which stays with its file. */
typedef struct {
  MusterSimulation *simulation;
  GBytes *sidecar_text;
} Latest;

static void
latest_free (gpointer data)
{
  Latest *self = data;

  muster_simulation_free (self->simulation);
  g_bytes_unref (self->sidecar_text);
  g_free (self);
}

MusterSimulationOptions
muster_simulation_options_of_file (MusterWaypointFile *file)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);

  return (MusterSimulationOptions){
    .until = MUSTER_DEFAULT_UNTIL,
    .loop = sidecar != NULL && muster_sidecar_get_loop (sidecar),
    .cues = sidecar != NULL ? muster_sidecar_list_cues (sidecar) : muster_cues_new (),
    .max_visits = MUSTER_MAX_PREVIEW_VISITS,
  };
}

const MusterSimulation *
muster_simulation_of_file (MusterWaypointFile *file)
{
  static const char key[] = "muster-latest-simulation";
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  GBytes *sidecar_text =
    muster_document_get_index (muster_waypoint_file_get_sidecar_document (file))->bytes;
  Latest *latest = g_object_get_data (G_OBJECT (file), key);
  MusterSimulationOptions options;

  if (latest != NULL && latest->simulation->geometry == geometry &&
      latest->sidecar_text == sidecar_text)
    return latest->simulation;

  /* The old one goes first, as both may be large. */
  g_object_set_data (G_OBJECT (file), key, NULL);
  options = muster_simulation_options_of_file (file);
  latest = g_new (Latest, 1);
  latest->simulation = muster_simulation_run (geometry, &options);
  latest->sidecar_text = g_bytes_ref (sidecar_text);
  g_object_set_data_full (G_OBJECT (file), key, latest, latest_free);
  g_array_unref (options.cues);
  return latest->simulation;
}
