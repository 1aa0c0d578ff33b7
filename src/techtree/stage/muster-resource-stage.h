/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-stage-model.h"

G_BEGIN_DECLS

/* A MusterResourceStage shows a deposit of a resource, standing still. */
#define MUSTER_TYPE_RESOURCE_STAGE (muster_resource_stage_get_type ())
G_DECLARE_FINAL_TYPE (MusterResourceStage, muster_resource_stage, MUSTER, RESOURCE_STAGE,
                      MusterStageModel)

MusterResourceStage *muster_resource_stage_new (MusterStageSetup *setup);
/* @file is nullable, and may be of any kind. */
void muster_resource_stage_set_file (MusterResourceStage *self, MusterTreeFile *file);
/* Checks whether the file is a resource that lies on the map, with its own model or the tileset's.
 */
gboolean muster_resource_stage_has_deposit (MusterResourceStage *self);

G_END_DECLS
