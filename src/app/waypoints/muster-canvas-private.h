/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The state and functions that the source files of MusterCanvas share. */

#pragma once

#include "muster-asset.h"
#include "muster-canvas.h"
#include "muster-surface.h"
#include "muster-ui.h"

G_BEGIN_DECLS

#define N_ACTIVITIES (MUSTER_ACTIVITY_RESTING + 1)

/* A picture of the scene from above (the "plan"), with the inputs that it was rendered from. */
typedef struct {
  MusterSurfaces *surfaces; /* NULL without a picture */
  MusterCanvasTransform view;
  int density;
  gboolean dark;
  GdkTexture *texture;
} MusterCanvasPlan;

struct _MusterCanvas {
  AdwBin parent_instance;

  MusterSurface *surface;
  GtkLabel *hint;
  GtkInscription *readout;

  MusterWaypointFile *file;
  MusterPlayback *playback;
  MusterTool *tool;
  const char *tool_nick;
  GMenuModel *menu;
  MusterPixel menu_place;
  GPtrArray *shape_plan; /* nullable */
  gboolean is_placed; /* the user has moved the view or edited in it, so it no longer fits itself */

  MusterBackdrop backdrop;
  MusterAsset *backdrop_image;
  GdkTexture *backdrop_texture;

  MusterCanvasPlan plan;
  gboolean is_planning;

  /* These layers are cached between frames. Each is NULL when it must be painted anew. The "still"
   * layer holds all that does not move during playback or a drag. */
  MusterResolvedSelection selected;
  MusterBox content; /* the bounds of the still layer's content; empty if not measured */
  GdkTexture *still;
  MusterCanvasTransform still_view; /* the area that @still covers */
  gboolean still_lacks_dragged;
  GdkTexture *legend;
  double legend_scale;
  GdkTexture *sprites[MUSTER_N_PATH_COLORS][N_ACTIVITIES];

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

/* muster-canvas-plan.c */
void muster_canvas_draw_plan (MusterCanvas *self, GtkSnapshot *snapshot,
                              const MusterPainting *painting);
void muster_canvas_plan_clear (MusterCanvasPlan *plan);

/* muster-canvas-layers.c */
/* Takes ownership of @surface. Returns: (transfer full) */
GdkTexture *muster_texture_new_for_surface (cairo_surface_t *surface);
void muster_canvas_draw (MusterCanvas *self, GtkSnapshot *snapshot);
/* Drops the cached layers. With @all, also drops the agents' sprites, which depend only on the
 * style. */
void muster_canvas_drop_layers (MusterCanvas *self, gboolean all);
MusterPainting muster_canvas_get_painting (MusterCanvas *self);

/* muster-canvas-input.c */
void muster_canvas_connect_input (MusterCanvas *self);

G_END_DECLS
