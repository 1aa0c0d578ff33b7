/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* A MusterPlayback is a playhead. The owner of a frame clock advances it, and timelines and
 * previews follow it.
 *
 * Properties: "playing", "loop", "muted", "rate", "duration" and "silent". "silent" is TRUE while
 * it is muted, or plays before the user has asked for playback or sound. Setting "silent" to FALSE
 * turns the sound on.
 * Signal "moved" (double from, gboolean played): the time has changed. @played is FALSE for a jump,
 * which should play no sounds. */
#define MUSTER_TYPE_PLAYBACK (muster_playback_get_type ())
G_DECLARE_FINAL_TYPE (MusterPlayback, muster_playback, MUSTER, PLAYBACK, GObject)

MusterPlayback *muster_playback_new (void);

double muster_playback_get_time (MusterPlayback *self);
void muster_playback_seek (MusterPlayback *self, double time);
/* Moves on by @seconds of real time, if it is playing. */
void muster_playback_advance (MusterPlayback *self, double seconds);

/* The playhead stays where it is, even beyond a new end. */
void muster_playback_set_duration (MusterPlayback *self, double duration);
double muster_playback_get_duration (MusterPlayback *self);
/* Starts playing, unless the user has paused it. It is silent until the user has played it once. */
void muster_playback_play_unasked (MusterPlayback *self);
/* Stops playing. Unlike a pause by the user, this does not block muster_playback_play_unasked(). */
void muster_playback_stop (MusterPlayback *self);
/* Plays or pauses at the user's request. Playing from the end starts over. */
void muster_playback_set_playing (MusterPlayback *self, gboolean playing);
gboolean muster_playback_is_playing (MusterPlayback *self);
gboolean muster_playback_is_silent (MusterPlayback *self);
double muster_playback_get_rate (MusterPlayback *self);

/* The timeline says here which seconds it has in view. Until it does, all count as in view. */
void muster_playback_set_visible_stretch (MusterPlayback *self, double start, double end);
/* Gives the stretch in view, cut off at the duration. */
void muster_playback_get_visible_stretch (MusterPlayback *self, double *start, double *end);

G_END_DECLS
