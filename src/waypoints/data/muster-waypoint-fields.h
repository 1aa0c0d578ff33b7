/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"

G_BEGIN_DECLS

/* The field table of waypoint files. */

/* A field's role says what its value refers to or measures. */
typedef enum {
  MUSTER_WAYPOINT_ROLE_NONE,
  MUSTER_WAYPOINT_ROLE_TARGET,
  MUSTER_WAYPOINT_ROLE_AGENT,
  MUSTER_WAYPOINT_ROLE_COORDINATE,
  MUSTER_WAYPOINT_ROLE_TOLERANCE,
  MUSTER_WAYPOINT_ROLE_SPEED,
  MUSTER_WAYPOINT_ROLE_WAIT,
  MUSTER_WAYPOINT_ROLE_MESH,
} MusterWaypointRole;

/* The row of the root element. The format has only one dialect. */
extern const MusterField muster_waypoint_file_field;

G_END_DECLS
