/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-fields.h"

#include <glib/gi18n.h>

#include "muster-field-shorthand.h"

#define ROLE(name) .role = MUSTER_WAYPOINT_ROLE_##name

/* clang-format off */
#define AXES(kind, ground) \
  { "@x", REAL, "X", N_("In metres, to the right on the canvas"), .flags = IN_TEMPLATE, .default_value = "0", \
    .initial = (ground), ROLE (kind) }, \
  { "@y", REAL, "Y", N_("In metres, upwards"), .flags = IN_TEMPLATE, .default_value = "0", .initial = "0.0", ROLE (kind) }, \
  { "@z", REAL, "Z", N_("In metres, down on the canvas"), .flags = IN_TEMPLATE, .default_value = "0", \
    .initial = (ground), ROLE (kind) }
/* A node may hold whatever a scene's node may. Muster carries that along, and does not read it. */
#define SCENERY(name) { name, GROUP, .flags = HIDDEN | OPEN | REPEATS }

static const MusterField agent_fields[] = {
  { "@name", TEXT, N_("Name"), N_("Other agents wait for it by this name"), .flags = IDENTIFIER, REQUIRED },
  { "@curwaypoint", TEXT, N_("Heading For"), N_("The waypoint that it goes to first"), ROLE (TARGET) },
  { "@template", TEXT, N_("Template"), N_("What it is created from, if it is spawned") },
  { "@startspawn", BOOL, N_("Spawn at the Start"), N_("Off if the space file declares the agent"), .default_value = "false" },
  { "@inscene", BOOL, N_("Already in the Scene"), N_("The opposite of spawning it"), .default_value = "true" },
  { "agentstate", BOOL, N_("Active"), N_("An inactive agent stays parked"), "active", .default_value = "true" },
  { "startpos", GROUP, N_("Start Position"), N_("Without one, the agent starts on its first waypoint"),
    .flags = ADVANCED,
    CHILDREN (AXES (COORDINATE, "0.0")) },
  { "tolerance", GROUP, N_("Tolerance"), N_("How near counts as arrival; an axis at 0 is ignored"),
    CHILDREN (AXES (TOLERANCE, "0.0")) },
  { 0 },
};

static const MusterField waypoint_fields[] = {
  { "wait", REAL, N_("Wait"), N_("Seconds to pause before going on"), "duration", .default_value = "0", ROLE (WAIT) },
  { "waitstate", GROUP, N_("Wait for a State"), N_("Agents stay here until all such conditions hold"), .flags = REPEATS,
    CHILDREN ({ "@agent", TEXT, N_("Agent"), N_("Whose state it is"), REQUIRED, ROLE (AGENT) },
              { "@state", TEXT, N_("State"), N_("A state that was never set is 0"), REQUIRED, .initial = "ready" },
              { "@level", REAL, N_("Level"), N_("It must be equal, not merely reached"), REQUIRED, .initial = "1.0" }) },
  { 0 },
};

static const MusterField node_fields[] = {
  { "@name", TEXT, N_("Name"), N_("Unique in the whole scene"), .flags = IDENTIFIER },
  { "position", GROUP, N_("Position"), N_("Without one, the waypoint is at the origin"), CHILDREN (AXES (COORDINATE, "0.0")) },
  { "waypoint", REAL, N_("Speed"), N_("Metres a second, on arrival"), "speed",
    .flags = VALUE_OPTIONAL, .default_value = "0", .initial = "1.0", ROLE (SPEED), .children = waypoint_fields,
    .group = &muster_main_group },
  SCENERY ("rotation"), SCENERY ("quaternion"), SCENERY ("scale"), SCENERY ("entity"), SCENERY ("light"),
  SCENERY ("camera"), SCENERY ("node"),
  { 0 },
};

const MusterField muster_waypoint_file_field = {
  "waypoints", GROUP,
  CHILDREN ({ "path", GROUP, N_("Path"), .flags = REPEATS, CHILDREN (
    { "@name", TEXT, N_("Name"), N_("Only a label for people"), .flags = IDENTIFIER },
    { "agent", GROUP, N_("Agent"), .flags = REPEATS | HIDDEN, .children = agent_fields },
    { "node", GROUP, N_("Waypoint"), .flags = REPEATS | HIDDEN | OPEN, .children = node_fields }) }),
};
/* clang-format on */
