/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-color.h"
#include "muster-index.h"
#include "muster-point.h"
#include "muster-walker.h"

G_BEGIN_DECLS

/* A MusterPathGeometry is a waypoint file as flat arrays, for simulating and drawing. Its numbers
 * are those that take effect: defaults are filled in, and all are finite. */

#define MUSTER_NONE G_MAXUINT
/* Lower speeds are raised to this, since an agent at a speed of 0 would never move on. */
#define MUSTER_MIN_SPEED 0.1
/* Numbers are clamped to this magnitude, so that no arithmetic overflows. */
#define MUSTER_MAX_MAGNITUDE 1e12

typedef struct {
  const MusterNode *node;
  const char *name;
  guint first, count; /* its waypoints */
  /* These are from the sidecar. */
  gboolean hidden, locked, loops, flies;
  MusterWalker walker;
  guint color; /* below MUSTER_N_PATH_COLORS */
} MusterGeometryPath;

typedef struct {
  const MusterNode *node;
  MusterPoint position;
  double speed, wait;
  guint path;
  guint first_condition, n_conditions;
} MusterGeometryWaypoint;

typedef struct {
  const MusterNode *node;
  const char *name;
  guint path;
  guint target; /* MUSTER_NONE on a path with no waypoints */
  MusterPoint start, tolerance;
  gboolean active;
  double radius; /* from the sidecar; 0 if it has none */
} MusterGeometryAgent;

/* A <waitstate>: agents wait at @waypoint until @agent's @state equals @level. */
typedef struct {
  const MusterNode *node;
  const char *agent, *state, *level_text;
  double level; /* NAN if it is no number */
  guint waypoint;
} MusterCondition;

typedef struct _MusterPathGeometry {
  MusterIndex *index;
  MusterGeometryPath *paths;
  MusterGeometryWaypoint *waypoints;
  MusterGeometryAgent *agents;
  MusterCondition *conditions;
  guint n_paths, n_waypoints, n_agents, n_conditions;
  MusterPoint min, max;
  double min_speed, max_speed;

  /*< private >*/
  struct _MusterPathGeometry *original; /* of a candidate, which borrows all but the waypoints */
  GStringChunk *strings;
  GHashTable *agents_by_name;
  GHashTable **waypoints_by_name; /* for each path; made when first needed, by any thread */
} MusterPathGeometry;

/* Reads the geometry from @index. The result is empty if the text is not well-formed. */
MusterPathGeometry *muster_path_geometry_new (const MusterIndex *index);
/* Makes a copy whose speeds and waits may be changed, to simulate an edit before it is made.
 * Returns: (transfer full) */
MusterPathGeometry *muster_path_geometry_new_candidate (const MusterPathGeometry *original);
MusterPathGeometry *muster_path_geometry_ref (const MusterPathGeometry *self);
void muster_path_geometry_unref (MusterPathGeometry *self);

/* These return a position in the arrays, or MUSTER_NONE. */
guint muster_path_geometry_find_path (const MusterPathGeometry *self, const char *name);
guint muster_path_geometry_find_agent (const MusterPathGeometry *self, const char *name);
guint muster_path_geometry_find_waypoint (const MusterPathGeometry *self, guint path,
                                          const char *name);
guint muster_path_geometry_path_of (const MusterPathGeometry *self, const MusterNode *node);
guint muster_path_geometry_waypoint_of (const MusterPathGeometry *self, const MusterNode *node);
guint muster_path_geometry_agent_of (const MusterPathGeometry *self, const MusterNode *node);

/* Returns a copy of the waypoint's name, or of "" if it has none. */
char *muster_path_geometry_dup_name (const MusterPathGeometry *self, guint waypoint);
/* Returns the number in @attribute, or NAN if the attribute is absent or is not a number. */
double muster_node_read_number (const MusterNode *node, const char *attribute);

#define MUSTER_N_PATH_COLORS 8
MusterColor muster_path_geometry_get_color (const MusterPathGeometry *self, guint path);

/* Returns the waypoint from which the leg to @waypoint starts, or MUSTER_NONE if none leads there.
 */
guint muster_path_geometry_find_previous (const MusterPathGeometry *self, guint waypoint);
/* Returns the waypoint that the leg from @waypoint leads to, or MUSTER_NONE. */
guint muster_path_geometry_find_next (const MusterPathGeometry *self, guint waypoint);

/* Sets @next to the waypoint after @waypoint on its path. Returns FALSE at the end of a path that
 * does not loop, and for a hidden path. */
gboolean muster_path_geometry_find_shown_leg (const MusterPathGeometry *self, guint waypoint,
                                              guint *next);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterPathGeometry, muster_path_geometry_unref)

G_END_DECLS
