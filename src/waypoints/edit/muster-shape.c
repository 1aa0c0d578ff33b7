/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Computes shapes: finds the waypoints that a shape works on, and has the shapes that are not
 * curves. */

#include "muster-shape-private.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"

#define MAX_SPREAD_AGENTS 1000

static void
shaped_point_clear (gpointer point)
{
  g_free (((MusterShapedPoint *) point)->name);
}

static void
stretch_free (gpointer data)
{
  MusterStretch *self = data;

  g_array_unref (self->points);
  g_array_unref (self->starts);
  g_free (self);
}

static void
add_stretch (GPtrArray *stretches, const MusterPathGeometry *geometry, MusterShapeKind kind,
             guint first, guint last)
{
  MusterStretch *stretch = g_new (MusterStretch, 1);
  const MusterGeometryPath *path = &geometry->paths[geometry->waypoints[first].path];
  const gboolean is_whole = kind == MUSTER_SHAPE_SPEED || kind == MUSTER_SHAPE_SPREAD ||
                            (first == last && kind != MUSTER_SHAPE_ROUND);

  *stretch = (MusterStretch){ .path = geometry->waypoints[first].path,
                              .first = is_whole ? path->first : first,
                              .last = is_whole ? path->first + path->count - 1 : last,
                              .points = g_array_new (FALSE, FALSE, sizeof (MusterShapedPoint)),
                              .starts = g_array_new (FALSE, FALSE, sizeof (MusterShapedStart)) };
  g_array_set_clear_func (stretch->points, shaped_point_clear);
  g_ptr_array_add (stretches, stretch);
}

/* Returns: (transfer full): of MusterStretch, as yet without points. */
static GPtrArray *
list_stretches (const MusterPathGeometry *geometry, const MusterResolvedSelection *selected,
                MusterShapeKind kind)
{
  const GArray *waypoints = selected->waypoints;
  GPtrArray *stretches = g_ptr_array_new_with_free_func (stretch_free);

  for (guint i = 0, first = 0; i < waypoints->len; i++) {
    const guint last = g_array_index (waypoints, guint, i);

    if (i + 1 < waypoints->len &&
        geometry->waypoints[g_array_index (waypoints, guint, i + 1)].path ==
          geometry->waypoints[last].path)
      continue;
    add_stretch (stretches, geometry, kind, g_array_index (waypoints, guint, first), last);
    first = i + 1;
  }
  /* An agent alone stands for its path. */
  if (stretches->len == 0 && selected->agents->len > 0) {
    const guint target = geometry->agents[g_array_index (selected->agents, guint, 0)].target;

    if (target != MUSTER_NONE)
      add_stretch (stretches, geometry, kind, target, target);
  }
  return stretches;
}

/* Whether the node holds more than a plain waypoint does. */
static gboolean
has_extras (const MusterNode *node)
{
  guint n_attributes;

  MUSTER_FOREACH_CHILD (child, node) {
    if (!muster_node_is (child, "position") && !muster_node_is (child, "waypoint"))
      return TRUE;
  }
  MUSTER_FOREACH_CHILD (child, muster_node_child (node, "waypoint")) {
    if (!muster_node_is (child, "wait"))
      return TRUE;
  }
  muster_node_attributes (node, &n_attributes);
  return n_attributes > (muster_node_attribute (node, "name") != NULL ? 1U : 0U);
}

/* Returns: (transfer full) */
static gboolean *
find_pinned (MusterWaypointFile *file, const GPtrArray *stretches)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autoptr (GArray) cues =
    sidecar != NULL ? muster_sidecar_list_cues (sidecar) : muster_cues_new ();
  g_autoptr (GHashTable) cued = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean *pinned = g_new0 (gboolean, geometry->n_waypoints);

  for (guint i = 0; i < cues->len; i++) {
    if (g_array_index (cues, MusterCue, i).when_node != NULL)
      g_hash_table_add (cued, g_array_index (cues, MusterCue, i).when_node);
  }
  for (guint s = 0; s < stretches->len; s++) {
    const MusterStretch *stretch = g_ptr_array_index (stretches, s);

    for (guint i = stretch->first; i <= stretch->last; i++) {
      g_autofree char *name = muster_path_geometry_dup_name (geometry, i);

      pinned[i] = geometry->waypoints[i].wait > 0 || has_extras (geometry->waypoints[i].node) ||
                  g_hash_table_contains (cued, name);
    }
  }
  for (guint i = 0; i < geometry->n_agents; i++) {
    if (geometry->agents[i].target != MUSTER_NONE)
      pinned[geometry->agents[i].target] = TRUE;
  }
  return pinned;
}

static MusterPoint
reflect (MusterPoint point, MusterPoint middle, double degrees)
{
  const MusterPoint across = { -sin (degrees * G_PI / 180), 0, cos (degrees * G_PI / 180) };

  return muster_point_step (point, across,
                            -2 * muster_point_dot (muster_point_subtract (point, middle), across));
}

static MusterPoint
find_middle (const MusterPathGeometry *geometry, const GPtrArray *stretches)
{
  MusterPoint min = geometry->max, max = geometry->min;

  for (guint s = 0; s < stretches->len; s++) {
    const MusterStretch *stretch = g_ptr_array_index (stretches, s);

    for (guint i = stretch->first; i <= stretch->last; i++) {
      min = muster_point_min (min, geometry->waypoints[i].position);
      max = muster_point_max (max, geometry->waypoints[i].position);
    }
  }
  return muster_point_blend (min, max, 0.5);
}

/* Agents that head for a mirrored waypoint are mirrored too. */
static void
mirror (MusterShaper *self, MusterStretch *stretch, MusterPoint middle)
{
  muster_shaper_keep (self, stretch);
  for (guint i = 0; i < stretch->points->len; i++) {
    MusterPoint *position = &g_array_index (stretch->points, MusterShapedPoint, i).position;

    *position = reflect (*position, middle, self->shape.amount);
  }
  MUSTER_FOREACH_NAMED (node, self->geometry->paths[stretch->path].node, "agent") {
    const guint position = muster_path_geometry_agent_of (self->geometry, node);
    const MusterGeometryAgent *agent = &self->geometry->agents[position];

    if (!stretch->is_copy && agent->target >= stretch->first && agent->target <= stretch->last &&
        muster_node_child (node, "startpos") != NULL)
      g_array_append_vals (
        stretch->starts,
        &(MusterShapedStart){ position, agent->target,
                              reflect (agent->start, middle, self->shape.amount) },
        1);
  }
}

/* A pinned waypoint keeps a name that does not end in a digit, as such a name says what it is
 * for. */
static gboolean
is_to_renumber (const MusterShaper *self, guint waypoint)
{
  g_autofree char *name = muster_path_geometry_dup_name (self->geometry, waypoint);

  return !self->pinned[waypoint] || name[0] == '\0' || g_ascii_isdigit (name[strlen (name) - 1]);
}

/* Returns: (transfer full): the names of the nodes that are not being renumbered. */
static MusterNamePool *
list_staying_names (const MusterShaper *self, const GPtrArray *stretches)
{
  const MusterIndex *index = self->geometry->index;
  g_autoptr (GHashTable) renamed = g_hash_table_new (NULL, NULL);
  MusterNamePool *names = muster_name_pool_new ();

  for (guint s = 0; s < stretches->len; s++) {
    const MusterStretch *stretch = g_ptr_array_index (stretches, s);

    for (guint i = stretch->first; i <= stretch->last; i++) {
      if (is_to_renumber (self, i))
        g_hash_table_add (renamed, (gpointer) self->geometry->waypoints[i].node);
    }
  }
  for (const MusterNode *node = index->nodes + 1; node < index->nodes + index->n_nodes; node++) {
    g_autofree char *name = muster_node_is (node, "node") && !g_hash_table_contains (renamed, node)
                              ? muster_node_dup (node, "name")
                              : NULL;

    muster_name_pool_add (names, name);
  }
  return names;
}

static void
renumber (MusterShaper *self, MusterStretch *stretch, MusterNamePool *taken)
{
  const char *path = self->geometry->paths[stretch->path].name;
  g_autofree char *first =
    g_strdup_printf ("%s_%.0f", path[0] != '\0' ? path : "point", self->shape.amount);

  muster_shaper_keep (self, stretch);
  for (guint i = stretch->first; i <= stretch->last; i++) {
    if (is_to_renumber (self, i))
      g_array_index (stretch->points, MusterShapedPoint, i - stretch->first).name =
        g_strdup (muster_name_pool_take (taken, first));
  }
}

static void
set_speed (MusterShaper *self, MusterStretch *stretch)
{
  muster_shaper_keep (self, stretch);
  for (guint i = 0; i < stretch->points->len; i++)
    g_array_index (stretch->points, MusterShapedPoint, i).speed = self->shape.amount;
}

/* Returns the waypoint after @waypoint, wrapping round at the end of @stretch. */
static guint
get_next (const MusterStretch *stretch, guint waypoint)
{
  return waypoint < stretch->last ? waypoint + 1 : stretch->first;
}

static double
measure_leg (const MusterPathGeometry *geometry, const MusterStretch *stretch, guint from)
{
  if (from == stretch->last && !geometry->paths[stretch->path].loops)
    return 0;
  return muster_point_distance (geometry->waypoints[from].position,
                                geometry->waypoints[get_next (stretch, from)].position);
}

static double
measure_stretch (const MusterPathGeometry *geometry, const MusterStretch *stretch)
{
  double length = 0;

  for (guint i = stretch->first; i <= stretch->last; i++)
    length += measure_leg (geometry, stretch, i);
  return length;
}

static guint
count_agents (const MusterGeometryPath *path)
{
  guint count = 0;

  MUSTER_FOREACH_NAMED (agent, path->node, "agent")
    count++;
  return count;
}

static void
spread (MusterShaper *self, MusterStretch *stretch)
{
  const MusterPathGeometry *geometry = self->geometry;
  const MusterNode *agent = muster_node_child (geometry->paths[stretch->path].node, "agent");
  const guint count =
    MAX (count_agents (&geometry->paths[stretch->path]), (guint) round (self->shape.amount));
  const double gap = measure_stretch (geometry, stretch) / count;
  guint from = stretch->first;
  double along = 0; /* the distance along the leg that starts at @from */

  muster_shaper_keep (self, stretch);
  for (guint i = 0; i < count; i++) {
    MusterShapedStart start = { .agent = muster_path_geometry_agent_of (geometry, agent) };

    while (along > 0 && from < stretch->last &&
           along >= measure_leg (geometry, stretch, from) - 1e-9)
      along -= measure_leg (geometry, stretch, from++);
    start.target = along > 1e-9 ? get_next (stretch, from) : from;
    start.position = muster_point_step (
      geometry->waypoints[from].position,
      muster_point_normalize (muster_point_subtract (geometry->waypoints[start.target].position,
                                                     geometry->waypoints[from].position)),
      along);
    g_array_append_val (stretch->starts, start);
    agent = muster_node_next (agent, "agent");
    along += gap;
  }
}

/* Agents refer to targets by name, so each target must be the first of its name on the path. */
static gboolean
check_targets (const MusterPathGeometry *geometry, const MusterStretch *stretch, GError **error)
{
  for (guint i = 0; i < stretch->starts->len; i++) {
    const guint target = g_array_index (stretch->starts, MusterShapedStart, i).target;
    g_autofree char *name = muster_path_geometry_dup_name (geometry, target);

    if (muster_path_geometry_find_waypoint (geometry, stretch->path, name) != target)
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("Each waypoint needs a name of its own first: renumber the path"));
  }
  return TRUE;
}

static gboolean
check_amount (MusterShape shape, GError **error)
{
  static const struct {
    double least, most;
  } ranges[] = {
    [MUSTER_SHAPE_ROUND] = { 0, 1e9 },
    [MUSTER_SHAPE_SMOOTH] = { 0, 1000 },
    [MUSTER_SHAPE_SUBDIVIDE] = { 0.01, 1e9 },
    [MUSTER_SHAPE_SIMPLIFY] = { 0, 1e9 },
    [MUSTER_SHAPE_MIRROR] = { -360, 360 },
    [MUSTER_SHAPE_OFFSET] = { -1e9, 1e9 },
    [MUSTER_SHAPE_ALIGN] = { 0, 100 },
    [MUSTER_SHAPE_SPACE] = { 0, 100 },
    [MUSTER_SHAPE_GRADE] = { -1e9, 1e9 },
    [MUSTER_SHAPE_RENUMBER] = { 0, 1e9 },
    [MUSTER_SHAPE_SPEED] = { MUSTER_MIN_SPEED, 1e9 },
    [MUSTER_SHAPE_SPREAD] = { 1, MAX_SPREAD_AGENTS },
  };

  if (shape.amount >= ranges[shape.kind].least && shape.amount <= ranges[shape.kind].most)
    return TRUE;
  return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The amount must be from %.10g to %.10g"),
                      ranges[shape.kind].least, ranges[shape.kind].most);
}

static void
shape_all (MusterShaper *self, const GPtrArray *stretches)
{
  static void (*const shapers[]) (MusterShaper *, MusterStretch *) = {
    [MUSTER_SHAPE_ROUND] = muster_shaper_round,
    [MUSTER_SHAPE_SMOOTH] = muster_shaper_smooth,
    [MUSTER_SHAPE_SUBDIVIDE] = muster_shaper_subdivide,
    [MUSTER_SHAPE_SIMPLIFY] = muster_shaper_simplify,
    [MUSTER_SHAPE_OFFSET] = muster_shaper_offset,
    [MUSTER_SHAPE_ALIGN] = muster_shaper_align,
    [MUSTER_SHAPE_SPACE] = muster_shaper_space,
    [MUSTER_SHAPE_GRADE] = muster_shaper_grade,
    [MUSTER_SHAPE_SPEED] = set_speed,
    [MUSTER_SHAPE_SPREAD] = spread,
  };
  const MusterShapeKind kind = self->shape.kind;
  const MusterPoint middle = find_middle (self->geometry, stretches);
  g_autoptr (MusterNamePool) taken =
    kind == MUSTER_SHAPE_RENUMBER ? list_staying_names (self, stretches) : NULL;

  for (guint i = 0; i < stretches->len; i++) {
    MusterStretch *stretch = g_ptr_array_index (stretches, i);

    stretch->is_copy = self->shape.as_copy;
    if (kind == MUSTER_SHAPE_MIRROR)
      mirror (self, stretch, middle);
    else if (kind == MUSTER_SHAPE_RENUMBER)
      renumber (self, stretch, taken);
    else
      shapers[kind](self, stretch);
  }
}

GPtrArray *
muster_shape_compute (MusterWaypointFile *file, MusterShape shape, GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (file);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  g_auto (MusterResolvedSelection) selected =
    muster_resolved_selection_new (geometry, document, TRUE);
  g_autoptr (GPtrArray) stretches = list_stretches (geometry, &selected, shape.kind);
  g_autofree gboolean *pinned = find_pinned (file, stretches);
  MusterShaper shaper = {
    .geometry = geometry, .shape = shape, .selected = selected, .pinned = pinned
  };

  if (stretches->len == 0 || muster_document_get_root (document) == NULL) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Select waypoints or a path that is not locked"));
    return NULL;
  }
  if (!check_amount (shape, error))
    return NULL;
  shape_all (&shaper, stretches);
  if (shaper.n_points > MUSTER_MAX_SHAPED_POINTS) {
    muster_fail (error, MUSTER_ERROR_LIMIT, _ ("That would be more than %d waypoints"),
                 MUSTER_MAX_SHAPED_POINTS);
    return NULL;
  }
  for (guint i = 0; i < stretches->len && shape.kind == MUSTER_SHAPE_SPREAD; i++) {
    if (!check_targets (geometry, g_ptr_array_index (stretches, i), error))
      return NULL;
  }
  return g_steal_pointer (&stretches);
}

static MusterShapeOffer
make_offer (double amount, double least, double most, double step)
{
  return (MusterShapeOffer){ .shape.amount = amount, .least = least, .most = most, .step = step };
}

/* The lengths that are offered are in proportion to the path's mean leg. */
static MusterShapeOffer
offer_for (const MusterPathGeometry *geometry, const MusterStretch *whole,
           const MusterStretch *part, MusterShapeKind kind)
{
  const double leg = muster_round_up_to_step (
    fmax (measure_stretch (geometry, whole) / MAX (whole->last - whole->first, 1), 1));
  const MusterGeometryWaypoint *first = &geometry->waypoints[part->first];
  const double last_height = geometry->waypoints[part->last].position.y;
  const guint n_agents = count_agents (&geometry->paths[whole->path]);
  MusterShapeOffer grade =
    make_offer (first->position.y, floor (fmin (first->position.y, last_height) - leg),
                ceil (fmax (first->position.y, last_height) + leg), 0.1);

  grade.shape.last_height = last_height;
  switch (kind) {
  case MUSTER_SHAPE_ROUND:
    return make_offer (leg / 5, 0, leg, leg / 100);
  case MUSTER_SHAPE_SMOOTH:
    return make_offer (4, 1, 16, 1);
  case MUSTER_SHAPE_SUBDIVIDE:
    return make_offer (leg / 4, leg / 50, leg, leg / 100);
  case MUSTER_SHAPE_SIMPLIFY:
    return make_offer (leg / 10, 0, leg, leg / 100);
  case MUSTER_SHAPE_MIRROR:
    return make_offer (90, 0, 180, 1);
  case MUSTER_SHAPE_OFFSET:
    return make_offer (leg / 10, -leg, leg, leg / 100);
  case MUSTER_SHAPE_GRADE:
    return grade;
  case MUSTER_SHAPE_RENUMBER:
    return make_offer (1, 0, 100, 1);
  case MUSTER_SHAPE_SPEED:
    return make_offer (first->speed, MUSTER_MIN_SPEED, fmax (ceil (2 * first->speed), 10), 0.1);
  case MUSTER_SHAPE_SPREAD:
    return make_offer (MAX (n_agents, 3), MAX (n_agents, 1), n_agents + 20, 1);
  case MUSTER_SHAPE_ALIGN:
  case MUSTER_SHAPE_SPACE:
  default:
    return make_offer (100, 0, 100, 1);
  }
}

MusterShapeOffer
muster_shape_offer (MusterWaypointFile *file, MusterShapeKind kind)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  g_auto (MusterResolvedSelection) selected =
    muster_resolved_selection_new (geometry, muster_waypoint_file_get_document (file), TRUE);
  g_autoptr (GPtrArray) parts = list_stretches (geometry, &selected, kind);
  g_autoptr (GPtrArray) wholes = list_stretches (geometry, &selected, MUSTER_SHAPE_SPEED);
  MusterShapeOffer offer = parts->len > 0
                             ? offer_for (geometry, wholes->pdata[0], parts->pdata[0], kind)
                             : make_offer (1, 0, 10, 1);

  offer.shape.kind = kind;
  return offer;
}
