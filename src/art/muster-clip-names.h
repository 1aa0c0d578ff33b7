/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-rig.h"

G_BEGIN_DECLS

/* These functions guess from its name what a clip shows. */

/* The words that animators use, the likeliest first. */
#define MUSTER_IDLING_WORDS "idle stand standing stop survey rest wait breathing static"
#define MUSTER_WALKING_WORDS                                                                       \
  "walk walking move moving run running trot gallop fly flying swim sprint"

/* Returns the clip whose name best suits the words in @likely, or else MUSTER_RIG_NONE. */
guint muster_rig_find_clip_by_words (const MusterRig *rig, const char *likely);
/* Where no name fits, this is a safer guess than the first clip, which is often a pose of one
 * frame. Returns MUSTER_RIG_NONE if there are no clips. */
guint muster_rig_find_longest_clip (const MusterRig *rig);

G_END_DECLS
