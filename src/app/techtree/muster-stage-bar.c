/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-bar.h"

#include "muster-ui.h"

struct _MusterStageBar {
  GtkBox parent_instance;

  GtkLabel *status;
  GtkButton *gait_button;

  MusterSkillTimeline *timeline;
};

G_DEFINE_FINAL_TYPE (MusterStageBar, muster_stage_bar, GTK_TYPE_BOX)

enum {
  PROP_TIMELINE = 1,
};

static char *
dup_problem (MusterStageBar *self)
{
  char *problem = muster_skill_timeline_dup_problem (self->timeline);

  if (problem == NULL && muster_skill_timeline_get_skill (self->timeline) != NULL &&
      muster_skill_timeline_get_moment (self->timeline, 0).model == NULL)
    return g_strdup (_ ("This skill has no model to show"));
  return problem;
}

static void
update (MusterStageBar *self)
{
  const MusterSkillTiming *timing = muster_skill_timeline_get_timing (self->timeline);
  MusterGait gait = { .kind = MUSTER_GAIT_UNKNOWN };
  const gboolean walks = muster_skill_timeline_get_gait (self->timeline, &gait);
  const gboolean slides = gait.kind == MUSTER_GAIT_GLIDES || gait.kind == MUSTER_GAIT_SPINS;
  g_autofree char *offer = g_strdup_printf (_ ("Use %d"), gait.anim_speed);
  g_autofree char *text = dup_problem (self);

  muster_ui_set_class (self->status, "warning", text != NULL || slides);
  if (text == NULL && walks)
    text = muster_gait_describe (gait);
  else if (text == NULL && timing != NULL)
    text = g_strdup_printf (_ ("Footprint %d × %d cells, height %d"), timing->unit.size,
                            timing->unit.size, timing->unit.height);
  muster_ui_show_text (self->status, text != NULL ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status),
                               text != NULL ? gtk_label_get_text (self->status) : NULL);
  gtk_button_set_label (self->gait_button, offer);
  gtk_widget_set_visible (GTK_WIDGET (self->gait_button), slides);
}

static void
on_gait_clicked (MusterStageBar *self)
{
  MusterElement *skill = muster_skill_timeline_get_skill (self->timeline);
  MusterGait gait;

  if (skill != NULL && muster_element_get_node (skill) != NULL &&
      muster_skill_timeline_get_gait (self->timeline, &gait))
    g_object_set (skill, "anim-speed", gait.anim_speed, NULL);
}

static void
muster_stage_bar_dispose (GObject *object)
{
  g_clear_object (&MUSTER_STAGE_BAR (object)->timeline);
  G_OBJECT_CLASS (muster_stage_bar_parent_class)->dispose (object);
}

static void
muster_stage_bar_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_TIMELINE)
    g_value_set_object (value, MUSTER_STAGE_BAR (object)->timeline);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
muster_stage_bar_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterStageBar *self = MUSTER_STAGE_BAR (object);

  if (id != PROP_TIMELINE) {
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    return;
  }
  self->timeline = g_value_dup_object (value);
  g_signal_connect_object (self->timeline, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
muster_stage_bar_class_init (MusterStageBarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_stage_bar_dispose;
  object_class->get_property = muster_stage_bar_get_property;
  object_class->set_property = muster_stage_bar_set_property;
  muster_ui_install_object_property (object_class, PROP_TIMELINE, "timeline",
                                     MUSTER_TYPE_SKILL_TIMELINE);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/stage-bar"));
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, status);
  gtk_widget_class_bind_template_child (widget_class, MusterStageBar, gait_button);
  gtk_widget_class_bind_template_callback (widget_class, on_gait_clicked);
}

static void
muster_stage_bar_init (MusterStageBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
