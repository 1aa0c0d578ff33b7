/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-format.h"

#include <glib/gi18n.h>

#include "muster-leg.h"
#include "muster-renaming.h"
#include "muster-waypoint-check.h"
#include "muster-waypoint-fields.h"

#define BACKGROUND_CHECK_SIZE (512 * 1024)

typedef struct {
  MusterWaypointSubject subject; /* owns all that it points to but the file */
  GBytes *sidecar_text;          /* the text that the subject's cues and costumes were read from */
} CheckJob;

/* The state of a file's background checks. */
typedef struct {
  gboolean is_running;
  CheckJob *job; /* the latest that has ended; nullable, like its problems */
  GPtrArray *problems;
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
  GError *sidecar_error = NULL;
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, &sidecar_error);
  CheckJob *job = g_new (CheckJob, 1);

  job->subject = (MusterWaypointSubject){
    .file = file,
    .geometry = muster_index_is_broken (index)
                  ? muster_path_geometry_new (index)
                  : muster_path_geometry_ref (muster_waypoint_file_get_geometry (file)),
    .preview = muster_waypoint_preview_dup_options (muster_waypoint_file_get_preview (file)),
    .world = muster_world_ref (muster_waypoint_file_get_world (file)),
    .costumes = sidecar != NULL ? muster_sidecar_list_costumes (sidecar) : NULL,
    .sidecar_error = sidecar_error,
    .encoding = muster_document_get_encoding (document),
    .path = g_strdup (muster_document_get_path (document)),
  };
  job->sidecar_text = g_bytes_ref (get_sidecar_text (file));
  return job;
}

static gboolean
check_job_is_current (const CheckJob *job, MusterWaypointFile *file)
{
  return job->subject.geometry->index ==
           muster_document_get_index (muster_waypoint_file_get_document (file)) &&
         job->sidecar_text == get_sidecar_text (file) &&
         job->subject.world == muster_waypoint_file_get_world (file);
}

static void
check_job_free (CheckJob *job)
{
  muster_path_geometry_unref (job->subject.geometry);
  g_array_unref (job->subject.preview.cues);
  muster_world_unref (job->subject.world);
  g_clear_pointer (&job->subject.costumes, g_hash_table_unref);
  g_clear_error (&job->subject.sidecar_error);
  g_free (job->subject.path);
  g_bytes_unref (job->sidecar_text);
  g_free (job);
}

static void
background_clear (Background *self)
{
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->job, check_job_free);
}

static void
background_free (gpointer self)
{
  background_clear (self);
  g_free (self);
}

static void
check_in_thread (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  const CheckJob *job = data;

  g_task_return_pointer (task, muster_waypoints_check (&job->subject),
                         (GDestroyNotify) g_ptr_array_unref);
}

static void
on_checked (GObject *file, GAsyncResult *result, gpointer data)
{
  Background *background = data;

  background_clear (background);
  background->is_running = FALSE;
  background->job = g_task_get_task_data (G_TASK (result));
  background->problems = g_task_propagate_pointer (G_TASK (result), NULL);
  muster_model_invalidate_problems (MUSTER_MODEL (file));
}

static GPtrArray *
check (MusterModel *model)
{
  CheckJob *job = check_job_new (MUSTER_WAYPOINT_FILE (model));
  GPtrArray *problems = muster_waypoints_check (&job->subject);

  check_job_free (job);
  return problems;
}

static GPtrArray *
check_in_background (MusterModel *model, gpointer data)
{
  MusterWaypointFile *file = MUSTER_WAYPOINT_FILE (model);
  const MusterIndex *index = muster_document_get_index (muster_model_get_document (model));
  Background *background = data;

  if (index->length < BACKGROUND_CHECK_SIZE || muster_index_is_broken (index))
    return check (model);
  if (background->job != NULL && check_job_is_current (background->job, file))
    return g_ptr_array_ref (background->problems);
  if (!background->is_running) {
    g_autoptr (GTask) task = g_task_new (file, NULL, on_checked, background);

    background->is_running = TRUE;
    /* on_checked() takes the job. */
    g_task_set_task_data (task, check_job_new (file), NULL);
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
  muster_model_set_checker (MUSTER_MODEL (file), check_in_background, g_new0 (Background, 1),
                            background_free);
}
