/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-preview.h"

#include <stdlib.h>
#include <string.h>

struct _MusterWaypointPreview {
  GObject parent_instance;

  MusterPathGeometry *geometry;
  MusterSidecar *sidecar;    /* nullable */
  MusterWorldRequest wanted; /* its folders are NULL once it has become @request */

  /* These three are NULL until they are asked for. */
  MusterSimulation *simulation;
  MusterConflicts *conflicts;
  GArray *props;

  MusterWorld *world;
  MusterWorldRequest request; /* for the world that is loaded, or being loaded */
  MusterWatch *watch;         /* NULL if worlds are loaded at once */
  gboolean is_loading, is_wanted_again;
};

G_DEFINE_FINAL_TYPE (MusterWaypointPreview, muster_waypoint_preview, G_TYPE_OBJECT)

typedef struct {
  MusterWorldRequest request;
  MusterWorld *previous;
} Job;

static void load (gpointer data);

static void
job_free (gpointer data)
{
  Job *job = data;

  muster_world_request_clear (&job->request);
  muster_world_unref (job->previous);
  g_free (job);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static GStrv
list_wanted_meshes (const MusterPathGeometry *geometry, MusterSidecar *sidecar)
{
  const GArray *markers = muster_path_geometry_get_markers (geometry);
  g_autoptr (GHashTable) costumes = sidecar != NULL ? muster_sidecar_list_costumes (sidecar) : NULL;
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char **names = NULL;
  guint count;

  for (guint i = 0; i < markers->len; i++) {
    if (g_array_index (markers, MusterProp, i).mesh != NULL)
      g_hash_table_add (wanted, (gpointer) g_array_index (markers, MusterProp, i).mesh);
  }
  for (guint i = 0; costumes != NULL && i < geometry->n_agents; i++) {
    const MusterCostume *costume = g_hash_table_lookup (costumes, geometry->agents[i].name);

    if (costume != NULL && costume->mesh != NULL)
      g_hash_table_add (wanted, costume->mesh);
  }
  names = (char **) g_hash_table_get_keys_as_array (wanted, &count);
  qsort (names, count, sizeof *names, compare_names);
  return g_strdupv (names);
}

static void
take_world (MusterWaypointPreview *self, MusterWorld *world)
{
  g_clear_pointer (&self->props, g_array_unref);
  muster_world_unref (self->world);
  self->world = world;
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  g_task_return_pointer (task, muster_world_load (&job->request, job->previous),
                         (GDestroyNotify) muster_world_unref);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  MusterWaypointPreview *self = MUSTER_WAYPOINT_PREVIEW (source);

  self->is_loading = FALSE;
  take_world (self, g_task_propagate_pointer (G_TASK (result), NULL));
  if (self->is_wanted_again)
    load (self);
  else
    muster_watch_set_sources (self->watch, self->world->sources);
  g_signal_emit_by_name (self, "world-changed");
}

static void
load (gpointer data)
{
  MusterWaypointPreview *self = data;
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (self->watch == NULL) {
    take_world (self, muster_world_load (&self->request, self->world));
    return;
  }
  self->is_wanted_again = self->is_loading;
  if (self->is_loading)
    return;
  self->is_loading = TRUE;
  muster_watch_set_sources (self->watch, NULL);
  job = g_new (Job, 1);
  *job = (Job){ .request = muster_world_request_copy (&self->request),
                .previous = muster_world_ref (self->world) };
  task = g_task_new (self, NULL, on_loaded, NULL);
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, load_in_thread);
}

static void
drop_inputs (MusterWaypointPreview *self)
{
  g_clear_pointer (&self->props, g_array_unref);
  g_clear_pointer (&self->conflicts, muster_conflicts_free);
  g_clear_pointer (&self->simulation, muster_simulation_free);
  g_clear_pointer (&self->geometry, muster_path_geometry_unref);
  g_clear_pointer (&self->sidecar, muster_sidecar_free);
  muster_world_request_clear (&self->wanted);
}

static void
muster_waypoint_preview_finalize (GObject *object)
{
  MusterWaypointPreview *self = MUSTER_WAYPOINT_PREVIEW (object);

  drop_inputs (self);
  g_clear_pointer (&self->watch, muster_watch_free);
  muster_world_request_clear (&self->request);
  muster_world_unref (self->world);
  G_OBJECT_CLASS (muster_waypoint_preview_parent_class)->finalize (object);
}

static void
muster_waypoint_preview_class_init (MusterWaypointPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_waypoint_preview_finalize;
  g_signal_new ("world-changed", MUSTER_TYPE_WAYPOINT_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                NULL, G_TYPE_NONE, 0);
}

static void
muster_waypoint_preview_init (MusterWaypointPreview *self)
{
  self->request =
    (MusterWorldRequest){ .folders = g_new0 (char *, 1), .meshes = g_new0 (char *, 1) };
  self->world = muster_world_load (&self->request, NULL);
}

void
muster_waypoint_preview_set (MusterWaypointPreview *self, const MusterPathGeometry *geometry,
                             MusterSidecar *sidecar, MusterWorldRequest places)
{
  drop_inputs (self);
  self->geometry = muster_path_geometry_ref (geometry);
  self->sidecar = sidecar;
  self->wanted = places;
}

void
muster_waypoint_preview_watch_world (MusterWaypointPreview *self)
{
  self->watch = muster_watch_new (load, self);
}

MusterSimulationOptions
muster_waypoint_preview_dup_options (MusterWaypointPreview *self)
{
  return (MusterSimulationOptions){
    .until = MUSTER_DEFAULT_UNTIL,
    .cues = self->sidecar != NULL ? muster_sidecar_list_cues (self->sidecar) : muster_cues_new (),
    .max_visits = MUSTER_MAX_PREVIEW_VISITS,
  };
}

MusterSimulation *
muster_waypoint_preview_simulate (MusterWaypointPreview *self)
{
  const MusterSimulationOptions options = muster_waypoint_preview_dup_options (self);
  MusterSimulation *simulation = muster_simulation_run (self->geometry, &options);

  g_array_unref (options.cues);
  return simulation;
}

const MusterSimulation *
muster_waypoint_preview_get_simulation (MusterWaypointPreview *self)
{
  if (self->simulation == NULL)
    self->simulation = muster_waypoint_preview_simulate (self);
  return self->simulation;
}

const MusterConflicts *
muster_waypoint_preview_get_conflicts (MusterWaypointPreview *self)
{
  if (self->conflicts == NULL)
    self->conflicts = muster_conflicts_find (muster_waypoint_preview_get_simulation (self),
                                             MUSTER_BY_RADII, MUSTER_MAX_PREVIEW_CONFLICTS);
  return self->conflicts;
}

const MusterWorld *
muster_waypoint_preview_get_world (MusterWaypointPreview *self)
{
  gboolean is_same;

  if (self->wanted.folders == NULL)
    return self->world;
  self->wanted.meshes = list_wanted_meshes (self->geometry, self->sidecar);
  is_same = muster_world_request_equal (&self->wanted, &self->request);
  muster_world_request_clear (&self->request);
  self->request = self->wanted;
  self->wanted = (MusterWorldRequest){ 0 };
  if (!is_same)
    load (self);
  return self->world;
}

const GArray *
muster_waypoint_preview_get_props (MusterWaypointPreview *self)
{
  const MusterWorld *world = muster_waypoint_preview_get_world (self);

  if (self->props == NULL)
    self->props = muster_world_list_props (world, self->geometry);
  return self->props;
}

MusterBox
muster_waypoint_preview_measure (MusterWaypointPreview *self)
{
  const MusterPathGeometry *geometry = self->geometry;
  const MusterSolid *ground = muster_world_get_ground (muster_waypoint_preview_get_world (self));
  const GArray *props = muster_waypoint_preview_get_props (self);
  MusterBox box = { geometry->min, geometry->max };

  if (ground != NULL)
    box = geometry->n_waypoints + geometry->n_agents > 0 ? muster_box_join (box, ground->bounds)
                                                         : ground->bounds;
  for (guint i = 0; i < props->len; i++) {
    const MusterShownProp *shown = &g_array_index (props, MusterShownProp, i);

    /* A scene's lights are left out, since its sun may be very far away. */
    if (shown->prop->mesh != NULL || shown->prop->waypoint != MUSTER_NONE)
      box = muster_box_join (box, muster_placement_apply_to_box (&shown->placement, shown->box));
  }
  return box;
}
