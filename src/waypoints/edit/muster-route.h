/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"
#include "muster-waypoint-markup.h"

G_BEGIN_DECLS

/* A MusterRoute is a table of waypoints, imported from or exported to CSV or a spreadsheet. */

#define MUSTER_MAX_ROUTE_ROWS 200000

typedef enum {
  MUSTER_ROUTE_NAME,
  MUSTER_ROUTE_X,
  MUSTER_ROUTE_Y,
  MUSTER_ROUTE_Z,
  MUSTER_ROUTE_SPEED,
  MUSTER_ROUTE_WAIT,
  MUSTER_N_ROUTE_COLUMNS
} MusterRouteColumn;

typedef struct {
  GArray *waypoints; /* of MusterNewWaypoint; a name may be NULL, and a speed NAN */
  guint columns[MUSTER_N_ROUTE_COLUMNS]; /* where each is in the table, from 0; or MUSTER_NONE */
  gboolean lacks_z;                      /* if so, the table's y column is read as z */
  GStrv ignored;                         /* the headings of its other columns */
} MusterRoute;

/* @text is UTF-8. The error names the row at fault.
 * Returns: (transfer full) (nullable) */
MusterRoute *muster_route_parse (const char *text, GError **error);
/* Returns: (transfer full) (nullable) */
MusterRoute *muster_route_load (const char *path, GError **error);
void muster_route_free (MusterRoute *self);

/* Checks whether the table seems to use z for height: as read, the route is steeper than 45° or far
 * off any ground, and with z as height it lies flat. The user must then say which is meant. */
gboolean muster_route_may_have_z_up (const MusterRoute *self);
/* Takes the table's z as the height and its y as north, which is up on the canvas. */
void muster_route_turn_z_up (MusterRoute *self);

/* Adds the waypoints to the end of the path called @name, which is created if needed. A waypoint
 * whose name is taken gets a higher number, and *@n_renamed counts those waypoints. */
gboolean muster_waypoints_import (MusterWaypointFile *self, const MusterRoute *route,
                                  const char *name, guint *n_renamed, GError **error);

/* Returns: (transfer full) */
char *muster_route_to_csv (const MusterPathGeometry *geometry, guint path);
/* Appends three cells, each after a comma. */
void muster_route_append_position (GString *csv, MusterPoint position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterRoute, muster_route_free)

G_END_DECLS
