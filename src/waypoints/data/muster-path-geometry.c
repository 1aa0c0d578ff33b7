/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-path-geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "muster-value.h"

typedef struct {
  MusterPathGeometry *geometry;
  GArray *paths, *waypoints, *agents, *conditions;
} Reader;

static double
read_finite (const MusterNode *node, const char *attribute)
{
  const double value = muster_node_read_number (node, attribute);

  return isnan (value) ? 0 : CLAMP (value, -MUSTER_MAX_MAGNITUDE, MUSTER_MAX_MAGNITUDE);
}

static MusterPoint
read_point (const MusterNode *node)
{
  return (MusterPoint){ read_finite (node, "x"), read_finite (node, "y"), read_finite (node, "z") };
}

static const char *
read_text (MusterPathGeometry *self, const MusterNode *node, const char *attribute)
{
  g_autofree char *text = muster_node_dup (node, attribute);

  return text != NULL ? g_string_chunk_insert (self->strings, text) : "";
}

static void
read_waypoint (Reader *self, const MusterNode *node)
{
  const MusterNode *details = muster_node_child (node, "waypoint");
  MusterGeometryWaypoint waypoint = {
    .node = node,
    .position = read_point (muster_node_child (node, "position")),
    .speed = fmax (read_finite (details, "speed"), MUSTER_MIN_SPEED),
    .wait = fmax (read_finite (muster_node_child (details, "wait"), "duration"), 0),
    .path = self->paths->len,
    .first_condition = self->conditions->len
  };

  MUSTER_FOREACH_NAMED (child, details, "waitstate") {
    const MusterCondition condition = { .node = child,
                                        .agent = read_text (self->geometry, child, "agent"),
                                        .state = read_text (self->geometry, child, "state"),
                                        .level_text = read_text (self->geometry, child, "level"),
                                        .level = muster_node_read_number (child, "level"),
                                        .waypoint = self->waypoints->len };

    g_array_append_val (self->conditions, condition);
    waypoint.n_conditions++;
  }
  g_array_append_val (self->waypoints, waypoint);
}

static void
read_path (Reader *self, const MusterNode *node)
{
  MusterGeometryPath path = { .node = node,
                              .name = read_text (self->geometry, node, "name"),
                              .first = self->waypoints->len,
                              .walker = MUSTER_USUAL_WALKER,
                              .color = self->paths->len % MUSTER_N_PATH_COLORS };

  MUSTER_FOREACH_CHILD (child, node) {
    if (muster_node_is (child, "node")) {
      read_waypoint (self, child);
      path.count++;
    } else if (muster_node_is (child, "agent")) {
      const MusterGeometryAgent agent = {
        .node = child,
        .name = read_text (self->geometry, child, "name"),
        .path = self->paths->len,
        .tolerance = read_point (muster_node_child (child, "tolerance")),
        .active =
          !muster_node_has_value (muster_node_child (child, "agentstate"), "active", "false")
      };

      g_array_append_val (self->agents, agent);
    }
  }
  g_array_append_val (self->paths, path);
}

/* Returns a table from each name to the position of the first waypoint of that name on @path,
 * counted from 1. */
static GHashTable *
index_waypoints (const MusterPathGeometry *self, const MusterGeometryPath *path)
{
  GHashTable *by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = path->count; i > 0; i--) {
    char *name = muster_node_dup (self->waypoints[path->first + i - 1].node, "name");

    if (name != NULL)
      g_hash_table_insert (by_name, name, GUINT_TO_POINTER (i));
  }
  return by_name;
}

static void
place_agents (MusterPathGeometry *self)
{

  for (guint i = 0; i < self->n_agents; i++) {
    MusterGeometryAgent *agent = &self->agents[i];
    const MusterGeometryPath *path = &self->paths[agent->path];
    const MusterNode *start = muster_node_child (agent->node, "startpos");
    g_autofree char *target = muster_node_dup (agent->node, "curwaypoint");

    agent->target =
      target != NULL ? muster_path_geometry_find_waypoint (self, agent->path, target) : MUSTER_NONE;
    if (agent->target == MUSTER_NONE && path->count > 0)
      agent->target = path->first;
    agent->start = start == NULL && path->count > 0 ? self->waypoints[agent->target].position
                                                    : read_point (start);
    if (!g_hash_table_contains (self->agents_by_name, agent->name))
      g_hash_table_insert (self->agents_by_name, (gpointer) agent->name, GUINT_TO_POINTER (i + 1));
  }
}

static void
measure (MusterPathGeometry *self)
{
  for (guint i = 0; i < self->n_waypoints + self->n_agents; i++) {
    const MusterPoint point = i < self->n_waypoints ? self->waypoints[i].position
                                                    : self->agents[i - self->n_waypoints].start;

    self->min = i == 0 ? point : muster_point_min (self->min, point);
    self->max = i == 0 ? point : muster_point_max (self->max, point);
  }
  for (guint i = 0; i < self->n_waypoints; i++) {
    self->min_speed =
      i == 0 ? self->waypoints[i].speed : MIN (self->min_speed, self->waypoints[i].speed);
    self->max_speed = MAX (self->max_speed, self->waypoints[i].speed);
  }
}

static gpointer
steal_array (GArray *array, guint *length)
{
  *length = array->len;
  return g_array_free (array, FALSE);
}

static void
geometry_clear (gpointer data)
{
  MusterPathGeometry *self = data;

  if (self->original != NULL) {
    g_free (self->waypoints);
    muster_path_geometry_unref (self->original);
    return;
  }

  for (guint i = 0; i < self->n_paths; i++)
    g_clear_pointer (&self->waypoints_by_name[i], g_hash_table_unref);
  g_free (self->waypoints_by_name);
  muster_index_unref (self->index);
  g_free (self->paths);
  g_free (self->waypoints);
  g_free (self->agents);
  g_free (self->conditions);
  g_hash_table_unref (self->agents_by_name);
  g_string_chunk_free (self->strings);
}

/* A bsearch() comparator. Each kind of item has its node as first member, and the items are in the
 * order of the text. */
static int
compare_with_item (const void *node, const void *item)
{
  const MusterNode *other = *(const MusterNode *const *) item;

  return ((const MusterNode *) node > other) - ((const MusterNode *) node < other);
}

static guint
find_item (const MusterPathGeometry *self, const MusterNode *node, const void *items, guint count,
           gsize size)
{
  const char *item = node != NULL && node->index == self->index && count > 0
                       ? bsearch (node, items, count, size, compare_with_item)
                       : NULL;

  return item != NULL ? (guint) ((gsize) (item - (const char *) items) / size) : MUSTER_NONE;
}

MusterPathGeometry *
muster_path_geometry_new (const MusterIndex *index)
{
  MusterPathGeometry *self = g_atomic_rc_box_new0 (MusterPathGeometry);
  Reader reader = { .geometry = self,
                    .paths = g_array_new (FALSE, FALSE, sizeof (MusterGeometryPath)),
                    .waypoints = g_array_new (FALSE, FALSE, sizeof (MusterGeometryWaypoint)),
                    .agents = g_array_new (FALSE, FALSE, sizeof (MusterGeometryAgent)),
                    .conditions = g_array_new (FALSE, FALSE, sizeof (MusterCondition)) };

  self->index = muster_index_ref (index);
  self->strings = g_string_chunk_new (4096);
  self->agents_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  MUSTER_FOREACH_NAMED (path, muster_index_is_broken (index) ? NULL : muster_index_get_root (index),
                        "path")
    read_path (&reader, path);
  self->paths = steal_array (reader.paths, &self->n_paths);
  self->waypoints = steal_array (reader.waypoints, &self->n_waypoints);
  self->agents = steal_array (reader.agents, &self->n_agents);
  self->conditions = steal_array (reader.conditions, &self->n_conditions);
  self->waypoints_by_name = g_new0 (GHashTable *, self->n_paths);
  place_agents (self);
  measure (self);
  return self;
}

MusterPathGeometry *
muster_path_geometry_new_candidate (const MusterPathGeometry *original)
{
  MusterPathGeometry *self = g_atomic_rc_box_new (MusterPathGeometry);

  *self = *original;
  self->original = muster_path_geometry_ref (original);
  self->waypoints =
    g_memdup2 (original->waypoints, original->n_waypoints * sizeof *self->waypoints);
  return self;
}

MusterPathGeometry *
muster_path_geometry_ref (const MusterPathGeometry *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

void
muster_path_geometry_unref (MusterPathGeometry *self)
{
  g_atomic_rc_box_release_full (self, geometry_clear);
}

guint
muster_path_geometry_find_path (const MusterPathGeometry *self, const char *name)
{
  for (guint i = 0; i < self->n_paths; i++) {
    if (g_str_equal (self->paths[i].name, name))
      return i;
  }
  return MUSTER_NONE;
}

guint
muster_path_geometry_find_agent (const MusterPathGeometry *self, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->agents_by_name, name)) - 1;
}

guint
muster_path_geometry_find_waypoint (const MusterPathGeometry *self, guint path, const char *name)
{
  const MusterGeometryPath *route = &self->paths[path];
  GHashTable **by_name = &self->waypoints_by_name[path];
  guint place;

  /* Most agents head for the first waypoint, which can be found without building the table. */
  if (route->count > 0 && muster_node_has_value (self->waypoints[route->first].node, "name", name))
    return route->first;

  if (g_once_init_enter (by_name))
    g_once_init_leave (by_name, index_waypoints (self, route));
  place = GPOINTER_TO_UINT (g_hash_table_lookup (*by_name, name));
  return place > 0 ? route->first + place - 1 : MUSTER_NONE;
}

guint
muster_path_geometry_path_of (const MusterPathGeometry *self, const MusterNode *node)
{
  return find_item (self, node, self->paths, self->n_paths, sizeof *self->paths);
}

guint
muster_path_geometry_waypoint_of (const MusterPathGeometry *self, const MusterNode *node)
{
  return find_item (self, node, self->waypoints, self->n_waypoints, sizeof *self->waypoints);
}

guint
muster_path_geometry_agent_of (const MusterPathGeometry *self, const MusterNode *node)
{
  return find_item (self, node, self->agents, self->n_agents, sizeof *self->agents);
}

char *
muster_path_geometry_dup_name (const MusterPathGeometry *self, guint waypoint)
{
  char *name = muster_node_dup (self->waypoints[waypoint].node, "name");

  return name != NULL ? name : g_strdup ("");
}

double
muster_node_read_number (const MusterNode *node, const char *attribute)
{
  const MusterAttribute *span = node != NULL ? muster_node_attribute (node, attribute) : NULL;
  const gsize length = span != NULL ? span->value_end - span->value : 0;
  g_autofree char *long_text = NULL;
  char text[32] = "";
  double value;

  if (length == 0)
    return NAN;
  /* Most numbers need no copy on the heap, and there are very many of them. */
  if (length < sizeof text && memchr (node->index->text + span->value, '&', length) == NULL)
    memcpy (text, node->index->text + span->value, length);
  else
    long_text = muster_node_dup_value (node, span);
  return muster_parse_float (long_text != NULL ? long_text : text, &value) ? value : NAN;
}

MusterColor
muster_path_geometry_get_color (const MusterPathGeometry *self, guint path)
{
  static const MusterColor colors[] = { { 0.21, 0.52, 0.89 }, { 0.90, 0.38, 0.00 },
                                        { 0.15, 0.64, 0.41 }, { 0.66, 0.33, 0.78 },
                                        { 0.88, 0.20, 0.30 }, { 0.78, 0.58, 0.04 },
                                        { 0.10, 0.62, 0.68 }, { 0.62, 0.45, 0.30 } };

  return colors[self->paths[path].color];
}

guint
muster_path_geometry_find_previous (const MusterPathGeometry *self, guint waypoint)
{
  const MusterGeometryPath *path = &self->paths[self->waypoints[waypoint].path];

  if (waypoint > path->first)
    return waypoint - 1;
  return path->loops && path->count > 1 ? path->first + path->count - 1 : MUSTER_NONE;
}

guint
muster_path_geometry_find_next (const MusterPathGeometry *self, guint waypoint)
{
  const MusterGeometryPath *path = &self->paths[self->waypoints[waypoint].path];

  if (waypoint + 1 < path->first + path->count)
    return waypoint + 1;
  return path->loops && path->count > 1 ? path->first : MUSTER_NONE;
}

gboolean
muster_path_geometry_find_shown_leg (const MusterPathGeometry *self, guint waypoint, guint *next)
{
  const MusterGeometryPath *path = &self->paths[self->waypoints[waypoint].path];

  *next = waypoint + 1 < path->first + path->count ? waypoint + 1 : path->first;
  return !path->hidden && (*next > waypoint || path->loops);
}
