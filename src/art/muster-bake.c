/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-bake.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-g3d-writer.h"
#include "muster-poser.h"

#define MAX_BYTES (256 * G_GUINT64_CONSTANT (1000000))
/* Megapack's units have 9 to 17 frames. The engines move vertices straight between frames, which
 * shrinks a fast turn, so a longer clip gets more. */
#define FRAMES_PER_SECOND 15
#define LEAST_FRAMES 10
#define MOST_FRAMES 30
/* A loop travels if it ends further than this share of the model's size from where it starts. */
#define LEAST_TRAVEL 0.05

typedef struct {
  const MusterRig *rig;
  MusterPoser *poser;
  MusterFit fit;
  MusterTake take;
  double scale, origin[3], travel[3];
} Baking;

/* Finds the box of the pose's triangles, and the mean of their corners. */
static void
measure (const MusterRig *rig, const MusterPoser *poser, const char *const *hidden, float min[3],
         float max[3], double mean[3])
{
  guint64 count = 0;

  for (int k = 0; k < 3; k++) {
    min[k] = INFINITY;
    max[k] = -INFINITY;
    mean[k] = 0;
  }
  for (guint p = 0; p < muster_rig_count (rig, MUSTER_RIG_PARTS); p++) {
    const MusterRigPart *part = muster_rig_get_part (rig, p);
    g_autofree float *positions = g_new (float, 3 * (gsize) part->n_vertices);

    if (!muster_rig_shows_part (rig, part, hidden))
      continue;
    muster_poser_place (poser, part, positions, NULL);
    for (guint32 i = 0; i < part->corners.count; i++) {
      const float *position =
        positions +
        3 * (gsize) *muster_rig_row (rig, MUSTER_RIG_INDICES, guint32, part->corners.first + i);

      count++;
      for (int k = 0; k < 3; k++) {
        min[k] = MIN (min[k], position[k]);
        max[k] = MAX (max[k], position[k]);
        mean[k] += (position[k] - mean[k]) / (double) count;
      }
    }
  }
}

static void
find_travel (Baking *self, double size)
{
  float min[3], max[3];
  double start[3], end[3];

  muster_poser_go_to (self->poser, self->take.clip, 0);
  measure (self->rig, self->poser, self->fit.hidden, min, max, start);
  muster_poser_go_to (self->poser, self->take.clip, 1);
  measure (self->rig, self->poser, self->fit.hidden, min, max, end);
  if (hypot (end[0] - start[0], end[2] - start[2]) > LEAST_TRAVEL * size) {
    self->travel[0] = end[0] - start[0];
    self->travel[2] = end[2] - start[2];
  }
}

static gboolean
prepare (Baking *self, GError **error)
{
  guint64 size = 0;
  float min[3], max[3];

  for (guint p = 0; p < muster_rig_count (self->rig, MUSTER_RIG_PARTS); p++) {
    if (muster_rig_shows_part (self->rig, muster_rig_get_part (self->rig, p), self->fit.hidden))
      size +=
        6 * sizeof (float) * muster_rig_get_part (self->rig, p)->n_vertices * self->take.n_frames;
  }
  if (size == 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("All of its parts are hidden"));
  if (size > MAX_BYTES || self->take.n_frames > MUSTER_MAX_BAKED_FRAMES)
    return muster_fail (error, MUSTER_ERROR_LIMIT,
                        _ ("It is too large for %u frames: the limit is 256 MB in 1,000 frames"),
                        self->take.n_frames);
  muster_rig_measure (self->rig, self->fit.hidden, min, max);
  if (self->fit.height > 0) {
    if (!(max[1] > min[1]))
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("It is flat, so it cannot be scaled to a height"));
    self->scale = self->fit.height / ((double) max[1] - min[1]);
    self->origin[0] = ((double) min[0] + max[0]) / 2;
    self->origin[1] = min[1];
    self->origin[2] = ((double) min[2] + max[2]) / 2;
  }
  if (self->take.is_held && !self->take.is_once)
    find_travel (self, MAX (max[1] - min[1], MAX (max[0] - min[0], max[2] - min[2])));
  return TRUE;
}

static void
turn (float vector[3], double sine, double cosine)
{
  const double x = vector[0], z = vector[2];

  vector[0] = (float) (x * cosine + z * sine);
  vector[2] = (float) (z * cosine - x * sine);
}

/* Returns FALSE if a number has overflowed. */
static gboolean
fit_frame (const Baking *self, gsize n_vertices, double share, float *positions, float *normals)
{
  const double sine = sin (self->fit.turn * G_PI / 180), cosine = cos (self->fit.turn * G_PI / 180);
  gboolean is_finite = TRUE;

  for (gsize v = 0; v < 3 * n_vertices; v += 3) {
    for (gsize k = 0; k < 3; k++)
      positions[v + k] =
        (float) ((positions[v + k] - self->origin[k] - share * self->travel[k]) * self->scale);
    turn (positions + v, sine, cosine);
    turn (normals + v, sine, cosine);
    for (gsize k = 0; k < 3; k++)
      is_finite &= isfinite (positions[v + k]) && isfinite (normals[v + k]);
  }
  return is_finite;
}

static MusterMesh
begin_mesh (const Baking *self, const MusterRigPart *part, const MusterTextureSet *textures)
{
  const MusterRigMaterial *material = muster_rig_get_material (self->rig, part->material);
  const MusterTexture *texture = textures->of_materials[part->material];
  const gsize n_floats = 3 * (gsize) part->n_vertices * self->take.n_frames;
  g_autofree char *name = muster_make_asset_name (muster_rig_get_text (self->rig, part->name));
  MusterMesh mesh = { .n_frames = self->take.n_frames,
                      .n_vertices = part->n_vertices,
                      .n_indices = part->corners.count,
                      .flags =
                        (material->is_two_sided ? MUSTER_MESH_TWO_SIDED : 0) |
                        (texture != NULL && texture->has_team_color ? MUSTER_MESH_TEAM_COLOR : 0),
                      .positions = g_new (float, n_floats),
                      .normals = g_new (float, n_floats),
                      .indices = g_memdup2 (muster_rig_row (self->rig, MUSTER_RIG_INDICES, guint32,
                                                            part->corners.first),
                                            part->corners.count * sizeof (guint32)) };

  g_strlcpy (mesh.name, name, sizeof mesh.name);
  for (int c = 0; c < 4; c++)
    mesh.color[c] =
      textures->is_all_team[part->material]
        ? 1
        : fmaxf (fminf (material->color[c] * (c < 3 && texture == NULL ? part->tint[c] : 1), 1), 0);
  if (texture != NULL) {
    mesh.texture = g_strdup (texture->name);
    mesh.uvs = g_new0 (float, 2 * (gsize) part->n_vertices);
    if (part->uvs != MUSTER_RIG_NONE && !textures->is_all_team[part->material])
      memcpy (mesh.uvs, muster_rig_get_floats (self->rig, part->uvs),
              2 * sizeof (float) * part->n_vertices);
  }
  return mesh;
}

static void
reverse_corners (MusterMesh *mesh)
{
  for (gsize t = 0; t < mesh->n_indices; t += 3) {
    const guint32 second = mesh->indices[t + 1];

    mesh->indices[t + 1] = mesh->indices[t + 2];
    mesh->indices[t + 2] = second;
  }
}

static gboolean
bake_frame (const Baking *self, guint frame, const GPtrArray *parts, MusterG3d *model,
            GError **error)
{
  const double share = (double) frame / MAX (self->take.n_frames - (self->take.is_once ? 1 : 0), 1);

  /* A death of one frame is its end. */
  muster_poser_go_to (self->poser, self->take.clip,
                      self->take.is_once && self->take.n_frames == 1 ? 1 : share);
  for (guint i = 0; i < parts->len; i++) {
    MusterMesh *mesh = &g_array_index (model->meshes, MusterMesh, i);
    const gsize first = 3 * (gsize) mesh->n_vertices * frame;

    if (muster_poser_place (self->poser, g_ptr_array_index (parts, i), mesh->positions + first,
                            mesh->normals + first) &&
        frame == 0)
      reverse_corners (mesh);
    if (!fit_frame (self, mesh->n_vertices, share, mesh->positions + first, mesh->normals + first))
      return muster_fail (error, MUSTER_ERROR_CORRUPT,
                          _ ("It is damaged: a number or an index in it is out of range"));
  }
  return TRUE;
}

guint
muster_take_count_frames (const MusterRig *rig, MusterTake take)
{
  const double duration =
    take.clip != MUSTER_RIG_NONE ? muster_rig_get_clip (rig, take.clip)->duration : 0;

  if (duration == 0)
    return 1;
  return take.n_frames > 0
           ? take.n_frames
           : (guint) CLAMP (ceil (duration * FRAMES_PER_SECOND), LEAST_FRAMES, MOST_FRAMES);
}

int
muster_clip_get_anim_speed (const MusterRig *rig, guint clip)
{
  const double duration = clip != MUSTER_RIG_NONE ? muster_rig_get_clip (rig, clip)->duration : 0;

  return duration > 0 ? (int) CLAMP (round (100 / duration), 1, 4000) : 0;
}

void
muster_rig_measure (const MusterRig *rig, const char *const *hidden, float min[3], float max[3])
{
  g_autoptr (MusterPoser) poser = muster_poser_new (rig);
  double mean[3];

  measure (rig, poser, hidden, min, max, mean);
}

GBytes *
muster_bake (const MusterRig *rig, const MusterTextureSet *textures, MusterFit fit, MusterTake take,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (MusterPoser) poser = muster_poser_new (rig);
  g_autoptr (MusterG3d) model = muster_g3d_new ();
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  Baking self = { .rig = rig, .poser = poser, .fit = fit, .take = take, .scale = 1 };

  self.take.n_frames = muster_take_count_frames (rig, take);
  if (!prepare (&self, error))
    return NULL;
  for (guint p = 0; p < muster_rig_count (rig, MUSTER_RIG_PARTS); p++) {
    const MusterRigPart *part = muster_rig_get_part (rig, p);
    MusterMesh mesh;

    if (!muster_rig_shows_part (rig, part, fit.hidden))
      continue;
    mesh = begin_mesh (&self, part, textures);
    g_array_append_val (model->meshes, mesh);
    g_ptr_array_add (parts, (gpointer) part);
  }
  for (guint frame = 0; frame < self.take.n_frames; frame++) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        !bake_frame (&self, frame, parts, model, error))
      return NULL;
  }
  return muster_g3d_write (model);
}
