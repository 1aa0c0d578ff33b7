/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The state and functions that the source files of MusterCanvas share. */

#pragma once

#include "muster-asset.h"
#include "muster-canvas-layers.h"
#include "muster-canvas.h"
#include "muster-scene-map.h"
#include "muster-surface.h"
#include "muster-ui.h"
#include "muster-view-aids.h"

G_BEGIN_DECLS

struct _MusterCanvas {
  AdwBin parent_instance;

  MusterSurface *surface;
  GtkOrientable *status_bar;
  GtkLabel *hint;
  GtkInscription *readout;

  MusterWaypointFile *file;
  MusterPlayback *playback;
  MusterViewAids *aids;
  MusterTool *tool;
  const char *tool_nick;
  GMenuModel *menu;
  MusterPixel menu_place;
  GPtrArray *shape_preview; /* nullable */
  gboolean is_placed; /* the user has moved the view or edited in it, so it no longer fits itself */
  gboolean is_squeezed; /* it has zoomed out because it got much narrower */

  MusterBackdrop backdrop;
  MusterAsset *backdrop_image;
  GdkTexture *backdrop_texture;

  MusterSceneMap *scene_map;
  MusterCanvasLayers *layers;
  MusterResolvedSelection selected; /* empty until a painting needs it */

  MusterPixel pointer, pan_so_far;
};

/* muster-canvas.c
 * Updates the readout, emits "dragged" and redraws. Call it after passing input to the tool. */
void muster_canvas_follow_tool (MusterCanvas *self);

/* muster-canvas-backdrop.c */
void muster_canvas_read_backdrop (MusterCanvas *self);
void muster_canvas_draw_backdrop (MusterCanvas *self, GtkSnapshot *snapshot);
/* Returns the backdrop's bounds, or an empty box if there is no backdrop. */
MusterBox muster_canvas_measure_backdrop (MusterCanvas *self);
/* Returns: (transfer full) (nullable) */
cairo_surface_t *muster_canvas_download_backdrop (MusterCanvas *self);

/* muster-canvas-input.c */
void muster_canvas_connect_input (MusterCanvas *self);

G_END_DECLS
