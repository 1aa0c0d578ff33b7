/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-playback.h"

#include <math.h>

struct _MusterPlayback {
  GObject parent_instance;

  double time, duration, rate;
  double visible_start, visible_end;
  gboolean playing, loop, muted;
  gboolean is_paused;       /* by the user */
  gboolean is_sound_wanted; /* the user has played it, or switched the sound on */
};

G_DEFINE_FINAL_TYPE (MusterPlayback, muster_playback, G_TYPE_OBJECT)

enum {
  PROP_PLAYING = 1,
  PROP_LOOP,
  PROP_MUTED,
  PROP_SILENT,
  PROP_RATE,
  PROP_DURATION,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint moved_signal;

static void
move_to (MusterPlayback *self, double time, gboolean played)
{
  const double from = self->time;

  self->time = time;
  if (from != time)
    g_signal_emit (self, moved_signal, 0, from, played);
}

static void
run (MusterPlayback *self, gboolean playing)
{
  if (self->playing == playing)
    return;
  if (playing && self->time >= self->duration)
    move_to (self, 0, FALSE);
  self->playing = playing;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PLAYING]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SILENT]);
}

static void
muster_playback_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterPlayback *self = MUSTER_PLAYBACK (object);

  switch (id) {
  case PROP_PLAYING:
    g_value_set_boolean (value, self->playing);
    break;
  case PROP_LOOP:
    g_value_set_boolean (value, self->loop);
    break;
  case PROP_MUTED:
    g_value_set_boolean (value, self->muted);
    break;
  case PROP_SILENT:
    g_value_set_boolean (value, muster_playback_is_silent (self));
    break;
  case PROP_RATE:
    g_value_set_double (value, self->rate);
    break;
  case PROP_DURATION:
    g_value_set_double (value, self->duration);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_playback_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterPlayback *self = MUSTER_PLAYBACK (object);

  switch (id) {
  case PROP_PLAYING:
    muster_playback_set_playing (self, g_value_get_boolean (value));
    break;
  case PROP_LOOP:
    self->loop = g_value_get_boolean (value);
    break;
  case PROP_MUTED:
    self->muted = g_value_get_boolean (value);
    g_object_notify_by_pspec (object, properties[PROP_SILENT]);
    break;
  case PROP_SILENT:
    self->is_sound_wanted |= !g_value_get_boolean (value);
    g_object_set_property (object, "muted", value);
    break;
  case PROP_RATE:
    self->rate = g_value_get_double (value);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_playback_class_init (MusterPlaybackClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = muster_playback_get_property;
  object_class->set_property = muster_playback_set_property;
  properties[PROP_PLAYING] =
    g_param_spec_boolean ("playing", NULL, NULL, FALSE, flags | G_PARAM_EXPLICIT_NOTIFY);
  properties[PROP_LOOP] = g_param_spec_boolean ("loop", NULL, NULL, FALSE, flags);
  properties[PROP_MUTED] = g_param_spec_boolean ("muted", NULL, NULL, FALSE, flags);
  properties[PROP_SILENT] = g_param_spec_boolean ("silent", NULL, NULL, FALSE, flags);
  properties[PROP_RATE] = g_param_spec_double ("rate", NULL, NULL, 0.01, 100, 1, flags);
  properties[PROP_DURATION] = g_param_spec_double ("duration", NULL, NULL, 0, G_MAXDOUBLE, 0,
                                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  moved_signal = g_signal_new ("moved", MUSTER_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_BOOLEAN);
}

static void
muster_playback_init (MusterPlayback *self)
{
  self->visible_end = INFINITY;
  self->rate = 1;
}

MusterPlayback *
muster_playback_new (void)
{
  return g_object_new (MUSTER_TYPE_PLAYBACK, NULL);
}

double
muster_playback_get_time (MusterPlayback *self)
{
  return self->time;
}

void
muster_playback_seek (MusterPlayback *self, double time)
{
  move_to (self, CLAMP (time, 0, self->duration), FALSE);
}

void
muster_playback_advance (MusterPlayback *self, double seconds)
{
  const double time = self->time + seconds * self->rate;

  if (!self->playing)
    return;
  if (self->time < self->duration)
    move_to (self, MIN (time, self->duration), TRUE);
  if (time < self->duration)
    return;
  if (self->loop && self->duration > 0) {
    move_to (self, 0, FALSE);
    move_to (self, fmod (time, self->duration), TRUE);
  } else {
    muster_playback_stop (self);
  }
}

void
muster_playback_set_duration (MusterPlayback *self, double duration)
{
  duration = isfinite (duration) ? MAX (duration, 0) : 0;
  if (self->duration == duration)
    return;
  self->duration = duration;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DURATION]);
}

double
muster_playback_get_duration (MusterPlayback *self)
{
  return self->duration;
}

void
muster_playback_play_unasked (MusterPlayback *self)
{
  if (!self->is_paused)
    run (self, TRUE);
}

void
muster_playback_stop (MusterPlayback *self)
{
  run (self, FALSE);
}

void
muster_playback_set_playing (MusterPlayback *self, gboolean playing)
{
  self->is_paused = !playing;
  self->is_sound_wanted |= playing;
  run (self, playing);
}

gboolean
muster_playback_is_playing (MusterPlayback *self)
{
  return self->playing;
}

gboolean
muster_playback_is_silent (MusterPlayback *self)
{
  return self->muted || (self->playing && !self->is_sound_wanted);
}

double
muster_playback_get_rate (MusterPlayback *self)
{
  return self->rate;
}

void
muster_playback_set_visible_stretch (MusterPlayback *self, double start, double end)
{
  self->visible_start = start;
  self->visible_end = end;
}

void
muster_playback_get_visible_stretch (MusterPlayback *self, double *start, double *end)
{
  *start = fmin (self->visible_start, self->duration);
  *end = fmin (self->visible_end, self->duration);
}
