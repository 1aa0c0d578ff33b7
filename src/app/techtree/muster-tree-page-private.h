/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-form.h"
#include "muster-frame.h"
#include "muster-multiplier-matrix.h"
#include "muster-overview.h"
#include "muster-stage-bar.h"
#include "muster-stage.h"
#include "muster-summary-view.h"
#include "muster-tree-page.h"
#include "muster-tree-sidebar.h"
#include "muster-unit-outline.h"

G_BEGIN_DECLS

/* What the two files of MusterTreePage share. */

struct _MusterTreePage {
  MusterPage parent_instance;

  MusterFrame *frame;
  GtkPaned *units_pane;
  GtkStack *stack;
  AdwBin *balance;
  MusterTreeSidebar *sidebar;
  MusterUnitOutline *outline;
  MusterForm *form;
  MusterStage *preview;
  MusterSummaryView *summary;
  MusterStageBar *stage_bar;
  MusterOverview *overview;
  MusterMultiplierMatrix *matrix;

  MusterTree *tree;
  char *path;
  MusterTreeFile *file; /* nullable: the one that is shown */
  MusterUnit *unit;     /* the same, if it is a unit; else NULL */
  MusterSkillTimeline *skill_timeline;
  GSignalGroup *document_signals;
  GSimpleAction *balance_action;

  guint update_source, check_source;
};

gboolean muster_tree_page_shows_balance (MusterTreePage *self);
void muster_tree_page_show_file (MusterTreePage *self, MusterTreeFile *file);
/* Those that tell the window about its files. */
void muster_tree_page_install_file_methods (MusterPageClass *page_class);

G_END_DECLS
