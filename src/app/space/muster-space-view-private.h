/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What the widget, the drawing and the input of MusterSpaceView share. */

#include "muster-space-tool.h"
#include "muster-space-view.h"
#include "muster-ui.h"
#include "muster-viewport.h"
#include "muster-wardrobe.h"

G_BEGIN_DECLS

struct _MusterSpaceView {
  AdwBin parent_instance;

  MusterViewport *viewport;
  GtkToggleButton *ride_button;

  MusterWaypointFile *file;
  MusterPlayback *playback;
  GMenuModel *menu;
  MusterSpaceTool tool;
  gboolean is_pressed_on_nothing;

  MusterBox box;      /* what the camera takes in; empty while it must be measured anew */
  gboolean is_placed; /* the user has worked in the view, so it no longer fits itself */
  guint ridden;       /* an agent */

  MusterBackdrop backdrop;
  MusterAsset *backdrop_image; /* nullable */
  MusterSolid *stand_in;

  /* What is kept from frame to frame. Each is NULL while it must be made anew. */
  MusterResolvedSelection selected;
  GBytes *ribbons, *lines;
  double ribbon_width;
  MusterWardrobe *wardrobe;
  MusterWardrobe *outgoing; /* the one before, which keeps its models loaded meanwhile */
};

/* muster-space-view-draw.c */
void muster_space_view_draw (MusterSpaceView *self, MusterRenderer *renderer);
void muster_space_view_draw_over (MusterSpaceView *self, GtkSnapshot *snapshot);

/* muster-space-view-input.c */
void muster_space_view_connect_input (MusterSpaceView *self);
/* Tells the tool of the camera and the playhead. */
void muster_space_view_prepare_tool (MusterSpaceView *self);
/* Returns: (transfer none) */
MusterWardrobe *muster_space_view_ensure_wardrobe (MusterSpaceView *self);

G_END_DECLS
