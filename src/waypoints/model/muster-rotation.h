/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"
#include "muster-placement.h"

G_BEGIN_DECLS

/* A node's <rotation> or <quaternion>, in any of its spellings. One that is changed keeps its own,
 * and a new one takes that of the first in the file. */

/* Shows the element as "@heading", "@pitch" and "@roll", in degrees. */
extern const MusterConversion muster_rotation_as_angles;

gboolean muster_node_is_rotation (const MusterNode *node);
/* How the scene node @owner is turned within its parent. */
MusterOrientation muster_node_read_orientation (const MusterNode *owner);
/* The same as OGRE's own loader has it, which reads "angleX" to "angleZ" as degrees. */
MusterOrientation muster_node_read_ogre_orientation (const MusterNode *owner);
/* Of the angles in the element @rotation, the one that is farthest from 0. A quaternion has none.
 */
double muster_rotation_find_largest_angle (const MusterNode *rotation);
/* Turns the scene node @owner about the vertical, by @angle radians clockwise on the canvas. */
void muster_edit_turn_node (MusterEdit *edit, const MusterNode *owner, double angle);

G_END_DECLS
