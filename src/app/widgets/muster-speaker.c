/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-speaker.h"

#include <gst/gst.h>

#define MAX_VOICES 8
#define POLL_INTERVAL (30 * GST_MSECOND)

typedef struct {
  GBytes *samples; /* NULL for a voice that only initializes GStreamer */
  int rate, channels;
  int generation;
} Voice;

static GThreadPool *voices;
static int n_voices;
/* muster_speaker_stop() increments this counter, which ends every voice that started earlier. */
static int generation;

static void
play_through (const Voice *voice, GstElement *pipeline)
{
  g_autoptr (GstElement) source = gst_bin_get_by_name (GST_BIN (pipeline), "source");
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GstBuffer) buffer = gst_buffer_new_wrapped_bytes (voice->samples);
  g_autoptr (GstCaps) caps = gst_caps_new_simple (
    "audio/x-raw", "format", G_TYPE_STRING, G_BYTE_ORDER == G_LITTLE_ENDIAN ? "S16LE" : "S16BE",
    "layout", G_TYPE_STRING, "interleaved", "rate", G_TYPE_INT, voice->rate, "channels", G_TYPE_INT,
    voice->channels, NULL);
  g_autoptr (GstMessage) end = NULL;
  GstFlowReturn flow;

  g_object_set (source, "caps", caps, "format", GST_FORMAT_TIME, NULL);
  GST_BUFFER_PTS (buffer) = 0;
  if (gst_element_set_state (pipeline, GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE) {
    g_signal_emit_by_name (source, "push-buffer", buffer, &flow);
    g_signal_emit_by_name (source, "end-of-stream", &flow);
    while (end == NULL && voice->generation == g_atomic_int_get (&generation))
      end = gst_bus_timed_pop_filtered (bus, POLL_INTERVAL, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  }
  gst_element_set_state (pipeline, GST_STATE_NULL);
}

static void
sing (gpointer data, gpointer user_data)
{
  g_autofree Voice *voice = data;
  g_autoptr (GstElement) pipeline =
    gst_init_check (NULL, NULL, NULL)
      ? gst_parse_launch_full ("appsrc name=source ! audioconvert ! audioresample ! autoaudiosink",
                               NULL, GST_PARSE_FLAG_FATAL_ERRORS, NULL)
      : NULL;

  if (pipeline != NULL && voice->samples != NULL &&
      voice->generation == g_atomic_int_get (&generation))
    play_through (voice, pipeline);
  g_clear_pointer (&voice->samples, g_bytes_unref);
  g_atomic_int_add (&n_voices, -1);
}

static void
start (Voice voice)
{
  if (voices == NULL)
    voices = g_thread_pool_new (sing, NULL, MAX_VOICES, FALSE, NULL);
  voice.generation = g_atomic_int_get (&generation);
  g_atomic_int_inc (&n_voices);
  g_thread_pool_push (voices, g_memdup2 (&voice, sizeof voice), NULL);
}

void
muster_speaker_prepare (void)
{
  if (voices == NULL)
    start ((Voice){ 0 });
}

void
muster_speaker_play (const MusterSound *sound, double rate)
{
  /* Drop the sound if all voices are busy, since a late sound is worse than a missing one. */
  if (g_atomic_int_get (&n_voices) < MAX_VOICES)
    start ((Voice){ .samples = g_bytes_ref (sound->samples),
                    .rate = (int) MAX (sound->rate * rate, 1000),
                    .channels = (int) sound->channels });
}

void
muster_speaker_stop (void)
{
  g_atomic_int_inc (&generation);
}
