/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-route-table.h"
#include "muster-route.h"

G_BEGIN_DECLS

/* Reads the rows of a table as a route, in the way that the user has chosen. */

typedef enum {
  MUSTER_UP_UNSAID,
  MUSTER_UP_Y,
  MUSTER_UP_Z, /* and y is north, which is up on the canvas */
} MusterUpAxis;

/* All zeroes leave everything to the source. */
typedef struct {
  const GArray *roles; /* nullable: of MusterColumnRole, in place of the table's */
  MusterUpAxis up;
  double metres;          /* of a length for which the source names no unit */
  gboolean is_in_degrees; /* x is a longitude, and y a latitude */
} MusterRouteOptions;

/* Sets the unit by its name, such as "ft" or "deg". Returns FALSE if that is empty or not known. */
gboolean muster_route_options_set_unit (MusterRouteOptions *self, const char *unit);

/* The error names the row at fault. Returns: (transfer full) */
MusterRoute *muster_route_read_rows (const MusterRouteTable *table,
                                     const MusterRouteOptions *options, GError **error);

G_END_DECLS
