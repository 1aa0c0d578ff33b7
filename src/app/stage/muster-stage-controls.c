/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-controls.h"

#include "muster-picker.h"
#include "muster-ui.h"

struct _MusterStageControls {
  GtkBox parent_instance;

  GtkWidget *target_box, *health_box;
  GtkMenuButton *target_button;
  GtkAdjustment *distance, *health;
  GtkLabel *hp_label;
  GtkToggleButton *night_button, *duel_button;

  MusterStageSetup *setup; /* NULL while the controls are being filled */
  MusterUnit *unit;        /* nullable: the unit on stage; targets are picked from its tree */
};

G_DEFINE_FINAL_TYPE (MusterStageControls, muster_stage_controls, GTK_TYPE_BOX)

static MusterTree *
find_tree (MusterStageControls *self)
{
  return self->unit != NULL && self->setup != NULL ? muster_tree_of (self->unit) : NULL;
}

static void
on_target_opening (MusterStageControls *self, MusterPicker *picker)
{
  muster_picker_set_names (
    picker, find_tree (self) != NULL ? muster_tree_list_full_names (find_tree (self)) : NULL);
}

static void
on_target_picked (MusterStageControls *self, const char *name)
{
  if (find_tree (self) != NULL)
    g_object_set (self->setup, "target", muster_tree_find_by_full_name (find_tree (self), name),
                  NULL);
}

static void
on_distance_changed (MusterStageControls *self)
{
  if (self->setup != NULL)
    g_object_set (self->setup, "distance", (int) gtk_adjustment_get_value (self->distance), NULL);
}

static void
on_health_changed (MusterStageControls *self)
{
  if (self->setup != NULL)
    g_object_set (self->setup, "health", gtk_adjustment_get_value (self->health), NULL);
}

static void
on_night_toggled (MusterStageControls *self)
{
  if (self->setup != NULL)
    g_object_set (self->setup, "night", gtk_toggle_button_get_active (self->night_button), NULL);
}

static void
on_duel_toggled (MusterStageControls *self)
{
  if (self->setup != NULL)
    g_object_set (self->setup, "fights", gtk_toggle_button_get_active (self->duel_button), NULL);
}

static void
muster_stage_controls_dispose (GObject *object)
{
  g_clear_object (&MUSTER_STAGE_CONTROLS (object)->setup);
  g_clear_object (&MUSTER_STAGE_CONTROLS (object)->unit);
  G_OBJECT_CLASS (muster_stage_controls_parent_class)->dispose (object);
}

static void
muster_stage_controls_class_init (MusterStageControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_stage_controls_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("stage/stage-controls"));
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, target_box);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, health_box);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, target_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, distance);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, health);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, hp_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, night_button);
  gtk_widget_class_bind_template_child (widget_class, MusterStageControls, duel_button);
  gtk_widget_class_bind_template_callback (widget_class, on_duel_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_distance_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_health_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_night_toggled);
}

static void
muster_stage_controls_init (MusterStageControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_picker_install (self->target_button, G_CALLBACK (on_target_opening),
                         G_CALLBACK (on_target_picked), self);
}

void
muster_stage_controls_show (MusterStageControls *self, MusterStageModel *model,
                            const MusterStageState *state)
{
  MusterStageSetup *setup = muster_stage_model_get_setup (model);
  const gboolean has_target = state->distance > 0;
  const gboolean has_night =
    muster_effects_depend_on_daylight (muster_stage_model_get_effects (model));
  g_autofree char *hp = g_strdup_printf ("%d", state->actors[0].hp);

  g_clear_object (&self->setup);
  g_set_object (&self->unit, state->actors[0].unit);
  if (has_target) {
    muster_picker_show_choice (self->target_button, muster_unit_get_name (state->actors[1].unit));
    gtk_adjustment_set_value (self->distance, state->distance);
  }
  gtk_adjustment_set_value (self->health, setup->health);
  gtk_label_set_text (self->hp_label, hp);
  gtk_toggle_button_set_active (self->night_button, setup->is_night);
  gtk_toggle_button_set_active (self->duel_button, setup->fights);
  gtk_widget_set_visible (GTK_WIDGET (self->duel_button), state->actors[1].shows_hp);
  gtk_widget_set_visible (self->target_box, has_target);
  gtk_widget_set_visible (self->health_box, state->uses_health);
  gtk_widget_set_visible (GTK_WIDGET (self->night_button), has_night);
  gtk_widget_set_visible (GTK_WIDGET (self), has_target || state->uses_health || has_night);
  self->setup = g_object_ref (setup);
}
