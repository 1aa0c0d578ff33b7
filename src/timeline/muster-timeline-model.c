/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-timeline-model.h"

#include <math.h>

G_DEFINE_ABSTRACT_TYPE (MusterScore, muster_score, G_TYPE_OBJECT)

static guint changed_signal;

static void
mark_clear (gpointer data)
{
  MusterMark *mark = data;

  g_free (mark->label);
  g_clear_pointer (&mark->peaks, g_bytes_unref);
}

static void
muster_score_class_init (MusterScoreClass *klass)
{
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_SCORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
muster_score_init (MusterScore *self)
{
}

double
muster_score_get_duration (MusterScore *self)
{
  return MUSTER_SCORE_GET_CLASS (self)->get_duration (self);
}

guint
muster_score_get_frame_rate (MusterScore *self)
{
  return MUSTER_SCORE_GET_CLASS (self)->frames_per_second;
}

guint
muster_score_get_n_lanes (MusterScore *self)
{
  return MUSTER_SCORE_GET_CLASS (self)->get_n_lanes (self);
}

char *
muster_score_dup_lane_label (MusterScore *self, guint lane)
{
  return MUSTER_SCORE_GET_CLASS (self)->dup_lane_label (self, lane);
}

GArray *
muster_score_list_marks (MusterScore *self, guint lane, double start, double end)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (MusterMark));

  g_array_set_clear_func (marks, mark_clear);
  if (lane < muster_score_get_n_lanes (self))
    MUSTER_SCORE_GET_CLASS (self)->list_marks (self, lane, start, end, marks);
  return marks;
}

int
muster_marks_pick (const GArray *marks, double time, double reach)
{
  int point = -1, bar = -1;

  for (guint i = 0; i < marks->len; i++) {
    const MusterMark *mark = &g_array_index (marks, MusterMark, i);

    if (mark->kind >= MUSTER_MARK_WAVE && fabs (mark->start - time) <= reach) {
      reach = fabs (mark->start - time);
      point = (int) i;
    } else if (mark->start <= time && time < mark->end) {
      bar = (int) i;
    }
  }
  return point >= 0 ? point : bar;
}

void
muster_score_activate (MusterScore *self, guint lane, const MusterMark *mark)
{
  if (MUSTER_SCORE_GET_CLASS (self)->activate != NULL)
    MUSTER_SCORE_GET_CLASS (self)->activate (self, lane, mark);
}

void
muster_score_move (MusterScore *self, guint lane, const MusterMark *mark, double start)
{
  if (mark->movable)
    MUSTER_SCORE_GET_CLASS (self)->move (self, lane, mark, start);
}

void
muster_score_remove (MusterScore *self, guint lane, const MusterMark *mark)
{
  if (mark->removable)
    MUSTER_SCORE_GET_CLASS (self)->remove (self, lane, mark);
}

gboolean
muster_score_accept_offer (MusterScore *self, guint lane, const MusterMark *mark, GError **error)
{
  g_return_val_if_fail (MUSTER_IS_SCORE (self) && mark->offer != NULL, FALSE);

  return MUSTER_SCORE_GET_CLASS (self)->accept_offer (self, lane, mark, error);
}

void
muster_score_changed (MusterScore *self)
{
  g_signal_emit (self, changed_signal, 0);
}
