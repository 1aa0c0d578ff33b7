/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage.h"

#include <math.h>

#include "muster-context.h"
#include "muster-speaker.h"
#include "muster-ui.h"
#include "muster-viewport.h"

/* How far both engines' cameras look down as a game starts, in degrees. */
#define GAME_PITCH 60

struct _MusterStage {
  AdwBin parent_instance;

  MusterViewport *viewport;
  GtkLabel *event_label;
  GtkWidget *sound_label;
  GtkProgressBar *progress;

  MusterSkillTimeline *skill_timeline;
  MusterPlayback *playback;
  GdkRGBA team;
  GBytes *bounds;     /* nullable: the lines of the unit's footprint and height */
  float size, height; /* of those; 0 without them */
};

G_DEFINE_FINAL_TYPE (MusterStage, muster_stage, ADW_TYPE_BIN)

enum {
  PROP_TIMELINE = 1,
  PROP_PLAYBACK,
};

static MusterMoment
get_moment (MusterStage *self)
{
  return muster_skill_timeline_get_moment (self->skill_timeline,
                                           muster_playback_get_time (self->playback));
}

/* By the first model alone, so that the camera stays still while models take turns. */
static void
on_aim (MusterStage *self)
{
  const MusterG3d *model =
    muster_asset_get_model (muster_skill_timeline_get_moment (self->skill_timeline, 0).model);
  const float top = MAX (model != NULL ? MAX (model->max[1], 0.5F) : 1.5F, self->height);
  const float reach = model != NULL ? MAX (MAX (fabsf (model->min[0]), fabsf (model->max[0])),
                                           MAX (fabsf (model->min[2]), fabsf (model->max[2])))
                                    : 0.5F;

  muster_viewport_aim (self->viewport,
                       GRAPHENE_POINT3D_INIT (0, top * 0.48F, (float) get_moment (self).cells),
                       hypotf (top * 0.55F, MAX (reach, self->size * 0.55F)));
}

static void
on_draw (MusterStage *self, MusterRenderer *renderer)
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
  if (self->bounds != NULL)
    muster_renderer_draw_lines (renderer, self->bounds,
                                &GRAPHENE_POINT3D_INIT (0, 0, (float) moment.cells));
}

static void
show_moment (MusterStage *self)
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

/* A box, whose footprint is bright and whose top is faint. */
static GBytes *
make_bounds (float size, float height)
{
  static const float corners[][2] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
  MusterLineVertex low[4], high[4];
  GByteArray *vertices = g_byte_array_new ();

  for (guint i = 0; i < 4; i++) {
    low[i] =
      (MusterLineVertex){ .position = { corners[i][0] * size / 2, 0, corners[i][1] * size / 2 },
                          .color = { 0.97F, 0.89F, 0.36F, 0.9F } };
    high[i] = low[i];
    high[i].position[1] = height;
    high[i].color[3] = 0.3F;
  }
  for (guint i = 0; i < 4; i++) {
    const MusterLineVertex lines[] = { low[i], low[(i + 1) % 4], high[i], high[(i + 1) % 4],
                                       low[i], high[i] };

    g_byte_array_append (vertices, (const guint8 *) lines, sizeof lines);
  }
  return g_byte_array_free_to_bytes (vertices);
}

static void
on_timeline_changed (MusterStage *self)
{
  const MusterSkillTiming *timing = muster_skill_timeline_get_timing (self->skill_timeline);
  const gboolean has_bounds =
    timing != NULL && g_settings_get_boolean (muster_get_preferences (), "show-bounds");

  self->size = has_bounds ? (float) MAX (timing->unit.size, 0) : 0;
  self->height = has_bounds ? (float) MAX (timing->unit.height, 0) : 0;
  g_clear_pointer (&self->bounds, g_bytes_unref);
  self->bounds = has_bounds ? make_bounds (self->size, self->height) : NULL;
  muster_viewport_set_grid_on_origin (self->viewport, timing != NULL && timing->unit.size % 2 == 0);
  show_moment (self);
}

static void
on_moved (MusterStage *self, double from, gboolean played)
{
  g_autoptr (GPtrArray) sounds =
    played && !muster_playback_is_silent (self->playback)
      ? muster_skill_timeline_list_sounds (self->skill_timeline, from,
                                           muster_playback_get_time (self->playback))
      : NULL;

  for (guint i = 0; sounds != NULL && i < sounds->len; i++)
    muster_speaker_play (g_ptr_array_index (sounds, i), muster_playback_get_rate (self->playback));
  show_moment (self);
}

static void
on_audible_changed (MusterStage *self)
{
  if (muster_playback_is_playing (self->playback) && !muster_playback_is_silent (self->playback))
    muster_speaker_prepare ();
  else
    muster_speaker_stop ();
}

static void
on_team_changed (MusterStage *self)
{
  g_autofree char *name = g_settings_get_string (muster_get_preferences (), "team-color");

  gdk_rgba_parse (&self->team, name);
  muster_viewport_redraw (self->viewport);
}

static void
on_camera_changed (MusterStage *self)
{
  muster_viewport_set_home_pitch (
    self->viewport,
    g_settings_get_boolean (muster_get_preferences (), "game-camera") ? GAME_PITCH : 0);
}

static void
muster_stage_dispose (GObject *object)
{
  MusterStage *self = MUSTER_STAGE (object);

  g_clear_object (&self->skill_timeline);
  g_clear_object (&self->playback);
  g_clear_pointer (&self->bounds, g_bytes_unref);
  G_OBJECT_CLASS (muster_stage_parent_class)->dispose (object);
}

static void
set_timeline (MusterStage *self, MusterSkillTimeline *timeline)
{
  g_return_if_fail (self->skill_timeline == NULL);

  self->skill_timeline = g_object_ref (timeline);
  g_signal_connect_object (timeline, "changed", G_CALLBACK (on_timeline_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_get_preferences (), "changed::show-bounds",
                           G_CALLBACK (on_timeline_changed), self, G_CONNECT_SWAPPED);
}

static void
set_playback (MusterStage *self, MusterPlayback *playback)
{
  g_return_if_fail (self->playback == NULL);

  self->playback = g_object_ref (playback);
  g_object_set (playback, "loop", TRUE, NULL);
  g_settings_bind (muster_get_preferences (), "muted", playback, "muted", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (playback, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "notify::playing", G_CALLBACK (on_audible_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "notify::silent", G_CALLBACK (on_audible_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
muster_stage_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterStage *self = MUSTER_STAGE (object);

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
muster_stage_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterStage *self = MUSTER_STAGE (object);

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
muster_stage_class_init (MusterStageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_stage_dispose;
  object_class->get_property = muster_stage_get_property;
  object_class->set_property = muster_stage_set_property;
  muster_ui_install_object_property (object_class, PROP_TIMELINE, "timeline",
                                     MUSTER_TYPE_SKILL_TIMELINE);
  muster_ui_install_object_property (object_class, PROP_PLAYBACK, "playback", MUSTER_TYPE_PLAYBACK);

  g_type_ensure (MUSTER_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("techtree/stage"));
  gtk_widget_class_bind_template_child (widget_class, MusterStage, viewport);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, event_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, sound_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_aim);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
}

static void
muster_stage_init (MusterStage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (muster_get_preferences (), "changed::team-color",
                           G_CALLBACK (on_team_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_get_preferences (), "changed::game-camera",
                           G_CALLBACK (on_camera_changed), self, G_CONNECT_SWAPPED);
  on_team_changed (self);
  on_camera_changed (self);
}

void
muster_stage_reset_view (MusterStage *self)
{
  muster_viewport_reset (self->viewport);
}
