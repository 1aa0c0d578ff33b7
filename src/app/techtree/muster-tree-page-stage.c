/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses what a tree's page plays on its stage. */

#include "muster-tree-page-private.h"

#include "muster-export-dialogs.h"
#include "muster-field-row.h"

static MusterInspector *
get_inspector (MusterTreePage *self)
{
  return muster_page_layout_get_inspector (self->layout);
}

/* Returns: (transfer none) (nullable) */
static MusterModel *
get_playing_unit (MusterTreePage *self)
{
  MusterElement *subject = muster_player_get_subject (self->player);

  return subject != NULL ? muster_element_get_model (subject) : NULL;
}

static void
start_over (MusterTreePage *self)
{
  muster_inspector_start_over (get_inspector (self));
  g_action_change_state (G_ACTION (self->follow_action), g_variant_new_int32 (-1));
  muster_tree_page_play_if_allowed (self);
}

static void
put_on_stage (MusterTreePage *self, gpointer model, gboolean is_new)
{
  if (model != self->playing) {
    self->playing = model;
    g_object_set (get_inspector (self), "timeline-model", model, NULL);
    g_object_set (self->stage, "model", model, NULL);
    g_object_set (self->stage_bar, "model", model, NULL);
  } else if (!is_new) {
    return;
  }
  start_over (self);
}

/* Returns: (transfer full) (nullable): the selected skill or command. */
static MusterElement *
ref_selected (MusterTreePage *self)
{
  const MusterNode *node = muster_document_get_selected (muster_unit_get_document (self->unit));

  return muster_node_is (node, "skill") || muster_node_is (node, "command")
           ? muster_model_get_element (MUSTER_MODEL (self->unit), node)
           : NULL;
}

static void
play_unit (MusterTreePage *self)
{
  g_autoptr (MusterElement) selected = NULL;

  if (get_playing_unit (self) != MUSTER_MODEL (self->unit))
    muster_bonuses_button_prefer (muster_stage_bar_get_bonuses (self->stage_bar),
                                  muster_faction_of (self->unit));
  put_on_stage (self, self->player, muster_player_follow_selection (self->player, self->unit));
  if (muster_tree_file_get_root (self->file) == NULL &&
      get_playing_unit (self) == MUSTER_MODEL (self->unit))
    return;
  selected = ref_selected (self);
  muster_summary_view_set_subject (self->summary, selected);
  muster_stage_bar_offer_way_back (self->stage_bar,
                                   selected != muster_player_get_subject (self->player));
}

/* If the shown file is a particle file of the skill that was playing, that skill keeps playing. Any
 * other particle file plays alone, and a resource shows its deposit. */
static void
play_other_file (MusterTreePage *self)
{
  MusterTreeFile *particles = muster_tree_page_shows_particles (self) ? self->file : NULL;
  const gboolean is_in_skill =
    particles != NULL &&
    muster_effects_has_file (muster_stage_model_get_effects (MUSTER_STAGE_MODEL (self->player)),
                             muster_tree_file_get_path (particles));
  const gboolean is_new = particles != NULL && !muster_tree_page_is_on_stage (self, particles);

  muster_summary_view_set_subject (self->summary, NULL);
  if (self->setup->fights)
    g_object_set (self->setup, "fights", FALSE, NULL);
  if (is_in_skill) {
    put_on_stage (self, self->player, FALSE);
    return;
  }
  muster_player_set_subject (self->player, NULL);
  muster_effect_timeline_set_file (self->effect_timeline, particles);
  if (muster_resource_stage_has_deposit (self->resource_stage))
    put_on_stage (self, self->resource_stage, FALSE);
  else
    put_on_stage (self, self->effect_timeline, is_new);
}

static void
on_skill_chosen (MusterTreePage *self, MusterElement *skill)
{
  MusterTreeFile *file = MUSTER_TREE_FILE (muster_element_get_model (skill));

  muster_document_select (muster_tree_file_get_document (file), muster_element_get_node (skill));
  muster_tree_page_show_file (self, file);
}

static void
on_follow (GSimpleAction *action, GVariant *actor, gpointer self)
{
  g_simple_action_set_state (action, actor);
  muster_stage_follow (MUSTER_TREE_PAGE (self)->stage, g_variant_get_int32 (actor));
}

static void
on_export (GSimpleAction *action, GVariant *suffix, gpointer data)
{
  MusterTreePage *self = data;
  g_autofree char *name =
    g_strdup_printf ("%s.%s", self->unit != NULL ? muster_unit_get_name (self->unit) : "stage",
                     g_variant_get_string (suffix, NULL));

  muster_export_view (MUSTER_EXPORTABLE (self->stage), name);
}

/* The box of the unit's size and height shows only while one of the two is being edited. */
static void
on_focus_changed (MusterTreePage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  GtkWidget *row = focus != NULL ? gtk_widget_get_ancestor (focus, MUSTER_TYPE_FIELD_ROW) : NULL;
  const MusterFieldValue *value =
    row != NULL ? muster_field_row_get_value (MUSTER_FIELD_ROW (row)) : NULL;

  muster_stage_show_height (
    self->stage, self->unit != NULL && value != NULL && value->subject != NULL &&
                   g_strv_contains ((const char *[]){ "size", "height", NULL }, value->row->key));
}

static void
on_realize (MusterTreePage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  g_signal_handlers_disconnect_by_func (root, on_focus_changed, self);
  g_signal_connect_object (root, "notify::focus-widget", G_CALLBACK (on_focus_changed), self,
                           G_CONNECT_SWAPPED);
}

void
muster_tree_page_add_stage_actions (MusterTreePage *self, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "follow", NULL, "i", "-1", on_follow },
                                          { "export", on_export, "s" } };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  self->follow_action =
    g_object_ref (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "follow")));
}

void
muster_tree_page_set_up_stage (MusterTreePage *self)
{
  self->setup = muster_stage_setup_new ();
  self->player = muster_player_new (self->setup);
  self->effect_timeline = muster_effect_timeline_new (self->setup);
  self->resource_stage = muster_resource_stage_new (self->setup);
  g_signal_connect_object (self->setup, "notify::fights", G_CALLBACK (start_over), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->player, "skill-chosen", G_CALLBACK (on_skill_chosen), self,
                           G_CONNECT_SWAPPED);
  muster_bonuses_button_follow (muster_stage_bar_get_bonuses (self->stage_bar), self->tree);
  g_object_set (self->stage, "playback", muster_tree_page_get_playback (self), NULL);
  g_object_set (self->summary, "player", self->player, NULL);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
  put_on_stage (self, self->player, TRUE);
}

gboolean
muster_tree_page_shows_particles (MusterTreePage *self)
{
  return self->file != NULL && muster_tree_file_get_failure (self->file) == NULL &&
         muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_PARTICLES;
}

void
muster_tree_page_update_stage (MusterTreePage *self)
{
  if (self->unit != NULL) {
    muster_effect_timeline_set_file (self->effect_timeline, NULL);
    play_unit (self);
  } else {
    play_other_file (self);
  }
  muster_effect_card_show (
    self->effect_card, muster_tree_page_shows_particles (self) ? self->file : NULL, self->playing);
}

void
muster_tree_page_play_if_allowed (MusterTreePage *self)
{
  gboolean animates;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-enable-animations", &animates,
                NULL);
  if (animates && !muster_tree_page_shows_balance (self) &&
      (get_playing_unit (self) != NULL || muster_tree_page_shows_particles (self)))
    muster_playback_play_unasked (muster_tree_page_get_playback (self));
}

gboolean
muster_tree_page_is_on_stage (MusterTreePage *self, MusterTreeFile *file)
{
  return get_playing_unit (self) == MUSTER_MODEL (file) ||
         muster_effects_has_file (muster_stage_model_get_effects (self->playing),
                                  muster_tree_file_get_path (file));
}

MusterPlayback *
muster_tree_page_get_playback (MusterTreePage *self)
{
  return muster_inspector_get_playback (get_inspector (self));
}
