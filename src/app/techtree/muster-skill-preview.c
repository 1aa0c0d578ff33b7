/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-skill-preview.h"

#include <math.h>

#include "muster-context.h"
#include "muster-speaker.h"
#include "muster-ui.h"
#include "muster-viewport.h"

struct _MusterSkillPreview {
  AdwBin parent_instance;

  MusterViewport *viewport;
  GtkLabel *problem, *event_label;
  GtkWidget *sound_label;
  GtkProgressBar *progress;

  MusterSkillTimeline *skill_timeline;
  MusterPlayback *playback;
  GdkRGBA team;
};

G_DEFINE_FINAL_TYPE (MusterSkillPreview, muster_skill_preview, ADW_TYPE_BIN)

enum {
  PROP_TIMELINE = 1,
  PROP_PLAYBACK,
};

static MusterMoment
get_moment (MusterSkillPreview *self)
{
  return muster_skill_timeline_get_moment (self->skill_timeline,
                                           muster_playback_get_time (self->playback));
}

/* By the first model alone, so that the camera stays still while models take turns. */
static void
on_aim (MusterSkillPreview *self)
{
  const MusterG3d *model =
    muster_asset_get_model (muster_skill_timeline_get_moment (self->skill_timeline, 0).model);
  const float top = model != NULL ? MAX (model->max[1], 0.5F) : 1.5F;
  const float reach = model != NULL ? MAX (MAX (fabsf (model->min[0]), fabsf (model->max[0])),
                                           MAX (fabsf (model->min[2]), fabsf (model->max[2])))
                                    : 0.5F;

  muster_viewport_aim (self->viewport,
                       GRAPHENE_POINT3D_INIT (0, top * 0.48F, (float) get_moment (self).cells),
                       hypotf (top * 0.58F, reach * 1.15F));
}

static void
on_draw (MusterSkillPreview *self, MusterRenderer *renderer)
{
  const MusterMoment moment = get_moment (self);
  const gboolean is_loading = moment.model != NULL && muster_asset_get_serial (moment.model) == 0;

  if (muster_skill_timeline_get_skill (self->skill_timeline) != NULL && !is_loading)
    muster_renderer_draw_figure (
      renderer, &(MusterFigure){ .model = moment.model,
                                 .progress = moment.progress,
                                 .mode = moment.mode,
                                 .position = { 0, 0, (float) moment.cells },
                                 .heading = 0,
                                 .alpha = (float) moment.alpha,
                                 .team = muster_asset_get_model (moment.model) != NULL
                                           ? self->team
                                           : (GdkRGBA){ 0.6F, 0.6F, 0.6F, 1 } });
}

static void
show_moment (MusterSkillPreview *self)
{
  const MusterMoment moment = get_moment (self);

  muster_ui_show_text (self->event_label,
                       moment.event != NULL ? muster_event_get_label (moment.event->kind) : NULL);
  gtk_widget_set_visible (self->sound_label, moment.sounding);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), moment.work >= 0);
  if (moment.work >= 0)
    gtk_progress_bar_set_fraction (self->progress, moment.work);
  muster_viewport_redraw (self->viewport);
}

static void
on_timeline_changed (MusterSkillPreview *self)
{
  g_autofree char *problem = muster_skill_timeline_dup_problem (self->skill_timeline);
  const gboolean lacks_model =
    muster_skill_timeline_get_skill (self->skill_timeline) != NULL &&
    muster_skill_timeline_get_moment (self->skill_timeline, 0).model == NULL;

  muster_ui_show_text (self->problem, problem == NULL && lacks_model
                                        ? _ ("This skill has no model to show")
                                        : problem);
  show_moment (self);
}

static void
on_moved (MusterSkillPreview *self, double from, gboolean played)
{
  g_autoptr (GPtrArray) sounds =
    played && !muster_playback_is_muted (self->playback)
      ? muster_skill_timeline_list_sounds (self->skill_timeline, from,
                                           muster_playback_get_time (self->playback))
      : NULL;

  for (guint i = 0; sounds != NULL && i < sounds->len; i++)
    muster_speaker_play (g_ptr_array_index (sounds, i), muster_playback_get_rate (self->playback));
  show_moment (self);
}

static void
on_audible_changed (MusterSkillPreview *self)
{
  if (muster_playback_is_playing (self->playback) && !muster_playback_is_muted (self->playback))
    muster_speaker_prepare ();
  else
    muster_speaker_stop ();
}

static void
on_team_changed (MusterSkillPreview *self)
{
  g_autofree char *name = g_settings_get_string (muster_get_preferences (), "team-color");

  gdk_rgba_parse (&self->team, name);
  muster_viewport_redraw (self->viewport);
}

static void
on_reset_clicked (MusterSkillPreview *self)
{
  muster_viewport_reset (self->viewport);
}

static void
muster_skill_preview_dispose (GObject *object)
{
  MusterSkillPreview *self = MUSTER_SKILL_PREVIEW (object);

  g_clear_object (&self->skill_timeline);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (muster_skill_preview_parent_class)->dispose (object);
}

static void
set_timeline (MusterSkillPreview *self, MusterSkillTimeline *timeline)
{
  g_return_if_fail (self->skill_timeline == NULL);

  self->skill_timeline = g_object_ref (timeline);
  g_signal_connect_object (timeline, "changed", G_CALLBACK (on_timeline_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
set_playback (MusterSkillPreview *self, MusterPlayback *playback)
{
  g_return_if_fail (self->playback == NULL);

  self->playback = g_object_ref (playback);
  g_object_set (playback, "loop", TRUE, NULL);
  g_settings_bind (muster_get_preferences (), "muted", playback, "muted", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (playback, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "notify::playing", G_CALLBACK (on_audible_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "notify::muted", G_CALLBACK (on_audible_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
muster_skill_preview_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterSkillPreview *self = MUSTER_SKILL_PREVIEW (object);

  switch (id) {
  case PROP_TIMELINE:
    g_value_set_object (value, self->skill_timeline);
    break;
  case PROP_PLAYBACK:
    g_value_set_object (value, self->playback);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_skill_preview_set_property (GObject *object, guint id, const GValue *value,
                                   GParamSpec *pspec)
{
  MusterSkillPreview *self = MUSTER_SKILL_PREVIEW (object);

  switch (id) {
  case PROP_TIMELINE:
    set_timeline (self, g_value_get_object (value));
    break;
  case PROP_PLAYBACK:
    set_playback (self, g_value_get_object (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_skill_preview_class_init (MusterSkillPreviewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_skill_preview_dispose;
  object_class->get_property = muster_skill_preview_get_property;
  object_class->set_property = muster_skill_preview_set_property;
  muster_ui_install_object_property (object_class, PROP_TIMELINE, "timeline",
                                     MUSTER_TYPE_SKILL_TIMELINE);
  muster_ui_install_object_property (object_class, PROP_PLAYBACK, "playback", MUSTER_TYPE_PLAYBACK);

  g_type_ensure (MUSTER_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/skill-preview"));
  gtk_widget_class_bind_template_child (widget_class, MusterSkillPreview, viewport);
  gtk_widget_class_bind_template_child (widget_class, MusterSkillPreview, problem);
  gtk_widget_class_bind_template_child (widget_class, MusterSkillPreview, event_label);
  gtk_widget_class_bind_template_child (widget_class, MusterSkillPreview, sound_label);
  gtk_widget_class_bind_template_child (widget_class, MusterSkillPreview, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_aim);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_reset_clicked);
}

static void
muster_skill_preview_init (MusterSkillPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (muster_get_preferences (), "changed::team-color",
                           G_CALLBACK (on_team_changed), self, G_CONNECT_SWAPPED);
  on_team_changed (self);
}
