/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"
#include "muster-placement.h"

G_BEGIN_DECLS

/* Reads and writes a scene node's <rotation> or <quaternion>, whichever attribute names it uses. An
 * edited rotation keeps its spelling, and a new one is spelt like the first in the file. */

/* Shows the element as "@heading", "@pitch" and "@roll", in degrees. */
extern const MusterConversion muster_rotation_as_angles;

gboolean muster_node_is_rotation (const MusterNode *node);
/* Returns the orientation of the scene node @owner within its parent. */
MusterOrientation muster_node_read_orientation (const MusterNode *owner);
/* Returns the orientation as OGRE's own loader reads it, with "angleX" to "angleZ" in degrees. */
MusterOrientation muster_node_read_ogre_orientation (const MusterNode *owner);
/* Returns the angle in the element @rotation that is farthest from 0, or 0 for a quaternion. */
double muster_rotation_find_largest_angle (const MusterNode *rotation);
/* Turns the scene node @owner about the vertical, by @angle radians clockwise on the canvas. */
void muster_edit_turn_node (MusterEdit *edit, const MusterNode *owner, double angle);

G_END_DECLS
