/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* A waypoint file as flat arrays of numbers, for simulating and drawing. The numbers are those that
 * take effect: defaults are filled in, and all are finite. */

#define MUSTER_NONE G_MAXUINT
/* An agent would never leave a speed of 0. */
#define MUSTER_MIN_SPEED 0.1
/* Larger magnitudes count as this, so that no arithmetic overflows. */
#define MUSTER_MAX_MAGNITUDE 1e12

typedef struct {
  double x, y, z;
} MusterPoint;

typedef struct {
  const MusterNode *node;
  const char *name;
  guint first, count; /* its waypoints */
  gboolean hidden, locked;
} MusterScenePath;

typedef struct {
  const MusterNode *node;
  MusterPoint position;
  double speed, wait;
  guint path;
  guint first_condition, n_conditions;
} MusterSceneWaypoint;

typedef struct {
  const MusterNode *node;
  const char *name;
  guint path;
  guint target; /* MUSTER_NONE on a path with no waypoints */
  MusterPoint start, tolerance;
  gboolean active;
} MusterSceneAgent;

/* A <waitstate>. */
typedef struct {
  const MusterNode *node;
  const char *agent, *state, *level_text;
  double level; /* NAN if it is no number */
  guint waypoint;
} MusterCondition;

typedef struct {
  MusterIndex *index;
  MusterScenePath *paths;
  MusterSceneWaypoint *waypoints;
  MusterSceneAgent *agents;
  MusterCondition *conditions;
  guint n_paths, n_waypoints, n_agents, n_conditions;
  MusterPoint min, max;
  double min_speed, max_speed;

  /*< private >*/
  GStringChunk *strings;
  GHashTable *agents_by_name;
  GHashTable **waypoints_by_name; /* for each path; made when first needed, by any thread */
} MusterScene;

/* Empty for a broken text. */
MusterScene *muster_scene_new (const MusterIndex *index);
MusterScene *muster_scene_ref (const MusterScene *self);
void muster_scene_unref (MusterScene *self);

/* These return a position in the arrays, or MUSTER_NONE. */
guint muster_scene_find_agent (const MusterScene *self, const char *name);
guint muster_scene_find_waypoint (const MusterScene *self, guint path, const char *name);
guint muster_scene_path_of (const MusterScene *self, const MusterNode *node);
guint muster_scene_waypoint_of (const MusterScene *self, const MusterNode *node);
guint muster_scene_agent_of (const MusterScene *self, const MusterNode *node);

/* Never NULL. */
char *muster_scene_dup_name (const MusterScene *self, guint waypoint);
double muster_point_distance (MusterPoint a, MusterPoint b);
MusterPoint muster_point_blend (MusterPoint a, MusterPoint b, double share);
/* The number in an attribute; NAN if it is absent or none. */
double muster_node_read_number (const MusterNode *node, const char *attribute);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterScene, muster_scene_unref)

G_END_DECLS
