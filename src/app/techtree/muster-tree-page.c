/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-page-private.h"

#include "muster-armies-card.h"
#include "muster-balance-pages.h"
#include "muster-engine-button.h"
#include "muster-handover.h"
#include "muster-lexicon.h"
#include "muster-opening-unit.h"
#include "muster-panes.h"
#include "muster-row.h"
#include "muster-successor.h"
#include "muster-tree-check.h"
#include "muster-tree-field-editors.h"
#include "muster-tree-item-dialogs.h"
#include "muster-tree-loader.h"
#include "muster-ui.h"
#include "muster-unit-type.h"
#include "muster-words-table.h"

/* Files other than the current one are checked anew a few at a time. */
#define CHECK_SLICE (15 * G_TIME_SPAN_MILLISECOND)
#define CHECK_PAUSE_MS 25
#define FIRST_CHECK_DELAY_MS 400

G_DEFINE_FINAL_TYPE (MusterTreePage, muster_tree_page, MUSTER_TYPE_PAGE)

gboolean
muster_tree_page_shows_balance (MusterTreePage *self)
{
  return gtk_stack_get_visible_child (self->stack) == GTK_WIDGET (self->balance);
}

gboolean
muster_tree_page_shows_graph (MusterTreePage *self)
{
  return gtk_stack_get_visible_child (self->stack) == GTK_WIDGET (self->graph);
}

static gboolean
plays_opening (MusterTreePage *self)
{
  return muster_player_get_agenda (muster_tree_stage_get_player (self->stage)) != NULL;
}

static gboolean
is_language (MusterTreeFile *file)
{
  g_autofree char *language = muster_tree_file_dup_language (file);

  return language != NULL;
}

static MusterLanguageButton *
get_language_button (MusterTreePage *self)
{
  return muster_words_card_get_language_button (self->words_card);
}

static MusterStageSetup *
get_setup (MusterTreePage *self)
{
  return muster_stage_model_get_setup (muster_tree_stage_get_playing (self->stage));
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
  g_autoptr (MusterElement) selected = NULL;

  if (self->unit != NULL)
    muster_unit_outline_refresh (self->outline);
  else
    select_whole_file (self);
  muster_tree_stage_update (self->stage);
  muster_source_watch_follow (self->sources, self->unit);
  selected = muster_tree_stage_ref_selected (self->stage);
  /* While a unit's text is broken, the summary stays as it was. */
  if (self->unit == NULL || muster_tree_file_get_root (self->file) != NULL ||
      !muster_tree_stage_has (self->stage, self->file))
    muster_summary_view_set_subject (self->summary, selected);
  muster_words_card_show (self->words_card, self->file);
  muster_effect_card_show (self->effect_card,
                           muster_tree_stage_shows_particles (self->stage) ? self->file : NULL,
                           muster_tree_stage_get_playing (self->stage));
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
  const gboolean any_left = muster_tree_checker_run (self->checker, CHECK_SLICE);

  self->check_source = 0;
  if (any_left)
    queue_catching_up (self);
  return G_SOURCE_REMOVE;
}

/* Schedules the next slice of checks. The delay is longer while the page has no size yet, so that
 * the page is drawn first. */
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

/* Returns whether @file is edited in a form. Translations and unreadable files are not. */
static gboolean
has_form (MusterTreeFile *file)
{
  return file != NULL && muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_TEXT &&
         muster_tree_file_get_failure (file) == NULL;
}

static gboolean
has_graph (MusterTreePage *self)
{
  return has_form (self->file) &&
         muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_FACTION &&
         muster_faction_of (self->file) != NULL;
}

static MusterLayout
choose_layout (MusterTreePage *self)
{
  g_autoptr (GVariant) wants_form = g_action_get_state (G_ACTION (self->faction_form_action));

  if (muster_tree_page_shows_balance (self) || is_language (self->file))
    return MUSTER_LAYOUT_TABLE;
  if (self->unit != NULL || muster_tree_stage_shows_particles (self->stage) || plays_opening (self))
    return MUSTER_LAYOUT_EDITOR;
  if (has_graph (self) && !g_variant_get_boolean (wants_form))
    return MUSTER_LAYOUT_TABLE;
  return has_form (self->file) ? MUSTER_LAYOUT_FORM : MUSTER_LAYOUT_INSPECTOR;
}

/* Checks whether the stage shows a file other than a unit, which leaves only the sidebar for the
 * list of its users. */
static gboolean
lists_users_aside (MusterTreePage *self)
{
  return has_graph (self) || muster_tree_stage_shows_particles (self->stage) ||
         muster_tree_stage_shows_deposit (self->stage);
}

static const char *
choose_stage (MusterTreePage *self)
{
  if (is_language (self->file))
    return "words";
  if (has_graph (self) && !plays_opening (self))
    return "graph";
  if (self->unit != NULL || lists_users_aside (self) || plays_opening (self) ||
      !has_form (self->file))
    return "unit";
  return muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_TECH ? "matrix" : "overview";
}

static void
show_balance (MusterTreePage *self, gboolean shown)
{
  if (shown && adw_bin_get_child (self->balance) == NULL)
    adw_bin_set_child (self->balance, muster_balance_pages_new (self->forecast, self->path));
  gtk_stack_set_visible_child_name (self->stack, shown ? "balance" : choose_stage (self));
  muster_page_layout_set_arrangement (self->layout, choose_layout (self));
  gtk_widget_set_visible (self->below_sidebar,
                          !shown && (self->unit != NULL || lists_users_aside (self)));
  gtk_widget_set_visible (GTK_WIDGET (self->outline), self->unit != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->users), self->unit == NULL);
  muster_tree_sidebar_select (self->sidebar, shown ? NULL : self->file);
  gtk_stack_set_visible_child_name (self->form_stack, plays_opening (self) ? "agenda" : "form");
  muster_tree_stage_set_covered (self->stage, choose_layout (self) != MUSTER_LAYOUT_EDITOR);
  g_simple_action_set_state (self->balance_action, g_variant_new_boolean (shown));
  muster_page_changed (MUSTER_PAGE (self));
}

static void
fill_overviews (MusterTreePage *self)
{
  muster_overview_set_file (self->overview,
                            g_str_equal (choose_stage (self), "overview") ? self->file : NULL);
  muster_overview_set_file (self->users, lists_users_aside (self) ? self->file : NULL);
}

/* An edit of a resource's type can give it a deposit, or take that away. */
static void
on_deposit_changed (MusterTreePage *self)
{
  const char *shown = gtk_stack_get_visible_child_name (self->stack);

  if (self->file == NULL || muster_tree_file_get_kind (self->file) != MUSTER_TREE_FILE_RESOURCE ||
      muster_tree_page_shows_balance (self) || g_str_equal (shown, choose_stage (self)))
    return;
  fill_overviews (self);
  show_balance (self, FALSE);
}

static void
prepare_words (MusterTreePage *self)
{
  g_autofree char *language = muster_tree_file_dup_language (self->file);

  if (language == NULL)
    return;
  if (adw_bin_get_child (self->words) == NULL)
    adw_bin_set_child (self->words,
                       muster_words_table_new (self->tree, get_language_button (self)));
  g_object_set (get_language_button (self), "language", language, NULL);
}

/* @file is nullable. */
static void
set_file (MusterTreePage *self, MusterTreeFile *file)
{
  MusterDocument *document = file != NULL ? muster_tree_file_get_document (file) : NULL;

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
  muster_form_set_model (self->form, has_form (file) ? MUSTER_MODEL (file) : NULL);
  muster_unit_outline_set_unit (self->outline, self->unit);
  muster_tree_stage_set_agenda (self->stage, NULL);
  muster_tree_stage_set_file (self->stage, file);
  fill_overviews (self);
  prepare_words (self);
  if (has_graph (self))
    g_object_set (self->graph, "faction", muster_faction_of (file), NULL);
  if (self->unit != NULL && muster_tree_of (file) != NULL)
    muster_tree_add_particle_files (self->tree, file);
  muster_multiplier_matrix_set_file (self->matrix,
                                     g_str_equal (choose_stage (self), "matrix") ? file : NULL);
  queue_update (self);
}

void
muster_tree_page_show_file (MusterTreePage *self, MusterTreeFile *file)
{
  if (file != self->file || plays_opening (self))
    set_file (self, file);
  show_balance (self, FALSE);
  if (self->unit == NULL && !is_language (file) &&
      (!has_form (file) || muster_tree_file_get_root (file) == NULL))
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.show", "s", "source");
}

static void
on_faction_form_toggled (MusterTreePage *self, GVariant *value)
{
  g_simple_action_set_state (self->faction_form_action, value);
  muster_page_layout_show_panes (self->layout);
  show_balance (self, muster_tree_page_shows_balance (self));
}

void
muster_tree_page_summon_form (MusterTreePage *self)
{
  if (muster_tree_page_shows_graph (self))
    g_action_change_state (G_ACTION (self->faction_form_action), g_variant_new_boolean (TRUE));
}

static void
let_go_of_file (MusterTreePage *self)
{
  g_autofree char *name = g_filename_display_basename (muster_tree_file_get_path (self->file));
  g_autofree char *message = g_strdup_printf (_ ("“%s” is no longer on disk"), name);
  const gboolean is_lost = muster_document_get_disk_state (
                             muster_tree_file_get_document (self->file)) == MUSTER_DISK_GONE ||
                           muster_tree_file_get_failure (self->file) != NULL;

  set_file (self, NULL);
  g_free (self->path);
  self->path = g_strdup (muster_tree_get_folder (self->tree));
  muster_page_layout_show_list (self->layout);
  show_balance (self, muster_tree_page_shows_balance (self));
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
  else if (muster_tree_page_shows_balance (self))
    set_file (self, successor);
  else
    muster_tree_page_show_file (self, successor);
}

static void
on_show_file (GtkWidget *widget, const char *action, GVariant *path)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  g_autoptr (GError) error = NULL;
  MusterTreeFile *file =
    muster_tree_ensure_file (self->tree, g_variant_get_bytestring (path), &error);

  if (file != NULL)
    muster_tree_page_show_file (self, file);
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
  muster_tree_page_show_file (self, file);
  muster_tree_page_summon_form (self);
  muster_form_show_place (self->form, offset);
}

/* Plays a duel of two units, or a battle of equal price. The first one's attack is selected, so
 * that its form is shown. */
static void
on_show_fight (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  const char *first_path, *second_path;
  MusterTreeFile *first, *second;
  const MusterNode *attack;
  g_autoptr (MusterArmies) armies = NULL;

  g_variant_get (parameter, "(^&ay^&ay)", &first_path, &second_path);
  first = muster_tree_find_file (self->tree, first_path);
  second = muster_tree_find_file (self->tree, second_path);
  attack = MUSTER_IS_UNIT (first) && MUSTER_IS_UNIT (second)
             ? muster_unit_find_attack_on (MUSTER_UNIT (first), MUSTER_UNIT (second))
             : NULL;
  if (attack == NULL)
    return;
  if (g_str_equal (action, "tree.show-battle"))
    armies = muster_armies_new_equal (MUSTER_UNIT (first), MUSTER_UNIT (second));
  g_object_set (get_setup (self), "target", second, "distance", 0, "fights", armies == NULL,
                "armies", armies, NULL);
  muster_document_select (muster_tree_file_get_document (first), attack);
  muster_tree_page_show_file (self, first);
  gtk_widget_activate_action (widget, "inspector.show", "s", "timeline");
}

/* Plays the opening for the unit or upgrade at @path. The steps that the user has changed are kept
 * until another goal is played. */
static void
on_play_opening (GtkWidget *widget, const char *action, GVariant *path)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  MusterTreeFile *goal = muster_tree_find_file (self->tree, g_variant_get_bytestring (path));
  MusterFaction *faction = goal != NULL ? muster_faction_of (goal) : NULL;

  if (faction == NULL || faction->file == NULL)
    return;
  if (self->agenda == NULL || muster_agenda_get_faction (self->agenda) != faction ||
      !g_str_equal (muster_agenda_get_goal (self->agenda), muster_tree_file_get_name (goal))) {
    g_clear_object (&self->agenda);
    self->agenda = muster_agenda_new (
      self->forecast, faction, MUSTER_IS_UNIT (goal) ? MUSTER_ROLE_UNIT : MUSTER_ROLE_UPGRADE,
      muster_tree_file_get_name (goal));
  }
  muster_tree_page_show_file (self, faction->file);
  muster_tree_stage_set_agenda (self->stage, self->agenda);
  show_balance (self, FALSE);
  gtk_widget_activate_action (widget, "inspector.show", "s", "timeline");
}

static void
on_skill_chosen (MusterTreePage *self, MusterElement *skill)
{
  MusterTreeFile *file = MUSTER_TREE_FILE (muster_element_get_model (skill));

  muster_document_select (muster_tree_file_get_document (file), muster_element_get_node (skill));
  muster_tree_page_show_file (self, file);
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
  show_balance (self, g_variant_get_boolean (value));
}

static void
on_rename (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);

  if (muster_tree_page_shows_balance (self) || self->file == NULL)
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
  muster_form_focus_name (self->form);
}

static void
on_reset_view (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_tree_stage_reset_view (MUSTER_TREE_PAGE (widget)->stage);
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
  muster_language_button_ask_new (get_language_button (MUSTER_TREE_PAGE (widget)), widget);
}

/* The table stands for the language files, so a tree that has none is asked for its first. */
static void
on_show_words (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  g_autofree char *chosen =
    g_strdup (muster_language_button_get_language (get_language_button (self)));
  const GPtrArray *files = muster_tree_get_files (self->tree);
  MusterTreeFile *found = NULL;

  for (guint i = files->len; i > 0; i--) {
    g_autofree char *language = muster_tree_file_dup_language (files->pdata[i - 1]);

    if (language != NULL && (found == NULL || g_str_equal (language, chosen)))
      found = files->pdata[i - 1];
  }
  if (found != NULL)
    muster_tree_page_show_file (self, found);
  else
    on_add_language (widget, action, parameter);
}

static void
on_pack (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_ask_to_pack (widget, MUSTER_TREE_PAGE (widget)->tree);
}

static void
on_keep_scenario (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);

  muster_ask_to_keep_scenario (widget, self->tree, muster_tree_stage_get_playing (self->stage));
}

static void
on_try_in_game (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);

  if (self->launcher == NULL)
    self->launcher = muster_game_launcher_new (widget);
  muster_game_launcher_try (self->launcher, muster_tree_stage_get_playing (self->stage));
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
  g_clear_pointer (&self->checker, muster_tree_checker_free);
  g_clear_object (&self->agenda);
  g_clear_object (&self->forecast);
  g_clear_object (&self->launcher);
  g_clear_object (&self->sources);
  g_clear_object (&self->balance_action);
  g_clear_object (&self->faction_form_action);
  self->unit = NULL;
  g_clear_object (&self->file);
  g_clear_object (&self->tree);

  g_clear_pointer (&self->path, g_free);
}

static void
muster_tree_page_class_init (MusterTreePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_tree_page_dispose;
  muster_tree_page_install_file_methods (MUSTER_PAGE_CLASS (klass));

  g_type_ensure (MUSTER_TYPE_TREE_SIDEBAR);
  g_type_ensure (MUSTER_TYPE_UNIT_OUTLINE);
  g_type_ensure (MUSTER_TYPE_FORM);
  g_type_ensure (MUSTER_TYPE_EFFECT_CARD);
  g_type_ensure (MUSTER_TYPE_TREE_STAGE);
  g_type_ensure (MUSTER_TYPE_AGENDA_VIEW);
  g_type_ensure (MUSTER_TYPE_SUMMARY_VIEW);
  g_type_ensure (MUSTER_TYPE_OVERVIEW);
  g_type_ensure (MUSTER_TYPE_MULTIPLIER_MATRIX);
  g_type_ensure (MUSTER_TYPE_GRAPH_VIEW);
  g_type_ensure (MUSTER_TYPE_PAGE_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/tree-page"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, layout);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, units_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, balance);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, words);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, outline);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, form);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, stage);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, effect_card);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, below_sidebar);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, users);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, summary);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, form_stack);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, agenda_view);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, overview);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, matrix);
  gtk_widget_class_bind_template_child (widget_class, MusterTreePage, graph);
  gtk_widget_class_bind_template_callback (widget_class, muster_tree_page_show_file);
  gtk_widget_class_install_action (widget_class, "tree.show-file", "ay", on_show_file);
  gtk_widget_class_install_action (widget_class, "tree.show-place", "(ayu)", on_show_place);
  gtk_widget_class_install_action (widget_class, "tree.show-duel", "(ayay)", on_show_fight);
  gtk_widget_class_install_action (widget_class, "tree.show-battle", "(ayay)", on_show_fight);
  gtk_widget_class_install_action (widget_class, "tree.play-opening", "ay", on_play_opening);
  gtk_widget_class_install_action (widget_class, "tree.try-in-game", NULL, on_try_in_game);
  gtk_widget_class_install_action (widget_class, "tree.keep-scenario", NULL, on_keep_scenario);
  gtk_widget_class_install_action (widget_class, "tree.pack", NULL, on_pack);
  gtk_widget_class_install_action (widget_class, "tree.add-language", NULL, on_add_language);
  gtk_widget_class_install_action (widget_class, "tree.show-words", NULL, on_show_words);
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
  MusterPlayer *player = muster_tree_stage_get_player (self->stage);

  muster_form_set_editors (self->form, muster_tree_field_editors);
  self->tree = g_object_ref (tree);
  self->path = g_strdup (path);
  self->checker = muster_tree_checker_new (tree);
  muster_engine_restore_choice (tree);
  g_object_set (self->sidebar, "tree", tree, NULL);
  muster_tree_sidebar_unfold (self->sidebar, path);
  g_object_set (muster_page_layout_get_inspector (self->layout), "page", self, NULL);
  self->forecast = muster_forecast_new (tree);
  g_object_set (self->graph, "forecast", self->forecast, NULL);
  muster_tree_stage_set_up (self->stage, tree, muster_page_layout_get_inspector (self->layout));
  g_object_set (self->summary, "player", player, NULL);
  self->words_card = g_object_new (MUSTER_TYPE_WORDS_CARD, NULL);
  g_object_set (get_language_button (self), "tree", tree, NULL);
  g_signal_connect_object (get_language_button (self), "notify::language",
                           G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
  muster_form_add_header (self->form, GTK_WIDGET (self->words_card));
  muster_form_add_header (self->form,
                          g_object_new (MUSTER_TYPE_ARMIES_CARD, "player", player, NULL));
  g_object_set (self->agenda_view, "player", player, NULL);
  g_signal_connect_object (player, "skill-chosen", G_CALLBACK (on_skill_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_tree_stage_get_resource_model (self->stage), "changed",
                           G_CALLBACK (on_deposit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (on_file_changed), self);
  g_signal_connect_swapped (tree, "file-removed", G_CALLBACK (on_file_removed), self);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (on_file_changed), self);
  on_file_changed (self);
  if (file == NULL) {
    file = MUSTER_TREE_FILE (muster_tree_find_opening_unit (tree, path));
    muster_page_layout_show_list (self->layout);
  }
  if (file != NULL)
    muster_tree_page_show_file (self, file);
  else
    show_balance (self, FALSE);
  return MUSTER_PAGE (self);
}

MusterTree *
muster_tree_page_get_tree (MusterTreePage *self)
{
  return self->tree;
}
