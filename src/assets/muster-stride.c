/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stride.h"

#include <math.h>

#define MIN_FRAMES 4
#define MAX_STEPS 64
/* These three are fractions of the model's height. */
#define SOLE_THICKNESS 0.02
#define MAX_CLEARANCE 0.1
#define MIN_STRIDE 0.15

typedef struct {
  float y, z;
} Spot;

/* Returns: (transfer full): of Spot, for each vertex. */
static GArray *
take_pose (const MusterG3d *self, double progress)
{
  GArray *spots = g_array_new (FALSE, FALSE, sizeof (Spot));

  for (guint m = 0; m < self->meshes->len; m++) {
    const MusterMesh *mesh = &g_array_index (self->meshes, MusterMesh, m);
    const MusterPose pose = muster_mesh_get_pose (mesh, progress, MUSTER_PLAY_LOOP);

    /* A mesh that is not animated, such as a shadow, tells nothing about the stride. */
    if (mesh->positions == NULL || mesh->n_frames < 2)
      continue;
    for (gsize v = 0; v < mesh->n_vertices; v++) {
      const float *from = mesh->positions + ((gsize) pose.from * mesh->n_vertices + v) * 3;
      const float *to = mesh->positions + ((gsize) pose.to * mesh->n_vertices + v) * 3;
      const Spot spot = { .y = from[1] + (to[1] - from[1]) * pose.blend,
                          .z = from[2] + (to[2] - from[2]) * pose.blend };

      g_array_append_val (spots, spot);
    }
  }
  return spots;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_median (GArray *numbers)
{
  g_array_sort (numbers, compare_numbers);
  return numbers->len > 0 ? g_array_index (numbers, double, numbers->len / 2) : 0;
}

/* Returns how far the soles move back between two poses, or 0 if they do not or are in the air. */
static double
measure_step (const GArray *from, const GArray *to, double height)
{
  const Spot *a = (const Spot *) (gconstpointer) from->data;
  const Spot *b = (const Spot *) (gconstpointer) to->data;
  g_autoptr (GArray) shifts = g_array_new (FALSE, FALSE, sizeof (double));
  double lowest = INFINITY;

  for (guint i = 0; i < from->len; i++)
    lowest = fmin (lowest, fmaxf (a[i].y, b[i].y));
  if (lowest > MAX_CLEARANCE * height)
    return 0;

  /* A foot that drags forwards may be as low as the one that bears the weight. */
  for (guint i = 0; i < from->len; i++) {
    const double shift = a[i].z - b[i].z;

    if (fmaxf (a[i].y, b[i].y) <= lowest + SOLE_THICKNESS * height && shift > 0)
      g_array_append_val (shifts, shift);
  }
  return get_median (shifts);
}

gboolean
muster_g3d_measure_stride (const MusterG3d *self, double *stride)
{
  const double height = self->max[1];
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) pose = take_pose (self, 0);
  guint n_steps = 0, n_steady = 0;
  double typical;

  for (guint m = 0; m < self->meshes->len; m++)
    n_steps = MAX (n_steps, MIN (g_array_index (self->meshes, MusterMesh, m).n_frames, MAX_STEPS));
  if (n_steps < MIN_FRAMES)
    return FALSE;

  for (guint i = 1; i <= n_steps; i++) {
    g_autoptr (GArray) previous = g_steal_pointer (&pose);
    double step;

    pose = take_pose (self, (double) (i % n_steps) / n_steps);
    step = measure_step (previous, pose, height);
    if (step > 0)
      g_array_append_val (steps, step);
  }
  typical = get_median (steps);
  for (guint i = 0; i < steps->len; i++)
    n_steady += fabs (g_array_index (steps, double, i) - typical) <= typical / 2;

  *stride = typical * n_steps;
  return 3 * n_steady >= n_steps && isfinite (*stride) && *stride >= MIN_STRIDE * fabs (height);
}
