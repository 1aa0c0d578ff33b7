/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-stage.h"

G_BEGIN_DECLS

/* A MusterHandover hands a mod over to the game or to its players. It gives a tree's page the
 * actions "handover.try-in-game", "handover.keep-scenario" and "handover.pack". */
#define MUSTER_TYPE_HANDOVER (muster_handover_get_type ())
G_DECLARE_FINAL_TYPE (MusterHandover, muster_handover, MUSTER, HANDOVER, GObject)

/* @stage is in @page. A file chooser may keep the result alive, so @page must dispose of it. */
MusterHandover *muster_handover_new (GtkWidget *page, MusterTree *tree, MusterTreeStage *stage);

G_END_DECLS
