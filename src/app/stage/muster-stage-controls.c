/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-controls.h"

#include "muster-picker.h"
#include "muster-player.h"
#include "muster-ui.h"

struct _MusterStageControls {
  GtkBox parent_instance;

  GtkWidget *look_row, *play_row, *distance_box, *count_box, *health_box;
  GtkMenuButton *target_button, *store_button;
  GtkAdjustment *distance, *count, *health;
  GtkSpinButton *count_spin;
  GtkLabel *count_label, *hp_label;
  GtkToggleButton *night_button, *duel_button, *battle_button;

  MusterStageModel *model;   /* NULL while the controls are being filled */
  MusterArmies *last_armies; /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterStageControls, muster_stage_controls, GTK_TYPE_BOX)

/* Takes pairs of a property of the setup and its value, as g_object_set() does. */
static void G_GNUC_NULL_TERMINATED
choose (MusterStageControls *self, const char *property, ...)
{
  va_list values;

  va_start (values, property);
  if (self->model != NULL)
    g_object_set_valist (G_OBJECT (muster_stage_model_get_setup (self->model)), property, values);
  va_end (values);
}

/* Returns: (transfer none) (nullable): the tree, if any of its units can be the target. */
static MusterTree *
find_target_tree (MusterStageControls *self)
{
  const MusterPlay *play = muster_stage_model_get_play (self->model);

  return play != NULL && play->picks_target
           ? muster_tree_of (muster_play_get_unit_type (play)->source)
           : NULL;
}

static void
on_target_opening (MusterStageControls *self, MusterPicker *picker)
{
  const MusterPlay *play = muster_stage_model_get_play (self->model);

  if (find_target_tree (self) != NULL)
    muster_picker_set_names (picker, muster_tree_list_full_names (find_target_tree (self)));
  else
    muster_picker_set_names (picker, play != NULL ? g_strdupv (play->counterpart_names) : NULL);
}

static void
on_target_picked (MusterStageControls *self, const char *name)
{
  if (find_target_tree (self) != NULL)
    choose (self, "target", muster_tree_find_by_full_name (find_target_tree (self), name), NULL);
  else
    choose (self, "counterpart", name, NULL);
}

static void
on_store_opening (MusterStageControls *self, MusterPicker *picker)
{
  const MusterPlay *play = muster_stage_model_get_play (self->model);

  muster_picker_set_names (picker, play != NULL ? g_strdupv (play->store_names) : NULL);
}

static void
on_store_picked (MusterStageControls *self, const char *name)
{
  choose (self, "store", name, NULL);
}

static void
on_distance_changed (MusterStageControls *self)
{
  choose (self, "distance", (int) gtk_adjustment_get_value (self->distance), NULL);
}

static void
on_count_changed (MusterStageControls *self)
{
  choose (self, "count", (guint) gtk_adjustment_get_value (self->count), NULL);
}

static void
on_health_changed (MusterStageControls *self)
{
  choose (self, "health", gtk_adjustment_get_value (self->health), NULL);
}

static void
on_night_toggled (MusterStageControls *self)
{
  choose (self, "night", gtk_toggle_button_get_active (self->night_button), NULL);
}

static void
on_duel_toggled (MusterStageControls *self)
{
  choose (self, "fights", gtk_toggle_button_get_active (self->duel_button), "armies", NULL, NULL);
}

/* A battle starts with the unit and the target that are on the stage, unless the last one had both.
 */
static void
on_battle_toggled (MusterStageControls *self)
{
  const MusterPlay *play = muster_stage_model_get_play (self->model);
  const MusterScriptActor *target =
    play != NULL ? muster_play_get_actor (play, play->counterpart) : NULL;
  MusterUnit *unit = play != NULL ? muster_play_get_unit_type (play)->source : NULL;
  MusterUnit *enemy = target != NULL && target->type->source != NULL ? target->type->source : unit;
  MusterArmies *last = self->last_armies;
  g_autoptr (MusterArmies) armies = NULL;

  if (unit != NULL && gtk_toggle_button_get_active (self->battle_button))
    armies = last != NULL && muster_armies_follow_files (last) && muster_armies_have (last, unit) &&
                 muster_armies_have (last, enemy)
               ? g_object_ref (last)
               : muster_armies_new_equal (unit, enemy);
  if (armies != NULL)
    g_set_object (&self->last_armies, armies);
  choose (self, "fights", FALSE, "armies", armies, NULL);
}

/* @choice is nullable. The button only shows if there are @names to choose from. */
static void
show_choice (GtkMenuButton *button, const char *choice, gboolean has_names)
{
  gtk_widget_set_visible (GTK_WIDGET (button), choice != NULL && has_names);
  if (choice != NULL)
    muster_picker_show_choice (button, choice);
}

static const char *
get_count_label (const MusterPlay *play)
{
  if (play->counted == MUSTER_COUNTS_PASSENGERS)
    return _ ("Passengers");
  if (play->counted == MUSTER_COUNTS_ORDERS)
    return _ ("Queue");
  return play->skill->base.type == MUSTER_SKILL_MOVE ||
             play->skill->base.type == MUSTER_SKILL_ATTACK
           ? _ ("Units")
           : _ ("Workers");
}

static void
show_play (MusterStageControls *self, const MusterPlay *play)
{
  g_autofree char *hp =
    g_strdup_printf ("%.0f", muster_samples_get (muster_play_get_actor (play, 0)->hp, 0));

  show_choice (self->target_button, play->counterpart_name,
               play->picks_target ||
                 (play->counterpart_names != NULL && play->counterpart_names[0] != NULL));
  show_choice (self->store_button, play->store_name,
               play->store_names != NULL && play->store_names[0] != NULL);
  gtk_widget_set_visible (self->distance_box, play->distance > 0);
  gtk_adjustment_set_value (self->distance, play->distance);
  gtk_widget_set_visible (self->count_box, play->counted != MUSTER_COUNTS_NOTHING);
  gtk_label_set_text (self->count_label, get_count_label (play));
  muster_ui_name (self->count_spin, get_count_label (play));
  gtk_adjustment_set_value (self->count, play->count);
  gtk_widget_set_visible (GTK_WIDGET (self->duel_button),
                          play->skill->base.type == MUSTER_SKILL_ATTACK);
  gtk_widget_set_visible (GTK_WIDGET (self->battle_button),
                          play->skill->base.type == MUSTER_SKILL_ATTACK || play->battle != NULL);
  gtk_label_set_text (self->hp_label, hp);
}

static gboolean
has_visible_child (GtkWidget *box)
{
  for (GtkWidget *child = gtk_widget_get_first_child (box); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    if (gtk_widget_get_visible (child))
      return TRUE;
  }
  return FALSE;
}

static void
muster_stage_controls_dispose (GObject *object)
{
  g_clear_object (&MUSTER_STAGE_CONTROLS (object)->model);
  g_clear_object (&MUSTER_STAGE_CONTROLS (object)->last_armies);
  G_OBJECT_CLASS (muster_stage_controls_parent_class)->dispose (object);
}

static void
muster_stage_controls_class_init (MusterStageControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_stage_controls_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("stage/stage-controls"));
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, distance_box);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, look_row);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, play_row);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, count_box);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, count);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, count_spin);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, count_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, store_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, health_box);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, target_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, distance);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, health);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, hp_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, night_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, duel_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, battle_button);
  gtk_widget_class_bind_template_callback (widget_class, on_duel_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_battle_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_distance_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_count_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_health_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_night_toggled);
}

static void
muster_stage_controls_init (MusterStageControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_picker_install (self->target_button, G_CALLBACK (on_target_opening),
                         G_CALLBACK (on_target_picked), self);
  muster_picker_install (self->store_button, G_CALLBACK (on_store_opening),
                         G_CALLBACK (on_store_picked), self);
}

void
muster_stage_controls_show (MusterStageControls *self, MusterStageModel *model)
{
  const MusterStageSetup *setup = muster_stage_model_get_setup (model);
  const MusterPlay *play = muster_stage_model_get_play (model);

  g_clear_object (&self->model);
  if (play != NULL)
    show_play (self, play);
  gtk_adjustment_set_value (self->health, setup->health);
  gtk_toggle_button_set_active (self->night_button, setup->is_night);
  gtk_toggle_button_set_active (self->duel_button, setup->fights);
  gtk_toggle_button_set_active (self->battle_button, play != NULL && play->battle != NULL);
  gtk_widget_set_visible (self->health_box,
                          play != NULL && muster_player_uses_health (MUSTER_PLAYER (model)));
  gtk_widget_set_visible (
    GTK_WIDGET (self->night_button),
    muster_effects_depend_on_daylight (muster_stage_model_get_effects (model)));
  gtk_widget_set_visible (self->look_row, has_visible_child (self->look_row));
  gtk_widget_set_visible (self->play_row, play != NULL && has_visible_child (self->play_row));
  gtk_widget_set_visible (GTK_WIDGET (self), has_visible_child (GTK_WIDGET (self)));
  self->model = g_object_ref (model);
}
