/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-poser.h"

#include <math.h>

/* A key of a stepped channel counts from this many seconds before its time, since a moment that is
 * meant to fall on it may be rounded down. */
#define STEP_SLACK 1e-5

/* By rows, without the last. */
typedef struct {
  double m[12];
} Matrix;

typedef struct {
  gboolean is_moved;
  double values[3][4]; /* for each MusterChannelKind but the morphs */
} Transform;

struct _MusterPoser {
  const MusterRig *rig;
  Matrix *worlds; /* for each node */
  Transform *transforms;
  const MusterRigClip *clip; /* nullable */
  double time;
};

static Matrix
matrix_from (const float values[12])
{
  Matrix self;

  for (int i = 0; i < 12; i++)
    self.m[i] = values[i];
  return self;
}

static Matrix
multiply (const Matrix *a, const Matrix *b)
{
  Matrix product;

  for (gsize row = 0; row < 3; row++) {
    for (gsize column = 0; column < 4; column++)
      product.m[4 * row + column] =
        a->m[4 * row] * b->m[column] + a->m[4 * row + 1] * b->m[4 + column] +
        a->m[4 * row + 2] * b->m[8 + column] + (column == 3 ? a->m[4 * row + 3] : 0);
  }
  return product;
}

static Matrix
compose (const Transform *transform)
{
  const double *t = transform->values[MUSTER_CHANNEL_TRANSLATION],
               *q = transform->values[MUSTER_CHANNEL_ROTATION],
               *s = transform->values[MUSTER_CHANNEL_SCALE];
  const double x = q[0], y = q[1], z = q[2], w = q[3],
               k = 2 / MAX (x * x + y * y + z * z + w * w, 1e-30);

  return (Matrix){ { (1 - k * (y * y + z * z)) * s[0], k * (x * y - z * w) * s[1],
                     k * (x * z + y * w) * s[2], t[0], k * (x * y + z * w) * s[0],
                     (1 - k * (x * x + z * z)) * s[1], k * (y * z - x * w) * s[2], t[1],
                     k * (x * z - y * w) * s[0], k * (y * z + x * w) * s[1],
                     (1 - k * (x * x + y * y)) * s[2], t[2] } };
}

/* The cofactors turn normals as the inverse transpose does, up to the determinant. */
static double
get_cofactor (const Matrix *self, gsize row, gsize column)
{
  const gsize r = (row + 1) % 3 * 4, s = (row + 2) % 3 * 4, c = (column + 1) % 3,
              d = (column + 2) % 3;

  return self->m[r + c] * self->m[s + d] - self->m[r + d] * self->m[s + c];
}

static double
get_determinant (const Matrix *self)
{
  return self->m[0] * get_cofactor (self, 0, 0) + self->m[1] * get_cofactor (self, 0, 1) +
         self->m[2] * get_cofactor (self, 0, 2);
}

/* Turns by the short way. */
static void
slerp (const float *from, const float *to, double share, double value[4])
{
  double cosine = 0, angle, near = 1 - share, far = share;

  for (int i = 0; i < 4; i++)
    cosine += (double) from[i] * to[i];
  angle = acos (MIN (fabs (cosine), 1));
  if (angle > 1e-4) {
    near = sin (near * angle) / sin (angle);
    far = sin (far * angle) / sin (angle);
  }
  for (int i = 0; i < 4; i++)
    value[i] = near * from[i] + copysign (far, cosine) * to[i];
}

/* Before its first key and after its last, a channel holds those. */
static void
sample (const MusterPoser *self, const MusterRigChannel *channel, double value[4])
{
  const float *times = muster_rig_get_floats (self->rig, channel->times),
              *values = muster_rig_get_floats (self->rig, channel->values);
  const gboolean is_spline = channel->interpolation == MUSTER_KEYS_SPLINE;
  const gsize width = muster_channel_count_components (channel->kind),
              stride = is_spline ? 3 * width : width;
  gsize key = 0, next = channel->n_keys;
  const float *from, *to;
  double span, u;

  while (next - key > 1)
    *(times[(key + next) / 2] <= self->time + STEP_SLACK ? &key : &next) = (key + next) / 2;
  next = MIN (next, channel->n_keys - 1);
  span = times[next] - times[key];
  u = span > 0 && channel->interpolation != MUSTER_KEYS_STEP
        ? CLAMP ((self->time - times[key]) / span, 0, 1)
        : 0;
  from = values + key * stride + (is_spline ? width : 0);
  to = values + next * stride + (is_spline ? width : 0);
  if (channel->kind == MUSTER_CHANNEL_ROTATION && !is_spline) {
    slerp (from, to, u, value);
    return;
  }
  for (gsize i = 0; i < width; i++) {
    value[i] = from[i] + (to[i] - from[i]) * (is_spline ? u * u * (3 - 2 * u) : u);
    if (is_spline)
      value[i] += span * u * (1 - u) * ((1 - u) * from[width + i] - u * (to - width)[i]);
  }
}

static const MusterRigChannel *
channel_at (const MusterPoser *self, guint position)
{
  return muster_rig_row (self->rig, MUSTER_RIG_CHANNELS, MusterRigChannel,
                         self->clip->channels.first + position);
}

static void
apply_morphs (const MusterPoser *self, const MusterRigPart *part, float *positions, float *normals)
{
  const MusterRigMorph *morphs =
    muster_rig_row (self->rig, MUSTER_RIG_MORPHS, MusterRigMorph, part->morphs.first);
  g_autofree double *weights = g_new (double, part->morphs.count);

  for (guint m = 0; m < part->morphs.count; m++)
    weights[m] = morphs[m].weight;
  for (guint i = 0; self->clip != NULL && i < self->clip->channels.count; i++) {
    const MusterRigChannel *channel = channel_at (self, i);
    double value[4] = { 0 };

    if (channel->kind != MUSTER_CHANNEL_MORPH || channel->node != part->node ||
        channel->morph >= part->morphs.count)
      continue;
    sample (self, channel, value);
    weights[channel->morph] = value[0];
  }
  for (guint m = 0; m < part->morphs.count; m++) {
    for (guint32 i = 0; weights[m] != 0 && i < 3 * part->n_vertices; i++) {
      positions[i] +=
        (float) (weights[m] * (*muster_rig_get_floats (self->rig, morphs[m].positions + i) -
                               *muster_rig_get_floats (self->rig, part->positions + i)));
      if (normals != NULL && morphs[m].normals != MUSTER_RIG_NONE)
        normals[i] +=
          (float) (weights[m] * (*muster_rig_get_floats (self->rig, morphs[m].normals + i) -
                                 *muster_rig_get_floats (self->rig, part->normals + i)));
    }
  }
}

/* The weights of a vertex need not add up to 1. One without any goes with the part's node.
 * Returns: (transfer full): a matrix for each vertex. */
static Matrix *
blend_bones (const MusterPoser *self, const MusterRigPart *part)
{
  g_autofree Matrix *bones = g_new (Matrix, part->bones.count);
  g_autofree double *sums = g_new0 (double, part->n_vertices);
  Matrix *blends = g_new0 (Matrix, part->n_vertices);

  for (guint b = 0; b < part->bones.count; b++) {
    const MusterRigBone *bone =
      muster_rig_row (self->rig, MUSTER_RIG_BONES, MusterRigBone, part->bones.first + b);
    const Matrix offset = matrix_from (bone->offset);

    bones[b] = multiply (&self->worlds[bone->node], &offset);
  }
  for (guint i = 0; i < part->weights.count; i++) {
    const MusterRigWeight *weight =
      muster_rig_row (self->rig, MUSTER_RIG_WEIGHTS, MusterRigWeight, part->weights.first + i);

    sums[weight->vertex] += weight->weight;
    for (int k = 0; k < 12; k++)
      blends[weight->vertex].m[k] += weight->weight * bones[weight->bone].m[k];
  }
  for (guint v = 0; v < part->n_vertices; v++) {
    for (int k = 0; k < 12; k++)
      blends[v].m[k] = sums[v] > 0 ? blends[v].m[k] / sums[v] : self->worlds[part->node].m[k];
  }
  return blends;
}

static void
move_vertex (const Matrix *matrix, float position[3], float *normal)
{
  const double from[] = { position[0], position[1], position[2] };
  double turned[3] = { 0 };

  for (gsize row = 0; row < 3; row++) {
    position[row] = (float) (matrix->m[4 * row] * from[0] + matrix->m[4 * row + 1] * from[1] +
                             matrix->m[4 * row + 2] * from[2] + matrix->m[4 * row + 3]);
    for (gsize column = 0; normal != NULL && column < 3; column++)
      turned[row] += get_cofactor (matrix, row, column) * normal[column];
  }
  if (normal != NULL) {
    const double length = copysign (
      MAX (sqrt (turned[0] * turned[0] + turned[1] * turned[1] + turned[2] * turned[2]), 1e-300),
      get_determinant (matrix));

    for (int i = 0; i < 3; i++)
      normal[i] = (float) (turned[i] / length);
  }
}

/* A vertex gets the mean normal of its triangles, so a part whose triangles share none is flat. */
static void
compute_normals (const MusterPoser *self, const MusterRigPart *part, const float *positions,
                 float *normals, gboolean is_mirrored)
{
  const guint32 *corners =
    muster_rig_row (self->rig, MUSTER_RIG_INDICES, guint32, part->corners.first);
  g_autofree double *sums = g_new0 (double, 3 * (gsize) part->n_vertices);

  for (gsize t = 0; t < part->corners.count; t += 3) {
    const float *a = positions + 3 * (gsize) corners[t],
                *b = positions + 3 * (gsize) corners[t + 1],
                *c = positions + 3 * (gsize) corners[t + 2];

    for (gsize i = 0; i < 9; i++) {
      const gsize j = (i + 1) % 3, k = (i + 2) % 3;

      sums[3 * (gsize) corners[t + i / 3] + i % 3] +=
        (double) (b[j] - a[j]) * (c[k] - a[k]) - (double) (b[k] - a[k]) * (c[j] - a[j]);
    }
  }
  for (gsize v = 0; v < 3 * (gsize) part->n_vertices; v += 3) {
    const double length =
      sqrt (sums[v] * sums[v] + sums[v + 1] * sums[v + 1] + sums[v + 2] * sums[v + 2]);

    for (gsize i = 0; i < 3; i++)
      normals[v + i] =
        length > 0 ? (float) (sums[v + i] / (is_mirrored ? -length : length)) : (float) (i == 1);
  }
}

MusterPoser *
muster_poser_new (const MusterRig *rig)
{
  const guint n_nodes = muster_rig_count (rig, MUSTER_RIG_NODES);
  MusterPoser *self = g_new (MusterPoser, 1);

  *self = (MusterPoser){ .rig = rig,
                         .worlds = g_new0 (Matrix, n_nodes),
                         .transforms = g_new0 (Transform, n_nodes) };
  muster_poser_go_to (self, MUSTER_RIG_NONE, 0);
  return self;
}

void
muster_poser_free (MusterPoser *self)
{
  g_free (self->worlds);
  g_free (self->transforms);
  g_free (self);
}

void
muster_poser_go_to (MusterPoser *self, guint clip, double share)
{
  const MusterRigNode *nodes = muster_rig_row (self->rig, MUSTER_RIG_NODES, MusterRigNode, 0);
  const guint n_nodes = muster_rig_count (self->rig, MUSTER_RIG_NODES);

  self->clip = clip != MUSTER_RIG_NONE ? muster_rig_get_clip (self->rig, clip) : NULL;
  self->time = self->clip != NULL ? self->clip->start + share * self->clip->duration : 0;
  for (guint i = 0; i < n_nodes; i++) {
    const float *t = nodes[i].translation, *r = nodes[i].rotation, *s = nodes[i].scale;

    self->transforms[i] = (Transform){
      .values = { { t[0], t[1], t[2] }, { r[0], r[1], r[2], r[3] }, { s[0], s[1], s[2] } }
    };
  }
  for (guint i = 0; self->clip != NULL && i < self->clip->channels.count; i++) {
    const MusterRigChannel *channel = channel_at (self, i);

    if (channel->kind == MUSTER_CHANNEL_MORPH)
      continue;
    sample (self, channel, self->transforms[channel->node].values[channel->kind]);
    self->transforms[channel->node].is_moved = TRUE;
  }
  for (guint i = 0; i < n_nodes; i++) {
    const Matrix local =
      self->transforms[i].is_moved ? compose (&self->transforms[i]) : matrix_from (nodes[i].matrix);

    self->worlds[i] = nodes[i].parent != MUSTER_RIG_NONE
                        ? multiply (&self->worlds[nodes[i].parent], &local)
                        : local;
  }
}

gboolean
muster_poser_place (const MusterPoser *self, const MusterRigPart *part, float *positions,
                    float *normals)
{
  const gsize size = 3 * sizeof (float) * part->n_vertices;
  g_autofree Matrix *blends = part->weights.count > 0 ? blend_bones (self, part) : NULL;
  const gboolean is_mirrored =
    get_determinant (blends != NULL ? blends : &self->worlds[part->node]) < 0;
  float *given_normals = part->normals != MUSTER_RIG_NONE ? normals : NULL;

  memcpy (positions, muster_rig_get_floats (self->rig, part->positions), size);
  if (given_normals != NULL)
    memcpy (given_normals, muster_rig_get_floats (self->rig, part->normals), size);
  if (part->morphs.count > 0)
    apply_morphs (self, part, positions, given_normals);
  for (gsize v = 0; v < part->n_vertices; v++)
    move_vertex (blends != NULL ? &blends[v] : &self->worlds[part->node], positions + 3 * v,
                 given_normals != NULL ? given_normals + 3 * v : NULL);
  if (normals != NULL && given_normals == NULL)
    compute_normals (self, part, positions, normals, is_mirrored);
  return is_mirrored;
}
