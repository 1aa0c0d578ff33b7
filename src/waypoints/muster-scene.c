/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "muster-value.h"

typedef struct {
  MusterScene *scene;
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
read_text (MusterScene *self, const MusterNode *node, const char *attribute)
{
  g_autofree char *text = muster_node_dup (node, attribute);

  return text != NULL ? g_string_chunk_insert (self->strings, text) : "";
}

static void
read_waypoint (Reader *self, const MusterNode *node)
{
  const MusterNode *details = muster_node_child (node, "waypoint");
  MusterSceneWaypoint waypoint = {
    node,
    read_point (muster_node_child (node, "position")),
    fmax (read_finite (details, "speed"), MUSTER_MIN_SPEED),
    fmax (read_finite (muster_node_child (details, "wait"), "duration"), 0),
    self->paths->len,
    self->conditions->len
  };

  MUSTER_FOREACH_NAMED (child, details, "waitstate") {
    const MusterCondition condition = { child,
                                        read_text (self->scene, child, "agent"),
                                        read_text (self->scene, child, "state"),
                                        read_text (self->scene, child, "level"),
                                        muster_node_read_number (child, "level"),
                                        self->waypoints->len };

    g_array_append_val (self->conditions, condition);
    waypoint.n_conditions++;
  }
  g_array_append_val (self->waypoints, waypoint);
}

static void
read_path (Reader *self, const MusterNode *node)
{
  MusterScenePath path = { node, read_text (self->scene, node, "name"), self->waypoints->len };

  MUSTER_FOREACH_CHILD (child, node) {
    if (muster_node_is (child, "node")) {
      read_waypoint (self, child);
      path.count++;
    } else if (muster_node_is (child, "agent")) {
      const MusterSceneAgent agent = {
        child, read_text (self->scene, child, "name"), self->paths->len,
        .tolerance = read_point (muster_node_child (child, "tolerance")),
        .active =
          !muster_node_has_value (muster_node_child (child, "agentstate"), "active", "false")
      };

      g_array_append_val (self->agents, agent);
    }
  }
  g_array_append_val (self->paths, path);
}

/* Many agents on one long path must not each search it. */
static GHashTable *
index_waypoints (const MusterScene *self, const MusterScenePath *path)
{
  GHashTable *by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = path->count; i > 0; i--)
    g_hash_table_insert (by_name, muster_scene_dup_name (self, path->first + i - 1),
                         GUINT_TO_POINTER (i - 1));
  return by_name;
}

static void
place_agents (MusterScene *self)
{
  g_autoptr (GHashTable) by_name = NULL;

  for (guint i = 0; i < self->n_agents; i++) {
    MusterSceneAgent *agent = &self->agents[i];
    const MusterScenePath *path = &self->paths[agent->path];
    const MusterNode *start = muster_node_child (agent->node, "startpos");
    g_autofree char *target = muster_node_dup (agent->node, "curwaypoint");

    if (i > 0 && agent[-1].path != agent->path)
      g_clear_pointer (&by_name, g_hash_table_unref);
    agent->target = path->count > 0 ? path->first : MUSTER_NONE;
    if (path->count > 0 && target != NULL &&
        !muster_node_has_value (self->waypoints[path->first].node, "name", target)) {
      if (by_name == NULL)
        by_name = index_waypoints (self, path);
      agent->target += GPOINTER_TO_UINT (g_hash_table_lookup (by_name, target));
    }
    agent->start = start == NULL && path->count > 0 ? self->waypoints[agent->target].position
                                                    : read_point (start);
    if (!g_hash_table_contains (self->agents_by_name, agent->name))
      g_hash_table_insert (self->agents_by_name, (gpointer) agent->name, GUINT_TO_POINTER (i + 1));
  }
}

static void
measure (MusterScene *self)
{
  for (guint i = 0; i < self->n_waypoints + self->n_agents; i++) {
    const MusterPoint point = i < self->n_waypoints ? self->waypoints[i].position
                                                    : self->agents[i - self->n_waypoints].start;

    self->min = i == 0 ? point
                       : (MusterPoint){ MIN (self->min.x, point.x), MIN (self->min.y, point.y),
                                        MIN (self->min.z, point.z) };
    self->max = i == 0 ? point
                       : (MusterPoint){ MAX (self->max.x, point.x), MAX (self->max.y, point.y),
                                        MAX (self->max.z, point.z) };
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
scene_clear (gpointer data)
{
  MusterScene *self = data;

  muster_index_unref (self->index);
  g_free (self->paths);
  g_free (self->waypoints);
  g_free (self->agents);
  g_free (self->conditions);
  g_hash_table_unref (self->agents_by_name);
  g_string_chunk_free (self->strings);
}

/* Each kind of item starts with its node, and they lie in the order of the text. */
static int
compare_with_item (const void *node, const void *item)
{
  const MusterNode *other = *(const MusterNode *const *) item;

  return ((const MusterNode *) node > other) - ((const MusterNode *) node < other);
}

static guint
find_item (const MusterScene *self, const MusterNode *node, const void *items, guint count,
           gsize size)
{
  const char *item = node != NULL && node->index == self->index && count > 0
                       ? bsearch (node, items, count, size, compare_with_item)
                       : NULL;

  return item != NULL ? (guint) ((gsize) (item - (const char *) items) / size) : MUSTER_NONE;
}

MusterScene *
muster_scene_new (const MusterIndex *index)
{
  MusterScene *self = g_atomic_rc_box_new0 (MusterScene);
  Reader reader = { self, g_array_new (FALSE, FALSE, sizeof (MusterScenePath)),
                    g_array_new (FALSE, FALSE, sizeof (MusterSceneWaypoint)),
                    g_array_new (FALSE, FALSE, sizeof (MusterSceneAgent)),
                    g_array_new (FALSE, FALSE, sizeof (MusterCondition)) };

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
  place_agents (self);
  measure (self);
  return self;
}

MusterScene *
muster_scene_ref (const MusterScene *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

void
muster_scene_unref (MusterScene *self)
{
  g_atomic_rc_box_release_full (self, scene_clear);
}

guint
muster_scene_find_agent (const MusterScene *self, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->agents_by_name, name)) - 1;
}

guint
muster_scene_find_waypoint (const MusterScene *self, guint path, const char *name)
{
  for (guint i = self->paths[path].first; i < self->paths[path].first + self->paths[path].count;
       i++) {
    if (muster_node_has_value (self->waypoints[i].node, "name", name))
      return i;
  }
  return MUSTER_NONE;
}

guint
muster_scene_path_of (const MusterScene *self, const MusterNode *node)
{
  return find_item (self, node, self->paths, self->n_paths, sizeof *self->paths);
}

guint
muster_scene_waypoint_of (const MusterScene *self, const MusterNode *node)
{
  return find_item (self, node, self->waypoints, self->n_waypoints, sizeof *self->waypoints);
}

guint
muster_scene_agent_of (const MusterScene *self, const MusterNode *node)
{
  return find_item (self, node, self->agents, self->n_agents, sizeof *self->agents);
}

char *
muster_scene_dup_name (const MusterScene *self, guint waypoint)
{
  char *name = muster_node_dup (self->waypoints[waypoint].node, "name");

  return name != NULL ? name : g_strdup ("");
}

double
muster_point_distance (MusterPoint a, MusterPoint b)
{
  return sqrt ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

MusterPoint
muster_point_blend (MusterPoint a, MusterPoint b, double share)
{
  return (MusterPoint){ a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                        a.z + (b.z - a.z) * share };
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
