/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-timeline-model.h"

#include <math.h>

G_DEFINE_ABSTRACT_TYPE (MusterTimelineModel, muster_timeline_model, G_TYPE_OBJECT)

static guint remarked_signal, changed_signal, selection_changed_signal;

static void
mark_clear (gpointer data)
{
  MusterMark *mark = data;

  g_free (mark->label);
  g_clear_pointer (&mark->peaks, g_bytes_unref);
}

static void
muster_timeline_model_class_init (MusterTimelineModelClass *klass)
{
  remarked_signal = g_signal_new ("remarked", MUSTER_TYPE_TIMELINE_MODEL, G_SIGNAL_RUN_LAST, 0,
                                  NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  selection_changed_signal = g_signal_new ("selection-changed", MUSTER_TYPE_TIMELINE_MODEL,
                                           G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_TIMELINE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
muster_timeline_model_init (MusterTimelineModel *self)
{
}

double
muster_timeline_model_get_duration (MusterTimelineModel *self)
{
  return MUSTER_TIMELINE_MODEL_GET_CLASS (self)->get_duration (self);
}

double
muster_timeline_model_get_opening_span (MusterTimelineModel *self)
{
  return MUSTER_TIMELINE_MODEL_GET_CLASS (self)->get_opening_span (self);
}

gboolean
muster_timeline_model_has_movable_marks (MusterTimelineModel *self)
{
  const MusterTimelineModelClass *klass = MUSTER_TIMELINE_MODEL_GET_CLASS (self);

  return klass->has_movable_marks != NULL && klass->has_movable_marks (self);
}

gboolean
muster_timeline_model_get_lane_color (MusterTimelineModel *self, guint lane, MusterColor *color)
{
  const MusterTimelineModelClass *klass = MUSTER_TIMELINE_MODEL_GET_CLASS (self);

  return klass->get_lane_color != NULL && klass->get_lane_color (self, lane, color);
}

gboolean
muster_timeline_model_get_selected_lane (MusterTimelineModel *self, guint *lane)
{
  const MusterTimelineModelClass *klass = MUSTER_TIMELINE_MODEL_GET_CLASS (self);

  return klass->get_selected_lane != NULL && klass->get_selected_lane (self, lane);
}

guint
muster_timeline_model_get_frame_rate (MusterTimelineModel *self)
{
  return MUSTER_TIMELINE_MODEL_GET_CLASS (self)->frames_per_second;
}

guint
muster_timeline_model_get_n_lanes (MusterTimelineModel *self)
{
  return MUSTER_TIMELINE_MODEL_GET_CLASS (self)->get_n_lanes (self);
}

char *
muster_timeline_model_dup_lane_label (MusterTimelineModel *self, guint lane)
{
  return MUSTER_TIMELINE_MODEL_GET_CLASS (self)->dup_lane_label (self, lane);
}

GArray *
muster_timeline_model_list_marks (MusterTimelineModel *self, guint lane, double start, double end)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (MusterMark));

  g_array_set_clear_func (marks, mark_clear);
  if (lane < muster_timeline_model_get_n_lanes (self))
    MUSTER_TIMELINE_MODEL_GET_CLASS (self)->list_marks (self, lane, start, end, marks);
  return marks;
}

int
muster_marks_pick (const GArray *marks, double time, double reach)
{
  int point = -1, alarm = -1, bar = -1;
  double nearest = reach;

  for (guint i = 0; i < marks->len; i++) {
    const MusterMark *mark = &g_array_index (marks, MusterMark, i);

    if (mark->kind >= MUSTER_MARK_WAVE && fabs (mark->start - time) <= nearest) {
      nearest = fabs (mark->start - time);
      point = (int) i;
    } else if (mark->kind == MUSTER_MARK_ALARM && mark->start - reach <= time &&
               time <= mark->end + reach) {
      alarm = (int) i;
    } else if (mark->start <= time && time < mark->end) {
      bar = (int) i;
    }
  }
  if (point >= 0)
    return point;
  return alarm >= 0 ? alarm : bar;
}

void
muster_timeline_model_activate (MusterTimelineModel *self, guint lane, const MusterMark *mark)
{
  if (MUSTER_TIMELINE_MODEL_GET_CLASS (self)->activate != NULL)
    MUSTER_TIMELINE_MODEL_GET_CLASS (self)->activate (self, lane, mark);
}

void
muster_timeline_model_move (MusterTimelineModel *self, guint lane, const MusterMark *mark,
                            double start)
{
  if (mark->movable)
    MUSTER_TIMELINE_MODEL_GET_CLASS (self)->move (self, lane, mark, start);
}

void
muster_timeline_model_remove (MusterTimelineModel *self, guint lane, const MusterMark *mark)
{
  if (mark->removable)
    MUSTER_TIMELINE_MODEL_GET_CLASS (self)->remove (self, lane, mark);
}

gboolean
muster_timeline_model_accept_offer (MusterTimelineModel *self, guint lane, const MusterMark *mark,
                                    GError **error)
{
  g_return_val_if_fail (MUSTER_IS_TIMELINE_MODEL (self) && mark->offer != NULL, FALSE);

  return MUSTER_TIMELINE_MODEL_GET_CLASS (self)->accept_offer (self, lane, mark, error);
}

void
muster_marks_add (GArray *marks, MusterMark mark, MusterTimeSpan span)
{
  if (mark.end >= span.start && mark.start <= span.end)
    g_array_append_val (marks, mark);
  else
    mark_clear (&mark);
}

void
muster_marks_add_levels (GArray *marks, MusterLevels levels, MusterTimeSpan span)
{
  for (guint first = 0, after = 1; first < levels.values->len; first = after++) {
    const int level = g_array_index (levels.values, int, first);
    const double height = CLAMP ((double) level / MAX (levels.maximum, 1), 0, 1);

    while (after < levels.values->len && g_array_index (levels.values, int, after) == level)
      after++;
    muster_marks_add (marks,
                      (MusterMark){ .kind = MUSTER_MARK_LEVEL,
                                    .start = first * levels.step,
                                    .end = after * levels.step,
                                    .label = g_strdup_printf ("%d", level),
                                    .from = height,
                                    .to = height },
                      span);
  }
}

void
muster_timeline_model_remark (MusterTimelineModel *self, const char *text)
{
  g_signal_emit (self, remarked_signal, 0, text);
}

void
muster_timeline_model_changed (MusterTimelineModel *self)
{
  g_signal_emit (self, changed_signal, 0);
}

void
muster_timeline_model_selection_changed (MusterTimelineModel *self)
{
  g_signal_emit (self, selection_changed_signal, 0);
}
