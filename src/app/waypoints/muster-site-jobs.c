/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-site-jobs.h"

#include "muster-job-dialog.h"
#include "muster-site-export.h"
#include "muster-turns.h"
#include "muster-ui.h"

typedef struct {
  MusterSketch *sketch; /* not for the thread; NULL once it has its answer */
  MusterWorld *world;
  MusterWayRequest request;
  GArray *points; /* one of these two is NULL */
  GError *error;
} Way;

typedef struct {
  MusterSimulation *simulation;
  gboolean *lane;
  MusterTurns *turns; /* NULL until they are planned */
} Planning;

typedef struct {
  MusterSimulation *simulation;
  MusterWorld *world;
  GHashTable *costumes; /* nullable */
  char *path;
  GBytes *contents; /* NULL until they are made */
} Export;

static MusterWaypointFile *
file_of (gpointer page)
{
  return MUSTER_WAYPOINT_FILE (muster_page_get_model (page));
}

/* A click where no way leads is a small thing, so it gets a toast and not the job's alert. */
static gboolean
find_way (gpointer data, GCancellable *cancellable, GError **error)
{
  Way *self = data;

  self->points = muster_way_find (self->world->surfaces, &self->request, cancellable, &self->error);
  return TRUE;
}

static gboolean
finish_way (GtkWidget *page, gpointer data, GError **error)
{
  Way *self = data;
  g_autoptr (MusterSketch) sketch = g_steal_pointer (&self->sketch);

  muster_sketch_reach_goal (sketch, self->points);
  if (self->error != NULL)
    muster_ui_toast (page, self->error->message);
  return TRUE;
}

static void
way_free (gpointer data)
{
  Way *self = data;

  /* The user has cancelled, or closed the page, so the sketch must not be finished now either. */
  if (self->sketch != NULL) {
    muster_sketch_forget_goal (self->sketch);
    g_object_unref (self->sketch);
  }
  muster_world_unref (self->world);
  g_clear_pointer (&self->points, g_array_unref);
  g_clear_error (&self->error);
  g_free (self);
}

void
muster_find_way_for_sketch (MusterPage *page, MusterSketch *sketch)
{
  Way *self = g_new (Way, 1);

  *self = (Way){ .sketch = g_object_ref (sketch),
                 .world = muster_world_ref (muster_waypoint_file_get_world (file_of (page))),
                 .request = *muster_sketch_get_request (sketch) };
  muster_job_run (GTK_WIDGET (page), (MusterJob){ .heading = _ ("Finding a Way"),
                                                  .failure = _ ("Could Not Route Around"),
                                                  .work = find_way,
                                                  .finish = finish_way,
                                                  .data = self,
                                                  .free_data = way_free });
}

static gboolean
plan_turns (gpointer data, GCancellable *cancellable, GError **error)
{
  Planning *self = data;

  self->turns = muster_turns_plan (self->simulation, self->lane, error);
  return self->turns != NULL;
}

static gboolean
finish_turns (GtkWidget *page, gpointer data, GError **error)
{
  const Planning *self = data;
  g_autofree char *remark = muster_turns_describe (self->turns);

  if (!muster_turns_apply (self->turns, file_of (page), error))
    return FALSE;
  muster_ui_toast (page, remark);
  return TRUE;
}

static void
planning_free (gpointer data)
{
  Planning *self = data;

  muster_simulation_free (self->simulation);
  g_free (self->lane);
  g_clear_pointer (&self->turns, muster_turns_free);
  g_free (self);
}

/* Takes ownership of @lane. */
static Planning *
planning_new (MusterPage *page, gboolean *lane)
{
  Planning *self = g_new0 (Planning, 1);

  self->simulation =
    muster_waypoint_preview_simulate (muster_waypoint_file_get_preview (file_of (page)));
  self->lane = lane;
  return self;
}

static void
run_planning (GtkWidget *page, Planning *planning)
{
  muster_job_run (page, (MusterJob){ .heading = _ ("Planning the Turns"),
                                     .failure = _ ("The Agents Cannot Take Turns"),
                                     .work = plan_turns,
                                     .finish = finish_turns,
                                     .data = planning,
                                     .free_data = planning_free });
}

void
muster_take_turns_on_selection (MusterPage *page)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file_of (page));
  g_auto (MusterResolvedSelection) selection =
    muster_resolved_selection_new (geometry, muster_page_get_document (page), FALSE);

  run_planning (GTK_WIDGET (page),
                planning_new (page, muster_lane_from_selection (geometry, &selection)));
}

static void
on_turns_answered (MusterDialog *dialog, const char *response, Planning **planning)
{
  if (g_str_equal (response, "accept") && muster_dialog_get_near (dialog) != NULL &&
      *planning != NULL)
    run_planning (muster_dialog_get_near (dialog), g_steal_pointer (planning));
}

static void
offer_free (gpointer planning)
{
  g_clear_pointer ((Planning **) planning, planning_free);
  g_free (planning);
}

void
muster_offer_turns_for_conflict (MusterPage *page, guint position)
{
  MusterWaypointPreview *preview = muster_waypoint_file_get_preview (file_of (page));
  const MusterConflict *conflict = &g_array_index (
    muster_waypoint_preview_get_conflicts (preview)->list, MusterConflict, position);
  Planning *planning = planning_new (
    page, muster_lane_from_conflict (muster_waypoint_preview_get_simulation (preview), conflict));
  MusterDialog *dialog = muster_dialog_new (
    MUSTER_TYPE_DIALOG, GTK_WIDGET (page), _ ("No Wait Keeps Them Apart"),
    _ (
      "Agents can wait before that stretch until it is free instead. That adds waitstates and cues."));

  muster_dialog_ask (dialog, _ ("_One at a Time"), ADW_RESPONSE_SUGGESTED, NULL);
  muster_dialog_connect (dialog, G_CALLBACK (on_turns_answered),
                         g_memdup2 (&planning, sizeof (Planning *)), offer_free);
  muster_dialog_present (dialog);
}

static gboolean
make_export (gpointer data, GCancellable *cancellable, GError **error)
{
  Export *self = data;

  self->contents = muster_site_to_glb (self->simulation, self->world, self->costumes, error);
  return self->contents != NULL;
}

static gboolean
finish_export (GtkWidget *page, gpointer data, GError **error)
{
  muster_ui_export (page, ((Export *) data)->path, ((Export *) data)->contents);
  return TRUE;
}

static void
export_free (gpointer data)
{
  Export *self = data;

  muster_simulation_free (self->simulation);
  muster_world_unref (self->world);
  g_clear_pointer (&self->costumes, g_hash_table_unref);
  g_clear_pointer (&self->contents, g_bytes_unref);
  g_free (self->path);
  g_free (self);
}

void
muster_export_site (gpointer page, const char *path)
{
  MusterWaypointFile *file = file_of (page);
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autoptr (GError) error = NULL;
  Export *self;

  if (!muster_world_check_not_read (muster_waypoint_file_get_world (file), path, &error)) {
    muster_ui_alert (page, _ ("Could Not Export the Site"), error->message);
    return;
  }
  self = g_new (Export, 1);
  *self = (Export){ .simulation =
                      muster_waypoint_preview_simulate (muster_waypoint_file_get_preview (file)),
                    .world = muster_world_ref (muster_waypoint_file_get_world (file)),
                    .costumes = sidecar != NULL ? muster_sidecar_list_costumes (sidecar) : NULL,
                    .path = g_strdup (path) };
  muster_job_run (page, (MusterJob){ .heading = _ ("Exporting the Site"),
                                     .failure = _ ("Could Not Export the Site"),
                                     .work = make_export,
                                     .finish = finish_export,
                                     .data = self,
                                     .free_data = export_free });
}
