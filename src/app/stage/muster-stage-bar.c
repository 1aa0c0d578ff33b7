/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-bar.h"

#include "muster-effect-edit.h"
#include "muster-player.h"
#include "muster-presets.h"
#include "muster-property.h"
#include "muster-resource-stage.h"
#include "muster-typing.h"
#include "muster-ui.h"

/* The Follow menu lists no more actors than this. */
#define MAX_FOLLOWED 24

struct _MusterStageBar {
  GtkBox parent_instance;

  GtkButton *gait_button;
  GtkWidget *back_button, *try_button;
  GtkMenuButton *effect_button, *view_button, *export_button;
  MusterBonusesButton *bonuses;
  GMenu *actors;
  GMenu *presets, *view, *exports;

  MusterStageModel *model;
  GSignalGroup *model_signals;
  GStrv actor_names; /* as in the menu */
};

G_DEFINE_FINAL_TYPE (MusterStageBar, muster_stage_bar, GTK_TYPE_BOX)

/* Returns: (transfer none) (nullable) */
static MusterAgenda *
get_agenda (MusterStageBar *self)
{
  return MUSTER_IS_PLAYER (self->model) ? muster_player_get_agenda (MUSTER_PLAYER (self->model))
                                        : NULL;
}

/* The menu is only refilled when its names change, since that takes longer than a replay. */
static void
list_actors (MusterStageBar *self, const MusterPlay *play)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;

  g_strv_builder_add (builder, _ ("Nobody"));
  for (int i = 0; play != NULL && i < MAX_FOLLOWED && muster_play_get_actor (play, i) != NULL;
       i++) {
    g_autofree char *name = muster_play_name_actor (play, muster_play_get_actor (play, i));
    g_autofree char *valid = g_utf8_make_valid (name, -1);

    g_strv_builder_add (builder, valid);
  }
  names = g_strv_builder_end (builder);
  if (self->actor_names != NULL &&
      g_strv_equal ((const char *const *) names, (const char *const *) self->actor_names))
    return;
  g_menu_remove_all (self->actors);
  for (int i = 0; names[i] != NULL; i++)
    muster_ui_append_item (self->actors, names[i], "tree-stage.follow",
                           g_variant_new_int32 (i - 1));
  g_strfreev (self->actor_names);
  self->actor_names = g_steal_pointer (&names);
}

static void
update (MusterStageBar *self)
{
  const MusterPlay *play = muster_stage_model_get_play (self->model);
  const MusterSkillTiming *timing =
    play != NULL && !muster_play_is_crowd (play) ? &play->skill->timing : NULL;
  const gboolean is_gae = timing != NULL && timing->unit.engine != MUSTER_ENGINE_MEGAGLEST;
  MusterGait gait = { .kind = MUSTER_GAIT_UNKNOWN };
  const gboolean slides = play != NULL &&
                          muster_player_get_gait (MUSTER_PLAYER (self->model), &gait) &&
                          (gait.kind == MUSTER_GAIT_GLIDES || gait.kind == MUSTER_GAIT_SPINS);
  g_autofree char *offer = g_strdup_printf (_ ("Use %d"), gait.anim_speed);

  list_actors (self, play);
  gtk_button_set_label (self->gait_button, offer);
  gtk_widget_set_visible (GTK_WIDGET (self->gait_button), slides);
  gtk_widget_set_visible (GTK_WIDGET (self->bonuses),
                          !MUSTER_IS_RESOURCE_STAGE (self->model) && get_agenda (self) == NULL);
  gtk_widget_set_visible (self->try_button,
                          !MUSTER_IS_RESOURCE_STAGE (self->model) && get_agenda (self) == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->effect_button), timing != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "stage.new-shot",
                                 timing != NULL && timing->skill.type == MUSTER_SKILL_ATTACK);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "stage.new-poison",
                                 is_gae && (timing->skill.type == MUSTER_SKILL_ATTACK ||
                                            timing->skill.type == MUSTER_SKILL_CAST_SPELL));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "stage.new-emanation", is_gae);
}

/* Returns: (transfer full) (nullable): the skill on the stage, or NULL if there is none or its XML
 * is not well-formed. */
static MusterElement *
ref_skill (MusterStageBar *self)
{
  return MUSTER_IS_PLAYER (self->model) ? muster_player_ref_skill (MUSTER_PLAYER (self->model))
                                        : NULL;
}

static void
on_back_clicked (MusterStageBar *self)
{
  MusterElement *command = muster_player_get_subject (MUSTER_PLAYER (self->model));

  if (get_agenda (self) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "tree.leave-opening", NULL);
  else if (command != NULL && muster_element_get_node (command) != NULL)
    gtk_widget_activate_action (
      GTK_WIDGET (self), "tree.show-place", "(^ayu)",
      muster_unit_get_path (MUSTER_UNIT (muster_element_get_model (command))),
      muster_element_get_offset (command));
}

static void
on_gait_clicked (MusterStageBar *self)
{
  g_autoptr (MusterElement) skill = ref_skill (self);
  MusterGait gait;

  if (skill != NULL && muster_player_get_gait (MUSTER_PLAYER (self->model), &gait))
    g_object_set (skill, "anim-speed", gait.anim_speed, NULL);
}

static void
on_new_effect (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  g_autoptr (MusterElement) skill = NULL;

  if (!muster_typing_confirm_focused (gtk_widget_get_root (widget)))
    return;
  skill = ref_skill (MUSTER_STAGE_BAR (widget));
  if (skill != NULL)
    path = muster_skill_add_effect (
      MUSTER_UNIT (muster_element_get_model (skill)), muster_element_get_node (skill),
      muster_preset_from_name (g_variant_get_string (parameter, NULL)), &error);
  if (path != NULL)
    gtk_widget_activate_action (widget, "tree.show-file", "^ay", path);
  else if (error != NULL)
    muster_ui_alert (widget, _ ("Could Not Create It"), error->message);
}

static void
on_new_gae_effect (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (MusterElement) skill = muster_typing_confirm_focused (gtk_widget_get_root (widget))
                                      ? ref_skill (MUSTER_STAGE_BAR (widget))
                                      : NULL;
  MusterUnit *unit;
  guint32 offset;

  if (skill == NULL)
    return;
  unit = MUSTER_UNIT (muster_element_get_model (skill));
  muster_player_allow_skill (MUSTER_PLAYER (MUSTER_STAGE_BAR (widget)->model), skill);
  offset = g_str_equal (action, "stage.new-poison")
             ? muster_skill_add_poison (unit, muster_element_get_node (skill))
             : muster_unit_add_aura (unit);
  if (offset != MUSTER_NO_OFFSET)
    gtk_widget_activate_action (widget, "tree.show-place", "(^ayu)", muster_unit_get_path (unit),
                                offset);
}

static void
muster_stage_bar_dispose (GObject *object)
{
  g_clear_object (&MUSTER_STAGE_BAR (object)->model_signals);
  g_clear_object (&MUSTER_STAGE_BAR (object)->model);
  g_clear_pointer (&MUSTER_STAGE_BAR (object)->actor_names, g_strfreev);
  G_OBJECT_CLASS (muster_stage_bar_parent_class)->dispose (object);
}

static void
set_model (MusterStageBar *self, MusterStageModel *model)
{
  g_set_object (&self->model, model);
  g_signal_group_set_target (self->model_signals, model);
  gtk_widget_set_visible (self->back_button, FALSE);
  update (self);
}

static void
muster_stage_bar_class_init (MusterStageBarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_stage_bar_dispose;
  muster_property_install (object_class, "model", MUSTER_TYPE_STAGE_MODEL, MusterStageBar, model,
                           set_model);

  g_type_ensure (MUSTER_TYPE_BONUSES_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("stage/stage-bar"));
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, gait_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, effect_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, try_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, bonuses);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, actors);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, back_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, presets);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, view_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, view);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, export_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, exports);
  gtk_widget_class_bind_template_callback (widget_class, on_back_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_gait_clicked);
  gtk_widget_class_install_action (widget_class, "stage.new-shot", "s", on_new_effect);
  gtk_widget_class_install_action (widget_class, "stage.new-glow", "s", on_new_effect);
  gtk_widget_class_install_action (widget_class, "stage.new-poison", NULL, on_new_gae_effect);
  gtk_widget_class_install_action (widget_class, "stage.new-emanation", NULL, on_new_gae_effect);
}

static void
muster_stage_bar_init (MusterStageBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_defer_menu (self->effect_button, self->presets);
  muster_ui_defer_menu (self->view_button, self->view);
  muster_ui_defer_menu (self->export_button, self->exports);
  self->model_signals = muster_ui_new_signal_group (MUSTER_TYPE_STAGE_MODEL);
  g_signal_group_connect_swapped (self->model_signals, "changed", G_CALLBACK (update), self);
}

MusterBonusesButton *
muster_stage_bar_get_bonuses (MusterStageBar *self)
{
  return self->bonuses;
}

void
muster_stage_bar_offer_way_back (MusterStageBar *self, gboolean is_offered)
{
  MusterElement *subject = is_offered && MUSTER_IS_PLAYER (self->model)
                             ? muster_player_get_subject (MUSTER_PLAYER (self->model))
                             : NULL;
  const MusterNode *node = subject != NULL ? muster_element_get_node (subject) : NULL;
  g_autofree char *name = muster_node_is (node, "command") ? muster_skill_dup_name (node) : NULL;
  g_autofree char *label = name != NULL ? g_strdup_printf (_ ("Back to “%s”"), name) : NULL;

  if (get_agenda (self) != NULL && label == NULL)
    label = g_strdup (_ ("Back to the Tech Graph"));
  gtk_widget_set_visible (self->back_button, label != NULL);
  gtk_widget_set_tooltip_text (self->back_button, label);
  if (label != NULL)
    muster_ui_name (self->back_button, label);
}
