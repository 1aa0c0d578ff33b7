/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The state and functions that MusterWaypointPage shares with its actions and dialogs. */

#pragma once

#include "muster-arrival-list.h"
#include "muster-canvas.h"
#include "muster-cue-editor.h"
#include "muster-elevation-view.h"
#include "muster-file-summary.h"
#include "muster-form.h"
#include "muster-page-layout.h"
#include "muster-path-outline.h"
#include "muster-preview-options.h"
#include "muster-results-pane.h"
#include "muster-scene-bar.h"
#include "muster-shape-bar.h"
#include "muster-ui.h"
#include "muster-view3d.h"
#include "muster-walker-options.h"
#include "muster-waypoint-page.h"

G_BEGIN_DECLS

struct _MusterWaypointPage {
  MusterPage parent_instance;

  MusterPageLayout *layout;
  GListModel *edit_keys; /* of GtkShortcut */
  MusterPathOutline *outline;
  MusterCanvas *canvas;
  MusterElevationView *elevation_view;
  MusterView3d *view3d;
  MusterForm *form;
  MusterFileSummary *summary;
  MusterShapeBar *shape_bar;
  MusterSceneBar *scene_bar;
  MusterCueEditor *cue_editor;
  MusterArrivalList *arrivals;
  MusterPreviewOptions *options;
  MusterWalkerOptions *walker_options;
  MusterResultsPane *results;

  MusterWaypointFile *file;
  MusterAgentTimeline *timeline;
  MusterViewAids *aids;
  GSimpleActionGroup *actions;
  gboolean form_follows_drag;
  gboolean is_routing; /* the Draw tool is in hand, with Route Around on */
  char *scene_name;    /* nullable: of the scene that the views were last fitted to */
};

/* muster-waypoint-actions.c: the actions "paths.*". */
void muster_waypoint_page_add_actions (MusterWaypointPage *self);
void muster_waypoint_page_update_actions (MusterWaypointPage *self);

G_END_DECLS
