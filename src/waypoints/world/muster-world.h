/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-scene.h"
#include "muster-surfaces.h"
#include "muster-watch.h"

G_BEGIN_DECLS

/* All that a waypoint file draws on beyond its own text: its scene, and the meshes that either of
 * them or a costume names. It never changes, and any thread may read it. */

typedef struct {
  char *scene; /* a path; nullable */
  GStrv folders;
  GStrv meshes; /* the names that are wanted besides the scene's, sorted */
} MusterWorldRequest;

void muster_world_request_clear (MusterWorldRequest *self);
MusterWorldRequest muster_world_request_copy (const MusterWorldRequest *self);
gboolean muster_world_request_equal (const MusterWorldRequest *a, const MusterWorldRequest *b);

typedef struct {
  char *path;            /* NULL if it was not found */
  gboolean has_only_xml; /* it was not found, but NAME.xml was */
  MusterStamp stamp;
  MusterSolid *solid; /* NULL if it was not found, or is damaged */
  char *damage;       /* nullable */
} MusterWorldMesh;

/* Its fields are for reading. */
typedef struct {
  MusterScene *scene;  /* NULL if there is none, or it cannot be read */
  char *scene_name;    /* to show; NULL if there is none */
  char *scene_failure; /* nullable */
  MusterStamp scene_stamp;
  GHashTable *meshes; /* a name → MusterWorldMesh */

  MusterSurfaces *surfaces; /* of all the scene's meshes in their places; NULL without a scene */
  gboolean is_too_large;    /* so some of those are left out */
  GArray *sources;          /* of MusterSource */
} MusterWorld;

/* What is unchanged on disk is taken over from @previous (nullable). It never fails: see the
 * failure of its scene and the damage of its meshes. */
MusterWorld *muster_world_load (const MusterWorldRequest *request, const MusterWorld *previous);
MusterWorld *muster_world_ref (const MusterWorld *self);
void muster_world_unref (MusterWorld *self);

/* Returns: (transfer none) (nullable): NULL for a name that was not asked for. */
const MusterWorldMesh *muster_world_find_mesh (const MusterWorld *self, const char *name);
/* Returns: (transfer none) (nullable): the mesh, if it has anything to draw. */
const MusterSolid *muster_world_get_solid (const MusterWorld *self, const char *name);
/* Returns: (transfer none) (nullable): the scene's triangles, if it has any. */
const MusterSolid *muster_world_get_ground (const MusterWorld *self);

/* The spot on the ground for @place. Off the scene, the ground is at a height of 0. */
MusterPoint muster_world_find_foot (const MusterWorld *self, MusterPoint place);
/* Moves @point over or under the nearest of the scene's nodes. Fails if none is within @reach on
 * the ground. */
gboolean muster_world_snap (const MusterWorld *self, MusterPoint *point, double reach);

/* The side of the box that stands in for a mesh, in metres. */
#define MUSTER_STAND_IN_SIZE 1.0

/* A prop as a view draws it. */
typedef struct {
  const MusterProp *prop;
  const MusterSolid *solid;  /* NULL for a light, and where a box stands in */
  MusterPlacement placement; /* of a box, without the scale that was meant for its mesh */
  MusterBox box;             /* around it, before that */
} MusterShownProp;

/* Returns: (transfer full): of MusterShownProp: the markers of the paths that are not hidden, and
 * what the scene has besides its triangles. */
GArray *muster_world_list_props (const MusterWorld *self, const MusterPathGeometry *geometry);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterWorldRequest, muster_world_request_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterWorld, muster_world_unref)

G_END_DECLS
