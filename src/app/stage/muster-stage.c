/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage.h"

#include "muster-context.h"
#include "muster-exportable.h"
#include "muster-player.h"
#include "muster-portrait.h"
#include "muster-property.h"
#include "muster-speaker.h"
#include "muster-stage-controls.h"
#include "muster-stage-handles.h"
#include "muster-stage-markings.h"
#include "muster-stage-painter.h"
#include "muster-ui.h"

/* Both engines' cameras look down at this angle when a game starts. */
#define GAME_PITCH (G_PI / 3)
#define SIDE_ANGLES ((MusterViewAngles){ .yaw = 0, .pitch = 0.35 })
#define OVERVIEW_ANGLES ((MusterViewAngles){ .yaw = 0, .pitch = 0.65 })
#define MAX_HP_LINES 3
/* In cells: how much the camera shows around an actor that it follows. */
#define FOLLOW_MARGIN 1.2
/* At a higher playback rate, sounds would only be clicks. */
#define FASTEST_AUDIBLE 4

struct _MusterStage {
  AdwBin parent_instance;

  GtkOverlay *overlay;
  MusterViewport *viewport;
  MusterStageControls *controls;
  GtkLabel *caption_label, *warning_label, *legend_label, *event_label, *hp_label, *remarks_label;
  GtkWidget *sound_label, *footer;
  GtkProgressBar *progress;

  MusterStageModel *model;
  GSignalGroup *model_signals;
  MusterPlayback *playback;
  MusterStageHandles *handles;
  MusterStageLook look;
  int followed;
  guint update_source;
};

static void exportable_init (MusterExportableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterStage, muster_stage, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_EXPORTABLE, exportable_init))

static MusterStageState
get_state (MusterStage *self)
{
  return muster_stage_model_get_state (self->model, muster_playback_get_time (self->playback));
}

static gboolean
is_seen_from_the_side (const MusterStageState *state)
{
  const MusterPoint size = muster_point_subtract (state->high, state->low);

  return state->n_actors > 1 || size.x > 2 * size.z;
}

/* The camera stays still during a drag, or the handle would run away from the pointer. */
static void
on_aim (MusterStage *self, MusterOrbit *orbit)
{
  MusterStageState state;
  MusterPoint half;

  if (self->model == NULL || muster_stage_handles_are_dragged (self->handles))
    return;
  state = get_state (self);
  orbit->covered =
    gtk_widget_get_height (self->footer) - gtk_widget_get_height (GTK_WIDGET (self->progress));
  if (self->followed >= 0 && (guint) self->followed < state.n_actors) {
    const MusterActor *actor = &state.actors[self->followed];

    muster_orbit_aim (orbit, muster_point_step (actor->position, MUSTER_UP, actor->height / 2.0),
                      MAX (actor->size, actor->height) * 0.8 + FOLLOW_MARGIN, 0);
    return;
  }
  if (state.is_overview) {
    muster_orbit_aim_at_box (orbit, (MusterBox){ state.low, state.high });
    return;
  }
  half = muster_point_scale (muster_point_subtract (state.high, state.low), 0.5);
  muster_orbit_aim (
    orbit, muster_point_add (state.low, half),
    hypot (half.y * 1.1, is_seen_from_the_side (&state) ? half.z : 0.85 * hypot (half.x, half.z)),
    is_seen_from_the_side (&state) ? half.x * 1.05 + 0.7 : 0);
}

static void
on_draw (MusterStage *self, MusterRenderer *renderer)
{
  const MusterCamera camera = muster_viewport_get_camera (self->viewport);

  if (self->model == NULL)
    return;
  muster_stage_paint (renderer, self->model, muster_playback_get_time (self->playback), &self->look,
                      &camera);
  muster_stage_handles_queue_update (self->handles);
}

static void
show_hit_points (MusterStage *self, const MusterStageState *state)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (state->tallies != NULL)
    g_string_assign (text, state->tallies);
  for (guint i = 0, n_lines = 0;
       state->tallies == NULL && i < state->n_actors && n_lines < MAX_HP_LINES; i++) {
    const MusterActor *actor = &state->actors[i];

    if (!actor->shows_hp || !actor->is_present)
      continue;
    if (n_lines++ > 0)
      g_string_append_c (text, '\n');
    g_string_append_printf (
      text, actor->is_deposit ? _ ("%s: %d of %d left") : _ ("%s: %d of %d hit points"),
      actor->name, actor->hp, actor->max_hp);
  }
  muster_ui_show_text (self->hp_label, text->len > 0 ? text->str : NULL);
}

/* Returns the share of the job that is done, or a negative number if no job is under way. */
static double
find_work (const MusterStageState *state)
{
  for (guint i = 0; i < state->n_actors; i++) {
    if (state->actors[i].moment.work >= 0)
      return state->actors[i].moment.work;
  }
  return -1;
}

static void
show_legend (MusterStage *self, const MusterStageState *state)
{
  g_autofree char *markup = muster_stage_dup_legend (state, &self->look);

  gtk_widget_set_visible (GTK_WIDGET (self->legend_label), markup[0] != '\0');
  if (!g_str_equal (gtk_label_get_label (self->legend_label), markup))
    gtk_label_set_markup (self->legend_label, markup);
}

static void
show_moment (MusterStage *self)
{
  const MusterStageState state = get_state (self);
  /* In a crowd, no one unit's blows and work stand for the rest. */
  const gboolean is_crowd = state.tallies != NULL;
  const MusterMoment moment =
    state.n_actors > 0 && !is_crowd ? state.actors[0].moment : (MusterMoment){ 0 };
  const double work = is_crowd ? -1 : find_work (&state);

  muster_ui_show_text (self->event_label,
                       moment.event != NULL ? muster_event_get_label (moment.event->kind) : NULL);
  gtk_widget_set_visible (self->sound_label, moment.sounding);
  /* The bar keeps its place between jobs, or the controls above it would jump. */
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), work >= 0);
  gtk_progress_bar_set_fraction (self->progress, MAX (work, 0));
  show_hit_points (self, &state);
  show_legend (self, &state);
  muster_viewport_redraw (self->viewport);
}

/* A warning takes the place of any caption but a verdict that still holds. */
static void
show_caption (MusterStage *self)
{
  const MusterPlay *play = muster_stage_model_get_play (self->model);
  g_autofree char *warning = muster_stage_model_dup_warning (self->model);
  g_autofree char *caption =
    warning == NULL || (play != NULL && play->verdict != NULL && play->problem == NULL)
      ? muster_stage_model_dup_caption (self->model)
      : NULL;

  muster_ui_show_text (self->caption_label, caption);
  muster_ui_show_text (self->warning_label, warning);
}

static void
update (gpointer data)
{
  MusterStage *self = data;
  GSettings *preferences = muster_get_preferences ();
  g_autofree char *team = g_settings_get_string (preferences, "team-color");
  const MusterStageState state = get_state (self);
  const MusterPlay *play = muster_stage_model_get_play (self->model);
  MusterViewAngles angles = state.is_overview                ? OVERVIEW_ANGLES
                            : is_seen_from_the_side (&state) ? SIDE_ANGLES
                                                             : MUSTER_USUAL_ANGLES;

  gdk_rgba_parse (&self->look.team, team);
  self->look.shows_footprint = g_settings_get_boolean (preferences, "show-bounds");
  self->look.shows_ranges = g_settings_get_boolean (preferences, "show-ranges");
  if (g_settings_get_boolean (preferences, "game-camera"))
    angles.pitch = GAME_PITCH;
  muster_viewport_set_home (self->viewport, angles);
  muster_viewport_set_landscape (
    self->viewport, muster_stage_model_get_setup (self->model)->is_night ? MUSTER_LANDSCAPE_NIGHT
                                                                         : MUSTER_LANDSCAPE_DAY);
  muster_stage_controls_show (self->controls, self->model);
  show_caption (self);
  muster_ui_show_text (self->remarks_label,
                       play != NULL && play->notes->len > 0 ? play->notes->str : NULL);
  show_moment (self);
}

static void
queue_update (MusterStage *self)
{
  if (self->model != NULL)
    muster_ui_queue (&self->update_source, update, self);
}

static void
on_moved (MusterStage *self, double from, gboolean played)
{
  g_autoptr (GPtrArray) sounds = NULL;

  if (self->model == NULL)
    return;
  if (played && !muster_playback_is_silent (self->playback))
    sounds = muster_exportable_list_sounds (MUSTER_EXPORTABLE (self), from,
                                            muster_playback_get_time (self->playback));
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

static gboolean
paint_for_export (MusterExportable *exportable, cairo_surface_t *image, GError **error)
{
  return muster_viewport_paint (MUSTER_STAGE (exportable)->viewport, image, error);
}

static GPtrArray *
list_sounds (MusterExportable *exportable, double from, double to)
{
  MusterStage *self = MUSTER_STAGE (exportable);

  return muster_playback_get_rate (self->playback) <= FASTEST_AUDIBLE
           ? muster_stage_model_list_sounds (self->model, from, to)
           : g_ptr_array_new ();
}

static void
exportable_init (MusterExportableInterface *iface)
{
  iface->paint = paint_for_export;
  iface->list_sounds = list_sounds;
}

static void
muster_stage_dispose (GObject *object)
{
  MusterStage *self = MUSTER_STAGE (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->model_signals);
  g_clear_object (&self->model);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (muster_stage_parent_class)->dispose (object);
  g_clear_object (&self->handles);
}

static void
set_model (MusterStage *self, MusterStageModel *model)
{
  g_set_object (&self->model, model);
  g_signal_group_set_target (self->model_signals, model);
  muster_stage_handles_set_model (self->handles, model);
  queue_update (self);
}

static void
set_playback (MusterStage *self, MusterPlayback *playback)
{
  g_return_if_fail (self->playback == NULL);

  self->playback = g_object_ref (playback);
  self->handles = muster_stage_handles_new (self->overlay, playback);
  g_object_set (playback, "loop", TRUE, NULL);
  g_settings_bind (muster_get_preferences (), "muted", playback, "muted", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (playback, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "notify::playing", G_CALLBACK (on_audible_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "notify::silent", G_CALLBACK (on_audible_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
muster_stage_class_init (MusterStageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_stage_dispose;
  muster_property_install (object_class, "model", MUSTER_TYPE_STAGE_MODEL, MusterStage, model,
                           set_model);
  muster_property_install (object_class, "playback", MUSTER_TYPE_PLAYBACK, MusterStage, playback,
                           set_playback);

  g_type_ensure (MUSTER_TYPE_STAGE_CONTROLS);
  g_type_ensure (MUSTER_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("stage/stage"));
  gtk_widget_class_bind_template_child (widget_class, MusterStage, overlay);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, viewport);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, controls);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, caption_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, warning_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, legend_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, hp_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, remarks_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, event_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, sound_label);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, progress);
  gtk_widget_class_bind_template_child (widget_class, MusterStage, footer);
  gtk_widget_class_bind_template_callback (widget_class, on_aim);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
}

static void
muster_stage_init (MusterStage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->followed = -1;
  self->model_signals = muster_ui_new_signal_group (MUSTER_TYPE_STAGE_MODEL);
  g_signal_group_connect_swapped (self->model_signals, "changed", G_CALLBACK (queue_update), self);
  g_signal_connect_object (muster_get_preferences (), "changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
}

void
muster_stage_reset_view (MusterStage *self)
{
  muster_viewport_reset (self->viewport);
}

void
muster_stage_follow (MusterStage *self, int actor)
{
  self->followed = actor;
  muster_viewport_glide (self->viewport);
  muster_viewport_fit (self->viewport);
}

void
muster_stage_show_height (MusterStage *self, gboolean is_shown)
{
  if (self->look.shows_height == is_shown)
    return;
  self->look.shows_height = is_shown;
  muster_viewport_redraw (self->viewport);
}

GdkPixbuf *
muster_stage_paint_portrait (MusterStage *self, MusterUnit *unit, GError **error)
{
  const MusterStageState state = get_state (self);
  MusterActor actor = { 0 };

  for (guint i = 0; i < state.n_actors && actor.unit == NULL; i++) {
    if (state.actors[i].unit == unit)
      actor = state.actors[i];
  }
  return muster_portrait_paint (self->viewport, &actor, self->look.team, error);
}
