/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-resource-stage.h"

#include "muster-skill-art.h"

/* The camera leaves this much room, in cells, for the tree that stands in for a tileset's model. */
#define TREE_SIZE 3
#define TREE_HEIGHT 4

struct _MusterResourceStage {
  MusterStageModel parent_instance;

  MusterTreeFile *file; /* nullable */
  MusterActor deposit;
};

G_DEFINE_FINAL_TYPE (MusterResourceStage, muster_resource_stage, MUSTER_TYPE_STAGE_MODEL)

static gboolean
can_read (MusterStageModel *model)
{
  const MusterResourceStage *self = MUSTER_RESOURCE_STAGE (model);

  return !self->deposit.is_present || muster_tree_file_get_root (self->file) != NULL;
}

static void
read_deposit (MusterStageModel *model, MusterEffects *effects)
{
  MusterResourceStage *self = MUSTER_RESOURCE_STAGE (model);
  const MusterNode *type = muster_node_child (muster_tree_file_get_root (self->file), "type");
  MusterAsset *asset = NULL;

  self->deposit = (MusterActor){ 0 };
  if (self->file == NULL || muster_tree_of (self->file) == NULL)
    return;
  muster_stage_model_watch_file (model, self->file);
  if (muster_node_has_value (type, "value", "tech"))
    asset = muster_stage_model_keep_asset (model, muster_resource_get_model (self->file));
  self->deposit =
    (MusterActor){ .name = "",
                   .is_present = asset != NULL || muster_node_has_value (type, "value", "tileset"),
                   .is_deposit = TRUE,
                   .moment = { .model = asset, .alpha = 1, .work = -1 },
                   .size = 1,
                   .height = 1 };
}

static void
fill_state (MusterStageModel *model, double time, MusterStageState *state)
{
  const MusterActor *deposit = &MUSTER_RESOURCE_STAGE (model)->deposit;

  if (!deposit->is_present)
    return;
  state->actors = deposit;
  state->n_actors = 1;
  muster_stage_state_include_actor (state,
                                    deposit->moment.model != NULL
                                      ? deposit
                                      : &(MusterActor){ .size = TREE_SIZE, .height = TREE_HEIGHT },
                                    deposit->moment.model);
}

static double
get_duration (MusterTimelineModel *model)
{
  return 1;
}

static guint
get_n_lanes (MusterTimelineModel *model)
{
  return 0;
}

static void
muster_resource_stage_finalize (GObject *object)
{
  g_clear_object (&MUSTER_RESOURCE_STAGE (object)->file);
  G_OBJECT_CLASS (muster_resource_stage_parent_class)->finalize (object);
}

static void
muster_resource_stage_class_init (MusterResourceStageClass *klass)
{
  MusterTimelineModelClass *timeline_class = MUSTER_TIMELINE_MODEL_CLASS (klass);
  MusterStageModelClass *stage_class = MUSTER_STAGE_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_resource_stage_finalize;
  timeline_class->get_duration = get_duration;
  timeline_class->get_opening_span = get_duration;
  timeline_class->get_n_lanes = get_n_lanes;
  stage_class->can_read = can_read;
  stage_class->read = read_deposit;
  stage_class->fill_state = fill_state;
}

static void
muster_resource_stage_init (MusterResourceStage *self)
{
}

MusterResourceStage *
muster_resource_stage_new (MusterStageSetup *setup)
{
  return g_object_new (MUSTER_TYPE_RESOURCE_STAGE, "setup", setup, NULL);
}

void
muster_resource_stage_set_file (MusterResourceStage *self, MusterTreeFile *file)
{
  MusterTreeFile *resource =
    file != NULL && muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_RESOURCE ? file : NULL;

  if (!g_set_object (&self->file, resource))
    return;
  self->deposit.is_present = FALSE;
  muster_stage_model_watch_tree (MUSTER_STAGE_MODEL (self),
                                 resource != NULL ? muster_tree_of (file) : NULL);
  muster_stage_model_refresh (MUSTER_STAGE_MODEL (self));
}

gboolean
muster_resource_stage_has_deposit (MusterResourceStage *self)
{
  return self->deposit.is_present;
}
