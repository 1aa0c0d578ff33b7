/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This header has the state that muster-timeline.c and muster-timeline-input.c share. */

#pragma once

#include "muster-lanes.h"
#include "muster-surface.h"
#include "muster-timeline.h"
#include "muster-ui.h"

G_BEGIN_DECLS

struct _MusterTimeline {
  AdwBin parent_instance;

  MusterSurface *surface;
  GtkAdjustment *across; /* in seconds */
  GtkAdjustment *down;   /* in pixels */
  GtkWidget *across_bar, *down_bar, *remove_button;
  GtkLabel *status;
  GtkButton *offer_button;
  AdwBin *controls;

  MusterTimelineModel *timeline_model;
  MusterPlayback *playback;
  MusterLanes lanes;
  double span; /* the seconds that the user has zoomed to; 0 for the model's opening span */
  gboolean reveals_lane;        /* the next update must scroll to the selected lane */
  gboolean starts_at_selection; /* the selection has changed elsewhere since a mark was chosen */
  GskRenderNode *still;         /* cached drawing without the playhead; NULL when stale */
  guint update_source;
  char *remark; /* nullable: the model's message about the latest edit */

  gboolean dragging_mark;
  double drag_origin; /* the mark's start when it was grabbed */
  double press_x, pointer_x;
};

/* Finds the chosen mark and sets *@mark.
 * Returns: (transfer full) (nullable): the array that *@mark points into, or NULL if there is no
 * chosen mark. */
GArray *muster_timeline_find_chosen (MusterTimeline *self, const MusterMark **mark);
/* Makes @mark in @lane the chosen mark. NULL chooses only the lane. */
void muster_timeline_choose (MusterTimeline *self, guint lane, const MusterMark *mark);
void muster_timeline_redraw (MusterTimeline *self);
void muster_timeline_zoom_at (MusterTimeline *self, double factor, double time);
void muster_timeline_connect_input (MusterTimeline *self);

G_END_DECLS
