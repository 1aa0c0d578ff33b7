/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-sidecar.h"
#include "muster-waypoint-markup.h"

G_BEGIN_DECLS

/* A MusterRoute is waypoints that come from another program, on their way into a waypoint file. */

#define MUSTER_MAX_ROUTE_ROWS 200000

/* What the user must say before a route can be imported. */
typedef enum {
  MUSTER_DOUBT_NONE,
  MUSTER_DOUBT_UP,      /* it stands on edge with y as its height, and lies flat with z */
  MUSTER_DOUBT_DEGREES, /* in metres it is tiny, and its numbers look like places on the globe */
} MusterRouteDoubt;

typedef struct {
  GArray *waypoints; /* of MusterNewWaypoint, in metres and the file's axes; a name may be NULL, and
                        a speed NAN */
  GArray *starts; /* of guint: the first waypoint of each line, which becomes a path of its own */
  gboolean is_in_degrees; /* if so, X is still the longitude and Z the latitude */
  gboolean has_north;     /* a column of its table was taken as north */
  MusterRouteDoubt doubt;
  GPtrArray *ignored;  /* the headings of the columns that are left out */
  GPtrArray *remarks;  /* sentences for the user */
  MusterOrigin origin; /* NAN where the file is to keep its own */
} MusterRoute;

MusterRoute *muster_route_new (void);
void muster_route_free (MusterRoute *self);

/* Makes the next waypoint start a new line. */
void muster_route_break (MusterRoute *self);
/* Appends @waypoint with a copy of its name. Fails beyond the limit of rows or of magnitude. */
gboolean muster_route_append (MusterRoute *self, MusterNewWaypoint waypoint, GError **error);
void muster_route_remark (MusterRoute *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
MusterNewWaypoint *muster_route_get (const MusterRoute *self, guint position);
/* Returns the position after the last waypoint of the @line. */
guint muster_route_get_end (const MusterRoute *self, guint line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterRoute, muster_route_free)

G_END_DECLS
