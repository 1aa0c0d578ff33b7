/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

#include "muster-color.h"

G_BEGIN_DECLS

/* A MusterTimelineModel is what a timeline shows: lanes of marks along a ruler of seconds. It knows
 * nothing of pixels or of the playhead, and makes marks only for the times that are asked for.
 *
 * Signal "changed".
 * Signal "selection-changed": the selected lane may have changed.
 * Signal "remarked" (const char *text): a message for the user about an edit that they have
 * made. */
#define MUSTER_TYPE_TIMELINE_MODEL (muster_timeline_model_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterTimelineModel, muster_timeline_model, MUSTER, TIMELINE_MODEL,
                          GObject)

typedef enum {
  MUSTER_MARK_ACTIVE,  /* a bar: a cycle, or moving */
  MUSTER_MARK_WAITING, /* a hollow bar */
  MUSTER_MARK_BLOCKED, /* a hatched bar */
  MUSTER_MARK_ALARM,   /* a red band over other bars, which can be clicked however short it is */
  MUSTER_MARK_LEVEL,   /* an area that goes from @from to @to, both from 0 to 1 */
  MUSTER_MARK_WAVE,    /* a sound's outline, with a handle at its start */
  MUSTER_MARK_EVENT,   /* a diamond at @start: a hit, an arrival */
  MUSTER_MARK_CUE,     /* a flag at @start */
  MUSTER_MARK_GRIP,    /* a handle at @start, which is the end of a bar */
} MusterMarkKind;

typedef struct {
  MusterMarkKind kind;
  double start, end; /* seconds */
  char *label;       /* nullable: drawn where it fits, and the tooltip */
  gint64 id;         /* chosen by the model; the same for as long as a mark is being moved */
  gboolean movable;
  gboolean is_landmark; /* a click goes to it even if it is movable; an event is drawn small */
  double climax;        /* of an alarm: the time that a click goes to */
  gboolean opens;       /* a click activates it, and leaves the playhead alone */
  gboolean removable;
  gboolean stretches; /* a bar whose ends follow the movable points that lie on them */
  const char
    *offer; /* nullable, static: the label of what muster_timeline_model_accept_offer() does */
  double from, to;
  GBytes *peaks; /* nullable: a byte for each equal slice of a wave */
} MusterMark;

struct _MusterTimelineModelClass {
  GObjectClass parent_class;

  double (*get_duration) (MusterTimelineModel *self);
  /* Returns how many seconds are in view until the user zooms. */
  double (*get_opening_span) (MusterTimelineModel *self);
  guint (*get_n_lanes) (MusterTimelineModel *self);
  char *(*dup_lane_label) (MusterTimelineModel *self, guint lane);
  /* Appends the marks that reach into [@start, @end] to @marks. Points go after bars. */
  void (*list_marks) (MusterTimelineModel *self, guint lane, double start, double end,
                      GArray *marks);

  /* The remaining methods are optional. The next two return FALSE if the lane has no colour, and if
   * no lane is selected. */
  gboolean (*get_lane_color) (MusterTimelineModel *self, guint lane, MusterColor *color);
  gboolean (*get_selected_lane) (MusterTimelineModel *self, guint *lane);
  gboolean (*has_movable_marks) (MusterTimelineModel *self);
  /* Returns the time, within @reach seconds of @time, that a mark dragged in @lane snaps to. */
  double (*snap) (MusterTimelineModel *self, guint lane, double time, double reach);
  /* Each edit is one undo step. */
  void (*activate) (MusterTimelineModel *self, guint lane, const MusterMark *mark);
  void (*move) (MusterTimelineModel *self, guint lane, const MusterMark *mark, double start);
  void (*remove) (MusterTimelineModel *self, guint lane, const MusterMark *mark);
  gboolean (*accept_offer) (MusterTimelineModel *self, guint lane, const MusterMark *mark,
                            GError **error);

  /* The ruler shows frames at this rate, and steps and drags snap to them. 0 means no frames. */
  guint frames_per_second;
};

double muster_timeline_model_get_duration (MusterTimelineModel *self);
guint muster_timeline_model_get_frame_rate (MusterTimelineModel *self);
double muster_timeline_model_get_opening_span (MusterTimelineModel *self);
gboolean muster_timeline_model_has_movable_marks (MusterTimelineModel *self);
guint muster_timeline_model_get_n_lanes (MusterTimelineModel *self);
gboolean muster_timeline_model_get_lane_color (MusterTimelineModel *self, guint lane,
                                               MusterColor *color);
gboolean muster_timeline_model_get_selected_lane (MusterTimelineModel *self, guint *lane);
char *muster_timeline_model_dup_lane_label (MusterTimelineModel *self, guint lane);
/* Returns: (transfer full): of MusterMark, whose labels and peaks the array frees. */
GArray *muster_timeline_model_list_marks (MusterTimelineModel *self, guint lane, double start,
                                          double end);
/* Returns the position in @marks of the mark at @time, or -1. A point mark within @reach seconds is
 * preferred to an alarm, and an alarm to a bar. */
int muster_marks_pick (const GArray *marks, double time, double reach);

void muster_timeline_model_activate (MusterTimelineModel *self, guint lane, const MusterMark *mark);
void muster_timeline_model_move (MusterTimelineModel *self, guint lane, const MusterMark *mark,
                                 double start);
void muster_timeline_model_remove (MusterTimelineModel *self, guint lane, const MusterMark *mark);
gboolean muster_timeline_model_accept_offer (MusterTimelineModel *self, guint lane,
                                             const MusterMark *mark, GError **error);
/* The rest of this file is for subclasses. */

/* The seconds that marks are wanted for. */
typedef struct {
  double start, end;
} MusterTimeSpan;

/* Appends @mark if it overlaps @span. Takes ownership of its label and peaks either way. */
void muster_marks_add (GArray *marks, MusterMark mark, MusterTimeSpan span);

typedef struct {
  const GArray *values; /* of int: one for every @step seconds */
  int maximum;
  double step;
} MusterLevels;

/* Appends a level mark for each run of equal values that overlaps @span. */
void muster_marks_add_levels (GArray *marks, MusterLevels levels, MusterTimeSpan span);
void muster_timeline_model_remark (MusterTimelineModel *self, const char *text);
void muster_timeline_model_changed (MusterTimelineModel *self);
void muster_timeline_model_selection_changed (MusterTimelineModel *self);

G_END_DECLS
