/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What MusterSkillTimeline shares with the code that lays out its lanes. */

#pragma once

#include "muster-skill-timeline.h"

G_BEGIN_DECLS

struct _MusterSkillTimeline {
  MusterTimelineModel parent_instance;

  MusterElement *skill, *command;
  GSignalGroup *unit_signals;

  /* The last good state of the skill. The nodes in it are not valid. */
  MusterSkillTiming timing; /* its events are NULL while there is no skill */
  MusterTrace trace;
  gint64 n_frames;
  gint64 job_frames; /* 0 without a job */
  char *job;

  GArray *models;          /* of MusterBandedModel */
  GPtrArray *sounds;       /* for each event, an array of MusterAsset */
  MusterAsset *idle_model; /* while it waits for energy */

  double stride;       /* 0 if the model shows none */
  guint stride_serial; /* of the asset that it was measured in */
};

typedef struct {
  MusterAsset *asset;
  gboolean banded;
  int low, high;
} MusterBandedModel;

/* Returns: (transfer full): the frames (gint64) on which the event falls. */
GArray *muster_skill_timeline_list_frames (MusterSkillTimeline *self, guint event);
/* The file that the event plays in its @repetition, if it has loaded. */
MusterAsset *muster_skill_timeline_get_sound (MusterSkillTimeline *self, guint event,
                                              guint repetition);
void muster_skill_timeline_install_lanes (MusterTimelineModelClass *klass);

G_END_DECLS
