/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-video-encoder.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <gst/gst.h>

#include "muster-error.h"
#include "muster-mixer.h"

#define MAX_WAITING_FRAMES 4
#define BITS_PER_PIXEL 0.2

/* The muxer waits for both streams, so a bounded queue could block one encoder for good. */
#define QUEUE "queue max-size-buffers=0 max-size-bytes=0 max-size-time=0"

struct _MusterVideoEncoder {
  GstElement *pipeline, *video, *audio; /* the last is NULL without sound */
  int fd;                               /* of a temporary file that has no name */
  guint64 n_frames, frame_size;
};

static char *
describe_pipeline (int width, int height, gboolean has_sound, int fd)
{
  const gboolean is_little = G_BYTE_ORDER == G_LITTLE_ENDIAN;
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   "appsrc name=video format=time max-bytes=0 "
                   "caps=video/x-raw,format=%s,width=%d,height=%d,framerate=%d/1 ! videoconvert ! "
                   "video/x-raw,format=I420,colorimetry=bt601 ! "
                   "vp8enc deadline=1 cpu-used=4 target-bitrate=%.0f ! " QUEUE
                   " ! webmmux name=mux ! fdsink sync=false fd=%d",
                   is_little ? "BGRx" : "xRGB", width, height, MUSTER_VIDEO_RATE,
                   BITS_PER_PIXEL * width * height * MUSTER_VIDEO_RATE, fd);
  if (has_sound)
    g_string_append_printf (text,
                            " appsrc name=audio format=time max-bytes=0 "
                            "caps=audio/x-raw,format=%s,layout=interleaved,rate=%d,channels=2 ! "
                            "audioconvert ! vorbisenc ! " QUEUE " ! mux.",
                            is_little ? "S16LE" : "S16BE", MUSTER_MIXER_RATE);
  return g_string_free (text, FALSE);
}

static void
push (const MusterVideoEncoder *self, GstElement *source, GBytes *bytes)
{
  g_autoptr (GstBuffer) buffer = gst_buffer_new_wrapped_bytes (bytes);
  GstFlowReturn flow;

  GST_BUFFER_PTS (buffer) = self->n_frames * GST_SECOND / MUSTER_VIDEO_RATE;
  GST_BUFFER_DURATION (buffer) = GST_SECOND / MUSTER_VIDEO_RATE;
  /* A failure also arrives on the bus, with its cause. */
  g_signal_emit_by_name (source, "push-buffer", buffer, &flow);
}

gboolean
muster_video_encoder_check (GError **error)
{
  static const char *const needed[][2] = {
    { "vp8enc", "good" }, { "webmmux", "good" },      { "vorbisenc", "base" },
    { "appsrc", "base" }, { "videoconvert", "base" }, { "audioconvert", "base" },
  };

  if (!gst_init_check (NULL, NULL, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (needed); i++) {
    if (!gst_registry_check_feature_version (gst_registry_get (), needed[i][0], 1, 0, 0))
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("GStreamer lacks “%s”, which is among its “%s” plug-ins"),
                          needed[i][0], needed[i][1]);
  }
  return TRUE;
}

MusterVideoEncoder *
muster_video_encoder_new (int width, int height, gboolean has_sound, GError **error)
{
  g_autoptr (MusterVideoEncoder) self = g_new0 (MusterVideoEncoder, 1);
  g_autofree char *path = NULL, *description = NULL;

  self->fd = muster_video_encoder_check (error) ? g_file_open_tmp (NULL, &path, error) : -1;
  if (self->fd < 0)
    return NULL;
  /* Without a name, the file cannot be left behind. */
  g_unlink (path);
  description = describe_pipeline (width, height, has_sound, self->fd);
  self->pipeline = gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (self->pipeline == NULL)
    return NULL;
  self->video = gst_bin_get_by_name (GST_BIN (self->pipeline), "video");
  self->audio = gst_bin_get_by_name (GST_BIN (self->pipeline), "audio");
  self->frame_size = (guint64) width * height * 4;
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  return g_steal_pointer (&self);
}

void
muster_video_encoder_free (MusterVideoEncoder *self)
{
  if (self->pipeline != NULL)
    gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_clear_object (&self->video);
  gst_clear_object (&self->audio);
  gst_clear_object (&self->pipeline);
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  g_free (self);
}

gboolean
muster_video_encoder_is_busy (MusterVideoEncoder *self)
{
  guint64 waiting;

  g_object_get (self->video, "current-level-bytes", &waiting, NULL);
  return waiting >= MAX_WAITING_FRAMES * self->frame_size;
}

void
muster_video_encoder_add (MusterVideoEncoder *self, cairo_surface_t *image, GBytes *samples)
{
  g_autoptr (GBytes) pixels = NULL;

  cairo_surface_flush (image);
  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (image), self->frame_size,
                                       (GDestroyNotify) cairo_surface_destroy, image);
  push (self, self->video, pixels);
  if (self->audio != NULL)
    push (self, self->audio, samples);
  self->n_frames++;
}

void
muster_video_encoder_end (MusterVideoEncoder *self)
{
  GstFlowReturn flow;

  g_signal_emit_by_name (self->video, "end-of-stream", &flow);
  if (self->audio != NULL)
    g_signal_emit_by_name (self->audio, "end-of-stream", &flow);
}

GBytes *
muster_video_encoder_poll (MusterVideoEncoder *self, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);
  g_autoptr (GstMessage) message = gst_bus_pop_filtered (bus, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  g_autoptr (GMappedFile) file = NULL;

  if (message != NULL && GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, error, NULL);
  else if (message != NULL)
    file = g_mapped_file_new_from_fd (self->fd, FALSE, error);
  return file != NULL ? g_mapped_file_get_bytes (file) : NULL;
}
