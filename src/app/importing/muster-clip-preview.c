/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-clip-preview.h"

#include <math.h>

#include "muster-context.h"
#include "muster-portrait.h"
#include "muster-skill-art.h"
#include "muster-ui.h"
#include "muster-viewport.h"

/* In cells: the room between the clip and the unit for scale. */
#define GAP 0.4
/* A clip that plays once rests at its end for this many seconds. */
#define REST_SECONDS 0.8

struct _MusterClipPreview {
  AdwBin parent_instance;

  MusterViewport *viewport;
  GtkToggleButton *play_button;
  GtkLabel *caption;

  MusterAsset *model, *neighbor; /* both nullable */
  MusterPlayMode mode;
  double seconds, time;
  gint64 last_tick;
  guint tick;
};

G_DEFINE_FINAL_TYPE (MusterClipPreview, muster_clip_preview, ADW_TYPE_BIN)

/* The renderer draws a box of a person's size in place of a missing model. */
static MusterBox
measure (MusterAsset *asset)
{
  const MusterG3d *model = muster_asset_get_model (asset);

  if (model == NULL)
    return (MusterBox){ { -0.5, 0, -0.5 }, { 0.5, 2, 0.5 } };
  return (MusterBox){ { model->min[0], MAX (model->min[1], 0), model->min[2] },
                      { model->max[0], MAX (model->max[1], 0), model->max[2] } };
}

static MusterPoint
place_neighbor (MusterClipPreview *self)
{
  return (MusterPoint){ .x = measure (self->model).min.x - GAP - measure (self->neighbor).max.x };
}

static void
on_aim (MusterClipPreview *self, MusterOrbit *orbit)
{
  const MusterBox neighbor = measure (self->neighbor);
  const MusterBox box = muster_box_join (
    measure (self->model), (MusterBox){ muster_point_add (neighbor.min, place_neighbor (self)),
                                        muster_point_add (neighbor.max, place_neighbor (self)) });

  muster_orbit_aim (orbit, muster_box_get_middle (box),
                    muster_point_distance (box.min, box.max) / 2, 0);
}

static GdkRGBA
get_team_color (void)
{
  g_autofree char *text = g_settings_get_string (muster_get_preferences (), "team-color");
  GdkRGBA color = { 0 };

  gdk_rgba_parse (&color, text);
  return color;
}

static double
get_progress (MusterClipPreview *self)
{
  const double cycle = self->seconds + (self->mode == MUSTER_PLAY_LOOP ? 0 : REST_SECONDS);

  return self->seconds > 0 ? MIN (fmod (self->time, cycle) / self->seconds, 1) : 0;
}

static void
on_draw (MusterClipPreview *self, MusterRenderer *renderer)
{
  const GdkRGBA team = get_team_color ();

  if (self->model == NULL)
    return;
  muster_renderer_draw_draft_shadow (renderer, (MusterPoint){ 0 }, 0.65);
  muster_renderer_draw_draft_shadow (renderer, place_neighbor (self), 0.65);
  muster_renderer_draw_figure (renderer,
                               &(MusterFigure){ .model = self->neighbor,
                                                .position.x = (float) place_neighbor (self).x,
                                                .alpha = 1,
                                                .team = team });
  muster_renderer_draw_figure (renderer, &(MusterFigure){ .model = self->model,
                                                          .progress = get_progress (self),
                                                          .mode = self->mode,
                                                          .alpha = 1,
                                                          .team = team });
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MusterClipPreview *self = MUSTER_CLIP_PREVIEW (widget);
  const gint64 now = gdk_frame_clock_get_frame_time (clock);

  if (self->last_tick != 0)
    self->time += (double) (now - self->last_tick) / G_USEC_PER_SEC;
  self->last_tick = now;
  muster_viewport_redraw (self->viewport);
  return G_SOURCE_CONTINUE;
}

static void
update_playing (MusterClipPreview *self)
{
  const gboolean is_playing = gtk_toggle_button_get_active (self->play_button);

  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->last_tick = 0;
  self->tick = is_playing && self->seconds > 0
                 ? gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL)
                 : 0;
  gtk_button_set_icon_name (GTK_BUTTON (self->play_button), is_playing
                                                              ? "media-playback-pause-symbolic"
                                                              : "media-playback-start-symbolic");
  gtk_widget_set_sensitive (GTK_WIDGET (self->play_button), self->seconds > 0);
}

static void
muster_clip_preview_finalize (GObject *object)
{
  MusterClipPreview *self = MUSTER_CLIP_PREVIEW (object);

  g_clear_object (&self->model);
  g_clear_object (&self->neighbor);
  G_OBJECT_CLASS (muster_clip_preview_parent_class)->finalize (object);
}

static void
muster_clip_preview_class_init (MusterClipPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_clip_preview_finalize;
  g_type_ensure (MUSTER_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("importing/clip-preview"));
  gtk_widget_class_bind_template_child (widget_class, MusterClipPreview, viewport);
  gtk_widget_class_bind_template_child (widget_class, MusterClipPreview, play_button);
  gtk_widget_class_bind_template_child (widget_class, MusterClipPreview, caption);
  gtk_widget_class_bind_template_callback (widget_class, on_aim);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, update_playing);
}

static void
muster_clip_preview_init (MusterClipPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_viewport_set_home (self->viewport, (MusterViewAngles){ .yaw = 0.5, .pitch = 0.22 });
  gtk_toggle_button_set_active (self->play_button, adw_get_enable_animations (GTK_WIDGET (self)));
}

void
muster_clip_preview_compare_with (MusterClipPreview *self, MusterUnit *unit)
{
  const MusterNode *stop =
    muster_skill_find_of_type (muster_tree_file_get_root (MUSTER_TREE_FILE (unit)),
                               MUSTER_SKILL_STOP, muster_unit_get_engine (unit));
  g_autoptr (MusterAsset) model = stop != NULL ? muster_skill_get_model (unit, stop) : NULL;
  g_autofree char *name = g_filename_display_name (muster_unit_get_name (unit));
  g_autofree char *caption = g_strdup_printf (_ ("Beside “%s”, which faces forward"), name);

  if (model == NULL || !g_set_object (&self->neighbor, model))
    return;
  muster_ui_show_text (self->caption, caption);
  g_signal_connect_object (model, "loaded", G_CALLBACK (muster_viewport_redraw), self->viewport,
                           G_CONNECT_SWAPPED);
}

void
muster_clip_preview_play (MusterClipPreview *self, MusterAsset *model, double seconds,
                          MusterPlayMode mode)
{
  g_set_object (&self->model, model);
  if (seconds != self->seconds)
    self->time = 0;
  self->seconds = seconds;
  self->mode = mode;
  update_playing (self);
  muster_viewport_redraw (self->viewport);
}

GdkPixbuf *
muster_clip_preview_render_icon (MusterClipPreview *self, MusterAsset *model)
{
  const MusterActor actor = { .moment = { .model = model, .alpha = 1 } };

  return muster_portrait_paint (self->viewport, &actor, get_team_color (), NULL);
}
