/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-page.h"

#include "muster-balance-view.h"
#include "muster-engine-button.h"
#include "muster-form.h"
#include "muster-frame.h"
#include "muster-panes.h"
#include "muster-portal.h"
#include "muster-row.h"
#include "muster-skill-preview.h"
#include "muster-stage-bar.h"
#include "muster-summary-view.h"
#include "muster-tree-loader.h"
#include "muster-tree-watcher.h"
#include "muster-ui.h"
#include "muster-unit-outline.h"
#include "muster-unit-sidebar.h"
#include "muster-work-times.h"

/* Files other than the current one are checked anew a few at a time. */
#define CHECK_SLICE (15 * G_TIME_SPAN_MILLISECOND)
#define CHECK_PAUSE_MS 25
#define FIRST_CHECK_DELAY_MS 400

struct _MusterTreePage {
  MusterPage parent_instance;

  MusterFrame *frame;
  GtkPaned *units_pane;
  GtkStack *stack;
  AdwBin *balance;
  MusterUnitSidebar *sidebar;
  MusterUnitOutline *outline;
  MusterForm *form;
  MusterSkillPreview *preview;
  MusterSummaryView *summary;
  MusterStageBar *stage_bar;

  MusterTree *tree;
  char *path;
  MusterTreeFile *file; /* nullable: the one that is shown */
  MusterUnit *unit;     /* the same, if it is a unit; else NULL */
  MusterSkillTimeline *skill_timeline;
  GSignalGroup *document_signals;
  GSimpleAction *balance_action;

  guint update_source, check_source;
};

G_DEFINE_FINAL_TYPE (MusterTreePage, muster_tree_page, MUSTER_TYPE_PAGE)

static gboolean
shows_balance (MusterTreePage *self)
{
  return gtk_stack_get_visible_child (self->stack) == GTK_WIDGET (self->balance);
}

static MusterPlayback *
get_playback (MusterTreePage *self)
{
  return muster_inspector_get_playback (muster_frame_get_inspector (self->frame));
}

static void
play_if_allowed (MusterTreePage *self)
{
  gboolean animates;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-enable-animations", &animates,
                NULL);
  if (animates && !shows_balance (self) &&
      muster_skill_timeline_get_skill (self->skill_timeline) != NULL)
    muster_playback_play_unasked (get_playback (self));
}

/* A command is previewed by the skill that does its work, and anything else by the stop skill. */
static const MusterNode *
find_previewed (MusterTreePage *self)
{
  MusterDocument *document = muster_unit_get_document (self->unit);
  const MusterNode *node = muster_document_get_selected (document);

  if (muster_node_is (node, "command"))
    node = muster_command_find_work_skill (self->unit, node);
  return muster_node_is (node, "skill")
           ? node
           : muster_skill_find_of_type (muster_document_get_root (document), MUSTER_SKILL_STOP,
                                        muster_unit_get_engine (self->unit));
}

static void
update (gpointer data)
{
  MusterTreePage *self = data;
  const gboolean is_readable =
    self->unit != NULL && muster_document_get_root (muster_unit_get_document (self->unit)) != NULL;
  const MusterNode *node = is_readable ? find_previewed (self) : NULL;
  g_autoptr (MusterElement) skill =
    node != NULL ? muster_model_get_element (MUSTER_MODEL (self->unit), node) : NULL;
  const MusterNode *selected =
    is_readable ? muster_document_get_selected (muster_unit_get_document (self->unit)) : NULL;
  g_autoptr (MusterElement) command =
    muster_node_is (selected, "command")
      ? muster_model_get_element (MUSTER_MODEL (self->unit), selected)
      : NULL;
  MusterElement *before = muster_skill_timeline_get_skill (self->skill_timeline);

  if (self->unit == NULL)
    return;
  muster_unit_outline_refresh (self->outline);
  if (!is_readable && before != NULL &&
      muster_element_get_model (before) == MUSTER_MODEL (self->unit))
    return;
  muster_skill_timeline_set_skill (self->skill_timeline, skill, command);
  muster_summary_view_set_skill (self->summary, command != NULL || selected == node ? skill : NULL);
  if (skill != before) {
    muster_inspector_start_over (muster_frame_get_inspector (self->frame));
    play_if_allowed (self);
  }
}

static void
queue_update (MusterTreePage *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void queue_catching_up (MusterTreePage *self);

static gboolean
catch_up (gpointer data)
{
  MusterTreePage *self = data;
  const gboolean any_left = muster_tree_catch_up (self->tree, CHECK_SLICE);

  self->check_source = 0;
  if (any_left)
    queue_catching_up (self);
  return G_SOURCE_REMOVE;
}

/* Not before the page has been drawn once. */
static void
queue_catching_up (MusterTreePage *self)
{
  if (self->check_source == 0)
    self->check_source = g_timeout_add_full (
      G_PRIORITY_LOW,
      gtk_widget_get_width (GTK_WIDGET (self)) > 0 ? CHECK_PAUSE_MS : FIRST_CHECK_DELAY_MS,
      catch_up, self, NULL);
}

static void
on_file_changed (MusterTreePage *self)
{
  queue_catching_up (self);
  queue_update (self);
  muster_page_changed (MUSTER_PAGE (self));
}

static MusterLayout
choose_layout (MusterTreePage *self)
{
  if (shows_balance (self))
    return MUSTER_LAYOUT_TABLE;
  return self->unit != NULL ? MUSTER_LAYOUT_EDITOR : MUSTER_LAYOUT_INSPECTOR;
}

static void
show_balance (MusterTreePage *self, gboolean shown)
{
  const gboolean was_shown = shows_balance (self);

  if (shown && adw_bin_get_child (self->balance) == NULL)
    adw_bin_set_child (self->balance, muster_balance_view_new (self->tree, self->path));
  gtk_stack_set_visible_child_name (self->stack, shown ? "balance" : "unit");
  muster_frame_set_layout (self->frame, choose_layout (self));
  gtk_widget_set_visible (GTK_WIDGET (self->outline), !shown && self->unit != NULL);
  muster_unit_sidebar_select (self->sidebar, shown ? NULL : self->unit);
  if (shown || self->unit == NULL)
    muster_playback_stop (get_playback (self));
  else if (was_shown)
    play_if_allowed (self);
  g_simple_action_set_state (self->balance_action, g_variant_new_boolean (shown));
  muster_page_changed (MUSTER_PAGE (self));
}

/* @unit is nullable. */
static void
set_unit (MusterTreePage *self, MusterUnit *unit)
{
  MusterDocument *document = unit != NULL ? muster_unit_get_document (unit) : NULL;

  self->unit = unit;
  if (unit == NULL) {
    muster_skill_timeline_set_skill (self->skill_timeline, NULL, NULL);
    muster_summary_view_set_skill (self->summary, NULL);
  } else if (muster_document_get_selected (document) == NULL) {
    muster_document_select (
      document, muster_skill_find_of_type (muster_document_get_root (document), MUSTER_SKILL_STOP,
                                           muster_unit_get_engine (unit)));
  }
  g_signal_group_set_target (self->document_signals, document);
  muster_form_set_model (self->form, (MusterModel *) unit);
  muster_unit_outline_set_unit (self->outline, unit);
  queue_update (self);
}

static void
show_file (MusterTreePage *self, MusterTreeFile *file)
{
  if (g_set_object (&self->file, file))
    set_unit (self, MUSTER_IS_UNIT (file) ? MUSTER_UNIT (file) : NULL);
  show_balance (self, FALSE);
  if (self->unit == NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.show", "s", "source");
}

static void
let_go_of_file (MusterTreePage *self)
{
  g_autoptr (MusterTreeFile) file = g_steal_pointer (&self->file);
  g_autofree char *name = g_filename_display_basename (muster_tree_file_get_path (file));
  g_autofree char *message = g_strdup_printf (_ ("“%s” is no longer on disk"), name);

  set_unit (self, NULL);
  g_free (self->path);
  self->path = g_strdup (muster_tree_get_folder (self->tree));
  muster_frame_show_list (self->frame);
  show_balance (self, shows_balance (self));
  muster_ui_toast (GTK_WIDGET (self), message);
}

/* A file that could not be read makes way for a real one, once it is there. */
static void
on_file_removed (MusterTreePage *self, MusterTreeFile *file)
{
  MusterTreeFile *successor = muster_tree_find_file (self->tree, muster_tree_file_get_path (file));

  if (file != self->file)
    return;
  if (successor != NULL && muster_tree_file_get_failure (successor) == NULL)
    show_file (self, successor);
  else
    let_go_of_file (self);
}

static void
on_balance_toggled (MusterTreePage *self, GVariant *value)
{
  show_balance (self, g_variant_get_boolean (value));
}

static void
on_rename (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);

  if (shows_balance (self) || !muster_rows_select_focused (widget))
    return;
  muster_frame_show_panes (self->frame);
  muster_form_focus_name (self->form);
}

static void
on_reset_view (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_skill_preview_reset_view (MUSTER_TREE_PAGE (widget)->preview);
}

static void
on_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_frame_show_list (MUSTER_TREE_PAGE (widget)->frame);
  muster_unit_sidebar_search (MUSTER_TREE_PAGE (widget)->sidebar);
}

static MusterModel *
get_model (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  return shows_balance (self) ? NULL : (MusterModel *) self->file;
}

/* A file that another tree opened first is in the history of that tree. */
static MusterHistory *
get_history (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  if (self->file != NULL && !shows_balance (self))
    return muster_document_get_history (muster_tree_file_get_document (self->file));
  return muster_tree_get_history (self->tree);
}

static MusterFilePlan *
get_plan (MusterPage *page)
{
  return muster_tree_get_plan (MUSTER_TREE_PAGE (page)->tree);
}

static GPtrArray *
list_documents (MusterPage *page, gboolean all)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  const GPtrArray *files = muster_tree_get_files (self->tree);
  const gboolean wants_all = all || self->file == NULL || shows_balance (self) ||
                             muster_file_plan_takes_away (get_plan (page));
  GPtrArray *documents = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    MusterDocument *document = muster_tree_file_get_document (file);

    /* One that has no path yet is for the plan to write. */
    if ((wants_all || file == self->file) && muster_document_get_path (document) != NULL)
      g_ptr_array_add (documents, document);
  }
  return documents;
}

static const char *
get_path (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  if (self->file == NULL)
    return self->path;
  return shows_balance (self) ? muster_tree_get_folder (self->tree)
                              : muster_tree_file_get_path (self->file);
}

/* A file belongs to its place in the tree. So a unit's changes go to the new file, which opens in
 * its own place, and this one is as it was saved. Another kind of file opens only in its tree, so
 * the new file is just a copy. */
static gboolean
save_as (MusterPage *page, const char *path, gboolean replace_companion, GError **error)
{
  const gboolean is_unit = MUSTER_TREE_PAGE (page)->unit != NULL;
  MusterDocument *document = muster_page_get_document (page);
  g_autoptr (GBytes) bytes = muster_document_encode (document, error);

  if (bytes == NULL || !muster_file_write (path, bytes, error))
    return FALSE;
  if (is_unit || muster_document_get_disk_state (document) == MUSTER_DISK_GONE)
    muster_document_revert (document);
  if (is_unit)
    gtk_widget_activate_action (GTK_WIDGET (page), "win.show-path", "^ay", path);
  else
    muster_ui_toast (GTK_WIDGET (page), _ ("A copy was saved"));
  return TRUE;
}

/* Returns: (transfer none) (nullable) */
static MusterTreeFile *
find_file_of (MusterTreePage *self, MusterDocument *document)
{
  const GPtrArray *files = muster_tree_get_files (self->tree);

  if (document == muster_page_get_document (MUSTER_PAGE (self)))
    return self->file;
  for (guint i = 0; i < files->len; i++) {
    if (muster_tree_file_get_document (g_ptr_array_index (files, i)) == document)
      return g_ptr_array_index (files, i);
  }
  return NULL;
}

static void
show_document (MusterPage *page, MusterDocument *document)
{
  MusterTreeFile *file = find_file_of (MUSTER_TREE_PAGE (page), document);

  if (file != NULL)
    show_file (MUSTER_TREE_PAGE (page), file);
}

/* The balance table has every unit in view. */
static void
show_change (MusterPage *page, MusterDocument *document)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  MusterTreeFile *file = find_file_of (self, document);
  const gboolean is_in_view = shows_balance (self) ? MUSTER_IS_UNIT (file) : file == self->file;

  if (file != NULL && !is_in_view)
    show_file (self, file);
}

static gboolean
show_file_of (MusterPage *page, MusterProblem *problem, GError **error)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  MusterTreeFile *file = muster_tree_ensure_file (self->tree, problem->path, error);

  if (file != NULL)
    show_file (self, file);
  return file != NULL;
}

static gboolean
show_problem (MusterPage *page, MusterProblem *problem)
{
  return muster_form_focus_problem (MUSTER_TREE_PAGE (page)->form, problem);
}

static MusterNotice
get_notice (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  if (self->file == NULL && !shows_balance (self))
    return (MusterNotice){ .text = g_strdup (
                             _ ("Choose a unit on the left, or compare all skills side by side.")),
                           .labels = { _ ("Open the Balance Table") },
                           .actions = { "tree.balance" } };
  if (self->unit == NULL || shows_balance (self) || muster_tree_has_types (self->tree))
    return (MusterNotice){ 0 };
  if (muster_faction_of (self->unit)->folder != NULL)
    return (MusterNotice){
      .text = g_strdup (_ (
        "The tech tree’s own file cannot be read, so attack types and armor types are not checked.")),
      .labels = { _ ("Open Folder…") },
      .actions = { "win.open-folder" }
    };
  return (MusterNotice){
    .text = g_strdup (
      muster_portal_is_alone (muster_unit_get_path (self->unit))
        ? _ (
            "The sandbox hides this unit’s models and its tech tree, so names and files cannot be checked. Open the tree’s folder to see them.")
        : _ (
            "This unit is in no tech tree, so the names of units, upgrades, resources, attack types and armor types are not checked.")),
    .labels = { _ ("Open Folder…") },
    .actions = { "win.open-folder" }
  };
}

static GArray *
list_files (MusterPage *page)
{
  return muster_tree_list_checked_files (MUSTER_TREE_PAGE (page)->tree);
}

static MusterModel *
find_model (MusterPage *page, const char *path)
{
  return (MusterModel *) muster_tree_ensure_file (MUSTER_TREE_PAGE (page)->tree, path, NULL);
}

static void
muster_tree_page_dispose (GObject *object)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (object);

  if (self->tree != NULL)
    g_signal_handlers_disconnect_by_data (self->tree, self);
  g_clear_object (&self->document_signals);
  G_OBJECT_CLASS (muster_tree_page_parent_class)->dispose (object);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_handle_id (&self->check_source, g_source_remove);
  g_clear_object (&self->skill_timeline);
  g_clear_object (&self->balance_action);
  self->unit = NULL;
  g_clear_object (&self->file);
  g_clear_object (&self->tree);

  g_clear_pointer (&self->path, g_free);
}

static void
muster_tree_page_class_init (MusterTreePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  MusterPageClass *page_class = MUSTER_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_tree_page_dispose;
  page_class->get_model = get_model;
  page_class->get_history = get_history;
  page_class->list_documents = list_documents;
  page_class->get_path = get_path;
  page_class->save_as = save_as;
  page_class->show_document = show_document;
  page_class->show_change = show_change;
  page_class->get_plan = get_plan;
  page_class->show_file_of = show_file_of;
  page_class->show_problem = show_problem;
  page_class->get_notice = get_notice;
  page_class->list_files = list_files;
  page_class->find_model = find_model;

  g_type_ensure (MUSTER_TYPE_UNIT_SIDEBAR);
  g_type_ensure (MUSTER_TYPE_UNIT_OUTLINE);
  g_type_ensure (MUSTER_TYPE_FORM);
  g_type_ensure (MUSTER_TYPE_SKILL_PREVIEW);
  g_type_ensure (MUSTER_TYPE_SUMMARY_VIEW);
  g_type_ensure (MUSTER_TYPE_STAGE_BAR);
  g_type_ensure (MUSTER_TYPE_FRAME);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/tree-page"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, frame);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, units_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, balance);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, outline);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, form);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, preview);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, summary);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, stage_bar);
  gtk_widget_class_bind_template_callback (widget_class, show_file);
  gtk_widget_class_install_action (widget_class, "page.rename", NULL, on_rename);
  gtk_widget_class_install_action (widget_class, "page.search", NULL, on_search);
  gtk_widget_class_install_action (widget_class, "page.reset-view", NULL, on_reset_view);
}

static void
muster_tree_page_init (MusterTreePage *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  muster_pane_keep_size (self->units_pane, MUSTER_PANE_UNITS);
  self->skill_timeline = muster_skill_timeline_new ();
  self->document_signals = muster_ui_new_signal_group (MUSTER_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "selection-changed",
                                  G_CALLBACK (queue_update), self);
  self->balance_action =
    g_simple_action_new_stateful ("balance", NULL, g_variant_new_boolean (FALSE));
  g_signal_connect_swapped (self->balance_action, "change-state", G_CALLBACK (on_balance_toggled),
                            self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->balance_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tree", G_ACTION_GROUP (actions));
}

MusterPage *
muster_tree_page_new (MusterTree *tree, const char *path, MusterTreeFile *file)
{
  MusterTreePage *self = g_object_new (MUSTER_TYPE_TREE_PAGE, NULL);

  self->tree = g_object_ref (tree);
  self->path = g_strdup (path);
  muster_tree_watch (tree);
  muster_engine_restore_choice (tree);
  g_object_set (self->sidebar, "tree", tree, NULL);
  muster_unit_sidebar_unfold (self->sidebar, path);
  g_object_set (muster_frame_get_inspector (self->frame), "page", self, "timeline-model",
                self->skill_timeline, NULL);
  g_object_set (self->preview, "timeline", self->skill_timeline, "playback", get_playback (self),
                NULL);
  g_object_set (self->stage_bar, "timeline", self->skill_timeline, NULL);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (on_file_changed), self);
  g_signal_connect_swapped (tree, "file-removed", G_CALLBACK (on_file_removed), self);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (on_file_changed), self);
  on_file_changed (self);
  if (file != NULL) {
    show_file (self, file);
  } else {
    show_balance (self, FALSE);
    muster_frame_show_list (self->frame);
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.show", "s", "problems");
  }
  return MUSTER_PAGE (self);
}

MusterTree *
muster_tree_page_get_tree (MusterTreePage *self)
{
  return self->tree;
}
