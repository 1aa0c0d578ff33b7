/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-fields.h"

#include <glib/gi18n.h>

#include "muster-field-shorthand.h"
#include "muster-rotation.h"

#define ROLE(name) .role = MUSTER_WAYPOINT_ROLE_##name

/* clang-format off */
#define AXES(kind, ground) \
  { "@x", REAL, "X", N_("In metres, to the right on the canvas"), .flags = IN_TEMPLATE, .default_value = "0", \
    .initial = (ground), ROLE (kind) }, \
  { "@y", REAL, "Y", N_("In metres, upwards"), .flags = IN_TEMPLATE, .default_value = "0", .initial = "0.0", ROLE (kind) }, \
  { "@z", REAL, "Z", N_("In metres, down on the canvas"), .flags = IN_TEMPLATE, .default_value = "0", \
    .initial = (ground), ROLE (kind) }
#define ANGLE(name, label, help, least, most) \
  { name, REAL, label, help, .default_value = "0", WITHIN (least, most), .conversion = &muster_rotation_as_angles }
#define FACTOR(name, label) \
  { name, REAL, label, N_("How many times as large"), .flags = IN_TEMPLATE, .default_value = "1", .initial = "1.0" }
#define CHANNEL(name, label) { name, REAL, label, N_("From 0 to 1"), .flags = IN_TEMPLATE, .initial = "1.0" }
#define CHANNELS CHILDREN (CHANNEL ("@r", N_("Red")), CHANNEL ("@g", N_("Green")), CHANNEL ("@b", N_("Blue")))
#define OWN_NAME { "@name", TEXT, N_("Name"), N_("Unique in the whole scene"), .flags = MUSTER_FIELD_UNIQUE }

/* A node may hold whatever a scene's node may, and Muster preserves what it does not know. No
 * source says that the engine refuses a fault in these fields, so such a fault is only a
 * warning. */
#define MARKER_FIELDS \
  { "rotation", GROUP, N_("Rotation"), N_("Heading, pitch and roll, in degrees"), .alias = "quaternion", \
    .flags = ADVANCED | OPEN, FORGIVEN, .group = &marker_group, .conversion = &muster_rotation_as_angles, \
    .children = angle_fields }, \
  { "scale", GROUP, N_("Scale"), N_("Of all that the node holds"), .flags = ADVANCED | OPEN, FORGIVEN, \
    .group = &marker_group, CHILDREN (FACTOR ("@x", "X"), FACTOR ("@y", "Y"), FACTOR ("@z", "Z")) }, \
  { "entity", TEXT, N_("Entity"), N_("An OGRE .mesh file to show here"), "meshFile", \
    .flags = REPEATS | OPEN | VALUE_OPTIONAL, FORGIVEN, .initial = "marker.mesh", ROLE (MESH), .group = &marker_group, \
    CHILDREN (OWN_NAME) }, \
  { "light", GROUP, N_("Light"), N_("It shines from its node"), .flags = REPEATS | OPEN, FORGIVEN, \
    .children = light_fields }, \
  { "node", GROUP, N_("Nested Node"), N_("A part of the marker with a place of its own"), \
    .flags = REPEATS | OPEN, FORGIVEN, .children = nested_fields }

static const MusterFieldGroup marker_group = { .title = N_("Marker"), .rank = 10 };

static const MusterField angle_fields[] = {
  ANGLE ("@heading", N_("Heading"), N_("About Y, clockwise on the canvas"), -360, 360),
  ANGLE ("@pitch", N_("Pitch"), N_("About X, before the heading"), -90, 90),
  ANGLE ("@roll", N_("Roll"), N_("About Z, before the pitch"), -360, 360),
  { 0 },
};

static const MusterField light_fields[] = {
  OWN_NAME,
  { "@type", TEXT, N_("Type"), N_("How its light spreads"), .flags = IN_TEMPLATE, .default_value = "point",
    CHOICES ({ "point" }, { "directional" }, { "spot" }, { "radPoint" }) },
  { "colourDiffuse", GROUP, N_("Color"), N_("Of what it lights"), .flags = COLOR | IN_TEMPLATE | ADVANCED | OPEN, CHANNELS },
  { "colourSpecular", GROUP, N_("Highlight Color"), N_("Of its reflections"), .flags = COLOR | ADVANCED | OPEN, CHANNELS },
  { "position", GROUP, N_("Position"), N_("From the node that holds it"), .flags = ADVANCED | OPEN,
    CHILDREN (AXES (COORDINATE, "0.0")) },
  { 0 },
};

static const MusterField nested_fields[] = {
  OWN_NAME,
  { "position", GROUP, N_("Position"), N_("From the node that holds it"), .flags = IN_TEMPLATE | OPEN,
    CHILDREN (AXES (COORDINATE, "0.0")) },
  MARKER_FIELDS,
  { 0 },
};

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
  MARKER_FIELDS,
  { "waypoint", REAL, N_("Speed"), N_("Metres a second, on arrival"), "speed",
    .flags = VALUE_OPTIONAL, .default_value = "0", .initial = "1.0", ROLE (SPEED), .children = waypoint_fields,
    .group = &muster_main_group },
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
