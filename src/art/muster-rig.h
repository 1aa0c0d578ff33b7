/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A MusterRig is a glTF, FBX or OBJ model as flat tables: a tree of nodes, the parts that hang on
 * them, and the clips that move them. A row points to others by their positions, so the tables can
 * be sent from the process that reads the file as they are. Matrices are by rows, without the last.
 */

#define MUSTER_RIG_NONE G_MAXUINT32

#define MUSTER_MAX_RIG_TRIANGLES 500000
#define MUSTER_MAX_RIG_PARTS 2000

typedef struct {
  guint32 first, count;
} MusterRigRows;

typedef struct {
  guint32 name;
  guint32 parent; /* an earlier node, or MUSTER_RIG_NONE */
  float matrix[12];
  float translation[3], rotation[4], scale[3]; /* the same; the rotation is x, y, z, w */
} MusterRigNode;

typedef struct {
  guint32 name; /* unlike that of any other part */
  guint32 node, material;
  guint32 n_vertices;
  guint32 positions, normals, uvs; /* in the floats; the last two may be MUSTER_RIG_NONE */
  MusterRigRows corners;           /* in the indices: three for each triangle */
  MusterRigRows bones, weights, morphs;
  float tint[3]; /* the mean of its vertex colors, or white */
} MusterRigPart;

typedef struct {
  guint32 node;
  float offset[12];
} MusterRigBone;

typedef struct {
  guint32 vertex, bone; /* both count within the part */
  float weight;
} MusterRigWeight;

typedef struct {
  guint32 positions, normals; /* absolute ones; the normals may be MUSTER_RIG_NONE */
  float weight;               /* at rest */
} MusterRigMorph;

typedef struct {
  guint32 name;
  guint32 texture;     /* its path as written, which is empty if there is none */
  MusterRigRows image; /* in the bytes: that file, if the model holds it */
  float color[4];
  gboolean is_two_sided;
  gboolean is_opaque; /* the alpha of its texture is to be ignored */
} MusterRigMaterial;

typedef enum {
  MUSTER_CHANNEL_TRANSLATION,
  MUSTER_CHANNEL_ROTATION,
  MUSTER_CHANNEL_SCALE,
  MUSTER_CHANNEL_MORPH,
  MUSTER_N_CHANNEL_KINDS
} MusterChannelKind;

typedef enum {
  MUSTER_KEYS_LINEAR,
  MUSTER_KEYS_STEP,
  MUSTER_KEYS_SPLINE, /* each key has three values: the tangent before it, itself, the one after */
} MusterInterpolation;

typedef struct {
  guint32 node;
  MusterChannelKind kind;
  guint32 morph; /* its position among those of each part of the node */
  MusterInterpolation interpolation;
  guint32 n_keys;
  guint32 times, values; /* in the floats; the times are in seconds */
} MusterRigChannel;

typedef struct {
  guint32 name; /* which may be empty */
  MusterRigRows channels;
  float start, duration;
  gboolean has_lost_spline; /* the installed assimp gave its curves as straight lines */
} MusterRigClip;

/* Each table has rows of the type that is named alike. A name is a position in the bytes. */
typedef enum {
  MUSTER_RIG_NODES,
  MUSTER_RIG_PARTS,
  MUSTER_RIG_BONES,
  MUSTER_RIG_WEIGHTS,
  MUSTER_RIG_MORPHS,
  MUSTER_RIG_MATERIALS,
  MUSTER_RIG_CHANNELS,
  MUSTER_RIG_CLIPS,
  MUSTER_RIG_FILES, /* of guint32: the names of the other files that it was read from */
  MUSTER_RIG_FLOATS,
  MUSTER_RIG_INDICES,
  MUSTER_RIG_BYTES,
  MUSTER_N_RIG_TABLES
} MusterRigTable;

typedef struct {
  GArray *tables[MUSTER_N_RIG_TABLES];
} MusterRig;

#define muster_rig_row(self, table, Type, position)                                                \
  (&g_array_index ((self)->tables[table], Type, position))

MusterRig *muster_rig_new (void);
void muster_rig_free (MusterRig *self);

guint muster_rig_count (const MusterRig *self, MusterRigTable table);
const MusterRigPart *muster_rig_get_part (const MusterRig *self, guint position);
const MusterRigMaterial *muster_rig_get_material (const MusterRig *self, guint position);
const MusterRigClip *muster_rig_get_clip (const MusterRig *self, guint position);
const char *muster_rig_get_text (const MusterRig *self, guint32 name);
const float *muster_rig_get_floats (const MusterRig *self, guint32 position);
/* Returns the position of the clip with @name, or else of the one whose name ends in "|@name", as
 * those of FBX files do, or else the number that @name is. Returns MUSTER_RIG_NONE if there is
 * none. */
guint muster_rig_find_clip (const MusterRig *self, const char *name);
/* Returns the part's position, or MUSTER_RIG_NONE. */
guint muster_rig_find_part (const MusterRig *self, const char *name);
/* Checks that the name of @part is not among @hidden (nullable). */
gboolean muster_rig_shows_part (const MusterRig *self, const MusterRigPart *part,
                                const char *const *hidden);
guint muster_channel_count_components (MusterChannelKind kind);

/* Both return the position of what they append. */
guint32 muster_rig_append (MusterRig *self, MusterRigTable table, gconstpointer rows, gsize count);
guint32 muster_rig_append_text (MusterRig *self, const char *text);

/* Returns: (transfer full) */
GBytes *muster_rig_serialize (const MusterRig *self);
/* Trusts nothing in @bytes: every position and number of the result is valid. */
MusterRig *muster_rig_deserialize (GBytes *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterRig, muster_rig_free)

G_END_DECLS
