/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* What a timeline shows: lanes of marks along a ruler of seconds. A score knows nothing of pixels
 * or of the playhead, and makes marks only for the stretch that is asked for.
 *
 * Signal "changed". */
#define MUSTER_TYPE_SCORE (muster_score_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterScore, muster_score, MUSTER, SCORE, GObject)

typedef enum {
  MUSTER_MARK_ACTIVE,  /* a bar: a cycle, or moving */
  MUSTER_MARK_WAITING, /* a hollow bar */
  MUSTER_MARK_BLOCKED, /* a hatched bar */
  MUSTER_MARK_LEVEL,   /* an area that goes from @from to @to, both from 0 to 1 */
  MUSTER_MARK_WAVE,    /* a sound's outline, with a handle at its start */
  MUSTER_MARK_EVENT,   /* a diamond at @start: a hit, an arrival */
  MUSTER_MARK_CUE,     /* a flag at @start */
} MusterMarkKind;

typedef struct {
  MusterMarkKind kind;
  double start, end; /* seconds */
  char *label;       /* nullable: drawn where it fits, and the tooltip */
  gint64 id;         /* the score's own; the same for as long as a mark is being moved */
  gboolean movable;
  gboolean removable;
  const char *offer; /* nullable, static: the label of what muster_score_accept_offer() does */
  double from, to;
  GBytes *peaks; /* nullable: a byte for each equal slice of a wave */
} MusterMark;

struct _MusterScoreClass {
  GObjectClass parent_class;

  double (*get_duration) (MusterScore *self);
  guint (*get_n_lanes) (MusterScore *self);
  char *(*dup_lane_label) (MusterScore *self, guint lane);
  /* Appends the marks that reach into [@start, @end] to @marks. Points go after bars. */
  void (*list_marks) (MusterScore *self, guint lane, double start, double end, GArray *marks);

  /* The rest are optional. Each edit is one undo step. */
  void (*activate) (MusterScore *self, guint lane, const MusterMark *mark);
  void (*move) (MusterScore *self, guint lane, const MusterMark *mark, double start);
  void (*remove) (MusterScore *self, guint lane, const MusterMark *mark);
  gboolean (*accept_offer) (MusterScore *self, guint lane, const MusterMark *mark, GError **error);

  /* The ruler counts these too, and a step or a drag snaps to them. 0 if time has no frames. */
  guint frames_per_second;
};

double muster_score_get_duration (MusterScore *self);
guint muster_score_get_frame_rate (MusterScore *self);
guint muster_score_get_n_lanes (MusterScore *self);
char *muster_score_dup_lane_label (MusterScore *self, guint lane);
/* Returns: (transfer full): of MusterMark, whose labels and peaks the array frees. */
GArray *muster_score_list_marks (MusterScore *self, guint lane, double start, double end);
/* The position in @marks of the one at @time, or -1. Points win within @reach seconds. */
int muster_marks_pick (const GArray *marks, double time, double reach);

void muster_score_activate (MusterScore *self, guint lane, const MusterMark *mark);
void muster_score_move (MusterScore *self, guint lane, const MusterMark *mark, double start);
void muster_score_remove (MusterScore *self, guint lane, const MusterMark *mark);
gboolean muster_score_accept_offer (MusterScore *self, guint lane, const MusterMark *mark,
                                    GError **error);
/* For subclasses. */
void muster_score_changed (MusterScore *self);

G_END_DECLS
