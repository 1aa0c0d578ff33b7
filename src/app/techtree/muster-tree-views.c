/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-views.h"

#include "muster-balance-pages.h"
#include "muster-graph-view.h"
#include "muster-lexicon.h"
#include "muster-multiplier-matrix.h"
#include "muster-overview.h"
#include "muster-tree-form.h"
#include "muster-ui.h"
#include "muster-words-table.h"

struct _MusterTreeViews {
  AdwBin parent_instance;

  GtkStack *stack;
  MusterTreeStage *stage;
  gpointer views[MUSTER_N_TREE_VIEWS]; /* unowned widgets; NULL until they are needed */

  MusterTree *tree;
  char *path;
  MusterLanguageButton *language; /* unowned */
  MusterForecast *forecast;
  MusterTreeFile *file; /* nullable */
  MusterTreeView shown;
};

G_DEFINE_FINAL_TYPE (MusterTreeViews, muster_tree_views, ADW_TYPE_BIN)

static guint changed_signal;

static gboolean
has_graph (MusterTreeViews *self)
{
  return muster_tree_form_can_edit (self->file) &&
         muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_FACTION &&
         muster_faction_of (self->file) != NULL;
}

static MusterTreeView
choose_for_file (MusterTreeViews *self)
{
  g_autofree char *language = muster_tree_file_dup_language (self->file);

  if (language != NULL)
    return MUSTER_TREE_VIEW_WORDS;
  if (has_graph (self) && !muster_tree_stage_plays_opening (self->stage))
    return MUSTER_TREE_VIEW_GRAPH;
  if (MUSTER_IS_UNIT (self->file) || muster_tree_views_omits_users (self) ||
      !muster_tree_form_can_edit (self->file))
    return MUSTER_TREE_VIEW_STAGE;
  return muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_TECH
           ? MUSTER_TREE_VIEW_MATRIX
           : MUSTER_TREE_VIEW_OVERVIEW;
}

static GtkWidget *
make_view (MusterTreeViews *self, MusterTreeView view)
{
  switch (view) {
  case MUSTER_TREE_VIEW_OVERVIEW:
    return g_object_new (MUSTER_TYPE_OVERVIEW, NULL);
  case MUSTER_TREE_VIEW_GRAPH:
    return g_object_new (MUSTER_TYPE_GRAPH_VIEW, "forecast", self->forecast, NULL);
  case MUSTER_TREE_VIEW_MATRIX:
    return g_object_new (MUSTER_TYPE_MULTIPLIER_MATRIX, NULL);
  case MUSTER_TREE_VIEW_WORDS:
    return muster_words_table_new (self->tree, self->language);
  case MUSTER_TREE_VIEW_BALANCE:
    return muster_balance_pages_new (self->forecast, self->path);
  default:
    g_assert_not_reached ();
  }
}

/* Each view is made when it is first needed, so that a tree opens sooner.
 * Returns: (transfer none) */
static gpointer
ensure_view (MusterTreeViews *self, MusterTreeView view)
{
  if (self->views[view] == NULL) {
    self->views[view] = make_view (self, view);
    gtk_stack_add_child (self->stack, self->views[view]);
  }
  return self->views[view];
}

static void
show (MusterTreeViews *self, MusterTreeView view)
{
  const gboolean had_focus = view != self->shown && muster_ui_has_focus_within (self);
  GtkWidget *child = ensure_view (self, view);

  self->shown = view;
  gtk_stack_set_visible_child (self->stack, child);
  if (had_focus && view == MUSTER_TREE_VIEW_GRAPH)
    muster_graph_view_take_focus (MUSTER_GRAPH_VIEW (child));
  g_signal_emit (self, changed_signal, 0);
  muster_tree_stage_set_covered (self->stage, muster_tree_views_get_layout (self, FALSE) !=
                                                MUSTER_LAYOUT_EDITOR);
}

static void
give_out_file (MusterTreeViews *self)
{
  const MusterTreeView view = choose_for_file (self);
  g_autofree char *language = muster_tree_file_dup_language (self->file);

  if (self->views[MUSTER_TREE_VIEW_OVERVIEW] != NULL && view != MUSTER_TREE_VIEW_OVERVIEW)
    muster_overview_set_file (self->views[MUSTER_TREE_VIEW_OVERVIEW], NULL);
  if (self->views[MUSTER_TREE_VIEW_MATRIX] != NULL && view != MUSTER_TREE_VIEW_MATRIX)
    muster_multiplier_matrix_set_file (self->views[MUSTER_TREE_VIEW_MATRIX], NULL);
  if (view == MUSTER_TREE_VIEW_OVERVIEW)
    muster_overview_set_file (ensure_view (self, view), self->file);
  if (view == MUSTER_TREE_VIEW_MATRIX)
    muster_multiplier_matrix_set_file (ensure_view (self, view), self->file);
  if (view == MUSTER_TREE_VIEW_GRAPH)
    g_object_set (ensure_view (self, view), "faction", muster_faction_of (self->file), NULL);
  if (view == MUSTER_TREE_VIEW_WORDS)
    g_object_set (self->language, "language", language, NULL);
  show (self, self->shown == MUSTER_TREE_VIEW_BALANCE ? self->shown : view);
}

/* An edit of a resource's type can give it a deposit, or take that away. */
static void
on_deposit_changed (MusterTreeViews *self)
{
  if (self->file != NULL && muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_RESOURCE &&
      self->shown != choose_for_file (self))
    give_out_file (self);
}

static void
muster_tree_views_dispose (GObject *object)
{
  MusterTreeViews *self = MUSTER_TREE_VIEWS (object);

  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_tree_views_parent_class)->dispose (object);
  g_clear_object (&self->forecast);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->path, g_free);
}

static void
muster_tree_views_class_init (MusterTreeViewsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_tree_views_dispose;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_TREE_VIEWS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (MUSTER_TYPE_TREE_STAGE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/tree-views"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreeViews, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeViews, stage);
}

static void
muster_tree_views_init (MusterTreeViews *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->views[MUSTER_TREE_VIEW_STAGE] = self->stage;
}

void
muster_tree_views_set_up (MusterTreeViews *self, MusterTree *tree, const char *path,
                          MusterInspector *inspector, MusterLanguageButton *language)
{
  self->tree = g_object_ref (tree);
  self->path = g_strdup (path);
  self->language = language;
  self->forecast = muster_forecast_new (tree);
  muster_tree_stage_set_up (self->stage, tree, inspector);
  g_signal_connect_object (muster_tree_stage_get_resource_model (self->stage), "changed",
                           G_CALLBACK (on_deposit_changed), self, G_CONNECT_SWAPPED);
}

void
muster_tree_views_set_file (MusterTreeViews *self, MusterTreeFile *file)
{
  /* The stage announces a deposit while it takes the file, which is too early to follow. */
  g_clear_object (&self->file);
  muster_tree_stage_set_file (self->stage, file);
  g_set_object (&self->file, file);
  give_out_file (self);
}

void
muster_tree_views_show_balance (MusterTreeViews *self, gboolean is_shown)
{
  show (self, is_shown ? MUSTER_TREE_VIEW_BALANCE : choose_for_file (self));
}

void
muster_tree_views_play_opening (MusterTreeViews *self, MusterTreeFile *goal)
{
  muster_tree_stage_play_opening (self->stage, self->forecast, goal);
  show (self, MUSTER_TREE_VIEW_STAGE);
}

MusterTreeView
muster_tree_views_get_shown (MusterTreeViews *self)
{
  return self->shown;
}

MusterTreeStage *
muster_tree_views_get_stage (MusterTreeViews *self)
{
  return self->stage;
}

MusterLayout
muster_tree_views_get_layout (MusterTreeViews *self, gboolean wants_form)
{
  if (self->shown == MUSTER_TREE_VIEW_BALANCE || self->shown == MUSTER_TREE_VIEW_WORDS ||
      (self->shown == MUSTER_TREE_VIEW_GRAPH && !wants_form))
    return MUSTER_LAYOUT_TABLE;
  if (MUSTER_IS_UNIT (self->file) || muster_tree_stage_shows_particles (self->stage) ||
      muster_tree_stage_plays_opening (self->stage))
    return MUSTER_LAYOUT_EDITOR;
  return muster_tree_form_can_edit (self->file) ? MUSTER_LAYOUT_FORM : MUSTER_LAYOUT_INSPECTOR;
}

gboolean
muster_tree_views_omits_users (MusterTreeViews *self)
{
  return has_graph (self) || muster_tree_stage_shows_particles (self->stage) ||
         muster_tree_stage_shows_deposit (self->stage);
}

gboolean
muster_tree_views_includes (MusterTreeViews *self, MusterTreeFile *file)
{
  if (self->shown == MUSTER_TREE_VIEW_BALANCE)
    return MUSTER_IS_UNIT (file);
  if (self->shown == MUSTER_TREE_VIEW_GRAPH && muster_tree_file_has_own_place (file) &&
      muster_faction_of (file) == muster_faction_of (self->file))
    return TRUE;
  return file == self->file || (!(MUSTER_IS_UNIT (file) && MUSTER_IS_UNIT (self->file)) &&
                                muster_tree_stage_has (self->stage, file));
}
