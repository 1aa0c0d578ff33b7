/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-agenda-view.h"
#include "muster-effect-card.h"
#include "muster-form.h"
#include "muster-game-launcher.h"
#include "muster-graph-view.h"
#include "muster-multiplier-matrix.h"
#include "muster-overview.h"
#include "muster-page-layout.h"
#include "muster-source-watch.h"
#include "muster-summary-view.h"
#include "muster-tree-check.h"
#include "muster-tree-page.h"
#include "muster-tree-sidebar.h"
#include "muster-tree-stage.h"
#include "muster-unit-outline.h"
#include "muster-words-card.h"

G_BEGIN_DECLS

/* The state and functions that the source files of MusterTreePage share. */

struct _MusterTreePage {
  MusterPage parent_instance;

  MusterPageLayout *layout;
  GtkPaned *units_pane;
  GtkStack *stack;
  AdwBin *balance, *words;
  MusterTreeSidebar *sidebar;
  MusterUnitOutline *outline;
  MusterForm *form;
  GtkStack *form_stack;
  MusterAgendaView *agenda_view;
  MusterTreeStage *stage;
  MusterEffectCard *effect_card;
  MusterWordsCard *words_card;
  GtkWidget *below_sidebar;
  MusterSummaryView *summary;
  MusterOverview *overview, *users;
  MusterMultiplierMatrix *matrix;
  MusterGraphView *graph;

  MusterTree *tree;
  char *path;
  MusterTreeFile *file; /* nullable: the one that is shown */
  MusterUnit *unit;     /* @file if that is a unit; else NULL */
  MusterForecast *forecast;
  MusterAgenda *agenda;         /* nullable: the opening that was last played */
  MusterGameLauncher *launcher; /* NULL until Try in Game is first used */
  MusterSourceWatch *sources;
  GSignalGroup *document_signals;
  GSimpleAction *balance_action;
  GSimpleAction *faction_form_action; /* its state is whether the graph leaves room for the form */

  MusterTreeChecker *checker;
  guint update_source, check_source;
};

gboolean muster_tree_page_shows_balance (MusterTreePage *self);
gboolean muster_tree_page_shows_graph (MusterTreePage *self);
/* Shows the form, which the graph hides until it is asked for. */
void muster_tree_page_summon_form (MusterTreePage *self);
void muster_tree_page_show_file (MusterTreePage *self, MusterTreeFile *file);

/* muster-tree-page-files.c */

/* Sets the methods of @page_class through which the window lists, shows and saves the files. */
void muster_tree_page_install_file_methods (MusterPageClass *page_class);

G_END_DECLS
