/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file.h"

G_BEGIN_DECLS

/* The bytes that a G3D file has for the name of a mesh or a texture. */
#define MUSTER_G3D_NAME_SIZE 64

/* MusterG3d is an animated 3D model, read from a file in Glest's G3D format. */

/* The most frames, vertices or indices that one mesh may claim. */
#define MUSTER_G3D_MAX_COUNT 4000000

typedef enum {
  MUSTER_MESH_TEAM_COLOR = 1 << 0,
  MUSTER_MESH_TWO_SIDED = 1 << 1,
  MUSTER_MESH_GLOW = 1 << 2,
} MusterMeshFlags;

typedef struct {
  guint32 n_frames, n_vertices, n_indices;
  MusterMeshFlags flags;
  float color[4];                      /* diffuse and opacity */
  char name[MUSTER_G3D_NAME_SIZE + 1]; /* empty before version 4 */
  char *texture;                       /* the diffuse one's name, or NULL */
  gsize texture_offset;                /* where the file has that name */

  /* These arrays are NULL after muster_g3d_probe(), and in a mesh with nothing to draw. */
  float *positions; /* [n_frames][n_vertices][3] */
  float *normals;
  float *uvs;       /* [n_vertices][2], or NULL */
  guint32 *indices; /* each below n_vertices */
} MusterMesh;

/* The dialect is the engine whose rules a model is read by. Unlike GAE, MegaGlest reads version 2,
 * takes an opacity of 0 as opaque, and looks for a missing texture in other image formats. */
typedef enum {
  MUSTER_G3D_GAE,
  MUSTER_G3D_MEGAGLEST,
} MusterG3dDialect;

typedef struct {
  guint version;
  GArray *meshes; /* of MusterMesh */
  float min[3], max[3];
} MusterG3d;

/* Makes a model of version 4 without meshes. It frees the arrays of those that are added. */
MusterG3d *muster_g3d_new (void);
/* No count or index in the data is trusted.
 * Returns: (transfer full) */
MusterG3d *muster_g3d_parse (const guint8 *data, gsize size, MusterG3dDialect dialect,
                             GError **error);
/* Returns: (transfer full) */
MusterG3d *muster_g3d_load (const char *path, MusterG3dDialect dialect, GError **error);
/* Reads the headers alone: enough to tell whether an engine loads it, and which textures it names.

 * Returns: (transfer full) */
MusterG3d *muster_g3d_probe (const char *path, MusterG3dDialect dialect, GError **error);
/* Works like muster_g3d_probe(), and opens the file by @shortcut (nullable). */
MusterG3d *muster_g3d_probe_by (const MusterShortcut *shortcut, const char *path,
                                MusterG3dDialect dialect, GError **error);
void muster_g3d_free (MusterG3d *self);

/* Returns: (transfer full): where an engine looks for the texture @name of the model at
 * @model_path, in its order. */
GStrv muster_g3d_list_texture_paths (const char *model_path, const char *name,
                                     MusterG3dDialect dialect);
/* Returns: (transfer full) (nullable): the first path from muster_g3d_list_texture_paths() that is
 * a regular file. */
char *muster_g3d_find_texture (const char *model_path, const char *name, MusterG3dDialect dialect);

/* Both take the @contents of a G3D file. The second returns (transfer full) (nullable) those with
 * @new_name in the place of @name; NULL if they are damaged, or if @new_name is too long. */
gboolean muster_g3d_names_texture (GBytes *contents, MusterG3dDialect dialect, const char *name);
GBytes *muster_g3d_rename_texture (GBytes *contents, MusterG3dDialect dialect, const char *name,
                                   const char *new_name);

typedef enum {
  MUSTER_PLAY_LOOP,
  MUSTER_PLAY_ONCE,      /* ends on the last frame */
  MUSTER_PLAY_ONCE_HELD, /* GAE 0.3.2 reaches the last frame early, and holds it */
} MusterPlayMode;

typedef struct {
  guint32 from, to;
  float blend;
} MusterPose;

/* Returns the two frames to blend at @progress, which runs from 0 to 1. */
MusterPose muster_mesh_get_pose (const MusterMesh *self, double progress, MusterPlayMode mode);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterG3d, muster_g3d_free)

G_END_DECLS
