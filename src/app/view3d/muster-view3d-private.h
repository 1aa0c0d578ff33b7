/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The state and functions that the source files of MusterView3d share. */

#include "muster-agent-looks.h"
#include "muster-ui.h"
#include "muster-view-aids.h"
#include "muster-view3d-tool.h"
#include "muster-view3d.h"
#include "muster-viewport.h"

G_BEGIN_DECLS

struct _MusterView3d {
  AdwBin parent_instance;

  MusterViewport *viewport;
  GtkToggleButton *follow_button;
  GtkWidget *hint, *drawing_hint;

  MusterWaypointFile *file;
  MusterPlayback *playback;
  MusterViewAids *aids;
  GMenuModel *menu;
  MusterView3dTool tool;
  gboolean is_pressed_on_nothing;

  MusterBox box;      /* the region that the camera frames; empty if it must be measured anew */
  gboolean is_placed; /* the user has worked in the view, so it no longer fits itself */
  guint followed;     /* the index of the agent that the camera follows, if it does */

  MusterBackdrop backdrop;
  MusterAsset *backdrop_image; /* nullable */
  MusterSolid *stand_in;

  GArray *buried;       /* of MusterBuriedStretch: what the last finished search found */
  GCancellable *search; /* nullable: of the search for @buried that is running */

  /* These are cached between frames. Each is NULL when it must be rebuilt. */
  MusterResolvedSelection selected;
  GBytes *ribbons, *warnings, *lines, *walkable;
  double ribbon_width;
  MusterAgentLooks *agent_looks;
  MusterAgentLooks *outgoing; /* the previous looks; keeps the models loaded until the next exist */
};

/* muster-view3d-draw.c */
void muster_view3d_draw (MusterView3d *self, MusterRenderer *renderer);
void muster_view3d_draw_over (MusterView3d *self, GtkSnapshot *snapshot);
void muster_view3d_cancel_search (MusterView3d *self);

/* muster-view3d-input.c */
void muster_view3d_connect_input (MusterView3d *self);
/* Copies the camera, the playback time and the snap preference into the tool. */
void muster_view3d_prepare_tool (MusterView3d *self);
/* Returns: (transfer none) */
MusterAgentLooks *muster_view3d_ensure_agent_looks (MusterView3d *self);

G_END_DECLS
