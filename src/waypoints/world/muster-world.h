/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-material-colors.h"
#include "muster-prop-model.h"
#include "muster-scene.h"
#include "muster-surfaces.h"
#include "muster-watch.h"

G_BEGIN_DECLS

/* A MusterWorld holds what a waypoint file needs from other files: its scene, and the meshes that
 * the file, the scene or a costume names. It never changes, and any thread may read it. */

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
  MusterSolid *solid;   /* NULL if it was not found, or is damaged */
  MusterSolid *colored; /* nullable: @solid in its materials' colours, for a marker or a costume */
  MusterPropModel *model; /* nullable: what @solid is from, unless it is an OGRE mesh */
  char *damage;           /* nullable */
} MusterWorldMesh;

/* The members of a MusterWorld are read-only. */
typedef struct {
  MusterScene *scene;  /* NULL if there is none, or it cannot be read */
  char *scene_name;    /* to show; NULL if there is none */
  char *scene_failure; /* nullable */
  MusterStamp scene_stamp;
  GHashTable *meshes; /* a name → MusterWorldMesh */
  MusterMaterialColors *colors;

  MusterSurfaces *surfaces; /* of all the scene's meshes in their places; NULL without a scene */
  gboolean is_too_large;    /* if so, @surfaces leaves some meshes out */
  GArray *sources;          /* of MusterSource */
} MusterWorld;

/* Loads a world, and reuses from @previous (nullable) what is unchanged on disk. It never fails:
 * errors are stored in @scene_failure and in each mesh's @damage. */
MusterWorld *muster_world_load (const MusterWorldRequest *request, const MusterWorld *previous);
MusterWorld *muster_world_ref (const MusterWorld *self);
void muster_world_unref (MusterWorld *self);

/* Returns: (transfer none) (nullable): NULL for a name that was not asked for. */
const MusterWorldMesh *muster_world_find_mesh (const MusterWorld *self, const char *name);
/* Returns: (transfer none) (nullable): the mesh, if it has anything to draw. One that the request
 * names has its colours. */
const MusterSolid *muster_world_get_solid (const MusterWorld *self, const char *name);
/* Returns: (transfer none) (nullable): the scene's triangles, if it has any. */
const MusterSolid *muster_world_get_ground (const MusterWorld *self);

/* Returns: (transfer full) (nullable): a warning if the scene or one of the meshes could not be
 * read. */
char *muster_world_describe_lack (const MusterWorld *self);
/* Fails if @path is one of the files that the world was read from, which an export must not
 * replace. */
gboolean muster_world_check_not_read (const MusterWorld *self, const char *path, GError **error);
/* Returns the point on the ground below or above @place. Off the scene, the ground's height is
 * 0. */
MusterPoint muster_world_find_foot (const MusterWorld *self, MusterPoint place);
/* Fills @heights with those of the ground at @count places, evenly from the first waypoint of @path
 * to its last. One is NAN where the scene has no ground. */
void muster_world_sample_ground (const MusterWorld *self, const MusterPathGeometry *geometry,
                                 guint path, double *heights, guint count);
/* Moves @point horizontally to the nearest of the scene's nodes. Returns FALSE if none is within
 * @reach on the ground. */
gboolean muster_world_snap (const MusterWorld *self, MusterPoint *point, double reach);

/* The side, in metres, of the placeholder box that is drawn for a mesh that is not available. */
#define MUSTER_STAND_IN_SIZE 1.0

/* A prop as a view draws it. */
typedef struct {
  const MusterProp *prop;
  const MusterSolid *solid;  /* NULL for a light or a placeholder box */
  MusterPlacement placement; /* a placeholder box ignores the scale meant for its mesh */
  MusterBox box;             /* the prop's bounds before @placement is applied */
} MusterShownProp;

/* Returns: (transfer full): of MusterShownProp: the markers of the paths that are not hidden, and
 * the scene's props that are not merged into its triangles. */
GArray *muster_world_list_props (const MusterWorld *self, const MusterPathGeometry *geometry);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterWorldRequest, muster_world_request_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterWorld, muster_world_unref)

G_END_DECLS
