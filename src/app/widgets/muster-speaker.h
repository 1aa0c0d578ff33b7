/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-sound.h"

G_BEGIN_DECLS

/* The muster_speaker functions play decoded sounds, off the main thread. Without a sound device
 * they are silent. */

/* Gets the output ready, so that the first sound is on time. */
void muster_speaker_prepare (void);
/* Starts to play @sound. @rate scales its speed, so a value below 1 is slow motion. */
void muster_speaker_play (const MusterSound *sound, double rate);
void muster_speaker_stop (void);

G_END_DECLS
