/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-play-art.h"

G_BEGIN_DECLS

/* These functions make the marks of a close-up's lanes, and edit the skill when one is moved. */

typedef struct {
  const MusterPlay *play;
  const MusterPlayArt *art;
  GArray *marks; /* receives the marks that reach into @span */
  MusterTimeSpan span;
} MusterMarking;

/* Adds a bar for each @period of the shown skill's runs, or with @once only for the first. */
void muster_marking_add_cycles (const MusterMarking *self, gint64 period, gboolean once);
/* Adds the markers of the skill's sounds, or else those of its other events. */
void muster_marking_add_events (const MusterMarking *self, gboolean sounds);
/* Adds a bar for each burst, with grips to drag its start and end. */
void muster_marking_add_bursts (const MusterMarking *self, const MusterSkillEffect *effect);

/* Moves @mark of the play's @skill to @frame, as one undo step. @effect is NULL unless the mark is
 * a grip. The play is out of date afterwards. */
void muster_skill_move_mark (MusterElement *skill, const MusterPlay *play,
                             const MusterSkillEffect *effect, const MusterMark *mark, gint64 frame);

G_END_DECLS
