/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-stage.h"

#include "muster-effect-timeline.h"
#include "muster-export-dialogs.h"
#include "muster-field-row.h"
#include "muster-media-import.h"
#include "muster-resource-stage.h"
#include "muster-stage-bar.h"
#include "muster-stage.h"
#include "muster-ui.h"
#include "muster-unit-type.h"

struct _MusterTreeStage {
  GtkBox parent_instance;

  MusterStageBar *bar;
  MusterStage *stage;

  MusterInspector *inspector; /* unowned */
  MusterTreeFile *file;       /* nullable */
  MusterUnit *unit;           /* @file if that is a unit; else NULL */
  MusterStageSetup *setup;
  MusterPlayer *player;
  MusterEffectTimeline *effect_timeline;
  MusterResourceStage *resource_stage;
  MusterStageModel *playing; /* one of the three above */
  MusterAgenda *agenda;      /* nullable: the opening that was last played */
  GSimpleAction *follow_action, *icon_action;
  gboolean is_covered;
  gboolean has_battle; /* when it last started over */
};

G_DEFINE_FINAL_TYPE (MusterTreeStage, muster_tree_stage, GTK_TYPE_BOX)

/* Returns: (transfer none) (nullable) */
static MusterModel *
get_playing_unit (MusterTreeStage *self)
{
  MusterElement *subject = muster_player_get_subject (self->player);

  return subject != NULL ? muster_element_get_model (subject) : NULL;
}

static void
play_if_allowed (MusterTreeStage *self)
{
  gboolean animates;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-enable-animations", &animates,
                NULL);
  if (animates && !self->is_covered &&
      (get_playing_unit (self) != NULL || muster_tree_stage_plays_opening (self) ||
       muster_tree_stage_shows_particles (self)))
    muster_playback_play_unasked (muster_inspector_get_playback (self->inspector));
}

static void
start_over (MusterTreeStage *self)
{
  self->has_battle = self->setup->armies != NULL;
  muster_inspector_start_over (self->inspector);
  g_action_change_state (G_ACTION (self->follow_action), g_variant_new_int32 (-1));
  play_if_allowed (self);
}

static void
put_on_stage (MusterTreeStage *self, gpointer model, gboolean is_new)
{
  if (model != self->playing) {
    self->playing = model;
    g_object_set (self->inspector, "timeline-model", model, NULL);
    g_object_set (self->stage, "model", model, NULL);
    g_object_set (self->bar, "model", model, NULL);
  } else if (!is_new) {
    return;
  }
  start_over (self);
}

static void
play_unit (MusterTreeStage *self)
{
  g_autoptr (MusterElement) selected = NULL;

  if (get_playing_unit (self) != MUSTER_MODEL (self->unit))
    muster_bonuses_button_prefer (muster_stage_bar_get_bonuses (self->bar),
                                  muster_faction_of (self->unit));
  put_on_stage (self, self->player, muster_player_follow_selection (self->player, self->unit));
  if (muster_tree_file_get_root (self->file) == NULL &&
      get_playing_unit (self) == MUSTER_MODEL (self->unit))
    return;
  selected = muster_tree_stage_ref_selected (self);
  muster_stage_bar_offer_way_back (self->bar, selected != muster_player_get_subject (self->player));
}

/* If the shown file is a particle file of the skill that was playing, that skill keeps playing. Any
 * other particle file plays alone, and a resource shows its deposit. */
static void
play_other_file (MusterTreeStage *self)
{
  MusterTreeFile *particles = muster_tree_stage_shows_particles (self) ? self->file : NULL;
  const gboolean is_in_skill =
    particles != NULL &&
    muster_effects_has_file (muster_stage_model_get_effects (MUSTER_STAGE_MODEL (self->player)),
                             muster_tree_file_get_path (particles));
  const gboolean is_new = particles != NULL && !muster_tree_stage_has (self, particles);

  if (self->setup->fights || self->setup->armies != NULL)
    g_object_set (self->setup, "fights", FALSE, "armies", NULL, NULL);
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
on_follow (GSimpleAction *action, GVariant *actor, gpointer self)
{
  g_simple_action_set_state (action, actor);
  muster_stage_follow (MUSTER_TREE_STAGE (self)->stage, g_variant_get_int32 (actor));
}

static void
on_export (GSimpleAction *action, GVariant *suffix, gpointer data)
{
  MusterTreeStage *self = data;
  g_autofree char *name =
    g_strdup_printf ("%s.%s", self->unit != NULL ? muster_unit_get_name (self->unit) : "stage",
                     g_variant_get_string (suffix, NULL));

  muster_export_view (MUSTER_EXPORTABLE (self->stage), name);
}

static void
on_make_icon (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterTreeStage *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPixbuf) portrait = muster_stage_paint_portrait (self->stage, self->unit, &error);

  if (portrait != NULL && muster_unit_take_icon (self->unit, portrait, &error))
    muster_ui_toast (GTK_WIDGET (self), _ ("The unit has a new icon"));
  else
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Make the Icon"), error->message);
}

/* The box of the unit's size and height shows only while one of the two is being edited. */
static void
on_focus_changed (MusterTreeStage *self)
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
on_realize (MusterTreeStage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  g_signal_handlers_disconnect_by_func (root, on_focus_changed, self);
  g_signal_connect_object (root, "notify::focus-widget", G_CALLBACK (on_focus_changed), self,
                           G_CONNECT_SWAPPED);
}

/* A change within a battle keeps the playhead where it is. */
static void
on_armies_changed (MusterTreeStage *self)
{
  if ((self->setup->armies != NULL) != self->has_battle)
    start_over (self);
}

static void
muster_tree_stage_dispose (GObject *object)
{
  MusterTreeStage *self = MUSTER_TREE_STAGE (object);

  G_OBJECT_CLASS (muster_tree_stage_parent_class)->dispose (object);
  g_clear_object (&self->player);
  g_clear_object (&self->effect_timeline);
  g_clear_object (&self->resource_stage);
  g_clear_object (&self->setup);
  g_clear_object (&self->agenda);
  g_clear_object (&self->follow_action);
  g_clear_object (&self->icon_action);
  self->unit = NULL;
  g_clear_object (&self->file);
}

static void
muster_tree_stage_class_init (MusterTreeStageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_tree_stage_dispose;
  g_type_ensure (MUSTER_TYPE_STAGE);
  g_type_ensure (MUSTER_TYPE_STAGE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("stage/tree-stage"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreeStage, bar);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeStage, stage);
}

static void
muster_tree_stage_init (MusterTreeStage *self)
{
  static const GActionEntry entries[] = { { "follow", NULL, "i", "-1", on_follow },
                                          { "export", on_export, "s" },
                                          { "make-icon", on_make_icon } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  self->follow_action =
    g_object_ref (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions), "follow")));
  self->icon_action = g_object_ref (
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions), "make-icon")));
  g_simple_action_set_enabled (self->icon_action, FALSE);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tree-stage", G_ACTION_GROUP (actions));
  self->setup = muster_stage_setup_new ();
  self->player = muster_player_new (self->setup);
  self->effect_timeline = muster_effect_timeline_new (self->setup);
  self->resource_stage = muster_resource_stage_new (self->setup);
  g_signal_connect_object (self->setup, "notify::fights", G_CALLBACK (start_over), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->setup, "notify::armies", G_CALLBACK (on_armies_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
}

void
muster_tree_stage_set_up (MusterTreeStage *self, MusterTree *tree, MusterInspector *inspector)
{
  self->inspector = inspector;
  muster_bonuses_button_follow (muster_stage_bar_get_bonuses (self->bar), tree);
  g_object_set (self->stage, "playback", muster_inspector_get_playback (inspector), NULL);
  put_on_stage (self, self->player, TRUE);
}

MusterPlayer *
muster_tree_stage_get_player (MusterTreeStage *self)
{
  return self->player;
}

MusterStageModel *
muster_tree_stage_get_playing (MusterTreeStage *self)
{
  return self->playing;
}

MusterStageModel *
muster_tree_stage_get_resource_model (MusterTreeStage *self)
{
  return MUSTER_STAGE_MODEL (self->resource_stage);
}

void
muster_tree_stage_set_file (MusterTreeStage *self, MusterTreeFile *file)
{
  muster_player_set_agenda (self->player, NULL);
  muster_stage_bar_offer_way_back (self->bar, FALSE);
  g_set_object (&self->file, file);
  self->unit = MUSTER_IS_UNIT (file) ? MUSTER_UNIT (file) : NULL;
  g_simple_action_set_enabled (self->icon_action, self->unit != NULL);
  muster_resource_stage_set_file (self->resource_stage, file);
}

void
muster_tree_stage_play_opening (MusterTreeStage *self, MusterForecast *forecast,
                                MusterTreeFile *goal)
{
  MusterFaction *faction = muster_faction_of (goal);
  const char *name = muster_tree_file_get_name (goal);

  if (self->agenda == NULL || muster_agenda_get_faction (self->agenda) != faction ||
      !g_str_equal (muster_agenda_get_goal (self->agenda), name)) {
    g_clear_object (&self->agenda);
    self->agenda = muster_agenda_new (
      forecast, faction, MUSTER_IS_UNIT (goal) ? MUSTER_ROLE_UNIT : MUSTER_ROLE_UPGRADE, name);
  }
  muster_player_set_agenda (self->player, self->agenda);
  put_on_stage (self, self->player, TRUE);
  muster_stage_bar_offer_way_back (self->bar, FALSE);
}

gboolean
muster_tree_stage_plays_opening (MusterTreeStage *self)
{
  return muster_player_get_agenda (self->player) != NULL;
}

gboolean
muster_tree_stage_set_up_fight (MusterTreeStage *self, MusterUnit *first, MusterUnit *second,
                                gboolean is_battle)
{
  const MusterNode *attack = muster_unit_find_attack_on (first, second);
  g_autoptr (MusterArmies) armies =
    attack != NULL && is_battle ? muster_armies_new_equal (first, second) : NULL;

  if (attack == NULL)
    return FALSE;
  g_object_set (self->setup, "target", second, "distance", 0, "fights", armies == NULL, "armies",
                armies, NULL);
  muster_document_select (muster_unit_get_document (first), attack);
  return TRUE;
}

void
muster_tree_stage_update (MusterTreeStage *self)
{
  if (muster_tree_stage_plays_opening (self))
    return;
  if (self->unit != NULL) {
    muster_effect_timeline_set_file (self->effect_timeline, NULL);
    play_unit (self);
  } else {
    play_other_file (self);
  }
}

gboolean
muster_tree_stage_shows_particles (MusterTreeStage *self)
{
  return self->file != NULL && muster_tree_file_get_failure (self->file) == NULL &&
         muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_PARTICLES;
}

gboolean
muster_tree_stage_shows_deposit (MusterTreeStage *self)
{
  return muster_resource_stage_has_deposit (self->resource_stage);
}

gboolean
muster_tree_stage_has (MusterTreeStage *self, MusterTreeFile *file)
{
  if (muster_tree_stage_plays_opening (self))
    return muster_faction_of (file) == muster_agenda_get_faction (self->agenda);
  return get_playing_unit (self) == MUSTER_MODEL (file) ||
         muster_effects_has_file (muster_stage_model_get_effects (self->playing),
                                  muster_tree_file_get_path (file));
}

MusterElement *
muster_tree_stage_ref_selected (MusterTreeStage *self)
{
  const MusterNode *node = self->unit != NULL
                             ? muster_document_get_selected (muster_unit_get_document (self->unit))
                             : NULL;

  return muster_node_is (node, "skill") || muster_node_is (node, "command")
           ? muster_model_get_element (MUSTER_MODEL (self->unit), node)
           : NULL;
}

void
muster_tree_stage_set_covered (MusterTreeStage *self, gboolean is_covered)
{
  const gboolean was_covered = self->is_covered;

  self->is_covered = is_covered;
  if (is_covered)
    muster_playback_stop (muster_inspector_get_playback (self->inspector));
  else if (was_covered)
    play_if_allowed (self);
}

void
muster_tree_stage_reset_view (MusterTreeStage *self)
{
  muster_stage_reset_view (self->stage);
}
