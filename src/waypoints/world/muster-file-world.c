/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-world.h"

#include <stdlib.h>
#include <string.h>

#define LATEST_KEY "muster-latest-world"

/* A file's latest world and its loading state, which are stored as data on the file. */
typedef struct {
  MusterWaypointFile *file; /* unowned */
  MusterWorld *world;
  GArray *props; /* NULL until they are asked for */

  MusterWorldRequest request;
  MusterPathGeometry *geometry; /* nullable, like @path: what the request was made from */
  char *path;

  gboolean is_watched;
  MusterWatch *watch;
  gboolean is_loading, is_wanted_again;
} Latest;

typedef struct {
  MusterWorldRequest request;
  MusterWorld *previous;
} Job;

static void load (gpointer latest);

static void
latest_free (gpointer data)
{
  Latest *self = data;

  g_clear_pointer (&self->watch, muster_watch_free);
  g_clear_pointer (&self->props, g_array_unref);
  g_clear_pointer (&self->geometry, muster_path_geometry_unref);
  muster_world_request_clear (&self->request);
  muster_world_unref (self->world);
  g_free (self->path);
  g_free (self);
}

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

static MusterWorldRequest
make_request (MusterWaypointFile *file)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autofree char *scene = sidecar != NULL ? muster_sidecar_dup_scene (sidecar) : NULL;

  return (MusterWorldRequest){
    .scene = scene != NULL ? muster_waypoint_file_resolve (file, scene) : NULL,
    .folders = muster_waypoint_file_list_mesh_folders (file),
    .meshes = list_wanted_meshes (muster_waypoint_file_get_geometry (file), sidecar)
  };
}

static void
take_world (Latest *self, MusterWorld *world)
{
  g_clear_pointer (&self->props, g_array_unref);
  muster_world_unref (self->world);
  self->world = world;
}

static void
load_in_thread (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  g_task_return_pointer (task, muster_world_load (&job->request, job->previous),
                         (GDestroyNotify) muster_world_unref);
}

static void
on_loaded (GObject *file, GAsyncResult *result, gpointer data)
{
  Latest *self = data;

  self->is_loading = FALSE;
  take_world (self, g_task_propagate_pointer (G_TASK (result), NULL));
  if (self->is_wanted_again)
    load (self);
  else
    self->watch = muster_watch_new (self->world->sources, load, self);
  g_signal_emit_by_name (file, "world-changed");
  muster_model_invalidate_problems (MUSTER_MODEL (file));
}

static void
load (gpointer latest)
{
  Latest *self = latest;
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (!self->is_watched) {
    take_world (self, muster_world_load (&self->request, self->world));
    return;
  }
  self->is_wanted_again = self->is_loading;
  if (self->is_loading)
    return;
  self->is_loading = TRUE;
  g_clear_pointer (&self->watch, muster_watch_free);
  job = g_new (Job, 1);
  *job = (Job){ .request = muster_world_request_copy (&self->request),
                .previous = muster_world_ref (self->world) };
  task = g_task_new (self->file, NULL, on_loaded, self);
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, load_in_thread);
}

static Latest *
ensure_latest (MusterWaypointFile *file)
{
  Latest *self = g_object_get_data (G_OBJECT (file), LATEST_KEY);

  if (self != NULL)
    return self;
  self = g_new0 (Latest, 1);
  self->file = file;
  self->request =
    (MusterWorldRequest){ .folders = g_new0 (char *, 1), .meshes = g_new0 (char *, 1) };
  self->world = muster_world_load (&self->request, NULL);
  g_object_set_data_full (G_OBJECT (file), LATEST_KEY, self, latest_free);
  return self;
}

/* Reloads the world if the file needs a different one. Any change to the text or the sidecar makes
 * a new geometry, so comparing geometries detects both. */
static Latest *
get_latest (MusterWaypointFile *file)
{
  Latest *self = ensure_latest (file);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  const char *path = muster_document_get_path (muster_waypoint_file_get_document (file));
  MusterWorldRequest request;
  gboolean is_same;

  if (self->geometry == geometry && g_strcmp0 (self->path, path) == 0)
    return self;
  g_clear_pointer (&self->props, g_array_unref);
  g_clear_pointer (&self->geometry, muster_path_geometry_unref);
  self->geometry = muster_path_geometry_ref (geometry);
  g_free (self->path);
  self->path = g_strdup (path);

  request = make_request (file);
  is_same = muster_world_request_equal (&request, &self->request);
  muster_world_request_clear (&self->request);
  self->request = request;
  if (!is_same)
    load (self);
  return self;
}

void
muster_waypoint_file_watch_world (MusterWaypointFile *file)
{
  ensure_latest (file)->is_watched = TRUE;
}

const MusterWorld *
muster_world_of_file (MusterWaypointFile *file)
{
  return get_latest (file)->world;
}

const GArray *
muster_props_of_file (MusterWaypointFile *file)
{
  Latest *self = get_latest (file);

  if (self->props == NULL)
    self->props = muster_world_list_props (self->world, self->geometry);
  return self->props;
}

MusterBox
muster_waypoint_file_measure (MusterWaypointFile *file)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  const MusterSolid *ground = muster_world_get_ground (muster_world_of_file (file));
  const GArray *props = muster_props_of_file (file);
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
