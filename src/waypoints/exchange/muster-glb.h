/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-placement.h"
#include "muster-solid.h"

G_BEGIN_DECLS

/* A MusterGlb is a binary glTF file that is being put together: flat-colored meshes, the nodes that
 * show them, and one animation. */
typedef struct _MusterGlb MusterGlb;

#define MUSTER_GLB_NONE G_MAXUINT

MusterGlb *muster_glb_new (void);
void muster_glb_free (MusterGlb *self);

/* These two return the number of the new mesh. @color is for the triangles that have none. */
guint muster_glb_add_solid (MusterGlb *self, const char *name, const MusterSolid *solid,
                            MusterColor color);
/* @points is of MusterVertex, and has at least two. */
guint muster_glb_add_line (MusterGlb *self, const char *name, const GArray *points,
                           MusterColor color);
/* @mesh may be MUSTER_GLB_NONE. Returns the number of the new node. */
guint muster_glb_add_node (MusterGlb *self, const char *name, guint mesh,
                           const MusterPlacement *placement);

typedef enum {
  MUSTER_TRACK_POSITION, /* three floats a key, between which the node moves evenly */
  MUSTER_TRACK_ROTATION, /* four floats a key, each of which holds until the next */
} MusterTrackKind;

/* Both arrays are of float. @times has at least one, and rises. */
void muster_glb_add_track (MusterGlb *self, guint node, MusterTrackKind kind, const GArray *times,
                           const GArray *values);

gsize muster_glb_get_size (const MusterGlb *self);
/* Returns: (transfer full) */
GBytes *muster_glb_finish (MusterGlb *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterGlb, muster_glb_free)

G_END_DECLS
