/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* A MusterShape is an operation that reshapes paths. It is first computed, which the canvas can
 * preview, and then applied.
 *
 * A shape works on each path from its first selected waypoint to its last, or on the whole path if
 * fewer than two are selected. No shape removes a waypoint that has a wait, a marker or a
 * reference. */

#define MUSTER_MAX_SHAPED_POINTS 200000

/* The note on each kind says what the shape's @amount means for it. */
typedef enum {
  MUSTER_SHAPE_ROUND,     /* the radius; only selected corners are rounded */
  MUSTER_SHAPE_SMOOTH,    /* the points added to each leg */
  MUSTER_SHAPE_SUBDIVIDE, /* the longest leg */
  MUSTER_SHAPE_SIMPLIFY,  /* how far the path may stray */
  MUSTER_SHAPE_MIRROR,    /* the axis through the middle, in degrees clockwise from X */
  MUSTER_SHAPE_OFFSET,    /* the distance to the right of the direction of travel */
  MUSTER_SHAPE_ALIGN,     /* percent of the way to the line between the ends */
  MUSTER_SHAPE_SPACE,     /* percent of the way to even spacing */
  MUSTER_SHAPE_GRADE,     /* the first height */
  MUSTER_SHAPE_RENUMBER,  /* the first number */
  MUSTER_SHAPE_SPEED,     /* the speed of the whole path */
  MUSTER_SHAPE_SPREAD,    /* how many agents the whole path has, at least */
} MusterShapeKind;

typedef struct {
  MusterShapeKind kind;
  double amount;
  double last_height; /* of a grade */
  gboolean as_copy;   /* makes a new path, and leaves the old one */
} MusterShape;

typedef struct {
  guint source; /* the waypoint that this is, or MUSTER_NONE for a new one */
  MusterPoint position;
  double speed;
  char *name; /* NULL unless it is renamed */
} MusterShapedPoint;

typedef struct {
  guint agent; /* MUSTER_NONE for a new one */
  guint target;
  MusterPoint position;
} MusterShapedStart;

/* A MusterStretch is the result for the waypoints @first to @last of one path. */
typedef struct {
  guint path, first, last;
  gboolean is_copy;
  GArray *points; /* of MusterShapedPoint */
  GArray *starts; /* of MusterShapedStart: the agents that move */
} MusterStretch;

/* Returns: (transfer full) (nullable): of MusterStretch, valid until the next "geometry-changed".
 */
GPtrArray *muster_shape_compute (MusterWaypointFile *file, MusterShape shape, GError **error);
/* Applies @stretches as one undo step. */
void muster_shape_apply (MusterWaypointFile *file, const GPtrArray *stretches);

/* The initial shape to offer for the selection, and a useful range and step for its amount. */
typedef struct {
  MusterShape shape;
  double least, most, step;
} MusterShapeOffer;

MusterShapeOffer muster_shape_offer (MusterWaypointFile *file, MusterShapeKind kind);

G_END_DECLS
