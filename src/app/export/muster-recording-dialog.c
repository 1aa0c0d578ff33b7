/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-recording-dialog.h"

#include "muster-mixer.h"
#include "muster-ui.h"
#include "muster-video-encoder.h"

#define STEP_MS 2

struct _MusterRecordingDialog {
  MusterDialog parent_instance;

  GtkProgressBar *progress;

  MusterPlayback *playback;
  MusterRecording recording;
  char *path;
  MusterVideoEncoder *encoder;
  MusterMixer *mixer;
  double playhead; /* where the user had left it */
  int frame, n_frames;
  guint step_source;
};

G_DEFINE_FINAL_TYPE (MusterRecordingDialog, muster_recording_dialog, MUSTER_TYPE_DIALOG)

static double
get_time (const MusterRecording *recording, int frame)
{
  return recording->start + frame * recording->rate / MUSTER_VIDEO_RATE;
}

static gboolean
add_frame (MusterRecordingDialog *self, MusterExportable *view, GError **error)
{
  const double time = get_time (&self->recording, self->frame);
  g_autoptr (GPtrArray) sounds =
    muster_exportable_list_sounds (view, get_time (&self->recording, self->frame - 1), time);
  g_autofree char *text = g_strdup_printf (_ ("Frame %d of %d"), self->frame + 1, self->n_frames);
  g_autoptr (GBytes) samples = NULL;
  cairo_surface_t *image =
    cairo_image_surface_create (CAIRO_FORMAT_RGB24, self->recording.width, self->recording.height);

  muster_playback_seek (self->playback, time);
  if (!muster_exportable_paint (view, image, error)) {
    cairo_surface_destroy (image);
    return FALSE;
  }
  for (guint i = 0; i < sounds->len; i++)
    muster_mixer_play (self->mixer, g_ptr_array_index (sounds, i));
  samples = muster_mixer_take (self->mixer, MUSTER_MIXER_RATE / MUSTER_VIDEO_RATE);
  muster_video_encoder_add (self->encoder, image, samples);
  if (++self->frame == self->n_frames)
    muster_video_encoder_end (self->encoder);
  gtk_progress_bar_set_fraction (self->progress, (double) self->frame / self->n_frames);
  gtk_progress_bar_set_text (self->progress, text);
  return TRUE;
}

static gboolean
step (gpointer data)
{
  MusterRecordingDialog *self = data;
  GtkWidget *view = muster_dialog_get_near (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = muster_video_encoder_poll (self->encoder, &error);

  if (view != NULL && gtk_widget_get_root (view) != NULL) {
    if (error == NULL && self->frame < self->n_frames &&
        !muster_video_encoder_is_busy (self->encoder))
      add_frame (self, MUSTER_EXPORTABLE (view), &error);
    if (error != NULL)
      muster_ui_alert (view, _ ("Could Not Export"), error->message);
    else if (contents != NULL)
      muster_ui_export (view, self->path, contents);
    else
      return G_SOURCE_CONTINUE;
  }
  self->step_source = 0;
  muster_dialog_close (self);
  return G_SOURCE_REMOVE;
}

static void
stop (MusterRecordingDialog *self)
{
  g_clear_handle_id (&self->step_source, g_source_remove);
  g_clear_pointer (&self->encoder, muster_video_encoder_free);
  if (self->playback != NULL)
    muster_playback_seek (self->playback, self->playhead);
  g_clear_object (&self->playback);
}

static void
muster_recording_dialog_dispose (GObject *object)
{
  MusterRecordingDialog *self = MUSTER_RECORDING_DIALOG (object);

  stop (self);
  g_clear_pointer (&self->mixer, muster_mixer_free);
  g_clear_pointer (&self->path, g_free);
  G_OBJECT_CLASS (muster_recording_dialog_parent_class)->dispose (object);
}

static void
muster_recording_dialog_class_init (MusterRecordingDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_recording_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("export/recording-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterRecordingDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, stop);
}

static void
muster_recording_dialog_init (MusterRecordingDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->mixer = muster_mixer_new ();
}

void
muster_record_video (MusterExportable *view, MusterPlayback *playback, MusterRecording recording,
                     const char *path)
{
  g_autoptr (GPtrArray) sounds =
    muster_exportable_list_sounds (view, get_time (&recording, -1), recording.end);
  g_autoptr (GError) error = NULL;
  MusterVideoEncoder *encoder =
    muster_video_encoder_new (recording.width, recording.height, sounds->len > 0, &error);
  MusterRecordingDialog *self;

  if (encoder == NULL) {
    muster_ui_alert (GTK_WIDGET (view), _ ("Could Not Export"), error->message);
    return;
  }
  self = muster_dialog_new (MUSTER_TYPE_RECORDING_DIALOG, GTK_WIDGET (view),
                            _ ("Recording the Video"), NULL);
  self->encoder = encoder;
  self->playback = g_object_ref (playback);
  self->playhead = muster_playback_get_time (playback);
  self->recording = recording;
  self->path = g_strdup (path);
  self->n_frames =
    (int) MAX (round ((recording.end - recording.start) / recording.rate * MUSTER_VIDEO_RATE), 1);
  self->step_source = g_timeout_add_full (G_PRIORITY_LOW, STEP_MS, step, self, NULL);
  muster_playback_stop (playback);
  muster_dialog_add_response (self, "close", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  muster_dialog_present (self);
}
