/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* A MusterMatch plays units and their orders by the engine's rules, on open and level ground. It
 * knows no XML and runs on any thread. It jumps from one event to the next, and writes a script
 * only if it is given one. docs/playing.md has the rules. */
typedef MusterGround MusterMatch;

/* A match that needs more frames with events, and cells in its searches, than this is cut off.
 * It is allowed as much again for each 20 units. */
#define MUSTER_MAX_EFFORT 1000000

/* @dice is NULL for the mean roll, and @script is nullable. All three must outlast the match. */
MusterMatch *muster_match_new (MusterMultipliers *multipliers, GRand *dice, MusterScript *script);
void muster_match_free (MusterMatch *self);

/* Adds a unit before the match starts, and returns its number. Units take turns in this order. */
int muster_match_add (MusterMatch *self, const MusterEntrant *entrant);
/* Queues an order for @unit. */
void muster_match_order (MusterMatch *self, int unit, const MusterOrder *order);

/* Plays the current frame, and skips to the next in which anything happens, or to @end. Returns
 * FALSE, and plays nothing, once it has reached @end or is cut off. */
gboolean muster_match_advance (MusterMatch *self, gint64 end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMatch, muster_match_free)

G_END_DECLS
