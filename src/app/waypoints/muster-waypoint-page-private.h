/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What MusterWaypointPage shares with its actions and dialogs. */

#pragma once

#include "muster-canvas.h"
#include "muster-elevation-view.h"
#include "muster-form.h"
#include "muster-frame.h"
#include "muster-path-outline.h"
#include "muster-scene-preview.h"
#include "muster-ui.h"
#include "muster-waypoint-page.h"

G_BEGIN_DECLS

struct _MusterWaypointPage {
  MusterPage parent_instance;

  MusterFrame *frame;
  GListModel *edit_keys; /* of GtkShortcut */
  MusterPathOutline *outline;
  MusterCanvas *canvas;
  MusterElevationView *elevation_view;
  MusterScenePreview *preview;
  MusterForm *form;

  MusterWaypointFile *file;
  GSimpleActionGroup *actions;
};

/* muster-waypoint-actions.c: the actions "paths.*". */
void muster_waypoint_page_add_actions (MusterWaypointPage *self);
void muster_waypoint_page_update_actions (MusterWaypointPage *self);

G_END_DECLS
