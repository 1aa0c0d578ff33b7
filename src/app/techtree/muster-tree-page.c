/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-page.h"

#include "muster-engine-button.h"
#include "muster-focus.h"
#include "muster-handover.h"
#include "muster-idle-checker.h"
#include "muster-opening-unit.h"
#include "muster-overview.h"
#include "muster-panes.h"
#include "muster-row.h"
#include "muster-source-watch.h"
#include "muster-successor.h"
#include "muster-transaction.h"
#include "muster-tree-check.h"
#include "muster-tree-form.h"
#include "muster-tree-item-dialogs.h"
#include "muster-tree-loader.h"
#include "muster-tree-save.h"
#include "muster-tree-sidebar.h"
#include "muster-tree-views.h"
#include "muster-ui.h"
#include "muster-unit-notice.h"
#include "muster-unit-outline.h"

struct _MusterTreePage {
  MusterPage parent_instance;

  MusterPageLayout *layout;
  GtkPaned *units_pane;
  MusterTreeSidebar *sidebar;
  GtkWidget *below_sidebar;
  MusterUnitOutline *outline;
  MusterOverview *users;
  MusterTreeViews *views;
  MusterTreeForm *form;

  MusterTree *tree;
  char *path;
  MusterTreeFile *file; /* nullable: the one that is shown */
  MusterUnit *unit;     /* @file if that is a unit; else NULL */
  char *previous_path;  /* nullable: of the file that was shown before @file */
  char *gone_path;      /* nullable: of a file that was taken away while it was shown */
  MusterIdleChecker *checker;
  MusterHandover *handover;
  MusterSourceWatch *sources;
  GSignalGroup *document_signals;
  GSimpleAction *balance_action;
  GSimpleAction *faction_form_action; /* its state is whether the graph leaves room for the form */
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterTreePage, muster_tree_page, MUSTER_TYPE_PAGE)

static gboolean
shows_balance (MusterTreePage *self)
{
  return muster_tree_views_get_shown (self->views) == MUSTER_TREE_VIEW_BALANCE;
}

static MusterTreeStage *
get_stage (MusterTreePage *self)
{
  return muster_tree_views_get_stage (self->views);
}

/* Selects the root element, since a file other than a unit is edited in a single form. */
static void
select_whole_file (MusterTreePage *self)
{
  const MusterNode *root = muster_tree_file_get_root (self->file);

  if (root != NULL &&
      muster_document_get_selected (muster_tree_file_get_document (self->file)) != root)
    muster_document_select (muster_tree_file_get_document (self->file), root);
}

static void
update (gpointer data)
{
  MusterTreePage *self = data;

  if (self->unit != NULL)
    muster_unit_outline_refresh (self->outline);
  else
    select_whole_file (self);
  muster_tree_stage_update (get_stage (self));
  muster_source_watch_follow (self->sources, self->unit);
  muster_tree_form_update (self->form);
}

static void
queue_update (MusterTreePage *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
on_file_changed (MusterTreePage *self)
{
  queue_update (self);
  muster_page_changed (MUSTER_PAGE (self));
}

/* Arranges the panes round the view that is shown. */
static void
on_view_changed (MusterTreePage *self)
{
  g_autoptr (GVariant) wants_form = g_action_get_state (G_ACTION (self->faction_form_action));
  const gboolean lists_users = muster_tree_views_omits_users (self->views);

  muster_page_layout_set_arrangement (
    self->layout, muster_tree_views_get_layout (self->views, g_variant_get_boolean (wants_form)));
  muster_overview_set_file (self->users, lists_users ? self->file : NULL);
  gtk_widget_set_visible (self->below_sidebar,
                          !shows_balance (self) && (self->unit != NULL || lists_users));
  gtk_widget_set_visible (GTK_WIDGET (self->outline), self->unit != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->users), self->unit == NULL);
  muster_tree_sidebar_select (self->sidebar, shows_balance (self) ? NULL : self->file);
  g_simple_action_set_state (self->balance_action, g_variant_new_boolean (shows_balance (self)));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tree.leave-opening",
                                 !shows_balance (self) &&
                                   muster_tree_stage_plays_opening (get_stage (self)));
  muster_page_changed (MUSTER_PAGE (self));
}

/* @file is nullable. */
static void
set_file (MusterTreePage *self, MusterTreeFile *file)
{
  MusterDocument *document = file != NULL ? muster_tree_file_get_document (file) : NULL;

  if (file != NULL && file != self->file && self->file != NULL &&
      muster_tree_of (self->file) != NULL) {
    g_free (self->previous_path);
    self->previous_path = g_strdup (muster_tree_file_get_path (self->file));
  }
  if (file != NULL && g_strcmp0 (self->gone_path, muster_tree_file_get_path (file)) == 0)
    g_clear_pointer (&self->gone_path, g_free);
  g_set_object (&self->file, file);
  self->unit = MUSTER_IS_UNIT (file) ? MUSTER_UNIT (file) : NULL;
  if (self->unit == NULL) {
    select_whole_file (self);
  } else if (muster_document_get_selected (document) == NULL) {
    muster_document_select (
      document, muster_skill_find_of_type (muster_document_get_root (document), MUSTER_SKILL_STOP,
                                           muster_unit_get_engine (self->unit)));
  }
  g_signal_group_set_target (self->document_signals, document);
  muster_tree_form_set_file (self->form, file);
  muster_unit_outline_set_unit (self->outline, self->unit);
  if (self->unit != NULL && muster_tree_of (file) != NULL)
    muster_tree_add_particle_files (self->tree, file);
  muster_tree_views_set_file (self->views, file);
  queue_update (self);
}

static void
show_file (MusterTreePage *self, MusterTreeFile *file)
{
  if (file != self->file || muster_tree_stage_plays_opening (get_stage (self)))
    set_file (self, file);
  muster_tree_views_show_balance (self->views, FALSE);
  if (self->unit == NULL && muster_tree_views_get_shown (self->views) != MUSTER_TREE_VIEW_WORDS &&
      (!muster_tree_form_can_edit (file) || muster_tree_file_get_root (file) == NULL))
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.show", "s", "source");
}

static void
on_faction_form_toggled (MusterTreePage *self, GVariant *value)
{
  g_simple_action_set_state (self->faction_form_action, value);
  muster_page_layout_show_panes (self->layout);
  on_view_changed (self);
}

/* Shows the form, which the graph hides until it is asked for. Returns: (transfer none): its rows.
 */
static MusterForm *
summon_form (MusterTreePage *self)
{
  if (muster_tree_views_get_shown (self->views) == MUSTER_TREE_VIEW_GRAPH)
    g_action_change_state (G_ACTION (self->faction_form_action), g_variant_new_boolean (TRUE));
  return muster_tree_form_get_rows (self->form);
}

static void
let_go_of_file (MusterTreePage *self)
{
  g_autofree char *name = g_filename_display_basename (muster_tree_file_get_path (self->file));
  g_autofree char *message = g_strdup_printf (_ ("“%s” is no longer on disk"), name);
  const gboolean is_lost = muster_document_get_disk_state (
                             muster_tree_file_get_document (self->file)) == MUSTER_DISK_GONE ||
                           muster_tree_file_get_failure (self->file) != NULL;

  g_free (self->gone_path);
  self->gone_path = g_strdup (muster_tree_file_get_path (self->file));
  g_free (self->path);
  self->path = g_strdup (muster_tree_get_folder (self->tree));
  set_file (self, NULL);
  muster_page_layout_show_list (self->layout);
  if (is_lost)
    muster_ui_toast (GTK_WIDGET (self), message);
}

/* If the shown file was removed, shows the file that replaces it, if any. */
static void
on_file_removed (MusterTreePage *self, MusterTreeFile *file)
{
  MusterTreeFile *successor;

  if (file != self->file)
    return;
  successor = muster_tree_find_successor (self->tree, file);
  if (successor == NULL || muster_tree_file_get_failure (successor) != NULL)
    let_go_of_file (self);
  else if (shows_balance (self))
    set_file (self, successor);
  else
    show_file (self, successor);
}

static void
on_show_file (GtkWidget *widget, const char *action, GVariant *path)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  g_autoptr (GError) error = NULL;
  MusterTreeFile *file =
    muster_tree_ensure_file (self->tree, g_variant_get_bytestring (path), &error);

  if (file != NULL)
    show_file (self, file);
  else
    muster_ui_toast (widget, error->message);
}

static void
on_show_place (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  const char *path;
  guint32 offset;
  MusterTreeFile *file;

  g_variant_get (parameter, "(^&ayu)", &path, &offset);
  file = muster_tree_find_file (self->tree, path);
  if (file == NULL)
    return;
  show_file (self, file);
  muster_form_show_place (summon_form (self), offset);
}

static void
on_show_fight (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  const char *first_path, *second_path;
  MusterTreeFile *first, *second;

  g_variant_get (parameter, "(^&ay^&ay)", &first_path, &second_path);
  first = muster_tree_find_file (self->tree, first_path);
  second = muster_tree_find_file (self->tree, second_path);
  if (!MUSTER_IS_UNIT (first) || !MUSTER_IS_UNIT (second) ||
      !muster_tree_stage_set_up_fight (get_stage (self), MUSTER_UNIT (first), MUSTER_UNIT (second),
                                       g_str_equal (action, "tree.show-battle")))
    return;
  show_file (self, first);
  gtk_widget_activate_action (widget, "inspector.show", "s", "timeline");
}

static void
on_play_opening (GtkWidget *widget, const char *action, GVariant *path)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  MusterTreeFile *goal = muster_tree_find_file (self->tree, g_variant_get_bytestring (path));
  MusterFaction *faction = goal != NULL ? muster_faction_of (goal) : NULL;

  if (faction == NULL || faction->file == NULL)
    return;
  show_file (self, faction->file);
  muster_tree_views_play_opening (self->views, goal);
  muster_tree_form_update (self->form);
  gtk_widget_activate_action (widget, "inspector.show", "s", "timeline");
  muster_playback_set_playing (
    muster_inspector_get_playback (muster_page_layout_get_inspector (self->layout)), TRUE);
}

static void
on_leave_opening (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);

  muster_page_layout_show_panes (self->layout);
  /* The graph takes the focus over from the view that it replaces. */
  muster_focus_park (GTK_WIDGET (get_stage (self)));
  show_file (self, self->file);
}

static void
on_skill_chosen (MusterTreePage *self, MusterElement *skill)
{
  MusterTreeFile *file = MUSTER_TREE_FILE (muster_element_get_model (skill));

  muster_document_select (muster_tree_file_get_document (file), muster_element_get_node (skill));
  show_file (self, file);
}

static void
on_find_uses (GtkWidget *widget, const char *action, GVariant *path)
{
  muster_tree_item_show_uses (widget, (MusterTreeItem){ .tree = MUSTER_TREE_PAGE (widget)->tree,
                                                        .kind = MUSTER_TREE_ITEM_FILE,
                                                        .name = g_variant_get_bytestring (path) });
}

static void
on_balance_toggled (MusterTreePage *self, GVariant *value)
{
  muster_tree_views_show_balance (self->views, g_variant_get_boolean (value));
}

static void
on_rename (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);

  if (shows_balance (self) || self->file == NULL)
    return;
  if (self->unit == NULL) {
    muster_tree_item_ask_rename (widget, muster_tree_item_of (self->file));
    return;
  }
  if (!muster_rows_select_focused (widget))
    return;
  /* Refresh at once: a queued refresh would pull the focus back to the row after the user has moved
   * on. */
  muster_unit_outline_refresh (self->outline);
  muster_page_layout_show_panes (self->layout);
  muster_form_focus_name (summon_form (self));
}

static void
on_reset_view (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_tree_stage_reset_view (get_stage (MUSTER_TREE_PAGE (widget)));
}

static void
on_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_page_layout_show_list (MUSTER_TREE_PAGE (widget)->layout);
  muster_tree_sidebar_search (MUSTER_TREE_PAGE (widget)->sidebar);
}

static void
on_add_language (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_language_button_ask_new (
    muster_tree_form_get_language_button (MUSTER_TREE_PAGE (widget)->form), widget);
}

static MusterModel *
get_model (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  return shows_balance (self) ? NULL : (MusterModel *) self->file;
}

static MusterHistory *
get_history (MusterPage *page)
{
  return muster_tree_get_history (MUSTER_TREE_PAGE (page)->tree);
}

static MusterWorkspace *
get_workspace (MusterPage *page)
{
  return muster_tree_get_workspace (MUSTER_TREE_PAGE (page)->tree);
}

/* Leaves out edited files that are to be deleted, since their edits will not be saved. */
static GPtrArray *
list_documents (MusterPage *page)
{
  MusterTree *tree = MUSTER_TREE_PAGE (page)->tree;
  GPtrArray *documents = muster_tree_list_documents (tree);

  for (guint i = documents->len; i > 0; i--) {
    MusterDocument *document = g_ptr_array_index (documents, i - 1);

    if (muster_document_is_modified (document) && !muster_tree_will_write (tree, document))
      g_ptr_array_remove_index (documents, i - 1);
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

/* An open file cannot leave its place in the tree. For a unit, the new file gets the changes and is
 * opened, and the original is reverted. Other kinds of file open only as part of their tree, so for
 * them the new file is just a copy. */
static gboolean
save_as (MusterPage *page, const char *path, gboolean replace_companion, GError **error)
{
  const gboolean is_unit = MUSTER_TREE_PAGE (page)->unit != NULL;
  MusterDocument *document = muster_page_get_document (page);
  g_autoptr (GBytes) bytes = muster_document_encode (document, error);

  if (bytes == NULL || !muster_save_bytes (path, bytes, error))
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

/* Returns: (transfer none) (nullable): the file to show after an undo or a redo that has brought
 * back the file that the user was in, or taken it away. */
static MusterTreeFile *
find_way_back (MusterTreePage *self)
{
  MusterTreeFile *file =
    self->gone_path != NULL ? muster_tree_find_file (self->tree, self->gone_path) : NULL;

  if (file == NULL && self->file == NULL && self->previous_path != NULL)
    file = muster_tree_find_file (self->tree, self->previous_path);
  return file;
}

static void
show_change (MusterPage *page, MusterDocument *document)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  MusterTreeFile *file = find_way_back (self);

  if (file != NULL && !shows_balance (self)) {
    show_file (self, file);
    return;
  }
  file = document != NULL ? find_file_of (self, document) : NULL;
  /* A text is edited in its form, or in the table that shows all languages. */
  if (file != NULL && muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_TEXT &&
      !muster_tree_views_includes (self->views, file))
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
  return muster_form_focus_problem (summon_form (MUSTER_TREE_PAGE (page)), problem);
}

static MusterNotice
get_notice (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  MusterNotice offer;

  if (self->file == NULL && !shows_balance (self))
    return (MusterNotice){ .text = g_strdup (
                             _ ("Choose a unit on the left, or compare all skills side by side.")),
                           .labels = { _ ("Open the Balance Table") },
                           .actions = { "tree.balance" } };
  if (self->unit == NULL || shows_balance (self))
    return (MusterNotice){ 0 };
  offer = muster_source_watch_get_notice (self->sources);
  return offer.text != NULL ? offer : muster_unit_make_notice (self->unit, self->tree);
}

/* The keys of the stage then work at once, as those of a waypoint file's canvas do. */
static void
take_focus (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  muster_focus_park (self->unit != NULL ? GTK_WIDGET (get_stage (self)) : GTK_WIDGET (self->views));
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
  g_clear_pointer (&self->checker, muster_idle_checker_free);
  G_OBJECT_CLASS (muster_tree_page_parent_class)->dispose (object);
  g_clear_handle_id (&self->update_source, g_source_remove);
  if (self->handover != NULL)
    g_object_run_dispose (G_OBJECT (self->handover));
  g_clear_object (&self->handover);
  g_clear_object (&self->sources);
  g_clear_object (&self->balance_action);
  g_clear_object (&self->faction_form_action);
  self->unit = NULL;
  g_clear_object (&self->file);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->previous_path, g_free);
  g_clear_pointer (&self->gone_path, g_free);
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
  page_class->get_workspace = get_workspace;
  page_class->show_file_of = show_file_of;
  page_class->show_problem = show_problem;
  page_class->get_notice = get_notice;
  page_class->take_focus = take_focus;
  page_class->list_files = list_files;
  page_class->find_model = find_model;

  g_type_ensure (MUSTER_TYPE_OVERVIEW);
  g_type_ensure (MUSTER_TYPE_PAGE_LAYOUT);
  g_type_ensure (MUSTER_TYPE_TREE_FORM);
  g_type_ensure (MUSTER_TYPE_TREE_SIDEBAR);
  g_type_ensure (MUSTER_TYPE_TREE_VIEWS);
  g_type_ensure (MUSTER_TYPE_UNIT_OUTLINE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/tree-page"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, layout);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, units_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, below_sidebar);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, outline);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, users);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, views);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, form);
  gtk_widget_class_bind_template_callback (widget_class, on_view_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_file);
  gtk_widget_class_install_action (widget_class, "tree.show-file", "ay", on_show_file);
  gtk_widget_class_install_action (widget_class, "tree.show-place", "(ayu)", on_show_place);
  gtk_widget_class_install_action (widget_class, "tree.show-duel", "(ayay)", on_show_fight);
  gtk_widget_class_install_action (widget_class, "tree.show-battle", "(ayay)", on_show_fight);
  gtk_widget_class_install_action (widget_class, "tree.play-opening", "ay", on_play_opening);
  gtk_widget_class_install_action (widget_class, "tree.leave-opening", NULL, on_leave_opening);
  gtk_widget_class_install_action (widget_class, "tree.add-language", NULL, on_add_language);
  gtk_widget_class_install_action (widget_class, "tree.find-uses", "ay", on_find_uses);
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
  muster_overview_show_only_users (self->users);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tree.leave-opening", FALSE);
  self->sources = muster_source_watch_new (MUSTER_PAGE (self));
  self->document_signals = muster_ui_new_signal_group (MUSTER_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "selection-changed",
                                  G_CALLBACK (queue_update), self);
  self->balance_action =
    g_simple_action_new_stateful ("balance", NULL, g_variant_new_boolean (FALSE));
  g_signal_connect_swapped (self->balance_action, "change-state", G_CALLBACK (on_balance_toggled),
                            self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->balance_action));
  self->faction_form_action =
    g_simple_action_new_stateful ("faction-form", NULL, g_variant_new_boolean (FALSE));
  g_signal_connect_swapped (self->faction_form_action, "change-state",
                            G_CALLBACK (on_faction_form_toggled), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->faction_form_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tree", G_ACTION_GROUP (actions));
}

MusterPage *
muster_tree_page_new (MusterTree *tree, const char *path, MusterTreeFile *file)
{
  MusterTreePage *self = g_object_new (MUSTER_TYPE_TREE_PAGE, NULL);
  MusterInspector *inspector = muster_page_layout_get_inspector (self->layout);
  MusterLanguageButton *language = muster_tree_form_get_language_button (self->form);

  self->tree = g_object_ref (tree);
  self->path = g_strdup (path);
  self->checker = muster_idle_checker_new (tree, GTK_WIDGET (self));
  self->handover = muster_handover_new (GTK_WIDGET (self), tree, get_stage (self));
  muster_engine_restore_choice (tree);
  g_object_set (self->sidebar, "tree", tree, NULL);
  muster_tree_sidebar_unfold (self->sidebar, path);
  g_object_set (inspector, "page", self, NULL);
  muster_tree_views_set_up (self->views, tree, path, inspector, language);
  muster_tree_form_set_up (self->form, tree, get_stage (self));
  g_signal_connect_object (language, "notify::language", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_tree_stage_get_player (get_stage (self)), "skill-chosen",
                           G_CALLBACK (on_skill_chosen), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (on_file_changed), self);
  g_signal_connect_swapped (tree, "file-removed", G_CALLBACK (on_file_removed), self);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (on_file_changed), self);
  on_file_changed (self);
  if (file == NULL) {
    file = MUSTER_TREE_FILE (muster_tree_find_opening_unit (tree, path));
    muster_page_layout_show_list (self->layout);
  }
  if (file != NULL)
    show_file (self, file);
  else
    set_file (self, NULL);
  return MUSTER_PAGE (self);
}

MusterTree *
muster_tree_page_get_tree (MusterTreePage *self)
{
  return self->tree;
}
