/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-prop-model.h"

#include "muster-bake.h"
#include "muster-clip-names.h"
#include "muster-source-model.h"
#include "muster-stride.h"
#include "muster-watch.h"

#define POSES_PER_GAIT 24
/* A larger model is no body, and its poses would take hundreds of megabytes. */
#define MAX_POSED_TRIANGLES 100000
/* Each color costs a draw call, so colors that agree in these bits become their mean. */
#define SHADE_MASK 0xe0e0e0

typedef struct {
  double sums[3];
  guint count;
} Shade;

/* Returns: (transfer full): of MusterColorRange, for the triangles of all parts in their order. */
static GArray *
list_colors (const MusterSourceModel *source)
{
  g_autoptr (GHashTable) shades = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GPtrArray) of_triangles = g_ptr_array_new ();
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (MusterColorRange));

  for (guint p = 0; p < muster_rig_count (source->rig, MUSTER_RIG_PARTS); p++) {
    const MusterRigPart *part = muster_rig_get_part (source->rig, p);

    for (guint t = 0; t < part->corners.count / 3; t++) {
      const guint32 color = muster_source_model_sample_color (source, part, t);
      Shade *shade = g_hash_table_lookup (shades, GUINT_TO_POINTER (color & SHADE_MASK));

      if (shade == NULL) {
        shade = g_new0 (Shade, 1);
        g_hash_table_insert (shades, GUINT_TO_POINTER (color & SHADE_MASK), shade);
      }
      for (guint i = 0; i < 3; i++)
        shade->sums[i] += (color >> 8 * (2 - i) & 0xff) / 255.0;
      shade->count++;
      g_ptr_array_add (of_triangles, shade);
    }
  }
  for (guint i = 0; i < of_triangles->len; i++) {
    const Shade *shade = g_ptr_array_index (of_triangles, i);

    if (i > 0 && shade == of_triangles->pdata[i - 1])
      g_array_index (ranges, MusterColorRange, ranges->len - 1).count++;
    else
      g_array_append_vals (ranges,
                           &(MusterColorRange){ .first = i,
                                                .count = 1,
                                                .color = { shade->sums[0] / shade->count,
                                                           shade->sums[1] / shade->count,
                                                           shade->sums[2] / shade->count } },
                           1);
  }
  return ranges;
}

static MusterG3d *
bake (const MusterRig *rig, MusterTake take, GError **error)
{
  g_autoptr (MusterTextureSet) textures = muster_texture_set_new_empty (rig);
  g_autoptr (GBytes) baked = muster_bake (rig, textures, (MusterFit){ 0 }, take, NULL, error);

  return baked != NULL ? muster_g3d_parse (g_bytes_get_data (baked, NULL), g_bytes_get_size (baked),
                                           MUSTER_G3D_GAE, error)
                       : NULL;
}

static MusterSolid *
make_solid (const MusterG3d *model, guint frame, const GArray *colors)
{
  MusterSolid *solid = muster_solid_new ();

  for (guint m = 0; m < model->meshes->len; m++) {
    const MusterMesh *mesh = &g_array_index (model->meshes, MusterMesh, m);
    /* A mesh that never moves has only one frame. */
    const gsize first_float = 3 * (gsize) mesh->n_vertices * (frame < mesh->n_frames ? frame : 0);
    const guint32 first = solid->vertices->len;

    for (gsize v = 0; mesh->positions != NULL && v < mesh->n_vertices; v++) {
      const float *at = mesh->positions + first_float + 3 * v;

      muster_solid_add_vertex (solid, (MusterPoint){ at[0], at[1], at[2] });
    }
    for (gsize i = 0; mesh->indices != NULL && i + 3 <= mesh->n_indices; i += 3)
      g_array_append_vals (
        solid->triangles,
        &(MusterTriangle){ { first + mesh->indices[i], first + mesh->indices[i + 1],
                             first + mesh->indices[i + 2] } },
        1);
  }
  g_array_append_vals (solid->colors, colors->data, colors->len);
  muster_solid_group_by_color (solid);
  return solid;
}

static MusterPoseCycle
make_cycle (const MusterPropModel *self, const MusterRig *rig, guint clip, const GArray *colors)
{
  const MusterTake take = { .clip = clip, .n_frames = POSES_PER_GAIT, .is_held = TRUE };
  g_autoptr (MusterG3d) model =
    clip != MUSTER_RIG_NONE && self->solid->triangles->len <= MAX_POSED_TRIANGLES
      ? bake (rig, take, NULL)
      : NULL;
  MusterPoseCycle cycle = { .poses = g_ptr_array_new_with_free_func (
                              (GDestroyNotify) muster_solid_unref) };

  if (model == NULL)
    return cycle;
  for (guint i = 0; i < muster_take_count_frames (rig, take); i++)
    g_ptr_array_add (cycle.poses, make_solid (model, i, colors));
  cycle.seconds = muster_rig_get_clip (rig, clip)->duration;
  if (!muster_g3d_measure_stride (model, &cycle.stride))
    cycle.stride = 0;
  return cycle;
}

/* A model's only clip is taken for its walk, unless its name says that it idles. */
static void
add_gaits (MusterPropModel *self, const MusterRig *rig, const GArray *colors)
{
  const guint idling = muster_rig_find_clip_by_words (rig, MUSTER_IDLING_WORDS);
  guint walking = muster_rig_find_clip_by_words (rig, MUSTER_WALKING_WORDS);

  if (muster_rig_count (rig, MUSTER_RIG_CLIPS) == 1 && idling == MUSTER_RIG_NONE)
    walking = 0;
  self->walking = make_cycle (self, rig, walking, colors);
  self->idling = make_cycle (self, rig, idling, colors);
}

static void
model_clear (gpointer data)
{
  MusterPropModel *self = data;

  muster_solid_unref (self->solid);
  g_ptr_array_unref (self->walking.poses);
  g_ptr_array_unref (self->idling.poses);
  g_array_unref (self->sources);
}

MusterPropModel *
muster_prop_model_load (const char *path, GError **error)
{
  g_autoptr (MusterSourceModel) source = muster_source_model_load (path, NULL, error);
  g_autoptr (MusterG3d) at_rest =
    source != NULL ? bake (source->rig, (MusterTake){ .clip = MUSTER_RIG_NONE }, error) : NULL;
  g_autoptr (GArray) colors = NULL;
  MusterPropModel *self;

  if (at_rest == NULL)
    return NULL;
  colors = list_colors (source);
  self = g_atomic_rc_box_new (MusterPropModel);
  *self =
    (MusterPropModel){ .solid = make_solid (at_rest, 0, colors), .sources = muster_sources_new () };
  for (guint i = 0; i < source->files->len; i++)
    muster_sources_add (self->sources, g_ptr_array_index (source->files, i));
  add_gaits (self, source->rig, colors);
  return self;
}

MusterPropModel *
muster_prop_model_ref (const MusterPropModel *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

void
muster_prop_model_unref (MusterPropModel *self)
{
  g_atomic_rc_box_release_full (self, model_clear);
}

gboolean
muster_prop_model_is_current (const MusterPropModel *self)
{
  g_autoptr (GArray) now = muster_sources_new ();

  for (guint i = 0; i < self->sources->len; i++) {
    const MusterSource *source = &g_array_index (self->sources, MusterSource, i);

    if (!muster_stamp_equal (muster_sources_add (now, source->path), &source->stamp))
      return FALSE;
  }
  return TRUE;
}

const MusterSolid *
muster_prop_model_get_pose (const MusterPropModel *self, gboolean is_walking, double time,
                            double distance)
{
  const MusterPoseCycle *cycle =
    is_walking && self->walking.poses->len > 0 ? &self->walking : &self->idling;
  double cycles;

  if (cycle->poses->len == 0)
    return self->solid;
  /* A walk follows the distance covered, so that the feet grip the ground at any speed. */
  cycles =
    cycle == &self->walking && cycle->stride > 0 ? distance / cycle->stride : time / cycle->seconds;
  return g_ptr_array_index (
    cycle->poses,
    isfinite (cycles) ? (guint) (fmod (cycles, 1) * cycle->poses->len) % cycle->poses->len : 0);
}
