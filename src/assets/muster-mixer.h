/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-sound.h"

G_BEGIN_DECLS

/* A MusterMixer adds sounds up into one stream of 16-bit stereo samples. */
typedef struct _MusterMixer MusterMixer;

#define MUSTER_MIXER_RATE 48000

MusterMixer *muster_mixer_new (void);
void muster_mixer_free (MusterMixer *self);
/* Starts @sound with the next samples that are taken. */
void muster_mixer_play (MusterMixer *self, const MusterSound *sound);
/* Returns: (transfer full): the next @count samples of both channels, interleaved. */
GBytes *muster_mixer_take (MusterMixer *self, guint count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMixer, muster_mixer_free)

G_END_DECLS
