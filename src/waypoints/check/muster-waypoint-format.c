/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-format.h"

#include <glib/gi18n.h>

#include "muster-file-simulation.h"
#include "muster-leg.h"
#include "muster-waypoint-check.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-fields.h"

#define BACKGROUND_CHECK_SIZE (512 * 1024)
#define BACKGROUND_KEY "muster-background-check"

/* All that a check reads, so that it can run in a thread. */
typedef struct {
  MusterPathGeometry *geometry;
  MusterSimulationOptions preview; /* owns its cues */
  GBytes *sidecar_text;            /* which @preview is from */
  MusterEncoding encoding;
  char *path;
} CheckJob;

/* Of a file that is checked in the background. */
typedef struct {
  gboolean is_running;
  GPtrArray *problems;         /* from the latest check; nullable */
  GBytes *text, *sidecar_text; /* what that check read */
} Background;

static GBytes *
get_sidecar_text (MusterWaypointFile *file)
{
  return muster_document_get_index (muster_waypoint_file_get_sidecar_document (file))->bytes;
}

static CheckJob *
check_job_new (MusterWaypointFile *file)
{
  MusterDocument *document = muster_waypoint_file_get_document (file);
  const MusterIndex *index = muster_document_get_index (document);
  CheckJob *job = g_new (CheckJob, 1);

  job->geometry = muster_index_is_broken (index)
                    ? muster_path_geometry_new (index)
                    : muster_path_geometry_ref (muster_waypoint_file_get_geometry (file));
  job->preview = muster_simulation_options_of_file (file);
  job->sidecar_text = g_bytes_ref (get_sidecar_text (file));
  job->encoding = muster_document_get_encoding (document);
  job->path = g_strdup (muster_document_get_path (document));
  return job;
}

static GPtrArray *
check_job_run (const CheckJob *job)
{
  return muster_waypoints_check (job->geometry, &job->preview, job->encoding, job->path);
}

static void
check_job_free (gpointer data)
{
  CheckJob *job = data;

  muster_path_geometry_unref (job->geometry);
  g_array_unref (job->preview.cues);
  g_bytes_unref (job->sidecar_text);
  g_free (job->path);
  g_free (job);
}

static void
background_clear (Background *self)
{
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->text, g_bytes_unref);
  g_clear_pointer (&self->sidecar_text, g_bytes_unref);
}

static void
background_free (gpointer self)
{
  background_clear (self);
  g_free (self);
}

static void
check_in_thread (GTask *task, gpointer file, gpointer job, GCancellable *cancellable)
{
  g_task_return_pointer (task, check_job_run (job), (GDestroyNotify) g_ptr_array_unref);
}

static void
on_checked (GObject *file, GAsyncResult *result, gpointer data)
{
  Background *background = data;
  const CheckJob *job = g_task_get_task_data (G_TASK (result));

  background_clear (background);
  background->is_running = FALSE;
  background->problems = g_task_propagate_pointer (G_TASK (result), NULL);
  background->text = g_bytes_ref (job->geometry->index->bytes);
  background->sidecar_text = g_bytes_ref (job->sidecar_text);
  muster_model_invalidate_problems (MUSTER_MODEL (file));
}

static GPtrArray *
check (MusterModel *model)
{
  MusterWaypointFile *file = MUSTER_WAYPOINT_FILE (model);
  const MusterIndex *index = muster_document_get_index (muster_model_get_document (model));
  Background *background = g_object_get_data (G_OBJECT (file), BACKGROUND_KEY);

  if (background == NULL || index->length < BACKGROUND_CHECK_SIZE ||
      muster_index_is_broken (index)) {
    CheckJob *job = check_job_new (file);
    GPtrArray *problems = check_job_run (job);

    check_job_free (job);
    return problems;
  }

  if (background->text == index->bytes && background->sidecar_text == get_sidecar_text (file))
    return g_ptr_array_ref (background->problems);
  if (!background->is_running) {
    g_autoptr (GTask) task = g_task_new (file, NULL, on_checked, background);

    background->is_running = TRUE;
    g_task_set_task_data (task, check_job_new (file), check_job_free);
    g_task_run_in_thread (task, check_in_thread);
  }
  return g_ptr_array_new ();
}

static gboolean
rename_element (MusterModel *model, const MusterNode *node, const char *name, GError **error)
{
  return muster_waypoints_rename (MUSTER_WAYPOINT_FILE (model), node, name, error);
}

static char *
describe (MusterModel *model, const MusterTarget *target)
{
  const MusterPathGeometry *geometry =
    muster_waypoint_file_get_geometry (MUSTER_WAYPOINT_FILE (model));
  const guint position = muster_path_geometry_waypoint_of (
    geometry, muster_node_enclosing (target->node != NULL ? target->node : target->parent, "node"));
  const MusterGeometryWaypoint *waypoint;
  MusterLeg leg;

  if (target->field->role != MUSTER_WAYPOINT_ROLE_SPEED || position == MUSTER_NONE)
    return NULL;
  waypoint = &geometry->waypoints[position];
  if (position == geometry->paths[waypoint->path].first)
    return g_strdup_printf (_ ("%.1f km/h"), waypoint->speed * 3.6);
  leg = muster_leg_make (waypoint[-1].position, waypoint - 1, waypoint, (MusterPoint){ 0 });
  return g_strdup_printf (_ ("%.1f m in %.1f s"), leg.length, muster_leg_get_duration (&leg));
}

MusterWaypointFile *
muster_waypoint_file_open (MusterDocument *document)
{
  static const MusterFormat format = { .fields = &muster_waypoint_file_field,
                                       .check = check,
                                       .rename = rename_element,
                                       .describe = describe };

  return muster_waypoint_file_new (document, &format);
}

void
muster_waypoint_file_check_in_background (MusterWaypointFile *file)
{
  g_return_if_fail (g_object_get_data (G_OBJECT (file), BACKGROUND_KEY) == NULL);

  g_object_set_data_full (G_OBJECT (file), BACKGROUND_KEY, g_new0 (Background, 1), background_free);
}
