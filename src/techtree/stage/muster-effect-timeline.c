/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-effect-timeline.h"

#include <glib/gi18n.h>

#define DISTANCE 8
/* An effect that never ends plays for so many frames. */
#define LONGEST 480
#define SAMPLE_INTERVAL 4
#define PAUSE 16

struct _MusterEffectTimeline {
  MusterStageModel parent_instance;

  MusterTreeFile *file;
  GArray *counts; /* of int: the particles that are alive, at every few frames */
  int most;
  gboolean is_framed;
  MusterStageState framing; /* from the first reading, so that edits leave the camera alone */
};

typedef struct {
  int n_systems, n_particles;
  MusterStageState *framing; /* nullable */
} Sample;

G_DEFINE_FINAL_TYPE (MusterEffectTimeline, muster_effect_timeline, MUSTER_TYPE_STAGE_MODEL)

static void
add_to_sample (const MusterParticleSystem *system, MusterPoint shift, gpointer data)
{
  Sample *sample = data;

  sample->n_systems++;
  sample->n_particles += (int) system->particles->len;
  for (guint i = 0; sample->framing != NULL && i < system->particles->len; i++) {
    const MusterParticle *particle = &g_array_index (system->particles, MusterParticle, i);

    /* Old particles are faint and may have strayed far, so the camera ignores them. */
    if (particle->youth > 0.3F && muster_point_length (particle->position) < 2 * DISTANCE)
      muster_stage_state_include (sample->framing, particle->position,
                                  CLAMP (particle->first_size / 2, 0, DISTANCE));
  }
}

static void
count_particles (MusterEffectTimeline *self, MusterEffects *effects)
{
  const gboolean is_night = muster_stage_model_get_setup (MUSTER_STAGE_MODEL (self))->is_night;

  for (gint64 frame = 0; frame < LONGEST; frame += SAMPLE_INTERVAL) {
    Sample sample = { .framing = self->is_framed ? NULL : &self->framing };

    muster_effects_visit (effects, frame, is_night, add_to_sample, &sample);
    if (sample.n_systems == 0)
      break;
    g_array_append_val (self->counts, sample.n_particles);
    self->most = MAX (self->most, sample.n_particles);
  }
  self->is_framed = TRUE;
}

static gboolean
can_read (MusterStageModel *model)
{
  const MusterEffectTimeline *self = MUSTER_EFFECT_TIMELINE (model);

  return !self->is_framed || muster_tree_file_get_root (self->file) != NULL;
}

static void
read_effect (MusterStageModel *model, MusterEffects *effects)
{
  MusterEffectTimeline *self = MUSTER_EFFECT_TIMELINE (model);
  g_auto (MusterParticleSource) source = { 0 };
  const MusterParticleValues *values;
  MusterAnchor anchor = { .place = MUSTER_UP };

  g_array_set_size (self->counts, 0);
  self->most = 0;
  if (self->file == NULL || muster_tree_of (self->file) == NULL)
    return;
  source = muster_particle_source_of (self->file);
  values = muster_effects_read (effects, &source);
  if (values == NULL)
    return;
  if (values->kind == MUSTER_PARTICLES_PROJECTILE)
    anchor.flight = muster_flight_compute (values->engine, values->trajectory, MUSTER_UP,
                                           (MusterPoint){ .x = DISTANCE, .y = 1 });
  muster_effects_schedule (effects, values, anchor, 0);
  muster_effects_add_emitter (effects, &source, NULL, values, &anchor);
  count_particles (self, effects);
}

static void
fill_state (MusterStageModel *model, double time, MusterStageState *state)
{
  *state = MUSTER_EFFECT_TIMELINE (model)->framing;
}

static double
get_duration (MusterTimelineModel *model)
{
  return muster_frames_to_seconds (
    (gint64) MUSTER_EFFECT_TIMELINE (model)->counts->len * SAMPLE_INTERVAL + PAUSE);
}

static guint
get_n_lanes (MusterTimelineModel *model)
{
  return 1;
}

static char *
dup_lane_label (MusterTimelineModel *model, guint lane)
{
  return g_strdup (_ ("Particles Alive"));
}

static void
list_marks (MusterTimelineModel *model, guint lane, double start, double end, GArray *marks)
{
  const MusterEffectTimeline *self = MUSTER_EFFECT_TIMELINE (model);

  muster_marks_add_levels (marks,
                           (MusterLevels){ .values = self->counts,
                                           .maximum = self->most,
                                           .step = muster_frames_to_seconds (SAMPLE_INTERVAL) },
                           (MusterTimeSpan){ start, end });
}

static void
muster_effect_timeline_finalize (GObject *object)
{
  MusterEffectTimeline *self = MUSTER_EFFECT_TIMELINE (object);

  g_clear_object (&self->file);
  g_array_unref (self->counts);
  G_OBJECT_CLASS (muster_effect_timeline_parent_class)->finalize (object);
}

static void
muster_effect_timeline_class_init (MusterEffectTimelineClass *klass)
{
  MusterTimelineModelClass *timeline_class = MUSTER_TIMELINE_MODEL_CLASS (klass);
  MusterStageModelClass *stage_class = MUSTER_STAGE_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_effect_timeline_finalize;
  timeline_class->get_duration = get_duration;
  timeline_class->get_opening_span = get_duration;
  timeline_class->get_n_lanes = get_n_lanes;
  timeline_class->dup_lane_label = dup_lane_label;
  timeline_class->list_marks = list_marks;
  stage_class->can_read = can_read;
  stage_class->read = read_effect;
  stage_class->fill_state = fill_state;
}

static void
muster_effect_timeline_init (MusterEffectTimeline *self)
{
  self->counts = g_array_new (FALSE, FALSE, sizeof (int));
}

MusterEffectTimeline *
muster_effect_timeline_new (MusterStageSetup *setup)
{
  return g_object_new (MUSTER_TYPE_EFFECT_TIMELINE, "setup", setup, NULL);
}

void
muster_effect_timeline_set_file (MusterEffectTimeline *self, MusterTreeFile *file)
{
  if (!g_set_object (&self->file, file))
    return;
  self->is_framed = FALSE;
  self->framing = (MusterStageState){ .low = { -1, 0, -1 }, .high = { 1, 2, 1 } };
  muster_stage_model_watch_tree (MUSTER_STAGE_MODEL (self),
                                 file != NULL ? muster_tree_of (file) : NULL);
  muster_stage_model_refresh (MUSTER_STAGE_MODEL (self));
}
