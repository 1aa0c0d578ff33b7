/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-format.h"
#include "support.h"

G_BEGIN_DECLS

/* A waypoint file of one path in a scene, which is built from the Patrol example's meshes. */

#define SIDECAR "[Muster]\nVersion=1\nScene=world/site.scene\n"
#define WAYPOINT(name, x, y, z, rest)                                                              \
  "<node name='" name "'><position x='" x "' y='" y "' z='" z "'/>" rest                           \
  "<waypoint speed='1'/></node>"
/* A meadow with a gate at the origin, and a ramp that rises by 5 m from Z = 2 to Z = 12 at X = 10.
 */
#define SITE                                                                                       \
  "<scene><nodes><node name='meadow'><entity name='grass' meshFile='ground.mesh'/></node>"         \
  "<node name='gate'><entity meshFile='gate.mesh'/></node>"                                        \
  "<node><position x='10'/><scale x='2' y='5' z='2'/>"                                             \
  "<node><position z='1'/><scale x='2' z='5'/><entity meshFile='ramp.mesh'/></node></node></nodes></scene>"

/* Copies the mesh called @example to @name. */
void copy_mesh (Scratch *scratch, const char *example, const char *name);
/* Returns: (transfer full) */
MusterWaypointFile *open_site (Scratch *scratch, const char *scene, const char *sidecar,
                               const char *waypoints);
MusterPoint position_of (MusterWaypointFile *file, guint waypoint);
void assert_at (MusterWaypointFile *file, guint waypoint, MusterPoint place, double slack);

G_END_DECLS
