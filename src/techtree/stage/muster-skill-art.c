/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-skill-art.h"

static MusterAsset *
get_model_at (MusterTreeFile *file, const MusterNode *animation)
{
  const MusterNode *holder = animation;
  g_auto (GStrv) textures = NULL;
  g_autofree char *value = NULL;
  g_autofree char *path = NULL;

  if (muster_node_attribute (animation, "path") == NULL)
    holder = muster_node_child (
      animation, muster_node_child (animation, "anim-file") != NULL ? "anim-file" : NULL);
  path = muster_tree_file_dup_asset (file, holder, "@path");
  if (path == NULL)
    return NULL;
  value = muster_node_dup (holder, "path");
  textures = muster_asset_path_locate_textures (muster_tree_file_get_asset_base (file), value);
  return muster_asset_get_with_textures (muster_tree_file_get_asset_base (file).engine ==
                                             MUSTER_ENGINE_MEGAGLEST
                                           ? MUSTER_ASSET_MEGAGLEST_MODEL
                                           : MUSTER_ASSET_GAE_MODEL,
                                         path, (const char *const *) textures);
}

static gboolean
fits_band (const MusterBandedModel *model, double hp)
{
  return model->banded && hp >= model->low && hp <= model->high;
}

static gboolean
has_no_band (const MusterBandedModel *model, double hp)
{
  return !model->banded;
}

static gboolean
is_any_model (const MusterBandedModel *model, double hp)
{
  return TRUE;
}

MusterAsset *
muster_skill_get_model (MusterUnit *unit, const MusterNode *skill)
{
  return get_model_at (MUSTER_TREE_FILE (unit), muster_node_child (skill, "animation"));
}

MusterAsset *
muster_resource_get_model (MusterTreeFile *resource)
{
  const MusterNode *model =
    muster_node_child (muster_node_child (muster_tree_file_get_root (resource), "type"), "model");

  return model != NULL ? get_model_at (resource, model) : NULL;
}

/* Returns: (transfer full): of MusterBandedModel. @skill is nullable. */
static GArray *
read_models (MusterStageModel *stage_model, MusterUnit *unit, const MusterNode *skill)
{
  GArray *models = g_array_new (FALSE, FALSE, sizeof (MusterBandedModel));

  MUSTER_FOREACH_NAMED (animation, skill, "animation") {
    MusterBandedModel model = { .asset = muster_stage_model_keep_asset (
                                  stage_model, get_model_at (MUSTER_TREE_FILE (unit), animation)) };

    model.banded = muster_animation_get_band (animation, &model.low, &model.high);
    if (model.asset != NULL)
      g_array_append_val (models, model);
    if (muster_unit_get_engine (unit) != MUSTER_ENGINE_MEGAGLEST)
      break;
  }
  return models;
}

MusterAsset *
muster_models_pick (const GArray *models, double hp, guint repetition)
{
  gboolean (*const preferences[]) (const MusterBandedModel *, double) = { fits_band, has_no_band,
                                                                          is_any_model };
  g_autoptr (GPtrArray) fitting = g_ptr_array_new ();

  for (gsize p = 0; p < G_N_ELEMENTS (preferences) && fitting->len == 0; p++) {
    for (guint i = 0; i < models->len; i++) {
      const MusterBandedModel *model = &g_array_index (models, MusterBandedModel, i);

      if (preferences[p](model, hp))
        g_ptr_array_add (fitting, model->asset);
    }
  }
  return fitting->len > 0 ? g_ptr_array_index (fitting, repetition % fitting->len) : NULL;
}

GPtrArray *
muster_sound_read_files (MusterStageModel *stage_model, MusterUnit *unit, const MusterNode *sound)
{
  GPtrArray *files = g_ptr_array_new ();

  if (!muster_node_has_value (sound, "enabled", "true"))
    return files;
  MUSTER_FOREACH_NAMED (file, sound, "sound-file") {
    g_autofree char *path = muster_tree_file_dup_asset (MUSTER_TREE_FILE (unit), file, "@path");

    if (path != NULL)
      g_ptr_array_add (files, muster_stage_model_keep_asset (
                                stage_model, muster_asset_get (MUSTER_ASSET_SOUND, path)));
  }
  return files;
}

const MusterSound *
muster_sounds_pick (const GPtrArray *files, guint repetition)
{
  return muster_asset_get_sound (files->len > 0 ? g_ptr_array_index (files, repetition % files->len)
                                                : NULL);
}

MusterAnimation
muster_animation_read (MusterStageModel *stage_model, const MusterUnitType *type,
                       const MusterSkillSpec *skill, const MusterNode *node)
{
  const MusterSkillValues *values = &skill->timing.skill;

  return (MusterAnimation){ .engine = type->base.engine,
                            .models = read_models (stage_model, type->source, node),
                            .anim_speed = values->anim_speed,
                            .stretch = muster_skill_values_get_animation_stretch (values),
                            .is_death = values->type == MUSTER_SKILL_DIE,
                            .fades = values->fades };
}

void
muster_animation_clear (MusterAnimation *self)
{
  g_clear_pointer (&self->models, g_array_unref);
}

MusterMoment
muster_animation_get_moment (const MusterAnimation *self, double frame, double hp)
{
  const double period = (double) muster_timing_animation (self->engine, self->anim_speed);
  const gboolean repeats = period > 0 && !self->is_death;
  const double steps = frame * MUSTER_NO_STRETCH / self->stretch;
  MusterMoment moment = {
    .model = muster_models_pick (self->models, hp, repeats ? (guint) (steps / period) : 0),
    .progress = muster_timing_progress (self->engine, self->anim_speed, steps),
    .mode = MUSTER_PLAY_LOOP,
    .alpha = 1,
    .work = -1
  };

  if (self->is_death) {
    moment.mode =
      self->engine == MUSTER_ENGINE_GAE_0_3_2 ? MUSTER_PLAY_ONCE_HELD : MUSTER_PLAY_ONCE;
    if (period > 0 && frame >= period)
      moment.progress = 1;
    moment.alpha = self->fades ? 1 - moment.progress : 1;
  }
  return moment;
}
