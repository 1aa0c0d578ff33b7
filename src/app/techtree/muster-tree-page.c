/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-page.h"

#include "muster-application.h"
#include "muster-balance-view.h"
#include "muster-engine-button.h"
#include "muster-field-row.h"
#include "muster-inspector.h"
#include "muster-portal.h"
#include "muster-skill-preview.h"
#include "muster-summary-view.h"
#include "muster-tree-watcher.h"
#include "muster-ui.h"
#include "muster-unit-outline.h"
#include "muster-unit-sidebar.h"
#include "muster-work-times.h"

/* Units other than the current one are checked anew a few at a time. */
#define CHECK_SLICE (15 * G_TIME_SPAN_MILLISECOND)
#define CHECK_PAUSE_MS 25
#define FIRST_CHECK_DELAY_MS 400

struct _MusterTreePage {
  MusterPage parent_instance;

  GtkPaned *side_pane, *bottom_pane, *outline_pane, *preview_pane;
  GtkWidget *side;
  GtkStack *stack;
  AdwBin *balance;
  MusterUnitSidebar *sidebar;
  MusterUnitOutline *outline;
  MusterForm *form;
  MusterSkillPreview *preview;
  MusterSummaryView *summary;
  MusterInspector *inspector;

  MusterTree *tree;
  char *path;
  MusterUnit *unit;
  MusterSkillTimeline *skill_timeline;
  GSignalGroup *document_signals;
  GSimpleAction *balance_action;
  GPtrArray *other_problems; /* NULL until they are asked for */

  guint update_source, check_source;
};

G_DEFINE_FINAL_TYPE (MusterTreePage, muster_tree_page, MUSTER_TYPE_PAGE)

static gboolean
shows_balance (MusterTreePage *self)
{
  return gtk_stack_get_visible_child (self->stack) == GTK_WIDGET (self->balance);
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
  if (skill != before)
    muster_playback_seek (muster_inspector_get_playback (self->inspector), 0);
  muster_skill_timeline_set_skill (self->skill_timeline, skill, command);
  muster_summary_view_show (self->summary, skill);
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
on_unit_changed (MusterTreePage *self)
{
  queue_catching_up (self);
  queue_update (self);
  muster_page_changed (MUSTER_PAGE (self));
}

static void
show_balance (MusterTreePage *self, gboolean shown)
{
  if (shown && adw_bin_get_child (self->balance) == NULL)
    adw_bin_set_child (self->balance, muster_balance_view_new (self->tree, self->path));
  gtk_stack_set_visible_child_name (self->stack, shown                ? "balance"
                                                 : self->unit != NULL ? "unit"
                                                                      : "empty");
  g_simple_action_set_state (self->balance_action, g_variant_new_boolean (shown));
  muster_page_changed (MUSTER_PAGE (self));
}

static void
show_no_unit (MusterTreePage *self)
{
  g_signal_group_set_target (self->document_signals, NULL);
  muster_skill_timeline_set_skill (self->skill_timeline, NULL, NULL);
  muster_summary_view_show (self->summary, NULL);
  muster_form_set_model (self->form, NULL);
  muster_unit_outline_set_unit (self->outline, NULL);
  muster_inspector_set_model (self->inspector, NULL);
  muster_unit_sidebar_select (self->sidebar, NULL);
  g_clear_object (&self->unit);
  g_free (self->path);
  self->path = g_strdup (muster_tree_get_folder (self->tree));
  gtk_widget_show (self->side);
  show_balance (self, shows_balance (self));
}

static void
on_tree_changed (MusterTreePage *self)
{
  g_clear_pointer (&self->other_problems, g_ptr_array_unref);
  if (self->unit != NULL && muster_tree_of (self->unit) == NULL) {
    g_autofree char *name = g_filename_display_basename (muster_unit_get_path (self->unit));
    g_autofree char *message = g_strdup_printf (_ ("“%s” is no longer on disk"), name);

    show_no_unit (self);
    muster_ui_toast (GTK_WIDGET (self), message);
  }
  on_unit_changed (self);
}

static void
on_balance_toggled (MusterTreePage *self, GVariant *value)
{
  show_balance (self, g_variant_get_boolean (value));
}

static void
show_unit (MusterTreePage *self, MusterUnit *unit)
{
  MusterDocument *document = muster_unit_get_document (unit);

  if (g_set_object (&self->unit, unit)) {
    if (muster_document_get_selected (document) == NULL)
      muster_document_select (
        document, muster_skill_find_of_type (muster_document_get_root (document), MUSTER_SKILL_STOP,
                                             muster_unit_get_engine (unit)));
    g_signal_group_set_target (self->document_signals, document);
    muster_form_set_model (self->form, MUSTER_MODEL (unit));
    muster_unit_outline_set_unit (self->outline, unit);
    muster_inspector_set_model (self->inspector, MUSTER_MODEL (unit));
    muster_unit_sidebar_select (self->sidebar, unit);
    queue_update (self);
  }
  show_balance (self, FALSE);
}

static void
on_rename (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_form_focus_name (MUSTER_TREE_PAGE (widget)->form);
}

static void
on_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_show (MUSTER_TREE_PAGE (widget)->side);
  muster_unit_sidebar_search (MUSTER_TREE_PAGE (widget)->sidebar);
}

static MusterModel *
get_model (MusterPage *page)
{
  return (MusterModel *) MUSTER_TREE_PAGE (page)->unit;
}

static MusterHistory *
get_history (MusterPage *page)
{
  return muster_tree_get_history (MUSTER_TREE_PAGE (page)->tree);
}

static GPtrArray *
list_documents (MusterPage *page, gboolean all)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  GPtrArray *documents = all || self->unit == NULL || shows_balance (self)
                           ? muster_tree_list_units (self->tree, NULL)
                           : g_ptr_array_new ();

  if (documents->len == 0 && self->unit != NULL)
    g_ptr_array_add (documents, self->unit);
  for (guint i = 0; i < documents->len; i++)
    documents->pdata[i] = muster_unit_get_document (g_ptr_array_index (documents, i));
  return documents;
}

static const char *
get_path (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  return self->unit != NULL ? muster_unit_get_path (self->unit) : self->path;
}

/* A unit belongs to its place in the tree. So the changes go to the new file, which opens in its
 * own place, and this one is as it was saved. */
static gboolean
save_as (MusterPage *page, const char *path, gboolean replace_companion, GError **error)
{
  MusterDocument *document = muster_page_get_document (page);
  g_autoptr (GBytes) bytes = muster_encoding_encode (
    muster_document_get_encoding (document), muster_document_get_index (document)->bytes, error);

  if (bytes == NULL || !muster_file_write (path, bytes, error))
    return FALSE;
  muster_document_revert (document);
  gtk_widget_activate_action (GTK_WIDGET (page), "win.open-path", "^ay", path);
  return TRUE;
}

static void
show_document (MusterPage *page, MusterDocument *document)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  g_autoptr (GPtrArray) units = muster_tree_list_units (self->tree, NULL);

  /* The table shows every unit as it is. */
  for (guint i = 0;
       i < units->len && document != muster_page_get_document (page) && !shows_balance (self);
       i++) {
    if (muster_unit_get_document (g_ptr_array_index (units, i)) == document)
      show_unit (self, g_ptr_array_index (units, i));
  }
}

static gboolean
show_problem (MusterPage *page, MusterProblem *problem)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  g_autoptr (GPtrArray) units = muster_tree_list_units (self->tree, NULL);

  /* Several units may share a particle file, so the one that is shown is asked first. */
  if (self->unit != NULL)
    g_ptr_array_insert (units, 0, self->unit);
  for (guint i = 0; i < units->len; i++) {
    if (muster_model_locate_problem (g_ptr_array_index (units, i), problem) != MUSTER_NO_OFFSET) {
      show_unit (self, g_ptr_array_index (units, i));
      return muster_form_focus_problem (self->form, problem);
    }
  }
  return FALSE;
}

static MusterNotice
get_notice (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  if (self->unit == NULL || muster_tree_is_whole (self->tree))
    return (MusterNotice){ 0 };
  if (muster_faction_of (self->unit)->folder != NULL)
    return (MusterNotice){
      g_strdup (_ (
        "The tech tree’s own file cannot be read, so attack types and armor types are not checked.")),
      { _ ("Open Folder…") },
      { "win.open-folder" }
    };
  return (MusterNotice){
    g_strdup (
      muster_portal_is_alone (muster_unit_get_path (self->unit))
        ? _ (
            "The sandbox hides this unit’s models and its tech tree, so names and files cannot be checked. Open the tree’s folder to see them.")
        : _ (
            "This unit is in no tech tree, so the names of units, upgrades, resources, attack types and armor types are not checked.")),
    { _ ("Open Folder…") },
    { "win.open-folder" }
  };
}

static GPtrArray *
list_all_problems (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  g_autoptr (GPtrArray) units = muster_tree_list_units (self->tree, NULL);
  GPtrArray *problems = g_ptr_array_new ();

  if (self->other_problems == NULL)
    self->other_problems = muster_tree_check_other_files (self->tree, NULL);
  g_ptr_array_extend (problems, self->other_problems, NULL, NULL);
  for (guint i = 0; i < units->len; i++) {
    if (muster_model_peek_problems (g_ptr_array_index (units, i)) != NULL)
      g_ptr_array_extend (problems, muster_model_peek_problems (g_ptr_array_index (units, i)), NULL,
                          NULL);
  }
  return problems;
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
  g_clear_object (&self->unit);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->other_problems, g_ptr_array_unref);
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
  page_class->show_problem = show_problem;
  page_class->get_notice = get_notice;
  page_class->list_all_problems = list_all_problems;

  g_type_ensure (MUSTER_TYPE_UNIT_SIDEBAR);
  g_type_ensure (MUSTER_TYPE_UNIT_OUTLINE);
  g_type_ensure (MUSTER_TYPE_FORM);
  g_type_ensure (MUSTER_TYPE_SKILL_PREVIEW);
  g_type_ensure (MUSTER_TYPE_SUMMARY_VIEW);
  g_type_ensure (MUSTER_TYPE_INSPECTOR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/tree-page"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, side_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, bottom_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, outline_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, preview_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, side);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, balance);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, outline);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, form);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, preview);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, summary);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, inspector);
  gtk_widget_class_bind_template_callback (widget_class, show_unit);
  gtk_widget_class_install_action (widget_class, "page.rename", NULL, on_rename);
  gtk_widget_class_install_action (widget_class, "page.search", NULL, on_search);
}

static void
muster_tree_page_init (MusterTreePage *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  g_settings_bind (muster_get_preferences (), "show-sidebar", self->side, "visible",
                   G_SETTINGS_BIND_DEFAULT);
  muster_page_keep_pane (self->side_pane, "sidebar-width");
  muster_page_keep_pane (self->outline_pane, "outline-width");
  muster_page_keep_pane (self->preview_pane, "preview-width");
  muster_page_keep_pane (self->bottom_pane, "inspector-height");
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
muster_tree_page_new (MusterTree *tree, const char *path, MusterUnit *unit)
{
  MusterTreePage *self = g_object_new (MUSTER_TYPE_TREE_PAGE, NULL);

  self->tree = g_object_ref (tree);
  self->path = g_strdup (path);
  muster_tree_watch (tree);
  muster_engine_restore_choice (tree);
  muster_unit_sidebar_attach (self->sidebar, tree, path);
  muster_inspector_attach (self->inspector, MUSTER_PAGE (self),
                           MUSTER_TIMELINE_MODEL (self->skill_timeline));
  muster_skill_preview_attach (self->preview, self->skill_timeline,
                               muster_inspector_get_playback (self->inspector));
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (on_tree_changed), self);
  g_signal_connect_swapped (tree, "unit-changed", G_CALLBACK (on_unit_changed), self);
  on_unit_changed (self);
  if (unit != NULL) {
    show_unit (self, unit);
  } else {
    gtk_widget_show (self->side);
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.show", "s", "problems");
  }
  return MUSTER_PAGE (self);
}

MusterTree *
muster_tree_page_get_tree (MusterTreePage *self)
{
  return self->tree;
}
