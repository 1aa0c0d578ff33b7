/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-sound.h"

G_BEGIN_DECLS

/* Plays decoded sounds, off the main thread. Without a sound device it is silent. */

/* Gets the output ready, so that the first sound is on time. */
void muster_speaker_prepare (void);
/* @rate below 1 is slow motion. */
void muster_speaker_play (const MusterSound *sound, double rate);
void muster_speaker_stop (void);

G_END_DECLS
