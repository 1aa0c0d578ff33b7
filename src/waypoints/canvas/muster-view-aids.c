/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-view-aids.h"

#include "muster-leg-check.h"
#include "muster-walkable.h"
#include "muster-waypoint-edit.h"

/* What a walkable surface is built from. */
typedef struct {
  MusterSurfaces *surfaces;
  MusterWalker walker;
} Survey;

struct _MusterViewAids {
  GObject parent_instance;

  MusterWaypointFile *file;
  gboolean is_cut, shows_walkable, shows_results;
  double cut;

  /* Each of these is NULL until it is asked for. */
  GArray *misfits;
  MusterResults *results;
  MusterSolid *walkable;

  Survey survey;          /* of @walkable, or of the one that is being built */
  GCancellable *building; /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterViewAids, muster_view_aids, G_TYPE_OBJECT)

enum {
  PROP_IS_CUT = 1,
  PROP_CUT,
  PROP_SHOWS_WALKABLE,
  PROP_SHOWS_RESULTS,
  PROP_IS_BUSY,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
survey_free (gpointer survey)
{
  muster_surfaces_unref (((Survey *) survey)->surfaces);
  g_free (survey);
}

static void
build_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Survey *survey = data;
  GError *error = NULL;
  g_autoptr (MusterWalkable) walkable = muster_walkable_build (
    survey->surfaces, &survey->walker, muster_surfaces_get_solid (survey->surfaces)->bounds,
    cancellable, &error);

  if (walkable != NULL)
    g_task_return_pointer (task, muster_walkable_to_solid (walkable),
                           (GDestroyNotify) muster_solid_unref);
  else
    g_task_return_error (task, error);
}

static void
on_built (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  MusterSolid *walkable = g_task_propagate_pointer (G_TASK (result), &error);
  MusterViewAids *self = data;

  /* After a cancellation the aids may be gone, so they must not be touched. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  self->walkable = walkable;
  g_clear_object (&self->building);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_IS_BUSY]);
  if (error != NULL)
    g_signal_emit_by_name (self, "failed", error->message);
  g_signal_emit_by_name (self, "changed");
}

static void
drop_walkable (MusterViewAids *self)
{
  g_cancellable_cancel (self->building);
  g_clear_object (&self->building);
  g_clear_pointer (&self->walkable, muster_solid_unref);
  g_clear_pointer (&self->survey.surfaces, muster_surfaces_unref);
}

static Survey
find_wanted_survey (MusterViewAids *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  const MusterWorld *world = muster_waypoint_file_get_world (self->file);
  const guint path =
    muster_path_geometry_path_of (geometry, muster_waypoints_get_current_path (self->file));

  return (Survey){ .surfaces = muster_world_get_ground (world) != NULL ? world->surfaces : NULL,
                   .walker =
                     path != MUSTER_NONE ? geometry->paths[path].walker : MUSTER_USUAL_WALKER };
}

static void
update_walkable (MusterViewAids *self)
{
  const Survey wanted = self->shows_walkable ? find_wanted_survey (self) : (Survey){ 0 };
  g_autoptr (GTask) task = NULL;

  if (wanted.surfaces == self->survey.surfaces &&
      (wanted.surfaces == NULL || muster_walker_equal (&wanted.walker, &self->survey.walker)))
    return;
  drop_walkable (self);
  if (wanted.surfaces != NULL) {
    self->survey = (Survey){ muster_surfaces_ref (wanted.surfaces), wanted.walker };
    self->building = g_cancellable_new ();
    task = g_task_new (NULL, self->building, on_built, self);
    g_task_set_task_data (
      task,
      g_memdup2 (&(Survey){ muster_surfaces_ref (wanted.surfaces), wanted.walker }, sizeof wanted),
      survey_free);
    g_task_run_in_thread (task, build_in_thread);
  }
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_IS_BUSY]);
  g_signal_emit_by_name (self, "changed");
}

static void
on_geometry_changed (MusterViewAids *self)
{
  g_clear_pointer (&self->results, muster_results_unref);
  g_clear_pointer (&self->misfits, g_array_unref);
  update_walkable (self);
}

static void
on_problems_changed (MusterViewAids *self)
{
  g_clear_pointer (&self->misfits, g_array_unref);
  if (muster_waypoint_file_get_world (self->file)->surfaces != NULL)
    g_signal_emit_by_name (self, "changed");
}

static gboolean *
find_flag (MusterViewAids *self, guint id)
{
  if (id == PROP_IS_CUT)
    return &self->is_cut;
  return id == PROP_SHOWS_WALKABLE ? &self->shows_walkable : &self->shows_results;
}

static void
muster_view_aids_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  MusterViewAids *self = MUSTER_VIEW_AIDS (object);

  if (id == PROP_CUT)
    g_value_set_double (value, self->cut);
  else
    g_value_set_boolean (value,
                         id == PROP_IS_BUSY ? self->building != NULL : *find_flag (self, id));
}

static void
muster_view_aids_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  MusterViewAids *self = MUSTER_VIEW_AIDS (object);

  if (id == PROP_CUT)
    self->cut = g_value_get_double (value);
  else
    *find_flag (self, id) = g_value_get_boolean (value);
  update_walkable (self);
  g_signal_emit_by_name (self, "changed");
}

static void
muster_view_aids_finalize (GObject *object)
{
  MusterViewAids *self = MUSTER_VIEW_AIDS (object);

  drop_walkable (self);
  g_clear_pointer (&self->results, muster_results_unref);
  g_clear_pointer (&self->misfits, g_array_unref);
  g_object_unref (self->file);
  G_OBJECT_CLASS (muster_view_aids_parent_class)->finalize (object);
}

static void
muster_view_aids_class_init (MusterViewAidsClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = muster_view_aids_get_property;
  object_class->set_property = muster_view_aids_set_property;
  object_class->finalize = muster_view_aids_finalize;
  properties[PROP_IS_CUT] = g_param_spec_boolean ("is-cut", NULL, NULL, FALSE, flags);
  properties[PROP_CUT] =
    g_param_spec_double ("cut", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
  properties[PROP_SHOWS_WALKABLE] =
    g_param_spec_boolean ("shows-walkable", NULL, NULL, FALSE, flags);
  properties[PROP_SHOWS_RESULTS] = g_param_spec_boolean ("shows-results", NULL, NULL, FALSE, flags);
  properties[PROP_IS_BUSY] =
    g_param_spec_boolean ("is-busy", NULL, NULL, FALSE, flags & ~G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  g_signal_new ("changed", MUSTER_TYPE_VIEW_AIDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("failed", MUSTER_TYPE_VIEW_AIDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
muster_view_aids_init (MusterViewAids *self)
{
}

MusterViewAids *
muster_view_aids_new (MusterWaypointFile *file)
{
  MusterViewAids *self = g_object_new (MUSTER_TYPE_VIEW_AIDS, NULL);

  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (on_geometry_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "problems-changed", G_CALLBACK (on_problems_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "world-changed", G_CALLBACK (update_walkable), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (update_walkable), self, G_CONNECT_SWAPPED);
  return self;
}

MusterPainting
muster_view_aids_begin_painting (MusterViewAids *self)
{
  MusterWaypointPreview *preview = muster_waypoint_file_get_preview (self->file);
  MusterPainting painting = {
    .geometry = muster_waypoint_file_get_geometry (self->file),
    .simulation = muster_waypoint_preview_get_simulation (preview),
    .conflicts = muster_waypoint_preview_get_conflicts (preview),
    .world = muster_waypoint_preview_get_world (preview),
    .props = muster_waypoint_preview_get_props (preview),
    .results = self->shows_results ? muster_view_aids_get_results (self) : NULL,
    .map = { .is_cut = self->is_cut, .cut = self->cut, .walkable = self->walkable },
  };

  if (self->misfits == NULL && painting.world->surfaces != NULL)
    self->misfits = muster_problems_list_misfits (
      muster_model_get_problems (MUSTER_MODEL (self->file)), painting.geometry);
  painting.misfits = self->misfits;
  return painting;
}

double
muster_view_aids_get_ceiling (MusterViewAids *self)
{
  return self->is_cut ? self->cut : INFINITY;
}

MusterResults *
muster_view_aids_get_results (MusterViewAids *self)
{
  if (self->results == NULL)
    self->results = muster_results_new (muster_waypoint_file_get_simulation (self->file));
  return self->results;
}
