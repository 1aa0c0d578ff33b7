/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-model.h"

typedef struct {
  MusterStageSetup *setup;
  GSignalGroup *tree_signals;
  MusterEffects *effects;
  GPtrArray *assets;
  GHashTable *files; /* the MusterTreeFile that were read */
} MusterStageModelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (MusterStageModel, muster_stage_model,
                                     MUSTER_TYPE_TIMELINE_MODEL)

enum {
  PROP_SETUP = 1,
};

static MusterStageModelPrivate *
private_of (MusterStageModel *self)
{
  return muster_stage_model_get_instance_private (self);
}

static void
on_file_changed (MusterStageModel *self, MusterTreeFile *file)
{

  /* After an edit of another kind of file, such as an upgrade, the tree emits this for each
   * unit. */
  if (g_hash_table_contains (private_of (self)->files, file) ||
      muster_effects_predate (private_of (self)->effects, file))
    muster_stage_model_refresh (self);
}

static void
on_file_added (MusterStageModel *self, MusterTreeFile *file)
{
  if (muster_effects_has_file (private_of (self)->effects, muster_tree_file_get_path (file)))
    muster_stage_model_refresh (self);
}

static void
on_file_removed (MusterStageModel *self, MusterTreeFile *file)
{
  if (g_hash_table_contains (private_of (self)->files, file))
    muster_stage_model_refresh (self);
}

static void
release_assets (MusterStageModel *self)
{
  const GPtrArray *assets = private_of (self)->assets;

  for (guint i = 0; i < assets->len; i++)
    g_signal_handlers_disconnect_by_data (g_ptr_array_index (assets, i), self);
}

static void
muster_stage_model_dispose (GObject *object)
{
  MusterStageModelPrivate *priv = private_of (MUSTER_STAGE_MODEL (object));

  release_assets (MUSTER_STAGE_MODEL (object));
  g_clear_object (&priv->tree_signals);
  g_clear_object (&priv->setup);
  G_OBJECT_CLASS (muster_stage_model_parent_class)->dispose (object);
}

static void
muster_stage_model_finalize (GObject *object)
{
  MusterStageModelPrivate *priv = private_of (MUSTER_STAGE_MODEL (object));

  muster_effects_free (priv->effects);
  g_ptr_array_unref (priv->assets);
  g_hash_table_unref (priv->files);
  G_OBJECT_CLASS (muster_stage_model_parent_class)->finalize (object);
}

static void
muster_stage_model_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterStageModelPrivate *priv = private_of (MUSTER_STAGE_MODEL (object));

  if (id != PROP_SETUP) {
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    return;
  }
  priv->setup = g_value_dup_object (value);
  g_signal_connect_object (priv->setup, "notify", G_CALLBACK (muster_stage_model_refresh), object,
                           G_CONNECT_SWAPPED);
}

static void
muster_stage_model_class_init (MusterStageModelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = muster_stage_model_dispose;
  object_class->finalize = muster_stage_model_finalize;
  object_class->set_property = muster_stage_model_set_property;
  g_object_class_install_property (
    object_class, PROP_SETUP,
    g_param_spec_object ("setup", NULL, NULL, MUSTER_TYPE_STAGE_SETUP,
                         G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  MUSTER_TIMELINE_MODEL_CLASS (klass)->frames_per_second = MUSTER_FRAMES_PER_SECOND;
}

static void
muster_stage_model_init (MusterStageModel *self)
{
  MusterStageModelPrivate *priv = private_of (self);

  priv->effects = muster_effects_new ();
  priv->assets = g_ptr_array_new_with_free_func (g_object_unref);
  priv->files = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  g_type_class_unref (g_type_class_ref (MUSTER_TYPE_TREE));
  priv->tree_signals = g_signal_group_new (MUSTER_TYPE_TREE);
  g_signal_group_connect_swapped (priv->tree_signals, "changed",
                                  G_CALLBACK (muster_stage_model_refresh), self);
  g_signal_group_connect_swapped (priv->tree_signals, "file-changed", G_CALLBACK (on_file_changed),
                                  self);
  g_signal_group_connect_swapped (priv->tree_signals, "file-added", G_CALLBACK (on_file_added),
                                  self);
  g_signal_group_connect_swapped (priv->tree_signals, "file-removed", G_CALLBACK (on_file_removed),
                                  self);
}

MusterStageSetup *
muster_stage_model_get_setup (MusterStageModel *self)
{
  return private_of (self)->setup;
}

MusterEffects *
muster_stage_model_get_effects (MusterStageModel *self)
{
  return private_of (self)->effects;
}

MusterStageState
muster_stage_model_get_state (MusterStageModel *self, double time)
{
  MusterStageState state = { .low = { INFINITY, INFINITY, INFINITY },
                             .high = { -INFINITY, -INFINITY, -INFINITY } };

  MUSTER_STAGE_MODEL_GET_CLASS (self)->fill_state (self, time, &state);
  if (state.low.x > state.high.x)
    muster_stage_state_include (&state, MUSTER_UP, 1);
  return state;
}

GPtrArray *
muster_stage_model_list_sounds (MusterStageModel *self, double from, double to)
{
  GPtrArray *sounds = g_ptr_array_new ();

  if (MUSTER_STAGE_MODEL_GET_CLASS (self)->list_sounds != NULL)
    MUSTER_STAGE_MODEL_GET_CLASS (self)->list_sounds (self, from, to, sounds);
  return sounds;
}

char *
muster_stage_model_dup_warning (MusterStageModel *self)
{
  const MusterStageModelClass *klass = MUSTER_STAGE_MODEL_GET_CLASS (self);
  const GPtrArray *assets = private_of (self)->assets;
  char *problem = muster_effects_dup_problem (private_of (self)->effects);

  for (guint i = 0; i < assets->len && problem == NULL; i++)
    problem = g_strdup (muster_asset_get_problem (g_ptr_array_index (assets, i)));
  return problem == NULL && klass->dup_warning != NULL ? klass->dup_warning (self) : problem;
}

char *
muster_stage_model_dup_caption (MusterStageModel *self)
{
  const MusterStageModelClass *klass = MUSTER_STAGE_MODEL_GET_CLASS (self);

  return klass->dup_caption != NULL ? klass->dup_caption (self) : NULL;
}

/* The small margin keeps a frame's exact time from rounding down to the frame before. */
double
muster_time_to_frame (double time)
{
  return time * MUSTER_FRAMES_PER_SECOND + 1e-6;
}

double
muster_frames_to_seconds (gint64 frames)
{
  return (double) frames / MUSTER_FRAMES_PER_SECOND;
}

void
muster_stage_model_refresh (MusterStageModel *self)
{
  const MusterStageModelClass *klass = MUSTER_STAGE_MODEL_GET_CLASS (self);
  MusterStageModelPrivate *priv = private_of (self);
  GPtrArray *old_assets = priv->assets;
  MusterEffects *old_effects = priv->effects;
  const GPtrArray *art;

  if (klass->can_read != NULL && !klass->can_read (self))
    return;
  release_assets (self);
  priv->assets = g_ptr_array_new_with_free_func (g_object_unref);
  priv->effects = muster_effects_new ();
  g_hash_table_remove_all (priv->files);
  klass->read (self, priv->effects);
  art = muster_effects_get_assets (priv->effects);
  for (guint i = 0; i < art->len; i++)
    muster_stage_model_keep_asset (self, g_object_ref (g_ptr_array_index (art, i)));
  /* The old assets are released last, so that those still in use are not loaded again. */
  g_ptr_array_unref (old_assets);
  muster_effects_free (old_effects);
  muster_timeline_model_changed (MUSTER_TIMELINE_MODEL (self));
}

void
muster_stage_model_watch_tree (MusterStageModel *self, MusterTree *tree)
{
  g_signal_group_set_target (private_of (self)->tree_signals, tree);
}

void
muster_stage_model_watch_file (MusterStageModel *self, MusterTreeFile *file)
{
  g_hash_table_add (private_of (self)->files, g_object_ref (file));
}

MusterAsset *
muster_stage_model_keep_asset (MusterStageModel *self, MusterAsset *asset)
{
  if (asset == NULL)
    return NULL;
  if (!g_ptr_array_find (private_of (self)->assets, asset, NULL))
    g_signal_connect_swapped (asset, "loaded", G_CALLBACK (muster_stage_model_refresh), self);
  g_ptr_array_add (private_of (self)->assets, asset);
  return asset;
}
