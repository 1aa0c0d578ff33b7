/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-language-button.h"
#include "muster-page-layout.h"
#include "muster-tree-stage.h"

G_BEGIN_DECLS

/* MusterTreeViews is the middle of a tree's page. It shows the balance view, or else the view that
 * suits the page's file, and says which panes go with that.
 * Signal "changed": the answers of its getters may be different. */
#define MUSTER_TYPE_TREE_VIEWS (muster_tree_views_get_type ())
G_DECLARE_FINAL_TYPE (MusterTreeViews, muster_tree_views, MUSTER, TREE_VIEWS, AdwBin)

typedef enum {
  MUSTER_TREE_VIEW_STAGE,
  MUSTER_TREE_VIEW_OVERVIEW,
  MUSTER_TREE_VIEW_GRAPH,
  MUSTER_TREE_VIEW_MATRIX,
  MUSTER_TREE_VIEW_WORDS,
  MUSTER_TREE_VIEW_BALANCE,
  MUSTER_N_TREE_VIEWS,
} MusterTreeView;

/* Call it once, before all else. The balance view starts on the faction at @path, if any.
 * @inspector and @language must outlast the views. */
void muster_tree_views_set_up (MusterTreeViews *self, MusterTree *tree, const char *path,
                               MusterInspector *inspector, MusterLanguageButton *language);
/* @file is nullable. The balance view stays if it is shown. */
void muster_tree_views_set_file (MusterTreeViews *self, MusterTreeFile *file);
void muster_tree_views_show_balance (MusterTreeViews *self, gboolean is_shown);
/* The file must be that of the faction of @goal. */
void muster_tree_views_play_opening (MusterTreeViews *self, MusterTreeFile *goal);

MusterTreeView muster_tree_views_get_shown (MusterTreeViews *self);
/* Returns: (transfer none) */
MusterTreeStage *muster_tree_views_get_stage (MusterTreeViews *self);
/* The graph leaves room for the form only with @wants_form. */
MusterLayout muster_tree_views_get_layout (MusterTreeViews *self, gboolean wants_form);
/* Checks whether the file is no unit and has a view without the list of its users. */
gboolean muster_tree_views_omits_users (MusterTreeViews *self);
/* Checks whether a change of @file can be seen. */
gboolean muster_tree_views_includes (MusterTreeViews *self, MusterTreeFile *file);

G_END_DECLS
