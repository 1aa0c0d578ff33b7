/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-sketch.h"

#include "muster-path-settings.h"
#include "muster-waypoint-edit.h"

/* In pixels: a click so near to an end of the sketch is on it. */
#define END_REACH 8.0
#define DOUBLE_CLICK_REACH 12.0

/* What is to happen once the way to the goal is found. */
typedef enum {
  GOAL_NONE,
  GOAL_GO_ON,
  GOAL_FINISH,
  GOAL_CLOSE,
  GOAL_FORGET,
} Goal;

struct _MusterSketch {
  GObject parent_instance;

  MusterWaypointFile *file;
  GArray *points;
  GArray *clicks;        /* of guint: how many points there were before each click */
  MusterElement *anchor; /* nullable: the end waypoint that the sketch extends, and starts at */
  gboolean routes;
  Goal goal;
  MusterWayRequest request;
};

G_DEFINE_FINAL_TYPE (MusterSketch, muster_sketch, G_TYPE_OBJECT)

static const MusterNode *
get_anchor (MusterSketch *self)
{
  return self->anchor != NULL ? muster_element_get_node (self->anchor) : NULL;
}

static MusterPoint
get_last (MusterSketch *self)
{
  return g_array_index (self->points, MusterPoint, self->points->len - 1);
}

/* Returns: (transfer none) (nullable): the anchor, or else the current path if that is empty. */
static const MusterNode *
find_neighbour (MusterSketch *self)
{
  const MusterNode *path = muster_waypoints_get_current_path (self->file);

  if (get_anchor (self) != NULL)
    return get_anchor (self);
  return muster_node_child (path, "node") == NULL ? path : NULL;
}

/* Returns: (transfer none) (nullable): the path that the sketch will join. */
static const MusterGeometryPath *
find_path (MusterSketch *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  const guint path =
    muster_path_geometry_path_of (geometry, muster_node_enclosing (find_neighbour (self), "path"));

  return path != MUSTER_NONE ? &geometry->paths[path] : NULL;
}

/* Finds the other @end, if the pointer is on it and the path has at least three points. */
static gboolean
find_closing_end (MusterSketch *self, const MusterPointer *pointer, MusterPoint *end)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  const guint anchor = muster_path_geometry_waypoint_of (geometry, get_anchor (self));
  guint count = self->points->len;

  *end = g_array_index (self->points, MusterPoint, 0);
  if (anchor != MUSTER_NONE) {
    const MusterGeometryPath *path = &geometry->paths[geometry->waypoints[anchor].path];

    *end = geometry->waypoints[anchor == path->first ? path->first + path->count - 1 : path->first]
             .position;
    count += path->count - 1;
  }
  return count >= 3 && muster_pointer_measure (pointer, *end) <= END_REACH;
}

static void
close_loop (MusterSketch *self)
{
  MusterHistory *history =
    muster_document_get_history (muster_waypoint_file_get_document (self->file));
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, NULL);
  g_autofree char *name = NULL;

  muster_history_begin (history, NULL);
  if (get_anchor (self) != NULL)
    muster_document_select (muster_waypoint_file_get_document (self->file), get_anchor (self));
  muster_sketch_finish (self);
  name = muster_node_dup (muster_waypoints_get_current_path (self->file), "name");
  if (sidecar != NULL) {
    muster_sidecar_set_path_loops (sidecar, muster_waypoint_file_get_geometry (self->file),
                                   name != NULL ? name : "", TRUE);
    muster_waypoint_file_commit_sidecar (self->file, sidecar);
  }
  muster_history_end (history);
}

/* A point on the plan keeps the last one's height above the ground, on the same storey. The first
 * lies on the floor that the cut shows, or else on the ground at a height of 0. */
static double
choose_height (MusterSketch *self, const MusterSketchClick *click)
{
  const MusterSurfaces *surfaces = muster_waypoint_file_get_world (self->file)->surfaces;
  const gboolean is_first = self->points->len == 0;
  MusterPoint place = { click->place.x, is_first ? 0 : get_last (self).y, click->place.z };
  double clearance = 0, ground;

  if (surfaces == NULL || (find_path (self) != NULL && find_path (self)->flies))
    return place.y;
  if (is_first && isfinite (click->ceiling)) {
    ground =
      muster_surfaces_find_below (surfaces, (MusterPoint){ place.x, click->ceiling, place.z },
                                  muster_walker_get_least_upness (&MUSTER_USUAL_WALKER));
    return isfinite (ground) ? ground : 0;
  }
  if (!is_first && muster_surfaces_find_ground (surfaces, get_last (self), &ground))
    clearance = place.y - ground;
  return muster_surfaces_find_ground (surfaces, place, &ground) ? ground + clearance : place.y;
}

static void
add_points (MusterSketch *self, const MusterPoint *points, guint count)
{
  g_array_append_val (self->clicks, self->points->len);
  g_array_append_vals (self->points, points, count);
  g_signal_emit_by_name (self, "changed");
}

static void
begin (MusterSketch *self, const MusterSketchClick *click, MusterPoint place)
{
  g_autoptr (GArray) picks =
    muster_pick_points (muster_waypoint_file_get_geometry (self->file), click->pointer);
  const MusterPick *pick = picks->len > 0 ? &g_array_index (picks, MusterPick, 0) : NULL;

  if (pick != NULL && pick->waypoint != MUSTER_NONE &&
      (muster_node_next (pick->node, "node") == NULL ||
       muster_node_previous (pick->node, "node") == NULL)) {
    self->anchor = muster_model_get_element (MUSTER_MODEL (self->file), pick->node);
    place = pick->position;
  }
  add_points (self, &place, 1);
}

static gboolean
is_routing (MusterSketch *self)
{
  return self->routes &&
         muster_world_get_ground (muster_waypoint_file_get_world (self->file)) != NULL &&
         (find_path (self) == NULL || !find_path (self)->flies);
}

static void
set_goal (MusterSketch *self, Goal goal, MusterWayRequest request)
{
  self->goal = goal;
  self->request = request;
  self->request.from = get_last (self);
  self->request.walker = find_path (self) != NULL ? find_path (self)->walker : MUSTER_USUAL_WALKER;
  g_signal_emit_by_name (self, "goal-set");
}

static void
muster_sketch_finalize (GObject *object)
{
  MusterSketch *self = MUSTER_SKETCH (object);

  g_clear_object (&self->anchor);
  g_array_unref (self->points);
  g_array_unref (self->clicks);
  g_object_unref (self->file);
  G_OBJECT_CLASS (muster_sketch_parent_class)->finalize (object);
}

static void
muster_sketch_class_init (MusterSketchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_sketch_finalize;
  g_signal_new ("changed", MUSTER_TYPE_SKETCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("goal-set", MUSTER_TYPE_SKETCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
muster_sketch_init (MusterSketch *self)
{
  self->points = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  self->clicks = g_array_new (FALSE, FALSE, sizeof (guint));
}

MusterSketch *
muster_sketch_new (MusterWaypointFile *file)
{
  MusterSketch *self = g_object_new (MUSTER_TYPE_SKETCH, NULL);

  self->file = g_object_ref (file);
  return self;
}

gboolean
muster_sketch_get_routes (MusterSketch *self)
{
  return self->routes;
}

void
muster_sketch_set_routes (MusterSketch *self, gboolean routes)
{
  self->routes = routes;
}

const GArray *
muster_sketch_get_points (MusterSketch *self)
{
  return self->points;
}

void
muster_sketch_click (MusterSketch *self, const MusterSketchClick *click)
{
  const gboolean is_on_plan = isnan (click->place.y);
  MusterPoint place = click->place, end;

  if (self->goal != GOAL_NONE) {
    if (click->is_double)
      muster_sketch_finish (self);
    return;
  }
  if (is_on_plan)
    place.y = choose_height (self, click);
  if (self->points->len == 0) {
    begin (self, click, place);
  } else if (find_closing_end (self, click->pointer, &end)) {
    if (is_routing (self))
      set_goal (self, GOAL_CLOSE, (MusterWayRequest){ .to = end });
    else
      close_loop (self);
  } else if (muster_pointer_measure (click->pointer, get_last (self)) <
             (click->is_double ? DOUBLE_CLICK_REACH : END_REACH)) {
    if (click->is_double)
      muster_sketch_finish (self);
  } else if (is_routing (self)) {
    set_goal (self, GOAL_GO_ON,
              (MusterWayRequest){
                .to = place, .ends_on_any_floor = is_on_plan, .ceiling = click->ceiling });
  } else {
    add_points (self, &place, 1);
  }
}

const MusterWayRequest *
muster_sketch_get_request (MusterSketch *self)
{
  return &self->request;
}

void
muster_sketch_reach_goal (MusterSketch *self, const GArray *points)
{
  const Goal goal = self->goal;

  self->goal = GOAL_NONE;
  /* The end of a loop is there already. */
  if (points != NULL && goal != GOAL_FORGET)
    add_points (self, &g_array_index (points, MusterPoint, 0), points->len - (goal == GOAL_CLOSE));
  if (goal == GOAL_FINISH)
    muster_sketch_finish (self);
  else if (goal == GOAL_CLOSE && points != NULL)
    close_loop (self);
}

void
muster_sketch_forget_goal (MusterSketch *self)
{
  self->goal = GOAL_NONE;
}

gboolean
muster_sketch_finish (MusterSketch *self)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  const MusterNode *neighbour = find_neighbour (self);
  const gboolean is_anchored = get_anchor (self) != NULL,
                 before = is_anchored && muster_node_next (neighbour, "node") != NULL;

  if (self->goal == GOAL_GO_ON)
    self->goal = GOAL_FINISH;
  if (self->goal == GOAL_FINISH || self->goal == GOAL_CLOSE)
    return TRUE;
  for (guint i = is_anchored; i < self->points->len; i++)
    g_array_append_val (
      points, g_array_index (self->points, MusterPoint, before ? self->points->len - i : i));
  if (!muster_sketch_cancel (self))
    return FALSE;
  if (points->len > 0)
    muster_waypoints_insert (self->file, neighbour, before, points);
  return TRUE;
}

gboolean
muster_sketch_take_back_click (MusterSketch *self)
{
  if (self->goal != GOAL_NONE && self->goal != GOAL_FORGET) {
    self->goal = GOAL_FORGET;
    return TRUE;
  }
  if (self->clicks->len <= 1)
    return muster_sketch_cancel (self);
  g_array_set_size (self->points, g_array_index (self->clicks, guint, self->clicks->len - 1));
  g_array_set_size (self->clicks, self->clicks->len - 1);
  g_signal_emit_by_name (self, "changed");
  return TRUE;
}

gboolean
muster_sketch_cancel (MusterSketch *self)
{
  if (self->points->len == 0)
    return FALSE;
  if (self->goal != GOAL_NONE)
    self->goal = GOAL_FORGET;
  g_array_set_size (self->points, 0);
  g_array_set_size (self->clicks, 0);
  g_clear_object (&self->anchor);
  g_signal_emit_by_name (self, "changed");
  return TRUE;
}
