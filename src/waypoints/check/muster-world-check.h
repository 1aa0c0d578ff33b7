/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-problem.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* The world check finds a waypoint file's problems with its markers, its meshes and its scene. */

typedef enum {
  MUSTER_RULE_MESH_NOT_FOUND,
  MUSTER_RULE_DAMAGED_MESH,
  MUSTER_RULE_BAD_SCENE,
  MUSTER_RULE_NAME_IN_SCENE,
  MUSTER_RULE_ANGLE_IN_DEGREES,
  MUSTER_RULE_FOREIGN_MESH,
  MUSTER_N_WORLD_RULES
} MusterWorldRule;

extern const MusterRule muster_world_rules[MUSTER_N_WORLD_RULES];

/* Checks whether the cause of @problem is in the scene, and so has no place in the waypoint
 * file. */
gboolean muster_problem_is_in_scene (const MusterProblem *problem);

/* @costumes (nullable) is from muster_sidecar_list_costumes(). Any thread may call it. */
void muster_world_check (MusterReport *report, const MusterWorld *world,
                         const MusterPathGeometry *geometry, GHashTable *costumes);

G_END_DECLS
